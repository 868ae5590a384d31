import { badInput } from "../../core/errors.js";
import type { BoardLimits } from "../../core/limits.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import type { Palette } from "../../core/board/legend.js";
import { describe } from "../../core/board/values.js";
import { readArrays } from "./arrays.js";
import { readBareRows } from "./bare-rows.js";
import { readCharacters } from "./characters.js";
import { findDialect } from "./csv-dialect.js";
import { insideFence, insideLiteral } from "./fence.js";
import { readList } from "./list.js";
import { findList } from "./list-context.js";
import { findMovingAiHeader, readMovingAi } from "./moving-ai.js";
import { Sheet } from "./sheet.js";
import { emptyGrid } from "./source.js";
import { areStringRows, readStringRows } from "./string-rows.js";
import { Symbols } from "./symbols.js";
import { readTable } from "./table.js";

/** Reads a `grid` in whichever form it has. */
export function readGrid(grid: unknown, palette: Palette, limits: BoardLimits): ParsedGrid {
  if (typeof grid === "string") return readText(grid, new Symbols(palette), limits);
  if (!Array.isArray(grid)) throw badInput(`grid is ${describe(grid)}, and must be a string or a list of rows`);
  if (grid.length === 0) throw emptyGrid();
  if (typeof grid[0] !== "string") return readArrays(grid, palette, limits);

  const odd = grid.findIndex((row) => typeof row !== "string");
  if (odd >= 0) throw badInput(`grid[${odd}] is ${describe(grid[odd])}; the rows must be all strings or all lists`);
  return readLines(grid as string[], new Symbols(palette), limits);
}

/** Strings are the rows themselves, or else the lines of a text. */
function readLines(lines: readonly string[], symbols: Symbols, limits: BoardLimits): ParsedGrid {
  const text = lines.join("\n");
  if (!areStringRows(lines, symbols)) return readText(text, symbols, limits);
  let next = 0;
  const starts = lines.map((line) => (next += line.length + 1) - line.length - 1);
  return readStringRows(lines, starts, new Sheet(text, symbols, limits));
}

function readText(text: string, symbols: Symbols, limits: BoardLimits): ParsedGrid {
  const sheet = new Sheet(text, symbols, limits);
  const whole = { start: text.startsWith("\ufeff") ? 1 : 0, end: text.length };
  const bare = readBareRows(text, whole, sheet);
  if (bare !== null) return bare;

  const fenced = insideFence(text, whole, symbols);
  const header = findMovingAiHeader(text, fenced);
  if (header >= 0) return readMovingAi(text, { start: header, end: fenced.end }, symbols.palette, limits);
  const list = findList(text, fenced, symbols);
  if (list >= 0) return readList(text, fenced, list, sheet);

  const span = insideLiteral(text, fenced, symbols);
  const dialect = findDialect(text, span, symbols);
  if (dialect === null) return readCharacters(text, span, sheet);
  return readTable(text, { start: dialect.start, end: span.end }, dialect.delimiter, sheet);
}
