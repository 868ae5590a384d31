import type { Size } from "../core/board/board.js";

/** The names of a chess board's columns, from the left. */
export const FILES = "abcdefghijklmnopqrstuvwxyz";

/** The lower left square of a chess board is dark. */
export function isDarkSquare(board: Size, x: number, y: number): boolean {
  return (x + board.height - 1 - y) % 2 === 0;
}
