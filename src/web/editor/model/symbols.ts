import { FIRST_TERRAIN, type Board } from "../../../core/board.js";

export const OPEN_SYMBOL = "0";
export const WALL_SYMBOL = "1";

/** What `paint` calls a byte of `Board.squares`. */
export function symbolOf({ legend }: Pick<Board, "legend">, square: number): string {
  return square < FIRST_TERRAIN ? [OPEN_SYMBOL, WALL_SYMBOL][square] : legend[square - FIRST_TERRAIN].symbol;
}
