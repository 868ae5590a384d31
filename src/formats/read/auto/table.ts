// Tables as spreadsheets and data frames save them: with titles, a header, an index or empty margins.
import { OPEN, WALL } from "../../../core/board/board.js";
import { msg, option } from "../../../core/message.js";
import { type Block, emptyGridError, isBlank } from "../block.js";
import type { GridBuilder } from "../builder.js";
import { Dialect, EMPTY_CELLS, measureRecords, readColumnOfRows, readRecords, readSeparatorLine } from "../csv.js";
import { RUN_OF_SQUARES, type Symbols } from "../symbols.js";
import { isProse } from "./titles.js";

/** A tab between two cells, or after a row's only cell. Any other may be indentation. */
const SEPARATING_TAB = /\S *\t\s*\S|^[ \t]*\S\t/u;
const GIVE_CSV = msg`to read every field as a square, give ${option("format", "CSV")}`;
const ADVICE = msg`remove any header and index, or ${GIVE_CSV}`;

/** Null unless the text is CSV. Most rows decide, so a comma in a title or a mistake in one row does not. */
export function findDelimiter(body: Block, symbols: Symbols): { delimiter: string; body: Block } | null {
  const lines = body.lines.filter((line) => !isBlank(line)).slice(0, 1024);
  const isSquare = (cell: string): boolean => symbols.isSquare(cell.replaceAll('"', "").trim());
  const withoutTitles = lines.filter((line) => !isProse(line, symbols) || line.split(/[,;\t]/).some(isSquare));
  const rows = (withoutTitles.length === 0 && lines.length > 1 ? lines : withoutTitles).slice(0, 64);
  const isUsual = (mark: string): boolean =>
    !symbols.isListed(mark) && 2 * rows.filter((row) => row.includes(mark)).length > rows.length;
  const hasTabs = isUsual("\t") && rows.some((row) => SEPARATING_TAB.test(row.slice(0, 1024).replace(/[,;]\s+/g, ",")));
  const isQuotedColumn = isUsual('"') && !rows.some((row) => /" +"/.test(row));
  // Where semicolons separate the cells, commas are decimal marks.
  const delimiter = hasTabs ? "\t" : ([";", ","].find(isUsual) ?? (isQuotedColumn ? "," : null));
  return readSeparatorLine(body) ?? (delimiter === null ? null : { delimiter, body });
}

export function readTable(whole: Block, delimiter: string, builder: GridBuilder): void {
  const { symbols } = builder;
  const dialect = new Dialect(delimiter, symbols);
  const isEmpty = (line: string): boolean => dialect.split(line).every((cell) => cell.trim() === "");
  const isTitle = (line: string, isTop: boolean): boolean => {
    const cells = dialect.split(line);
    const [first = "", ...others] = cells.filter((cell) => cell.trim() !== "");
    if (others.length > 0 && (symbols.listsWords || (isTop && (cells[0] === "" || isCount(others))))) return false;
    return isProse(first, symbols) && ![first, ...others].some((cell) => symbols.isSquare(cell));
  };
  // If every line is made of words, they are symbols that lack a legend.
  const hasSquares = whole.lines.some((line) => !isEmpty(line) && !isTitle(line, false));
  const top = whole.lines.findIndex((line) => !isEmpty(line) && !(hasSquares && isTitle(line, true)));
  const bottom = whole.lines.findLastIndex((line) => !isEmpty(line) && !(hasSquares && isTitle(line, false)));
  if (top < 0) throw emptyGridError();
  whole.lines.forEach((line, y) => {
    if ((y < top || y > bottom) && !dialect.isBlankLine(line))
      builder.skip(whole, y, msg`which has no square; ${GIVE_CSV}`);
  });

  const { block, first } = withoutLabels(whole.slice(top, bottom + 1), dialect, builder);
  const { filled, fewestCells, mostCells, hasOpen } = measureRecords(block, dialect, first, symbols);
  let [left, right] = filled;
  const isRow = (cell: string): boolean => RUN_OF_SQUARES.test(cell) || (cell !== "" && !symbols.isSquare(cell));
  if (right - left === 1 && dialect.column(block, left).some(isRow))
    return readColumnOfRows(block, dialect, left, builder);
  // Empty columns at the sides are margins if the board writes its open squares out, or has a wall there.
  const endsAt = (x: number): boolean =>
    hasOpen || isWall(dialect.column(block, x).map((cell) => (cell === "" ? OPEN : symbols.peek(cell))));
  if (left > first && !endsAt(left)) left = first;
  if (right < fewestCells && !endsAt(right - 1)) right = fewestCells;
  const isInset = whole.lines.slice(0, top).some((line) => isEmpty(line) && dialect.split(line).length > 1);
  if (left < filled[0] && first === 0 && isInset) {
    throw block.error(0, 0, msg`the empty first column may be a margin or open squares; remove it, or ${GIVE_CSV}`);
  }
  if (left > first || right < mostCells)
    builder.warn(block, 0, msg`skipped the empty columns at the side; ${GIVE_CSV}`);
  const y = readRecords(block, block.rowIndexes(dialect.isBlankLine), dialect, builder, left, right);
  const isDoubtful = y >= 0 && !symbols.options.unlisted && (hasOpen || left < filled[0] || right > filled[1]);
  if (isDoubtful) builder.warn(block, y, EMPTY_CELLS);
}

