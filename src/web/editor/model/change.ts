import { type Board, contains, hasEnds, OPEN, WALL } from "../../../core/board/board.js";
import type { BoardChange, NewSquare } from "../../../core/board/input.js";
import { writeRows } from "../../../formats/rows.js";
import { diffBoards } from "./patch.js";

/** The most squares in one `paint`. More are sent as a whole grid, which also keeps below MAX_LIST_ENTRIES. */
const PAINT_LIMIT = 50_000;

/** The `updateBoard` input that turns the stored board into another. Null if they are the same. */
export function changeBetween(stored: Board, board: Board): BoardChange | null {
  const patch = diffBoards(stored, board);
  if (patch === null) return null;
  const { movement, corners, offsets, start, targets, legend } = board;
  const { width, height, ...properties } = patch.after.properties;
  // A new movement would otherwise start from its default corner rule.
  const hasNewMoves = ["movement", "corners", "offsets"].some((field) => field in properties);
  const rules = {
    ...properties,
    ...(hasNewMoves && { movement, corners, offsets: movement === "CUSTOM" ? offsets : null }),
  };

  const paint: NewSquare[] = [];
  const symbols = [String(OPEN), String(WALL), ...legend.map(({ symbol }) => symbol)];
  for (let index = 0; index < patch.after.codes.length && paint.length <= PAINT_LIMIT; index++) {
    const point = { x: patch.points[2 * index], y: patch.points[2 * index + 1] };
    if (contains(board, point)) paint.push({ ...point, symbol: symbols[patch.after.codes[index]] });
  }
  if (paint.length > PAINT_LIMIT) {
    const rows = writeRows(board) ?? Array<string>(board.height).fill(symbols[OPEN].repeat(board.width));
    return { ...rules, grid: rows.join("\n"), format: "ROWS", legend, ...(hasEnds(board) && { start, targets }) };
  }

  // A symbol that costs 1, and that no square uses, is removed from the legend.
  const removed = stored.legend
    .filter(({ symbol }) => !symbols.includes(symbol))
    .map(({ symbol }) => ({ symbol, cost: 1 }));
  const storedEntries = new Set(stored.legend.map((terrain) => JSON.stringify(terrain)));
  const entries = [...removed, ...legend.filter((terrain) => !storedEntries.has(JSON.stringify(terrain)))];
  return {
    ...rules,
    ...((width ?? height) !== undefined && { width: board.width, height: board.height }),
    ...(entries.length > 0 && { legend: entries }),
    ...(paint.length > 0 && { paint }),
  };
}
