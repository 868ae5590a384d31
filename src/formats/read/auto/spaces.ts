// In rows of characters, a space may be indentation, a separator or an open square.
import { normalizeSymbol } from "../../../core/board/legend.js";
import { countOf } from "../../../core/board/values.js";
import { msg } from "../../../core/message.js";
import { type Block, emptyGridError, indentOf, isBlank } from "../block.js";
import type { GridBuilder } from "../builder.js";
import { GIVE_ROWS, isSokoban, readColumns, readRows, readTrimmedRows } from "../rows.js";
import type { Symbols } from "../symbols.js";
import { shapesOf } from "./shapes.js";
import { readTable } from "./table.js";
import { isProse, withoutTitles } from "./titles.js";

const ADVICE = msg`write open squares as ".", or ${GIVE_ROWS}`;

// A `row` in this file is a line as `shapesOf` rewrites it: "#" is any drawn wall, and "." any ground.
const lengthOf = (row: string): number => row.length;
const rightOf = (row: string): number => row.trimEnd().length;
const extentOf = (row: string): number => row.trim().length;
const spanOf = (row: string): string => `${countOf(extentOf(row), "character")} from column ${indentOf(row) + 1}`;
const hasGap = (row: string): boolean => row.trim().includes(" ");
const hasGround = (row: string): boolean => row.includes(".");
const startsWithWall = (row: string): boolean => row.trimStart().startsWith("#");
const endsWithWall = (row: string): boolean => row.trimEnd().endsWith("#");
const isWalled = (row: string): boolean => startsWithWall(row) && endsWithWall(row);
const agree = (rows: string[], measure: (row: string) => number): boolean => new Set(rows.map(measure)).size === 1;

/** A column of numbers as a spreadsheet saves it, which could also be rows of three characters. */
export function isDecimalColumn({ lines }: Block, symbols: Symbols): boolean {
  return !symbols.isListed(".") && lines.every((line) => /^\s*(?:[01]\.0\s*)?$/.test(line));
}

