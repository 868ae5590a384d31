import { OPEN, WALL } from "../../core/board/board.js";
import { BYTE } from "../../core/board/legend.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { describe } from "../../core/board/values.js";
import { badField } from "../../core/errors.js";
import { checkSquareCount } from "../../core/limits.js";
import type { GridBuilder } from "./builder.js";

type Row = ArrayLike<unknown>;

const SMALL_NUMBERS = 1024;
const NOT_BITS = -1;

/** A grid given as rows of cells: numbers, booleans or strings. */
export function readArrays(rows: readonly unknown[], builder: GridBuilder): void {
  builder.format = "LIST";
  builder.reserve(checkRow(rows[0], 0).length, rows.length);
  // The byte for each small whole number that has been seen, and marks no end. -1 for the others.
  const bytes = new Int16Array(SMALL_NUMBERS).fill(-1);
  for (let y = 0; y < rows.length; y++) {
    const row = checkRow(rows[y], y);
    for (let x = builder.addNumbers(row, 0, bytes); x < row.length; x = builder.addNumbers(row, x + 1, bytes)) {
      const cell = row[x];
      const text = checkCell(cell, builder);
      const meaning = builder.meaningOf(text, 0);
      builder.addCell(text, meaning, 0);
      if (builder.settings.onCell !== undefined) continue;
      // A typed array ignores an index that it does not have.
      if (typeof cell === "number" && meaning <= BYTE && !builder.isUnknown(text)) bytes[cell] = meaning;
    }
    builder.endRow(0);
  }
}

/** The fast path for rows of 0 and 1 in their usual meaning. Null at any other cell, which `readArrays` then reads. */
export function readBits(rows: readonly unknown[], squareLimit: number): ParsedGrid | null {
  const width = checkRow(rows[0], 0).length;
  if (width === 0) return null;
  checkSquareCount(width, rows.length, squareLimit);
  const squares = new Uint8Array(width * rows.length);
  const view = new DataView(squares.buffer);
  let hasWalls = false;
  for (let y = 0; y < rows.length; y++) {
    const row = checkRow(rows[y], y);
    const found = row.length === width ? copyBits(row, view, y * width) : NOT_BITS;
    if (found === NOT_BITS) return null;
    hasWalls ||= found !== 0;
  }
  // Listing OPEN for a map of nothing but walls changes nothing.
  const inUse = hasWalls ? [OPEN, WALL] : [OPEN];
  return { width, height: rows.length, squares, inUse, start: null, targets: [], wallsAreOnes: true, warnings: [] };
}

function checkCell(cell: unknown, builder: GridBuilder): string {
  if (typeof cell === "number" || typeof cell === "string" || typeof cell === "boolean" || cell === null)
    return String(cell);
  throw builder.error(0, `the cell in ${builder.place} is ${describe(cell)}, and must be a number or a string`);
}

function checkRow(row: unknown, y: number): Row {
  if (Array.isArray(row) || (ArrayBuffer.isView(row) && "length" in row)) return row as Row;
  throw mixedRowsError(y, row);
}

export function mixedRowsError(y: number, row: unknown): Error {
  return badField(`grid[${y}]`, `is ${describe(row)}; the rows must be all strings or all lists`);
}

/** Returns 0 if the row has no wall. It copies four squares at a time, and never branches on whether one is a wall. */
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

/** The JavaScript engine removes this check for a row that it knows to hold only small whole numbers. */
const wholeOf = (cell: unknown): number => (typeof cell === "number" && cell === (cell | 0) ? cell : NOT_BITS);
