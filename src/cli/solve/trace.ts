import type { SearchStep } from "../../core/queries/index.js";
import type { Board } from "../../core/board/board.js";
import type { Screen } from "./terminal.js";
import { writeCount } from "./words.js";

const HEADINGS = ["step", "frontier", "off board", "blocked", "visited"];

/** The search's steps as a table. Only the count of paths can be of any length, so it comes last. */
export function* tabulate(board: Board, steps: Iterable<SearchStep>, screen: Screen | null): IterableIterator<string> {
  const digits = String(board.width * board.height * board.offsets.length).length;
  const align = (cells: readonly (string | number)[]): string =>
    cells.map((cell, column) => String(cell).padStart(Math.max(digits, HEADINGS[column].length))).join("  ");
  yield `${align(HEADINGS)}  paths`;
  for (const { step, frontier, offBoard, blocked, visited, paths } of steps) {
    yield `${align([step, frontier, offBoard, blocked, visited])}  ${writeCount(paths, screen)}`;
  }
  yield "";
}
