import { OPEN, WALL } from "../../core/board/board.js";
import { badInput } from "../../core/errors.js";
import { type BoardLimits, checkSquareCount } from "../../core/limits.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import type { Palette } from "../../core/board/legend.js";
import { markedBytes } from "../../core/board/squares.js";
import { codePointOf, describe } from "../../core/board/values.js";
import { Sheet } from "./sheet.js";
import { unitsOf } from "./source.js";
import { Symbols, UNKNOWN } from "./symbols.js";

type Row = ArrayLike<unknown>;

const DIGITS = Array.from("0123456789");
const NOT_BITS = -1;

/** A grid given as rows of cells: digits, or also booleans and characters. */
export function readArrays(rows: readonly unknown[], palette: Palette, limits: BoardLimits): ParsedGrid {
  const width = checkRow(rows[0], 0).length;
  checkSquareCount(width, rows.length, limits.squares);
  if (width === 0) return readCells(rows, new Symbols(palette), limits);
  const hasOwnDigits = DIGITS.some((digit) => palette.meanings.has(digit));
  const quick = hasOwnDigits ? readDigits(rows, width, new Symbols(palette)) : readBits(rows, width);
  return quick ?? readCells(rows, new Symbols(palette), limits);
}

function checkRow(row: unknown, y: number): Row {
  if (Array.isArray(row) || (ArrayBuffer.isView(row) && "length" in row)) return row as Row;
  throw badInput(`grid[${y}] is ${describe(row)}; the rows must be all strings or all lists`);
}

/** The quick way for 0 and 1, in one pass. Null at anything else, which `readCells` reads or explains. */
function readBits(rows: readonly unknown[], width: number): ParsedGrid | null {
  const squares = new Uint8Array(width * rows.length);
  const view = new DataView(squares.buffer);
  let hasWalls = false;
  for (let y = 0; y < rows.length; y++) {
    const row = checkRow(rows[y], y);
    const found = row.length === width ? copyBits(row, view, y * width) : NOT_BITS;
    if (found === NOT_BITS) return null;
    hasWalls ||= found !== 0;
  }
  // A board of nothing but walls has no room for a start, so OPEN can be taken to be in use.
  return { width, height: rows.length, squares, inUse: hasWalls ? [OPEN, WALL] : [OPEN], start: null, targets: [] };
}

/** Gives 0 if the row has no wall. It takes four squares at a time, and never branches on whether one is a wall. */
function copyBits(row: Row, view: DataView, offset: number): number {
  const width = row.length;
  let seen = 0;
  let x = 0;
  for (; x < width - 3; x += 4) {
    const first = wholeOf(row[x]);
    const second = wholeOf(row[x + 1]);
    const third = wholeOf(row[x + 2]);
    const fourth = wholeOf(row[x + 3]);
    view.setInt32(offset + x, first | (second << 8) | (third << 16) | (fourth << 24), true);
    seen |= first | second | third | fourth;
  }
  for (; x < width; x++) {
    const cell = wholeOf(row[x]);
    view.setUint8(offset + x, cell);
    seen |= cell;
  }
  return seen === (seen & 1) ? seen : NOT_BITS;
}

/** Costs nothing on a row that the engine knows to hold only small whole numbers. */
const wholeOf = (cell: unknown): number => (typeof cell === "number" && cell === (cell | 0) ? cell : NOT_BITS);

/** As `readBits`, for digits that the legend gives a meaning. */
function readDigits(rows: readonly unknown[], width: number, symbols: Symbols): ParsedGrid | null {
  const squares = new Uint8Array(width * rows.length);
  const seen = new Uint8Array(256);
  const codes = Int16Array.from(DIGITS, (digit) => symbols.meaningOf(codePointOf(digit)));
  for (let y = 0; y < rows.length; y++) {
    const row = checkRow(rows[y], y);
    if (row.length !== width) return null;
    for (let x = 0; x < width; x++) {
      const cell = row[x];
      const code = typeof cell === "number" ? (codes[cell] ?? UNKNOWN) : UNKNOWN;
      if (code === UNKNOWN) return null;
      squares[y * width + x] = code;
      seen[code] = 1;
    }
  }
  return { width, height: rows.length, squares, inUse: markedBytes(seen), start: null, targets: [] };
}

function readCells(rows: readonly unknown[], symbols: Symbols, limits: BoardLimits): ParsedGrid {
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
