// The one measure of a board's size. It decides the board's lane, and so its claim, and the memory reserved for it.
import { isOpenKnightBoard } from "./board/board.js";
import { countLinks, countTargets, type PackedBoard } from "./board/packed.js";
import { MOVE_DIRECTIONS } from "./graph/movement.js";

/** Work is kept apart by size, so that small boards never wait behind large ones. */
export const LANES = ["small", "medium", "large"] as const;
export type Lane = (typeof LANES)[number];

export interface Workload {
  /** The time that it takes, as a number of states to visit. */
  readonly effort: number;
  /** The memory that it takes. */
  readonly bytes: number;
}

/** What one of each thing adds to the work on a board. The figures are rounded measurements. */
export const WORK_PER = {
  state: { effort: 1, bytes: 8 },
  /** A square that is only unpacked, changed or drawn. */
  square: { effort: 1, bytes: 1 },
  /** A square of a copy of the board that a rule needs: for a large agent's walls, or for `within`. */
  copiedSquare: { effort: 1, bytes: 6 },
  /** An entry of a list, such as a target, a wall or a symbol of the legend. */
  entry: { effort: 16, bytes: 250 },
  /** It is indexed by both ends, in both directions. */
  link: { effort: 64, bytes: 750 },
} as const satisfies Record<string, Workload>;

export type Counts = Partial<Record<keyof typeof WORK_PER, number>>;

/** No standard movement has more. A state with more moves takes that much longer. */
const MOVES_PER_STATE = 8;
const DIRECTIONS_PER_ENTRY = 4;

export function laneFor(effort: number): Lane {
  if (effort <= 128 * 128) return "small";
  return effort <= 1024 * 1024 ? "medium" : "large";
}

export function perLane<T>(make: (lane: Lane) => T): Record<Lane, T> {
  return { small: make("small"), medium: make("medium"), large: make("large") };
}

/** A search's state is a square or, under a turn cost, a square and a heading. */
export function countStates({ width, height, movement, turnCost }: PackedBoard): number {
  return width * height * (turnCost ? MOVE_DIRECTIONS[movement].length : 1);
}

/** About how many states one solve of the board may visit. */
export function countStatesToSolve(board: PackedBoard): number {
  return isOpenKnightBoard(board) ? board.width + board.height : countStates(board);
}

type Directions = Partial<Record<"exits" | "entries", { readonly length: number } | null>>;

/** A legend as a number of entries. It may be one that has not been checked yet. */
export function countLegendEntries(legend: readonly Directions[]): number {
  const directions = legend.reduce((sum, { exits, entries }) => sum + (exits?.length ?? 0) + (entries?.length ?? 0), 0);
  return legend.length + Math.ceil(directions / DIRECTIONS_PER_ENTRY);
}

/** The effort is that of the largest part, so that a few symbols or links do not move a board to the next lane. */
export function measureCounts(counts: Counts): Workload {
  let [effort, bytes] = [0, 0];
  for (const [thing, count] of Object.entries(counts) as [keyof Counts, number][]) {
    effort = Math.max(effort, count * WORK_PER[thing].effort);
    bytes += count * WORK_PER[thing].bytes;
  }
  return { effort, bytes };
}

/** The work of loading the board, and of a task on it that takes `task` besides. */
export function measureWork(board: PackedBoard, task: Counts): Workload {
  const { width, height, squares, legend, customOffsets, agentSize, agentRadius } = board;
  const { state = 0, square = 0, copiedSquare = 0, entry = 0, link = 0 } = task;
  const growsWalls = (agentSize ?? 1) > 1 || (agentRadius !== null && squares !== null);
  const { effort, bytes } = measureCounts({
    state,
    square: Math.max(square, squares === null ? 0 : width * height),
    copiedSquare: copiedSquare + (growsWalls ? width * height : 0),
    entry: entry + countTargets(board) + countLegendEntries(legend),
    link: link + countLinks(board),
  });
  return { effort: Math.max(effort, (state * (customOffsets?.length ?? 0)) / MOVES_PER_STATE), bytes };
}

/** The effort of one solve of the board. */
export function solveEffort(board: PackedBoard): number {
  return measureWork(board, { state: countStatesToSolve(board) }).effort;
}
