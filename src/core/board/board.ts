import type { Corners, Movement } from "../graph/movement.js";
import type { Point } from "../point.js";

/** What a byte of `Board.squares` means. From FIRST_TERRAIN on, it is `legend[byte - FIRST_TERRAIN]`. */
export const OPEN = 0;
export const WALL = 1;
export const FIRST_TERRAIN = 2;

export interface Terrain {
  /** One character. */
  readonly symbol: string;
  /** 0.01 to 1000 in whole hundredths, and never 1. */
  readonly cost: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A checked board: plain data that is never changed, so it can cross threads and be searched again and again. */
export interface Board extends Size {
  readonly name: string | null;
  /** A byte a square, row by row. Null exactly when every square is OPEN. */
  readonly squares: Uint8Array | null;
  /** May hold terrain that no square uses. */
  readonly legend: readonly Terrain[];
  /** The cost that all squares but the walls share, or null if they differ. */
  readonly squareCost: number | null;
  readonly movement: Movement;
  /** Null unless the movement has diagonal steps. */
  readonly corners: Corners | null;
  /** The moves, in the order in which they are tried. */
  readonly offsets: readonly Point[];
  readonly start: Point;
  /** At least one, and no square twice. */
  readonly targets: readonly Point[];
  /** Null where moves differ in cost. */
  readonly maxSteps: number | null;
  readonly maxCost: number | null;
}

export function contains({ width, height }: Size, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function squareAt(board: Pick<Board, "width" | "squares">, { x, y }: Point): number {
  return board.squares === null ? OPEN : board.squares[y * board.width + x];
}

/** The cost that all moves share, or null if they differ. */
export function moveCost(board: Pick<Board, "movement" | "squareCost">): number | null {
  return board.movement === "OCTILE" ? null : board.squareCost;
}

/** Such a board is solved without a search, so it may have more squares than any other. */
export function isOpenKnightBoard(board: { readonly movement: Movement; readonly squares: unknown }): boolean {
  return board.movement === "KNIGHT" && board.squares === null;
}
