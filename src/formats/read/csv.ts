import { OPEN } from "../../core/board/board.js";
import { type Block, isBlank, isSpace } from "./block.js";
import type { GridBuilder } from "./builder.js";
import { readQuotedRows } from "./rows.js";
import type { Symbols } from "./symbols.js";

const MOST_LABELS = 65_536;
/** Excel reads the delimiter from a first line such as "sep=;". */
const SEPARATOR_LINE = /^[ \xa0]*"?sep=([^"])"?[,;\t \xa0]*$/i;

/** How the cells of a line are written. The delimiter " " stands for any run of spaces and tabs. */
export class Dialect {
  private readonly hasQuotes: boolean;

  constructor(
    readonly delimiter: string,
    symbols: Symbols,
  ) {
    this.hasQuotes = !symbols.isListed('"') && !symbols.isListed("'");
  }

  readonly isBlankLine = (line: string): boolean => isBlank(line) && !(this.delimiter === "\t" && line.includes("\t"));

  /** Calls `visit` with each cell, without its padding and quotes, until it returns true. It builds no list. */
  forEachCell(line: string, visit: (cell: string, column: number, at: number) => boolean | undefined): void {
    const { delimiter } = this;
    for (let start = 0, column = 0; start <= line.length; column++) {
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
      if (visit(cell, column, start + quotes)) return;
      start = next + 1;
    }
  }

  /** The first `most` cells of a line. By default, enough to tell a title or a header. */
  split(line: string, most = MOST_LABELS): string[] {
    const cells: string[] = [];
    this.forEachCell(line, (cell) => cells.push(cell) >= most);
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
  readRecords(block, block.lines.keys(), new Dialect(delimiter, builder.symbols), builder);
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
  const addCell = (cell: string, column: number, at: number): undefined => {
    if (column >= left && column < right) builder.add(cell, at);
  };
  let firstWithEmpty = -1;
  builder.format = "CSV";
  for (const y of rows) {
    builder.moveTo(block, y);
    dialect.forEachCell(block.lines[y], addCell);
    builder.endRow(block.lines[y].length);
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
  const measureCell = (cell: string, x: number): undefined => {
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
