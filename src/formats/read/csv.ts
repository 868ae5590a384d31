import { OPEN } from "../../core/board/board.js";
import { msg, option } from "../../core/message.js";
import { type Block, isBlank, isSpace } from "./block.js";
import type { GridBuilder } from "./builder.js";
import { readQuotedRows } from "./rows.js";
import type { Symbols } from "./symbols.js";

export const EMPTY_CELLS = "empty cells are read as open squares; if they are not squares, remove them";

const MOST_LABELS = 65_536;
/** A longer line is scanned, so that its cells are not all in memory at once. */
const LONGEST_SPLIT = 1 << 20;
/** Excel reads the delimiter from a first line such as "sep=;". */
const SEPARATOR_LINE = /^[ \xa0]*"?sep=([^"])"?[,;\t \xa0]*$/i;

/** How the cells of a line are written. The delimiter " " stands for any run of spaces and tabs. */
export class Dialect {
  private readonly hasQuotes: boolean;
  private readonly needsScan: RegExp;

  constructor(
    readonly delimiter: string,
    symbols: Pick<Symbols, "isListed">,
  ) {
    this.hasQuotes = !symbols.isListed('"') && !symbols.isListed("'");
    this.needsScan = delimiter === " " ? /["'\xa0\t]|^ | {2}| $|^$/ : delimiter === "\t" ? /["' \xa0]/ : /["' \xa0\t]/;
  }

  readonly isBlankLine = (line: string): boolean => isBlank(line) && !(this.delimiter === "\t" && line.includes("\t"));

  /** Calls `visit` with each of the first `most` cells, without its padding and quotes. */
  forEachCell(line: string, visit: (cell: string, column: number, at: number) => void, most = Infinity): void {
    const { delimiter } = this;
    // Most lines have no quotes or padding, and `split` is several times faster on those.
    if (most > MOST_LABELS && line.length < LONGEST_SPLIT && !this.needsScan.test(line)) {
      const cells = line.split(delimiter);
      for (let column = 0, at = 0; column < cells.length; at += cells[column++].length + 1)
        visit(cells[column], column, at);
      return;
    }
    for (let start = 0, column = 0; start <= line.length && column < most; column++) {
      while (start < line.length && this.isPadding(line[start])) start++;
      if (start === line.length && delimiter === " ") return;

      const closing = this.closingQuote(line, start);
      let next = Math.max(start, closing);
      if (delimiter === " ") while (next < line.length && !this.isPadding(line[next])) next++;
      else while (next < line.length && line[next] !== delimiter) next++;
      let end = next;
      while (end > start && this.isPadding(line[end - 1])) end--;

      const quotes = closing > start && closing === end - 1 ? 1 : 0;
      const cell = end - start === 1 ? line[start] : line.slice(start + quotes, end - quotes);
      visit(cell, column, start + quotes);
      start = next + 1;
    }
  }

  /** The first `most` cells of a line. By default, enough to tell a title or a header. */
  split(line: string, most = MOST_LABELS): string[] {
    const cells: string[] = [];
    this.forEachCell(line, (cell) => cells.push(cell), most);
    return cells;
  }

  /** The cells in column `x` of the lines that are not blank. */
  column(block: Block, x: number): string[] {
    return Array.from(block.rowIndexes(this.isBlankLine), (y) => this.split(block.lines[y], x + 1)[x] ?? "");
  }

  private isPadding(character: string): boolean {
    return isSpace(character) || (character === "\t" && this.delimiter !== "\t");
  }

  /** The index of the quote that closes one at `start`, or -1. */
  private closingQuote(line: string, start: number): number {
    const quote = start < line.length ? line[start] : "";
    if ((quote !== '"' && quote !== "'") || !this.hasQuotes) return -1;
    let at = line.indexOf(quote, start + 1);
    while (at >= 0 && line[at + 1] === quote) at = line.indexOf(quote, at + 2);
    return at;
  }
}

/** The delimiter that a `sep=` line names, and the lines below it. Null if the block does not start with one. */
export function readSeparatorLine(block: Block): { delimiter: string; body: Block } | null {
  const y = block.lines.findIndex((line) => !isBlank(line));
  const delimiter = SEPARATOR_LINE.exec(block.lines[y] ?? "")?.[1];
  return delimiter === undefined ? null : { delimiter, body: block.slice(y + 1) };
}

/** Every record is a row and every field a square. The first record shows the delimiter. */
export function readCsv(whole: Block, builder: GridBuilder): void {
  const named = readSeparatorLine(whole);
  const block = (named?.body ?? whole).trim();
  const [first = ""] = block.lines;
  const isUsed = (mark: string): boolean => first.includes(mark) && !builder.symbols.isListed(mark);
  const delimiter = named?.delimiter ?? ["\t", ";", ","].find(isUsed) ?? (/\S +\S/.test(first) ? " " : ",");
  const y = readRecords(block, block.lines.keys(), new Dialect(delimiter, builder.symbols), builder);
  if (y >= 0 && builder.cells.get("") === OPEN && builder.cells.get("0") === OPEN) builder.warn(block, y, EMPTY_CELLS);
}

/** Reads the columns from `left` to before `right` of the lines at `rows`. Returns the first with an empty cell, or -1. */
export function readRecords(
  block: Block,
  rows: Iterable<number>,
  dialect: Dialect,
  builder: GridBuilder,
  left = 0,
  right = Infinity,
): number {
  const addCell = (cell: string, column: number, at: number): void => {
    if (column >= left && column < right) builder.add(cell, at);
  };
  const advice =
    dialect.delimiter === " " ? msg`. If each character is a square, give ${option("format", "ROWS")}` : "";
  let firstWithEmpty = -1;
  builder.format = "CSV";
  for (const y of rows) {
    builder.moveTo(block, y);
    dialect.forEachCell(block.lines[y], addCell);
    builder.endRow(block.lines[y].length, advice);
    if (firstWithEmpty < 0 && builder.cells.has("")) firstWithEmpty = y;
  }
  return firstWithEmpty;
}

/** Reads a table in which each cell of column `x` holds a whole row. */
export function readColumnOfRows(block: Block, dialect: Dialect, x: number, builder: GridBuilder): void {
  const texts = dialect.column(block, x);
  const rows = Array.from(block.rowIndexes(dialect.isBlankLine), (y, row) => ({
    text: texts[row],
    y,
    at: block.lines[y].indexOf(texts[row]),
  }));
  readQuotedRows(block, rows, builder);
}

interface Measures {
  /** From the first column in which a cell holds something, to just after the last. */
  readonly filled: [left: number, right: number];
  readonly fewestCells: number;
  readonly mostCells: number;
  /** Whether an open square is written out, as 0 or otherwise. */
  readonly hasOpen: boolean;
}

/** The columns before `first` are not looked at. */
export function measureRecords(block: Block, dialect: Dialect, first: number, symbols: Symbols): Measures {
  let [left, right, fewestCells, mostCells, cells] = [Infinity, 0, Infinity, 0, 0];
  let hasOpen = false;
  const measureCell = (cell: string, x: number): void => {
    cells = x + 1;
    if (cell === "" || x < first) return;
    if (x < left) left = x;
    if (x >= right) right = x + 1;
    hasOpen ||= symbols.peek(cell) === OPEN;
  };
  for (const y of block.rowIndexes(dialect.isBlankLine)) {
    dialect.forEachCell(block.lines[y], measureCell);
    [fewestCells, mostCells] = [Math.min(fewestCells, cells), Math.max(mostCells, cells)];
  }
  return { filled: [Math.min(left, Math.max(first, right)), Math.max(first, right)], fewestCells, mostCells, hasOpen };
}
