import { FIRST_TERRAIN, type Board, type Size } from "../../../core/board/board.js";

export const OPEN_SYMBOL = "0";
export const WALL_SYMBOL = "1";

/** What `paint` calls a byte of `Board.squares`. */
export function symbolOf({ legend }: Pick<Board, "legend">, square: number): string {
  return square < FIRST_TERRAIN ? [OPEN_SYMBOL, WALL_SYMBOL][square] : legend[square - FIRST_TERRAIN].symbol;
}

/** A `grid` of this size with every square open. */
export function openGrid({ width, height }: Size): string {
  return Array<string>(height).fill(OPEN_SYMBOL.repeat(width)).join("\n");
}
