import { badInput } from "../../core/errors.js";
import type { BoardLimits } from "../../core/limits.js";
import type { Drawing } from "../../core/setup/board.js";
import type { Palette } from "../../core/setup/legend.js";
import { codePointOf, describe } from "../../core/setup/values.js";
import { readArrays } from "./arrays.js";
import { findMovingAiHeader, readMovingAi } from "./moving-ai.js";
import { Sheet } from "./sheet.js";
import { emptyGrid, isEmpty, linesOf, trim } from "./source.js";
import { Symbols } from "./symbols.js";

export function readGrid(grid: unknown, palette: Palette, limits: BoardLimits): Drawing {
  if (typeof grid === "string") return readText(grid, palette, limits);
  if (!Array.isArray(grid)) throw badInput(`grid is ${describe(grid)}, and must be a string or a list of rows`);
  if (grid.length === 0) throw emptyGrid();
  if (grid.every((row) => typeof row === "string")) return readText(grid.join("\n"), palette, limits);
  return readArrays(grid, palette, limits);
}

function readText(text: string, palette: Palette, limits: BoardLimits): Drawing {
  const whole = { start: text.startsWith("\ufeff") ? 1 : 0, end: text.length };
  const header = findMovingAiHeader(text, whole);
  if (header >= 0) return readMovingAi(text, { start: header, end: whole.end }, palette, limits);
  const sheet = new Sheet(text, new Symbols(palette), limits);
  for (const line of linesOf(text, whole)) {
    const row = trim(text, line);
    if (isEmpty(row)) continue;
    for (let at = row.start; at < row.end; at += codePointOf(text, at) > 0xffff ? 2 : 1) {
      sheet.addSymbol(codePointOf(text, at), at);
    }
    sheet.endRow(row.end);
  }
  return sheet.finish();
}
