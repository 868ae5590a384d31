import { type Board, OPEN, WALL } from "../board/board.js";
import type { Point } from "../point.js";
import { FIRST_DIAGONAL } from "../graph/cost.js";

/** A board's squares numbered row by row inside a margin that no move can clear, so that a move is one addition. */
export interface Layout {
  readonly board: Board;
  /** The number of squares, with the margin. */
  readonly length: number;
  readonly stride: number;
  /** The number of (0, 0). */
  readonly origin: number;
  /** What each move adds. One too long to land on the board adds 0: it stays where the search has already been. */
  readonly deltas: Int32Array;
  /** The place in `offsets` from which walls beside a move matter. */
  readonly firstGuarded: number;
  /** How many of the two squares beside such a move may be walls. */
  readonly wallsAllowed: number;
}

export function layOut(board: Board): Layout {
  const { width, height, offsets, corners } = board;
  const fits = ({ x, y }: Point): boolean => Math.abs(x) < width && Math.abs(y) < height;
  const usable = offsets.filter(fits);
  const marginX = Math.max(0, ...usable.map(({ x }) => Math.abs(x)));
  const marginY = Math.max(0, ...usable.map(({ y }) => Math.abs(y)));
  // The gap between two rows is the right margin of one and the left margin of the next.
  const stride = width + marginX;
  return {
    board,
    length: (height + 2 * marginY) * stride + marginX,
    stride,
    origin: marginY * stride + marginX,
    deltas: Int32Array.from(offsets, (offset) => (fits(offset) ? offset.y * stride + offset.x : 0)),
    firstGuarded: corners === null || corners === "IGNORE" ? offsets.length : FIRST_DIAGONAL,
    wallsAllowed: corners === "ONE_OPEN" ? 1 : 0,
  };
}

export function squareOf({ origin, stride }: Layout, { x, y }: Point): number {
  return origin + y * stride + x;
}

export function pointOf({ origin, stride }: Layout, square: number): Point {
  return { x: (square - origin) % stride, y: Math.floor((square - origin) / stride) };
}

/** The board's `squares` in this layout, with `margin` all round. */
export function copySquares({ board, length, origin, stride }: Layout, margin: number): Uint8Array {
  const { width, height, squares } = board;
  const copy = new Uint8Array(length).fill(margin);
  for (let y = 0, row = origin; y < height; y++, row += stride) {
    if (squares === null) copy.fill(OPEN, row, row + width);
    else copy.set(squares.subarray(y * width, (y + 1) * width), row);
  }
  return copy;
}

/** Whether the corner rule allows a move that lands on the board. */
export function clearsCorners(layout: Layout, marks: Uint8Array, from: number, move: number): boolean {
  if (move < layout.firstGuarded) return true;
  const { x, y } = layout.board.offsets[move];
  const walls = (marks[from + x] === WALL ? 1 : 0) + (marks[from + y * layout.stride] === WALL ? 1 : 0);
  return walls <= layout.wallsAllowed;
}
