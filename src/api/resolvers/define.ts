import { setImmediate as nextTurn } from "node:timers/promises";
import { spend } from "../../compute/budget.js";
import { SQUARES_PER_ENTRY } from "../../compute/fields/field.js";
import { TASKS, type TaskInput } from "../../compute/tasks.js";
import { solveEffort } from "../../core/effort.js";
import { namedError } from "../../core/errors.js";
import type { BoardChange, NewBoard } from "../../core/board/input.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import type { PackedBoard } from "../../core/board/packed.js";
import { runTask, type RequestContext } from "../context.js";

type Input = NewBoard & BoardChange;

/** Work this small takes less time than a trip to a thread. */
const MOST_SQUARES_HERE = 4096;
const LONGEST_GRID_HERE = 256;
const BOARDS_PER_TURN = 250;
/** The least that a point takes in JSON. */
const BYTES_PER_ENTRY = 13;

function countEntries({ walls, targets, links, addWalls, removeWalls, paint }: Input): number {
  return [walls, targets, links, addWalls, removeWalls, paint].reduce((sum, list) => sum + (list?.length ?? 0), 0);
}

/** About how many squares it takes to make the board, judged before it is checked. */
function makeEffort(context: RequestContext, input: Input, current?: PackedBoard): number {
  const entries = countEntries(input);
  const width = Math.max(input.size ?? 0, input.width ?? 0, current?.width ?? 0);
  const height = Math.max(input.size ?? 0, input.height ?? 0, current?.height ?? 0);
  const hasSquares = current?.squares || entries > (input.targets?.length ?? 0) || input.legend?.length;
  const squares = Math.max(hasSquares ? width * height : 0, input.grid?.length ?? 0);
  const targetBytes = current?.otherTargets?.length ?? 0;
  // A board past the limit is refused for that, and costs nothing.
  return Math.min(squares, context.api.limits.board.squares) + entries * SQUARES_PER_ENTRY + targetBytes;
}

async function make<N extends "define" | "change">(
  context: RequestContext,
  name: N,
  task: TaskInput<N>,
  input: Input,
  current?: PackedBoard,
): Promise<PackedBoard> {
  const effort = makeEffort(context, input, current);
  spend(context.budget, { squares: effort });
  const board: PackedBoard =
    effort <= MOST_SQUARES_HERE && (input.grid?.length ?? 0) <= LONGEST_GRID_HERE
      ? (TASKS[name] as (task: TaskInput<N>) => PackedBoard)(task)
      : await runTask(context, name, task, { effort });
  spend(context.budget, { squares: Math.max(0, solveEffort(board) - effort) });
  return board;
}

export function defineBoard(context: RequestContext, input: NewBoard): Promise<PackedBoard> {
  return make(context, "define", { input, limits: context.api.limits.board }, input);
}

export function changeBoard(context: RequestContext, board: PackedBoard, change: BoardChange): Promise<PackedBoard> {
  return make(context, "change", { board, change, limits: context.api.limits.board }, change, board);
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
      `the batch has ${formatCount(bytes)} bytes written out`,
      limits.requestBytes,
      "MAX_REQUEST_BYTES",
    );
  }

  const boards: PackedBoard[] = [];
  for (const [index, input] of inputs.entries()) {
    if (index > 0 && index % BOARDS_PER_TURN === 0) await nextTurn();
    try {
      boards.push(await defineBoard(context, input));
    } catch (error) {
      throw namedError(`boards[${index}]`, error);
    }
  }
  return boards;
}