export function readCharacters(whole: Block, builder: GridBuilder): void {
  const { symbols } = builder;
  const block = withoutTitles(whole, builder);
  if (symbols.isListed(" ")) return readRows(block, builder);
  const shapes = shapesOf(block.lines, symbols);
  const rows = shapes.filter((shape) => !isBlank(shape));
  if (rows.length === 0) throw emptyGridError();
  const isAligned = agree(rows, indentOf) && agree(rows, extentOf);
  if (rows.every((row) => !/[#.?]/.test(row)) && (!isAligned || rows[0].trim().includes("  "))) {
    throw block.error(
      shapes.indexOf(rows[0]),
      0,
      msg`with no wall, the spaces may or may not be open squares; ${ADVICE}`,
    );
  }
  // Most rows decide, so that one damaged row is reported and cannot change how the others are read.
  const hasWalls = rows.some((row) => row.includes("#"));
  const spaced = rows.filter((row) => hasGap(row) && !(hasWalls && /\S\S/.test(row)));
  const isLong = (word: string): boolean => symbols.isListed(word) && symbols.lengthOf(normalizeSymbol(word)) > 1;
  const hasLongCells = rows.some(hasGap) && block.head(4096).split(/\s+/).some(isLong);
  const isTable = 2 * spaced.length >= rows.length && (!hasWalls || rows.some(hasGround));
  // No reading gives a board here, but only this one names the character that lacks a meaning.
  if ((isTable || !hasWalls) && !hasLongCells && hasUnknownWall(block, symbols)) return readRows(block, builder);
  if (isTable || hasLongCells || isDecimalColumn(block, symbols)) return readTable(block, " ", builder);

  // A wall of any shape may enclose the maze. But one row that differs from all the others is likely a mistake.
  const isShaped = isSokoban(block.lines) || mostCommon(rows, spanOf).count < rows.length - 1;
  const hasOutline = rows.every(isWalled) && !agree(rows, extentOf) && isShaped;
  // Where open squares are written out, uneven indentation alone does not make spaces squares too.
  const showsSpaces = !rows.some(hasGround) || rows.some(hasGap) || (agree(rows, lengthOf) && !isAligned);
  if (hasWalls && (showsSpaces || hasOutline)) readMaze(block, shapes, hasOutline, builder);
  else readTrimmedRows(block, builder);
}

/** Whether the lines cannot be a table, and have a run of one character that has no meaning, such as "%%%%". */
function hasUnknownWall(block: Block, symbols: Symbols): boolean {
  const lines = block
    .head(65_536)
    .split("\n")
    .filter((line) => !isBlank(line) && !isProse(line, symbols));
  const words = lines.map((line) => line.trim().split(/\s+/));
  const isUnknown = (word: string): boolean => {
    // A word such as "www1" may name a column.
    const character = /\D\d+$/.test(word) ? undefined : /(\S)\1\1/u.exec(word)?.[1];
    return character !== undefined && symbols.peek(character) === undefined && symbols.peek(word) === undefined;
  };
  // In a table, the rows have equally many words, and "XXX" is not a longer "X".
  const all = new Set(words.flat());
  const isRagged = new Set(words.map(({ length }) => length)).size > 1;
  return [...all].some((word) => isUnknown(word) && (isRagged || all.has(word[0])));
}

/** A maze whose walls are drawn, and in which a space is an open square. */
function readMaze(block: Block, shapes: string[], hasOutline: boolean, builder: GridBuilder): void {
  const rows = shapes.filter((shape) => !isBlank(shape));
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const [top, bottom] = [shapes.indexOf(first), shapes.lastIndexOf(last)];
  const left = rows.reduce((least, row) => Math.min(least, indentOf(row)), Infinity);
  const right = rows.reduce((most, row) => Math.max(most, rightOf(row)), 0);
  const [sameLength, sameExtent] = [agree(rows, lengthOf), agree(rows, extentOf)];
  const isOnEvenColumns = agree(rows, (row) => indentOf(row) % 2) && !rows.some((row) => /\S(?: {2})*\S/.test(row));
  const step = isOnEvenColumns && rows.some(hasGap) ? 2 : 1;
  const width = Math.ceil((right - left) / step);

  // A frame of walls shows where the rows start and end, which spaces cannot.
  const isSide = (row: string): boolean =>
    isWalled(row) && row.split("#").length - 1 >= Math.max(3, 0.75 * Math.ceil(extentOf(row) / step));
  const { row: frame, count } = mostCommon(rows.filter(isWalled), (row) => (sameExtent ? "" : spanOf(row)));
  if (rows.length >= 3 && isSide(first) && isSide(last) && 2 * count > rows.length) {
    if (step === 2) builder.warn(block, top, msg`every second character is read as a separator; ${GIVE_ROWS}`);
    const isIndented = sameExtent && !sameLength && (step === 2 || !(hasGap(first) || hasGap(last)));
    const isDamaged = (row: string, y: number): boolean => breaksFrame(row, frame, y === top || y === bottom);
    const y = sameLength || isIndented || hasOutline ? -1 : shapes.findIndex(isDamaged);
    const columns = isIndented ? { left: null, step, width: 0 } : { left, step, width };
    if (y < 0) return readColumns(block, block.rowIndexes(), columns, builder);
    const found = `row ${y - top + 1} has ${spanOf(shapes[y])}, but the wall round the maze has ${spanOf(frame)}`;
    throw block.error(y, Infinity, msg`${found}; correct the row, or ${GIVE_ROWS}`);
  }

  if (step === 2) throw block.error(top, 0, msg`the spaces may separate the squares or be open squares; ${ADVICE}`);
  // Indentation comes in twos and fours, so one more space is likely to be a column of the maze.
  if (left % 2 === 1 && block.lines[top][left - 1] === " " && !hasOutline) {
    throw block.error(top, 0, msg`the space that starts each row may be indentation or open squares; ${ADVICE}`);
  }
  if (left > 0) builder.warn(block, top, msg`the spaces that start every row are read as indentation; ${GIVE_ROWS}`);
  // A line of spaces that is as long as the others is a row.
  const isInside = (y: number): boolean => y > top && y < bottom;
  const isFull = (y: number): boolean => shapes[y].length === first.length && !block.lines[y].includes("\t");
  const isRow = (y: number): boolean => !isBlank(shapes[y]) || (isFull(y) && (sameLength || isInside(y)));
  const blank = shapes.findIndex((_, y) => isInside(y) && !isRow(y));
  if (blank >= 0) throw block.blankLineError(blank);
  const isTrimmed = hasOutline || ((rows.some(hasGap) || !agree(rows, indentOf)) && !rows.some(hasGround));
  const columns = { left, step, width: sameLength ? first.length - left : isTrimmed ? width : 0 };
  readColumns(block, [...shapes.keys()].filter(isRow), columns, builder);
}

/** A row that ends early at a door has only been trimmed. But a door with a wall right behind it would lead nowhere. */
function breaksFrame(row: string, frame: string, isTopOrBottom: boolean): boolean {
  if (startsWithWall(row) && indentOf(row) < indentOf(frame)) return true;
  if (endsWithWall(row) && rightOf(row) > rightOf(frame)) return true;
  return row.length < rightOf(frame) && (isTopOrBottom || (endsWithWall(row) && rightOf(row) === rightOf(frame) - 1));
}

/** A row of the largest group with one key, and the size of that group. */
function mostCommon(rows: string[], keyOf: (row: string) => string): { row: string; count: number } {
  const counts = new Map<string, number>();
  let most = { row: "", count: 0 };
  for (const row of rows) {
    const count = (counts.get(keyOf(row)) ?? 0) + 1;
    counts.set(keyOf(row), count);
    if (count > most.count) most = { row, count };
  }
  return most;
}
