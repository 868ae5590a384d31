// A search keeps a byte a square: OPEN, WALL, OFF_BOARD, START, or the move that reached it. A target adds TARGET.
import { OPEN, WALL } from "../board/board.js";
import type { Moves } from "../graph/path.js";
import type { Point } from "../point.js";
import type { RouteState } from "../route.js";
import { copySquares, type Layout, squareOf } from "./layout.js";

/** A square reached by a move is marked with this plus the move's place in `offsets`. */
export const FIRST_MOVE = 2;
export const START = 0x7e;
export const OFF_BOARD = 0x7f;
export const TARGET = 0x80;
/** The bits of a mark that are all clear until the square is reached, unless it cannot be entered. */
export const TAKEN = 0x7f;

/** What a search leaves behind. */
export interface Search {
  readonly layout: Layout;
  readonly state: RouteState;
  readonly marks: Uint8Array;
  /** The squares reached, cheapest first. The last are all those that tie for dearest. */
  readonly order: Int32Array;
}

export function createMarks(layout: Layout, targets: readonly Point[]): Uint8Array {
  const { board, origin, stride } = layout;
  const marks = copySquares(layout, OFF_BOARD);
  if (board.legend.length > 0) {
    for (let y = 0, row = origin; y < board.height; y++, row += stride) {
      for (let square = row; square < row + board.width; square++) if (marks[square] !== WALL) marks[square] = OPEN;
    }
  }
  for (const target of targets) marks[squareOf(layout, target)] = TARGET;
  return marks;
}

export function isReached(mark: number): boolean {
  return (mark & TAKEN) >= FIRST_MOVE && mark !== OFF_BOARD;
}

/** The move that reached a square other than the start. */
export function arrivalAt(marks: Uint8Array, square: number): number {
  return (marks[square] & TAKEN) - FIRST_MOVE;
}

/** The targets that tie for cheapest, in the order in which they were reached. */
export function reachedTargets({ state, marks, order }: Search): number[] {
  const targets: number[] = [];
  if (state !== "SOLVED") return targets;
  for (let index = 0; index < order.length; index++) if (marks[order[index]] >= TARGET) targets.push(order[index]);
  return targets;
}

/** The path by which the search reached a square. */
export function traceMoves({ layout, marks }: Search, end: number): Moves {
  const { deltas } = layout;
  const start = squareOf(layout, layout.board.start);
  let steps = 0;
  for (let square = end; square !== start; square -= deltas[arrivalAt(marks, square)]) steps++;
  const moves = new Uint8Array(steps);
  for (let square = end; steps > 0; square -= deltas[moves[steps]]) moves[--steps] = arrivalAt(marks, square);
  return moves;
}
