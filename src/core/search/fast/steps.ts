import { type Board, WALL } from "../../board/board.js";
import type { Moves } from "../../graph/path.js";
import { costValue, hundredths } from "../../graph/cost.js";
import type { SearchResult } from "../result.js";

/** ORTHOGONAL's moves, by their places in `offsets`. */
export const UP = 0;
export const RIGHT = 1;
export const DOWN = 2;
export const LEFT = 3;

/** Whether the corner rule forbids a diagonal step between these two squares. */
export function cutsCorner({ squares, corners }: Board, oneSide: number, otherSide: number): boolean {
  if (squares === null || corners === null || corners === "IGNORE") return false;
  const walls = Number(squares[oneSide] === WALL) + Number(squares[otherSide] === WALL);
  return walls > (corners === "ONE_OPEN" ? 1 : 0);
}

/** The finding for a path whose moves each cost `cost`. */
export function solvedBy(moves: Moves, cost = 1): SearchResult {
  return { state: "SOLVED", moves, cost: costValue(moves.length * hundredths(cost), 0) };
}

/** Follows marks back from a square. A mark is `firstMark` plus the move that entered the square. */
export function traceMarks(
  marks: Uint8Array,
  firstMark: number,
  deltas: readonly number[],
  end: number,
  steps: number,
): Moves {
  const moves = new Uint8Array(steps);
  for (let step = steps - 1, square = end; step >= 0; step--) {
    const move = marks[square] - firstMark;
    moves[step] = move;
    square -= deltas[move];
  }
  return moves;
}
