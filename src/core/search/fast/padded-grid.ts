import { type BoardMap, OPEN, WALL } from "../../board/board.js";
import { FIRST_DIAGONAL } from "../../graph/cost.js";
import { cornerWalls } from "../../graph/movement.js";
import type { Point } from "../../point.js";

/**
 * A copy of a map's squares with a margin of walls that no move can cross, so that a move is one addition and needs no
 * check for the edge. A square's index in the copy is its cell.
 */
export class PaddedGrid {
  readonly squares: Uint8Array;
  readonly stride: number;
  /** What each move adds to a cell. A move that is longer than the board adds 0, so it reaches nothing new. */
  readonly deltas: Int32Array;
  /** The corner rule applies from this move on. */
  readonly firstCornerMove: number;
  readonly #cornerWalls: number;
  /** What each move adds to x. */
  readonly #across: Int32Array;
  readonly #origin: number;
  readonly #marginX: number;
  /** Multiplying by these finds a row several times faster than dividing does. */
  readonly #perWidth: number;
  readonly #perStride: number;

  /** With `backwards`, every move is reversed, for a search of the paths that lead to its sources. */
  constructor(
    readonly map: BoardMap,
    readonly backwards = false,
  ) {
    const { width, height, squares } = map;
    const sign = backwards ? -1 : 1;
    const offsets = map.offsets.map(({ x, y }) =>
      Math.abs(x) < width && Math.abs(y) < height ? { x: sign * x, y: sign * y } : { x: 0, y: 0 },
    );
    const marginX = Math.max(...offsets.map(({ x }) => Math.abs(x)));
    const marginY = Math.max(...offsets.map(({ y }) => Math.abs(y)));
    // The gap between two rows is the right margin of one and the left margin of the next.
    this.stride = width + marginX;
    this.#origin = marginY * this.stride + marginX;
    this.#marginX = marginX;
    this.#perWidth = 1 / width;
    this.#perStride = 1 / this.stride;
    this.deltas = new Int32Array(offsets.map(({ x, y }) => y * this.stride + x));
    this.#across = new Int32Array(offsets.map(({ x }) => x));
    this.#cornerWalls = cornerWalls(map.corners);
    this.firstCornerMove = this.#cornerWalls === 2 ? offsets.length : FIRST_DIAGONAL;
    this.squares = new Uint8Array((height + 2 * marginY) * this.stride + marginX).fill(WALL);
    for (let y = 0, row = this.#origin; y < height; y++, row += this.stride) {
      if (squares === null) this.squares.fill(OPEN, row, row + width);
      else this.squares.set(squares.subarray(y * width, (y + 1) * width), row);
    }
  }

  cellAt({ x, y }: Point): number {
    return this.#origin + y * this.stride + x;
  }

  cellOf(square: number): number {
    return (this.#origin + square + Math.imul((square + 0.5) * this.#perWidth, this.#marginX)) | 0;
  }

  squareOf(cell: number): number {
    const index = (cell - this.#origin) | 0;
    return (index - Math.imul((index + 0.5) * this.#perStride, this.#marginX)) | 0;
  }

  /** Whether a move neither enters a wall nor breaks the corner rule. */
  allows(cell: number, move: number): boolean {
    return this.squares[cell + this.deltas[move]] !== WALL && !this.cutsCorner(cell, move);
  }

  cutsCorner(cell: number, move: number): boolean {
    if (move < this.firstCornerMove) return false;
    const { squares } = this;
    const across = this.#across[move];
    const walls = Number(squares[cell + across] === WALL) + Number(squares[cell + this.deltas[move] - across] === WALL);
    return walls > this.#cornerWalls;
  }
}

/** A search marks each cell that it reaches with this plus the move that entered it. */
export const REACHED = WALL + 1;
/** The mark of a cell from which a search began. */
export const SOURCE = 0xff;

/** The moves by which a search reached a cell. */
export function traceToSource({ deltas }: PaddedGrid, marks: Uint8Array, end: number): Uint8Array {
  let steps = 0;
  for (let cell = end; marks[cell] !== SOURCE; cell -= deltas[marks[cell] - REACHED]) steps++;
  const moves = new Uint8Array(steps);
  for (let cell = end; steps > 0; cell -= deltas[moves[steps]]) moves[--steps] = marks[cell] - REACHED;
  return moves;
}
