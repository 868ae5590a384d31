import { stripVTControlCharacters } from "node:util";
import type { Board } from "../../core/board/board.js";
import type { Point } from "../../core/point.js";
import { drawText } from "../../formats/text.js";
import { drawOverview } from "./overview.js";
import type { Screen } from "./terminal.js";

/** Past this, a board with nothing on it is pages of dots. */
const LONGEST_OPEN_SIDE = 100;
/** Past this, a drawing would push everything else out of a terminal's history. */
const MOST_ROWS_ON_SCREEN = 500;

/** The lines that show the board: whole in a pipe or a file, and scaled down on a screen that it would not fit. */
export function drawBoard(board: Board, path: readonly Point[], screen: Screen | null): string[] {
  if (board.squares === null && Math.max(board.width, board.height) > LONGEST_OPEN_SIDE) return [];
  if (screen === null) return [drawText(board, path).trimEnd(), ""];
  if (board.width <= screen.columns && board.height <= MOST_ROWS_ON_SCREEN) {
    const lines = drawText(board, path, { colour: screen.colour }).trimEnd().split("\n");
    if (lines.every((line) => stripVTControlCharacters(line).length <= screen.columns)) return [...lines, ""];
  }
  return [...drawOverview(board, path, screen), ""];
}
