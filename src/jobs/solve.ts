import { TASKS } from "../compute/tasks.js";
import { isOpenKnightBoard } from "../core/board/board.js";
import { failedOutcome, type Outcome, type PackedBoard } from "../core/board/packed.js";
import type { Lane } from "../core/effort.js";
import { writeOutcomes, type Claim, type ClaimOutcome, type ClaimedJob } from "../store/claims.js";
import { BOARDS } from "../store/tables.js";
import { failureAfter, failureBefore } from "./attempts.js";
import type { WorkerContext } from "./context.js";
import { retryDuringOutage, underLease } from "./lease.js";
import { requestOf } from "./log-fields.js";

type ClaimedBoard = ClaimedJob & PackedBoard;
type BoardOutcome = ClaimOutcome & Pick<ClaimedJob, "queuedBy">;

/** Boards that were claimed together. */
interface Batch {
  readonly lane: Lane;
  /** Whose share of the threads it uses. */
  readonly owner: string;
  readonly boards: readonly ClaimedBoard[];
}

const MAX_TRIVIAL_SIDE = 32;

/** Brings claimed boards to a final state, or leaves them for another attempt. */
export function settleBoards(context: WorkerContext, batch: Batch): Promise<void> {
  return underLease(context, BOARDS, batch.boards, {
    async run(signal) {
      const { outcomes, retries } = await solveBatch(context, batch, signal);
      if (outcomes.length > 0) await storeOutcomes(context, outcomes);
      return retries;
    },
  });
}

/** `retries` are the boards that failed and have attempts left. It rejects only when `signal` aborts. */
async function solveBatch(
  { pool, log, metrics, settings }: WorkerContext,
  { lane, owner, boards }: Batch,
  signal: AbortSignal,
): Promise<{ outcomes: BoardOutcome[]; retries: Claim[] }> {
  const outcomes: BoardOutcome[] = [];
  const retries: Claim[] = [];

  function add({ id, version, attempts, queuedBy }: ClaimedJob, outcome: Outcome): void {
    outcomes.push({ id, version, attempts, queuedBy, ...outcome });
  }

  async function solve(group: readonly ClaimedBoard[]): Promise<void> {
    try {
      const startedAt = performance.now();
      const solved = group.every(isTrivial)
        ? TASKS.solve(group)
        : await pool.run(lane, "solve", group, signal, { owner });
      const secondsEach = (performance.now() - startedAt) / 1000 / group.length;
      group.forEach((board, index) => {
        metrics.solves.observe({ lane }, secondsEach);
        add(board, solved[index]);
      });
    } catch (error) {
      signal.throwIfAborted();
      if (group.length > 1) return solveSeparately(group);
      const [board] = group;
      const { id: boardId, version, attempts: attempt } = board;
      log.warn({ boardId, version, attempt, ...requestOf(board), error }, "a solve failed");
      const failure = failureAfter(board, error, settings);
      if (failure === null) retries.push(board);
      else add(board, failedOutcome(failure));
    }
  }

  /** Each board has its own deadline, and one that fails does not affect the others. */
  async function solveSeparately(group: readonly ClaimedBoard[]): Promise<void> {
    for (const board of group) await solve([board]);
  }

  const solvable: ClaimedBoard[] = [];
  for (const board of boards) {
    const failure = failureBefore(board, settings);
    if (failure === null) solvable.push(board);
    else add(board, failedOutcome(failure));
  }
  // A small board takes less time to solve than to send to a thread, so those share one task.
  await (lane === "small" ? solve(solvable) : solveSeparately(solvable));
  return { outcomes, retries };
}

/** Such a board is solved in a few microseconds, so it needs no thread. */
function isTrivial(board: ClaimedBoard): boolean {
  return (
    isOpenKnightBoard(board) && board.otherTargets === null && Math.max(board.width, board.height) <= MAX_TRIVIAL_SIDE
  );
}

async function storeOutcomes(context: WorkerContext, outcomes: readonly BoardOutcome[]): Promise<void> {
  const written = await retryDuringOutage(context, () => writeOutcomes(context.source, outcomes));
  for (const outcome of outcomes) {
    const { id, version, state, steps } = outcome;
    if (!written.has(id)) continue;
    context.metrics.boards.outcomes.inc({ state });
    context.log.info({ boardId: id, version, state, steps, ...requestOf(outcome) }, "board settled");
  }
}
