import { setTimeout as sleep } from "node:timers/promises";
import type { Lane } from "../core/effort.js";
import { PathboardError } from "../core/errors.js";
import { failedOutcome, type Outcome } from "../core/packed.js";
import { handBackClaims, leaseClaims, type Claim, type ClaimedBoard } from "../store/claims.js";
import { isOutage } from "../store/outage.js";
import { writeOutcomes, type ClaimOutcome } from "../store/outcomes.js";
import type { WorkerContext } from "./context.js";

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

  const retries: Claim[] = [];
  try {
    const outcomes = await findOutcomes(context, lane, boards, retries, stop.signal);
    if (outcomes.length > 0) await record(context, outcomes);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    if (givingUp.aborted) await handBackClaims(source, boards);
    log.info({ boardIds: boards.map(({ id }) => id) }, givingUp.aborted ? "handed back" : "dropped an outdated solve");
    return;
  } finally {
    clearInterval(heartbeat);
    givingUp.removeEventListener("abort", stopSolving);
  }
  if (retries.length > 0) await leaseClaims(source, retries, RETRY_DELAY_MS);
}

/** Boards that failed, and have attempts left, go to `retries`. */
async function findOutcomes(
  context: WorkerContext,
  lane: Lane,
  boards: readonly ClaimedBoard[],
  retries: Claim[],
  signal: AbortSignal,
): Promise<ClaimOutcome[]> {
  const { pool, log, metrics, settings } = context;
  const outcomes: ClaimOutcome[] = [];
  const add = ({ id, version, attempts }: Claim, outcome: Outcome): unknown =>
    outcomes.push({ id, version, attempts, ...outcome });
  const giveUp = (board: Claim, reason: string): unknown =>
    add(board, failedOutcome(`gave up after ${describeAttempts(settings.maxAttempts)}: ${reason}`));

  async function solveTogether(batch: readonly ClaimedBoard[]): Promise<void> {
    try {
      const startedAt = performance.now();
      const solved = await pool.run(lane, "solve", batch, signal);
      const secondsEach = (performance.now() - startedAt) / 1000 / batch.length;
      batch.forEach((board, index) => {
        metrics.solves.observe({ lane }, secondsEach);
        add(board, solved[index]);
      });
    } catch (error) {
      signal.throwIfAborted();
      if (batch.length > 1) {
        // One at a time finds the board to blame, and costs its neighbours nothing.
        for (const board of batch) await solveTogether([board]);
        return;
      }
      const [board] = batch;
      log.warn({ boardId: board.id, version: board.version, attempt: board.attempts, error }, "a solve failed");
      if (board.attempts < settings.maxAttempts) retries.push(board);
      else giveUp(board, error instanceof PathboardError ? error.message : "the solve ended its thread");
    }
  }

  const solvable = boards.filter((board) => board.attempts <= settings.maxAttempts);
  for (const board of boards) {
    if (board.attempts > settings.maxAttempts) giveUp(board, "the worker stopped during the solve");
  }
  if (solvable.length > 0) await solveTogether(solvable);
  return outcomes;
}

function describeAttempts(count: number): string {
  return count === 1 ? "1 attempt" : `${count} attempts`;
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
