import { TASKS } from "../compute/tasks.js";
import { isOpenKnightBoard } from "../core/board/board.js";
import type { Lane } from "../core/effort.js";
import { PathboardError } from "../core/errors.js";
import { failedOutcome, type Outcome } from "../core/board/packed.js";
import type { Claim, ClaimedBoard } from "../store/claims.js";
import type { ClaimOutcome } from "../store/outcomes.js";
import type { WorkerContext } from "./context.js";

const LONGEST_TRIVIAL_SIDE = 32;

/** A knight's walk on such a board takes a few microseconds, which is less than sending the board to a thread. */
function isTrivial(board: ClaimedBoard): boolean {
  return (
    isOpenKnightBoard(board) &&
    board.otherTargets === null &&
    Math.max(board.width, board.height) <= LONGEST_TRIVIAL_SIDE
  );
}

/** `retries` are the boards that failed and have attempts left. It rejects only when `signal` aborts. */
export async function solveClaims(
  context: WorkerContext,
  lane: Lane,
  boards: readonly ClaimedBoard[],
  signal: AbortSignal,
): Promise<{ outcomes: ClaimOutcome[]; retries: Claim[] }> {
  const { pool, log, metrics, settings } = context;
  const outcomes: ClaimOutcome[] = [];
  const retries: Claim[] = [];
  const add = ({ id, version, attempts }: Claim, outcome: Outcome): unknown =>
    outcomes.push({ id, version, attempts, ...outcome });
  const giveUp = (board: Claim, reason: string): unknown =>
    add(board, failedOutcome(`gave up after ${describeAttempts(settings.maxAttempts)}: ${reason}`));

  async function solveTogether(batch: readonly ClaimedBoard[]): Promise<void> {
    try {
      const startedAt = performance.now();
      const solved = batch.every(isTrivial) ? TASKS.solve(batch) : await pool.run(lane, "solve", batch, signal);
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
  return { outcomes, retries };
}

function describeAttempts(count: number): string {
  return count === 1 ? "1 attempt" : `${count} attempts`;
}
