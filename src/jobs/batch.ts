import { setTimeout as sleep } from "node:timers/promises";
import type { Lane } from "../core/effort.js";
import { handBackClaims, leaseClaims, type ClaimedBoard } from "../store/claims.js";
import { isOutage } from "../store/outage.js";
import { writeOutcomes, type ClaimOutcome } from "../store/outcomes.js";
import type { WorkerContext } from "./context.js";
import { solveClaims } from "./solve.js";

/** After a failed attempt, other boards go first. */
const RETRY_DELAY_MS = 250;
const OUTAGE_PAUSE_MS = 250;

/** Takes claimed boards to a final state, or leaves them free for another attempt. */
export async function settleBatch(context: WorkerContext, lane: Lane, boards: readonly ClaimedBoard[]): Promise<void> {
  const { source, log, settings, givingUp, onStoreError } = context;
  const stop = new AbortController();
  const stopSolving = (): void => stop.abort();
  givingUp.addEventListener("abort", stopSolving);
  const heartbeat = setInterval(() => {
    // With no claim left standing, every board was updated, deleted or taken over, and the solve is of no use.
    leaseClaims(source, boards, settings.leaseMs).then((standing) => standing === 0 && stopSolving(), onStoreError);
  }, settings.leaseMs / 4);

  try {
    const { outcomes, retries } = await solveClaims(context, lane, boards, stop.signal);
    if (outcomes.length > 0) await record(context, outcomes);
    clearInterval(heartbeat);
    if (retries.length > 0) await leaseClaims(source, retries, RETRY_DELAY_MS);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    if (givingUp.aborted) await handBackClaims(source, boards);
    log.info({ boardIds: boards.map(({ id }) => id) }, givingUp.aborted ? "handed back" : "dropped an outdated solve");
  } finally {
    clearInterval(heartbeat);
    givingUp.removeEventListener("abort", stopSolving);
  }
}

/** Holds on to the results through an outage, so that it costs no attempt. */
async function record(context: WorkerContext, outcomes: readonly ClaimOutcome[]): Promise<void> {
  for (;;) {
    try {
      const written = await writeOutcomes(context.source, outcomes);
      for (const { id, version, state, steps } of outcomes) {
        if (!written.has(id)) continue;
        context.metrics.outcomes.inc({ state });
        context.log.info({ boardId: id, version, state, steps }, "board settled");
      }
      return;
    } catch (error) {
      if (!isOutage(error)) throw error;
      context.onStoreError(error);
      await sleep(OUTAGE_PAUSE_MS, undefined, { signal: context.givingUp });
    }
  }
}
