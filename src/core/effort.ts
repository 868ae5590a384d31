import { isOpenKnightBoard } from "./board/board.js";
import type { PackedBoard } from "./board/packed.js";
import { MOVE_DIRECTIONS } from "./graph/movement.js";

/** Work is kept apart by size, so that small boards never wait behind large ones. */
export const LANES = ["small", "medium", "large"] as const;
export type Lane = (typeof LANES)[number];

/** `effort` is the number of states to visit. */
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
export function solveEffort(board: PackedBoard): number {
  return isOpenKnightBoard(board) ? board.width + board.height : countStates(board);
}
