import { setImmediate as nextTurn } from "node:timers/promises";
import { unwrap } from "../../compute/attempt.js";
import { spend } from "../../compute/budget.js";
import { TASKS } from "../../compute/tasks.js";
import {
  countLegendEntries,
  countStatesToSolve,
  measureCounts,
  measureWork,
  type Workload,
} from "../../core/effort.js";
import { namedError } from "../../core/errors.js";
import type { BoardChange, NewBoard } from "../../core/board/input.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import type { PackedBoard } from "../../core/board/packed.js";
import type { DefinedBoard, Metadata } from "../../store/entity.js";
import { countCharacters, partMemory } from "../../store/parts.js";
import type { RequestContext } from "../context.js";
import { runTask } from "../run-task.js";
import { checkLabels, checkMetadata } from "./metadata.js";

type Input = NewBoard & BoardChange & Partial<Metadata>;

/** Work this small is done on the event loop, which is quicker than sending it to a thread. */
const MOST_SQUARES_INLINE = 4096;
const LONGEST_GRID_INLINE = 256;
const BOARDS_PER_TURN = 250;
/** The size of the shortest point in JSON. */
const BYTES_PER_ENTRY = 13;

function countEntries({ walls, targets, legend, offsets, addWalls, removeWalls, paint }: Input): number {
  const lists = [walls, targets, offsets, addWalls, removeWalls, paint];
  return lists.reduce((sum, list) => sum + (list?.length ?? 0), countLegendEntries(legend ?? []));
}

/** About how much work it takes to make the board. The input has not been checked yet. */
function estimateWork(context: RequestContext, input: Input, current?: PackedBoard): Workload {
  const width = Math.max(input.size ?? 0, input.width ?? 0, current?.width ?? 0);
  const height = Math.max(input.size ?? 0, input.height ?? 0, current?.height ?? 0);
  const hasAgent = [input, current].some((board) => board?.agentSize || board?.agentRadius);
  const { walls, addWalls, removeWalls, paint, legend } = input;
  const hasSquares =
    current?.squares || hasAgent || [walls, addWalls, removeWalls, paint, legend].some((list) => list?.length);
  const squares = Math.max(hasSquares ? width * height : 0, input.grid?.length ?? 0);
  // A board past the limit is refused by MAX_SQUARES, which is the clearer error.
  const square = Math.min(squares, context.api.limits.board.squares);
  const counts = { square, entry: countEntries(input), link: input.links?.length ?? 0 };
  return current ? measureWork(current, counts) : measureCounts(counts);
}

/** Checks the input, and makes a new board or the next version of `current`. */
export async function defineBoard(context: RequestContext, input: Input, current?: PackedBoard): Promise<DefinedBoard> {
  if ("labels" in input || "expiresAt" in input) {
    const { labels, expiresAt, ...others } = input;
    const metadata = checkMetadata({ labels, expiresAt });
    return { ...(await defineBoard(context, others, current)), ...metadata };
  }
  const work = estimateWork(context, input, current);
  const { effort } = work;
  spend(context.budget, { squares: effort });
  const task = { input, current, limits: context.api.limits.board };
  const isSmall = effort <= MOST_SQUARES_INLINE && (input.grid?.length ?? 0) <= LONGEST_GRID_INLINE;
  const result = isSmall ? TASKS.define(task) : await runTask(context, "define", task, work);
  context.warnings.push(...result.warnings);
  const board = unwrap(result.board);
  // The request also pays for the solve that it causes.
  if (!board.mapOnly) spend(context.budget, { squares: Math.max(0, countStatesToSolve(board) - effort) });
  return board;
}

/** About the size of a board's input as JSON. */
function estimateBytes(input: Input): number {
  const { name, grid, legend, links, labels } = input;
  const texts = checkLabels(labels ?? []).concat(name ?? [], legend?.map(({ symbol }) => symbol) ?? []);
  const characters = (grid?.length ?? 0) + countCharacters(texts);
  return characters + (countEntries(input) + (links?.length ?? 0)) * BYTES_PER_ENTRY;
}

/** One variable can stand for the grid of every board, which makes a batch far larger than its request. */
export function checkBatchSize({ api: { limits } }: RequestContext, inputs: readonly Input[]): void {
  if (inputs.length > limits.batch) {
    throw limitExceeded(`the batch has ${formatCount(inputs.length)} boards`, limits.batch, "MAX_BATCH");
  }
  let bytes = 0;
  for (const [index, input] of inputs.entries()) {
    try {
      bytes += estimateBytes(input);
    } catch (error) {
      throw namedError(`boards[${index}]`, error);
    }
  }
  if (bytes > limits.requestBytes) {
    throw limitExceeded(
      `the batch has ${formatCount(bytes)} bytes with its variables filled in`,
      limits.requestBytes,
      "MAX_REQUEST_BYTES",
    );
  }
}

export async function defineBoards(context: RequestContext, inputs: readonly Input[]): Promise<DefinedBoard[]> {
  const boards: DefinedBoard[] = [];
  let memory = 0;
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
    memory += partMemory(boards[index]);
    await context.reservation.reserve(context.api.memory.capEstimate(memory));
  }
  return boards;
}
