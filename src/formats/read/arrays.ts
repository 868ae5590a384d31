import { OPEN, WALL } from "../../core/board.js";
import { badInput } from "../../core/errors.js";
import { type BoardLimits, checkSquareCount } from "../../core/limits.js";
import type { Drawing } from "../../core/setup/board.js";
import type { Palette } from "../../core/setup/legend.js";
import { markedBytes } from "../../core/setup/squares.js";
import { codePointOf, describe } from "../../core/setup/values.js";
import { Sheet } from "./sheet.js";
import { unitsOf } from "./source.js";
import { Symbols, UNKNOWN } from "./symbols.js";

type Row = ArrayLike<unknown>;

const DIGITS = Array.from("0123456789");

/** A grid given as rows of cells: digits, or also booleans and characters. */
export function readArrays(rows: readonly unknown[], palette: Palette, limits: BoardLimits): Drawing {
  const width = checkRow(rows[0], 0).length;
  checkSquareCount(width, rows.length, limits.squares);
  return (width > 0 ? readDigits(rows, width, palette) : null) ?? readCells(rows, new Symbols(palette), limits);
}

function checkRow(row: unknown, y: number): Row {
  if (Array.isArray(row) || (ArrayBuffer.isView(row) && "length" in row)) return row as Row;
  throw badInput(`grid[${y}] is ${describe(row)}; the rows must be all strings or all lists`);
}

/** The quick way, in one pass. Null at anything but a rectangle of known digits, which `readCells` reads or explains. */
function readDigits(rows: readonly unknown[], width: number, palette: Palette): Drawing | null {
  const squares = new Uint8Array(width * rows.length);
  const seen = new Uint8Array(256);
  const codes = Int16Array.from(
    DIGITS,
    (digit, value) => palette.codes.get(digit) ?? (value <= WALL ? value : UNKNOWN),
  );
  const isPlain = !DIGITS.some((digit) => palette.codes.has(digit));

  for (let y = 0; y < rows.length; y++) {
    const row = checkRow(rows[y], y);
    if (row.length !== width) return null;
    if (!(isPlain ? copyBits(row, squares, y * width, seen) : copyDigits(row, squares, y * width, seen, codes)))
      return null;
  }
  return { width, height: rows.length, squares, inUse: markedBytes(seen), start: null, targets: [] };
}

/** Nothing here branches on whether a square is a wall, which a processor could not predict. */
function copyBits(row: Row, squares: Uint8Array, offset: number, seen: Uint8Array): boolean {
  const width = row.length;
  let walls = 0;
  for (let x = 0; x < width; x++) {
    const cell = row[x];
    if (typeof cell !== "number" || cell !== (cell & 1)) return false;
    squares[offset + x] = cell;
    walls += cell;
  }
  if (walls > 0) seen[WALL] = 1;
  if (walls < width) seen[OPEN] = 1;
  return true;
}

function copyDigits(row: Row, squares: Uint8Array, offset: number, seen: Uint8Array, codes: Int16Array): boolean {
  for (let x = 0; x < row.length; x++) {
    const cell = row[x];
    const code = typeof cell === "number" ? (codes[cell] ?? UNKNOWN) : UNKNOWN;
    if (code === UNKNOWN) return false;
    squares[offset + x] = code;
    seen[code] = 1;
  }
  return true;
}

function readCells(rows: readonly unknown[], symbols: Symbols, limits: BoardLimits): Drawing {
  const sheet = new Sheet(null, symbols, limits);
  for (let y = 0; y < rows.length; y++) {
    const row = checkRow(rows[y], y);
    for (let x = 0; x < row.length; x++) {
      const meaning = meaningOfValue(row[x], symbols);
      if (meaning === UNKNOWN) throw sheet.unknown(row[x], 0);
      sheet.add(meaning, 0);
    }
    sheet.endRow(0);
  }
  return sheet.finish();
}

function meaningOfValue(value: unknown, symbols: Symbols): number {
  const symbol = typeof value === "boolean" || typeof value === "number" ? String(Number(value)) : value;
  if (typeof symbol !== "string" || symbol.length !== unitsOf(codePointOf(symbol))) return UNKNOWN;
  return symbols.meaningOfSquare(codePointOf(symbol));
}
