import { setTimeout as sleep } from "node:timers/promises";
import { releaseClaims, renewLeases, type Claim, type ClaimedJob } from "../store/claims.js";
import { isOutage } from "../store/outage.js";
import type { JobTable } from "../store/tables.js";
import type { WorkerContext } from "./context.js";
import { fieldsOfJobs } from "./log-fields.js";

export interface LeasedWork {
  /** Stores the results, and returns the claims that need another attempt. It rejects when `signal` aborts. */
  run(signal: AbortSignal): Promise<readonly Claim[]>;
  /** The longest time between two heartbeats. */
  readonly heartbeatMs?: number;
  /** Called at each heartbeat. If it returns true, the work ends and is handed back. */
  onHeartbeat?(): Promise<boolean>;
}

/** After a failed attempt, other jobs go first. */
const RETRY_DELAY_MS = 250;
const OUTAGE_PAUSE_MS = 250;

/** Keeps the leases of claimed jobs while `work` runs. It stops the work when that is useless, or at a shutdown. */
export async function underLease(
  { source, log, settings, shutdown, onStoreError }: WorkerContext,
  table: JobTable,
  claims: readonly ClaimedJob[],
  work: LeasedWork,
): Promise<void> {
  const stop = new AbortController();
  let isHandedBack = false;
  function handBack(): void {
    isHandedBack = true;
    stop.abort();
  }
  function beat(): void {
    // If no claim is valid, every job was updated, stopped, deleted or taken by another worker.
    renewLeases(source, table, claims, settings.leaseMs).then((valid) => valid === 0 && stop.abort(), onStoreError);
    work.onHeartbeat?.().then((mustEnd) => mustEnd && handBack(), onStoreError);
  }
  shutdown.addEventListener("abort", handBack);
  if (shutdown.aborted) handBack();
  const heartbeat = setInterval(beat, Math.min(settings.leaseMs / 4, work.heartbeatMs ?? Infinity));

  try {
    const retries = await work.run(stop.signal).finally(() => clearInterval(heartbeat));
    if (retries.length > 0) await renewLeases(source, table, retries, RETRY_DELAY_MS);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    if (isHandedBack) await releaseClaims(source, table, claims);
    log.info(fieldsOfJobs(table, claims), isHandedBack ? "handed back" : "dropped an outdated solve");
  } finally {
    shutdown.removeEventListener("abort", handBack);
  }
}

/** A result is kept until the database is back, so that the outage costs no attempt. */
export async function retryDuringOutage<T>(context: WorkerContext, write: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!isOutage(error)) throw error;
      context.onStoreError(error);
      await sleep(OUTAGE_PAUSE_MS, undefined, { signal: context.shutdown });
    }
  }
}
