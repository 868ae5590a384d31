import { setImmediate as nextTurn } from "node:timers/promises";
import { unwrap } from "../../compute/attempt.js";
import { spend } from "../../compute/budget.js";
import { SQUARES_PER_ENTRY } from "../../compute/fields/field.js";
import { TASKS } from "../../compute/tasks.js";
import { solveEffort } from "../../core/effort.js";
import { namedError } from "../../core/errors.js";
import type { BoardChange, NewBoard } from "../../core/board/input.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import type { PackedBoard } from "../../core/board/packed.js";
import { runTask, type RequestContext } from "../context.js";

type Input = NewBoard & BoardChange;

/** Work this small is done on the event loop, which is quicker than sending it to a thread. */
const MOST_SQUARES_INLINE = 4096;
const LONGEST_GRID_INLINE = 256;
const BOARDS_PER_TURN = 250;
/** The size of the shortest point in JSON. */
const BYTES_PER_ENTRY = 13;

function countEntries({ walls, targets, links, addWalls, removeWalls, paint }: Input): number {
  return [walls, targets, links, addWalls, removeWalls, paint].reduce((sum, list) => sum + (list?.length ?? 0), 0);
}

/** About how many squares must be visited to make the board. The input has not been checked yet. */
function estimateEffort(context: RequestContext, input: Input, current?: PackedBoard): number {
  const entries = countEntries(input);
  const width = Math.max(input.size ?? 0, input.width ?? 0, current?.width ?? 0);
  const height = Math.max(input.size ?? 0, input.height ?? 0, current?.height ?? 0);
  const hasEdits = entries > (input.targets?.length ?? 0) + (input.links?.length ?? 0);
  const hasAgent = [input, current].some((board) => board?.agentSize || board?.agentRadius);
  const hasSquares = current?.squares || hasEdits || hasAgent || input.legend?.length;
  const squares = Math.max(hasSquares ? width * height : 0, input.grid?.length ?? 0);
  const listBytes = (current?.otherTargets?.length ?? 0) + (current?.links?.length ?? 0);
  // A board past the limit is refused by MAX_SQUARES, which is the clearer error.
  return Math.min(squares, context.api.limits.board.squares) + entries * SQUARES_PER_ENTRY + listBytes;
}

/** Checks the input, and makes a new board or the next version of `current`. */
export async function defineBoard(context: RequestContext, input: Input, current?: PackedBoard): Promise<PackedBoard> {
  const effort = estimateEffort(context, input, current);
  spend(context.budget, { squares: effort });
  const task = { input, current, limits: context.api.limits.board };
  const isSmall = effort <= MOST_SQUARES_INLINE && (input.grid?.length ?? 0) <= LONGEST_GRID_INLINE;
  const result = isSmall ? TASKS.define(task) : await runTask(context, "define", task, { effort });
  context.warnings.push(...result.warnings);
  const board = unwrap(result.board);
  // The request also pays for the solve that it causes.
  spend(context.budget, { squares: Math.max(0, solveEffort(board) - effort) });
  return board;
}

export async function defineBoards(context: RequestContext, inputs: readonly NewBoard[]): Promise<PackedBoard[]> {
  const { limits } = context.api;
  if (inputs.length > limits.batch) {
    throw limitExceeded(`the batch has ${formatCount(inputs.length)} boards`, limits.batch, "MAX_BATCH");
  }
  // One variable can stand for the grid of every board, which makes a batch far larger than its request.
  const bytes = inputs.reduce(
    (sum, input) => sum + (input.grid?.length ?? 0) + countEntries(input) * BYTES_PER_ENTRY,
    0,
  );
  if (bytes > limits.requestBytes) {
    throw limitExceeded(
      `the batch has ${formatCount(bytes)} bytes with its variables filled in`,
      limits.requestBytes,
      "MAX_REQUEST_BYTES",
    );
  }

  const boards: PackedBoard[] = [];
  for (const [index, input] of inputs.entries()) {
    if (index > 0 && index % BOARDS_PER_TURN === 0) await nextTurn();
    const name = `boards[${index}]`;
    const firstWarning = context.warnings.length;
    try {
      boards.push(await defineBoard(context, input));
    } catch (error) {
      throw namedError(name, error);
    } finally {
      for (const warning of context.warnings.splice(firstWarning)) {
        context.warnings.push({ ...warning, message: `${name}: ${warning.message}` });
      }
    }
  }
  return boards;
}
