// Rows of characters: one line a row, one character a square.
import { describe } from "../../core/board/values.js";
import { msg, option } from "../../core/message.js";
import { Block, indentOf, isBlank, isSpace, trimBlanks } from "./block.js";
import type { GridBuilder } from "./builder.js";
import type { Symbols } from "./symbols.js";

export const GIVE_ROWS = msg`to read every line as a row and every space as a square, give ${option("format", "ROWS")}`;
const SHORT_ROW_ADVICE = msg`. If the short rows end in open squares, give ${option("format", "ROWS")}`;
const SHORT_ROW = "this row is short; it and any other short rows are filled up with spaces";

/** A row that quotes or a cell enclose, with its place in the block. */
export interface QuotedRow {
  readonly text: string;
  readonly y: number;
  readonly at: number;
}

/** The characters of a line that are squares: every `step`th from `left`, filled up to `width` with spaces. */
interface Columns {
  /** Null for wherever each line's indentation ends. */
  readonly left: number | null;
  readonly step: number;
  readonly width: number;
}

/** Every space is a square, and short rows are filled up with spaces. */
export function readRows(whole: Block, builder: GridBuilder): void {
  const block = whole.trim();
  const width = block.lines.reduce((most, line) => Math.max(most, builder.symbols.lengthOf(line)), 0);
  builder.reserve(width, block.lines.length);
  block.lines.forEach((line, y) => {
    builder.moveTo(block, y);
    builder.addCharacters(line, 0);
    endRow(builder, width, line.length);
  });
}

/** Reads a part of the lines at `rows`, and warns if one is short. Editors remove the spaces at the end of a line. */
export function readColumns(block: Block, rows: Iterable<number>, columns: Columns, builder: GridBuilder): void {
  const { left, step, width } = columns;
  let hasWarned = false;
  for (const y of rows) {
    const line = block.lines[y];
    const start = left ?? indentOf(line);
    builder.moveTo(block, y);
    if (!isBlank(line)) builder.addCharacters(line.slice(start, indentOf(line) + trimBlanks(line).length), start, step);
    const isShort = builder.column < width && builder.symbols.lengthOf(line) - start <= (width - 1) * step;
    if (isShort && !hasWarned) builder.warn(block, y, SHORT_ROW);
    hasWarned ||= isShort;
    endRow(builder, width, line.length);
  }
}

/** Rows whose open squares are written out, so that spaces can only be round them. */
export function readTrimmedRows(block: Block, builder: GridBuilder): void {
  for (const y of block.rowIndexes()) {
    const [row, start] = [trimBlanks(block.lines[y]), indentOf(block.lines[y])];
    builder.moveTo(block, y);
    addRowWithoutSpaces(builder, row, start);
    endRow(builder, 0, start + row.length);
  }
}

/** Reads a list of strings that are rows of squares. Returns false if they must be the lines of a text instead. */
export function readStrings(lines: readonly string[], builder: GridBuilder): boolean {
  if (!isRectangle(lines, builder.symbols, true)) return false;
  const rows = lines.map((text, y) => ({ text, y, at: 0 }));
  readQuotedRows(new Block(lines), rows, builder);
  return true;
}

/** Rows from a list of strings or a column of cells. None is a title, and no space is indentation. */
export function readQuotedRows(block: Block, rows: readonly QuotedRow[], builder: GridBuilder): void {
  const { symbols } = builder;
  const texts = rows.map(({ text }) => text);
  const alternates = (text: string): boolean =>
    text.length > 2 &&
    /[ \xa0]/.test(text.slice(0, 32)) &&
    symbols.split(text).every((each, x) => isSpace(each) === (x % 2 === 1));
  // A maze whose open squares are spaces has neither dots nor digits.
  const maySeparate = !symbols.isListed(" ") && texts.some((text) => /[.\d]/.test(text));
  const step = maySeparate && 2 * texts.filter(alternates).length > rows.length ? 2 : 1;
  const allowsSpaces = step === 2 || symbols.isListed(" ") || !texts.some((text) => text.includes("0"));
  const width = step === 1 && isSokoban(texts) ? texts.reduce((most, { length }) => Math.max(most, length), 0) : 0;
  const short = rows.find(({ text }) => text.length < width);
  if (short !== undefined) builder.warn(block, short.y, SHORT_ROW);

  for (const { text, y, at } of rows) {
    builder.moveTo(block, y);
    const x = step === 1 ? -1 : symbols.split(text).findIndex((each, index) => index % 2 === 1 && !isSpace(each));
    if (x >= 0)
      throw builder.error(at + x, `row ${builder.height + 1} needs a space between squares, as the others have`);
    if (allowsSpaces) builder.addCharacters(text, at, step);
    else addRowWithoutSpaces(builder, text, at);
    while (builder.column < width) builder.add(" ", at);
    builder.endRow(at + text.length);
  }
}

/** Whether the lines are equally long, and hold nothing but known symbols. */
export function isRectangle(lines: readonly string[], symbols: Symbols, allowsSpaces = false): boolean {
  const width = symbols.lengthOf(lines[0] ?? "");
  const isKnown = (character: string): boolean => symbols.knows(character) || (allowsSpaces && isSpace(character));
  return (
    width > 0 && lines.every((line) => symbols.lengthOf(line) === width) && symbols.distinctIn(lines).every(isKnown)
  );
}

/** A Sokoban level has a player, and each of its rows ends at its last wall. */
export function isSokoban(lines: readonly string[]): boolean {
  const isWalled = (line: string): boolean => isBlank(line) || /^[#*][ -~]*[#*]$/.test(trimBlanks(line));
  return lines.some((line) => /[@+]/.test(line)) && lines.every(isWalled);
}

/** Fills the row up to `width` with spaces first. */
function endRow(builder: GridBuilder, width: number, at: number): void {
  while (builder.column < width) builder.add(" ", at);
  builder.endRow(at, SHORT_ROW_ADVICE);
}

/** Adds a row in which a space is a mistake, because its open squares are written in another way. */
function addRowWithoutSpaces(builder: GridBuilder, text: string, at: number): void {
  const space = builder.symbols.options.unlisted ? -1 : text.search(/[ \xa0]/);
  builder.addCharacters(space < 0 ? text : text.slice(0, space), at);
  if (space >= 0) {
    const found = `unknown symbol ${describe(text[space])} in ${builder.place}`;
    throw builder.error(at + space, msg`${found}; remove the line if it is not a row of the board, or ${GIVE_ROWS}`);
  }
}
