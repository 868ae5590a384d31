// Decides when to claim boards and plans, and whose. docs/reliability.md explains the queue.
import { setMaxListeners } from "node:events";
import type { PackedBoard } from "../core/board/packed.js";
import type { PlanInProgress } from "../core/plans/packed.js";
import { claimJobs, isFullClaim, lastOwnerServed } from "../store/claims.js";
import { BOARDS, PLANS } from "../store/tables.js";
import { createThrottledWarning } from "../telemetry/log.js";
import type { QueueBackend } from "./backend.js";
import type { WorkerContext, WorkerParts } from "./context.js";
import { BATCH_SIZES, JOB_LANES, perJobLane, type JobLane } from "./lanes.js";
import { fieldsOfJobs } from "./log-fields.js";
import { settlePlan } from "./plan.js";
import { settleBoards } from "./solve.js";

export interface Worker {
  /** Claims from a lane now, if the lane is idle. */
  wake(lane: JobLane): void;
  /** Claims nothing more, and releases the jobs that are still being solved after `graceMs`. */
  stop(graceMs: number): Promise<void>;
  /** It never resolves while Redis is down. */
  leaveQueue(): Promise<void>;
}

type WokenBy = "queue" | "sweeper" | "api";

/** A loop that claims and solves one batch after another. It uses one thread. */
interface Slot {
  /** The owner of its latest batch. */
  owner?: string;
}

export function startWorker(parts: WorkerParts, backend: QueueBackend): Worker {
  const { source, log, metrics, settings } = parts;
  const { leaseMs } = settings;
  const threads = perJobLane((lane) => (lane === "plans" ? settings.planThreads : settings.threads));
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const warn = createThrottledWarning(log, "the worker cannot use the database, and will keep trying");
  const slots = perJobLane(() => new Map<Slot, Promise<void>>());
  const lastOwner = perJobLane(() => "");
  let stopping = false;
  let lastStoreErrorAt = -Infinity;

  const context: WorkerContext = {
    ...parts,
    shutdown: shutdown.signal,
    onStoreError(error) {
      lastStoreErrorAt = performance.now();
      warn(error);
    },
  };

  /** The owner who has all the threads that one owner may have, not counting `slot`. */
  function findOwnerAtLimit(lane: JobLane, slot: Slot): string | undefined {
    const owners = [...slots[lane].keys()].filter((other) => other !== slot).map(({ owner }) => owner);
    return owners.length >= threads[lane] && new Set(owners).size === 1 ? owners[0] : undefined;
  }

  async function drainLane(lane: JobLane, slot: Slot, wokenBy: WokenBy): Promise<void> {
    const limit = BATCH_SIZES[lane];
    const table = lane === "plans" ? PLANS : BOARDS;
    while (!stopping) {
      // Leases also expire during a database outage, so afterwards their holders get time to renew them.
      const takeExpired = performance.now() - lastStoreErrorAt > leaseMs / 2;
      const ownerAtLimit = findOwnerAtLimit(lane, slot);
      const [afterOwner, skipOwner] = [ownerAtLimit ?? lastOwner[lane], ownerAtLimit !== undefined];
      const request = { lane, limit, leaseMs, takeExpired, afterOwner, skipOwner };
      // The lane decides which of the two they are.
      const jobs = await claimJobs<PackedBoard & PlanInProgress>(source, table, request);
      if (jobs.length === 0) return;
      const owner = lastOwnerServed(jobs, afterOwner);
      slot.owner = lastOwner[lane] = owner;
      log.debug({ ...fieldsOfJobs(table, jobs), lane, wokenBy }, "claimed");
      metrics[table.name].claims.inc({ woken_by: wokenBy }, jobs.length);
      metrics[table.name].retries.inc(jobs.filter(({ attempts }) => attempts > 1).length);
      await (lane === "plans" ? settlePlan(context, jobs[0]) : settleBoards(context, { lane, owner, boards: jobs }));
      if (!isFullClaim(jobs, limit)) return;
    }
  }

  function startSlot(lane: JobLane, wokenBy: WokenBy): Promise<void> {
    const slot = {};
    const done = drainLane(lane, slot, wokenBy)
      .catch(context.onStoreError)
      .finally(() => slots[lane].delete(slot));
    slots[lane].set(slot, done);
    return done;
  }

  const workers = JOB_LANES.map((lane) =>
    backend.createWorker(lane, threads[lane], async () => {
      while (slots[lane].size >= threads[lane]) await Promise.race(slots[lane].values());
      await startSlot(lane, "queue");
    }),
  );

  /** The sweeper may start one slot more than `threads`, so that a second owner does not wait for a long solve. */
  function sweep(): void {
    for (const lane of JOB_LANES) {
      const hasUnknownOwner = [...slots[lane].keys()].some(({ owner }) => owner === undefined);
      if (slots[lane].size < threads[lane] + (hasUnknownOwner ? 0 : 1)) void startSlot(lane, "sweeper");
    }
  }
  const sweeper = setInterval(sweep, settings.sweepMs);
  sweep();

  let left: Promise<unknown> | undefined;
  const leaveQueue = (): Promise<unknown> => (left ??= Promise.allSettled(workers.map((worker) => worker.close())));

  return {
    wake(lane) {
      if (slots[lane].size === 0) void startSlot(lane, "api");
    },
    async stop(graceMs) {
      stopping = true;
      clearInterval(sweeper);
      void leaveQueue();
      const grace = setTimeout(() => shutdown.abort(), graceMs);
      await Promise.all(JOB_LANES.flatMap((lane) => [...slots[lane].values()]));
      clearTimeout(grace);
    },
    async leaveQueue() {
      await leaveQueue();
    },
  };
}