/** Walls at both ends, and at most one door. */
function isWall(column: (number | undefined)[]): boolean {
  const doors = column.filter((meaning) => meaning !== WALL);
  return column.length >= 3 && column[0] === WALL && column.at(-1) === WALL && doors.length <= 1;
}

/** The table without its header, and the first column that is not an index. */
function withoutLabels(table: Block, dialect: Dialect, builder: GridBuilder): { block: Block; first: number } {
  const isSquare = (cell: string): boolean => builder.symbols.isSquare(cell);
  const below = table.slice(1);
  const header = below.lines.length > 0 ? dialect.split(table.lines[0]) : [];
  const row = dialect.split(below.lines.find((line) => !dialect.isBlankLine(line)) ?? "");
  const namesFrom = (x: number): string[] => header.slice(x, header.findLastIndex(Boolean) + 1);
  const asIndex = (cells: string[]): string[] =>
    isCount(cells) || (cells.length > 2 && isCount(cells.toReversed())) ? cells : [];
  // Labels that stand alone are believed only if two of them cannot be squares, since one may be a mistake.
  const areLabels = (block: Block, name: string, labels: string[]): boolean => {
    if (!isCount(labels)) return false;
    const areSure = labels.filter((label) => !isSquare(label)).length >= 2;
    if (areSure || labels.length <= 3) return areSure;
    const found = `the ${name} counts from ${labels[0]} to ${labels.at(-1)}`;
    throw block.error(0, 0, msg`${found}, so it may be squares or labels; ${ADVICE}`);
  };

  // pandas and R save a corner cell, the columns' names, and a count down the side. A printed frame has no corner.
  const x = row.findIndex(Boolean);
  const cornerEnd = row.length === header.length + 1 ? 0 : x + 1;
  const names = x < 0 || header.slice(0, cornerEnd).some(isSquare) ? [] : namesFrom(cornerEnd || x);
  const areWords = names.length > 0 && names.every((name) => !isSquare(name) && isProse(name, builder.symbols));
  const index = areWords || isCount(names) ? asIndex(dialect.column(below, x)) : [];
  if (index.length > 0 && [...names, ...index].every((label) => label === "0" || label === "1")) {
    throw table.error(0, 0, msg`the first row and column may be squares, or a header and an index; ${ADVICE}`);
  }
  // A column is saved in one way throughout, so whole numbers that count above decimals are labels.
  const isAboveDecimals = header[0] === "0" && isCount(namesFrom(0)) && row.every((cell) => /^\d[.,]0+$/.test(cell));
  const hasHeader = index.length > 0 || isAboveDecimals || areLabels(table, "first row", namesFrom(0));
  const block = hasHeader ? below : table;
  const first = index.length > 0 ? x + 1 : Number(areLabels(block, "first column", asIndex(dialect.column(block, 0))));
  if (hasHeader) builder.skip(table, 0, msg`which seems to be a header; ${GIVE_CSV}`);
  if (first > 0) builder.warn(block, 0, msg`skipped column ${first}, which seems to number the rows; ${GIVE_CSV}`);
  return { block, first };
}

/** Whether labels run 0, 1, 2 or 1, 2, 3, also written as V1, V2, V3 or A, B, C. */
function isCount(labels: readonly string[]): boolean {
  const ordinalOf = (label = ""): number =>
    /^[a-z]{1,3}$/i.test(label)
      ? Array.from(label).reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0)
      : Number(/^[\p{L} _:]{0,20}(\d{1,8})$/u.exec(label)?.[1]);
  return ordinalOf(labels[0]) <= 1 && labels.every((label, place) => ordinalOf(label) === ordinalOf(labels[0]) + place);
}
