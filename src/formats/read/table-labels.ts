import { isSquare } from "./cell.js";
import { afterBreak, faultAt, linesBackwards, linesOf, rowsOf, type Span } from "./source.js";
import type { Symbols } from "./symbols.js";
import type { Cells } from "./table-cells.js";
import { isProse, MOST_TITLES } from "./titles.js";

/** A row with more cells than this is never a title or a header. */
const MOST_LABELS = 65_536;
const WAY_OUT = "save the board with no header and no index, or write its rows with nothing between the squares";

/** The part of a table that is the board. */
export interface Body extends Span {
  /** The first column that is not an index. */
  readonly left: number;
  /** Whether empty rows were above it, as when a board does not start in a spreadsheet's corner. */
  readonly isInset: boolean;
}

/** Takes away titles, empty rows above and below, a header row and an index column. Null if nothing is left. */
export function findBody(cells: Cells, span: Span, symbols: Symbols): Body | null {
  const { text } = cells;
  const top = firstRow(cells, linesOf(text, span), symbols, true);
  if (top === null) return null;
  const bottom = firstRow(cells, linesBackwards(text, { start: top.line.start, end: span.end }), symbols, false);
  if (bottom === null) return null;

  const whole = { start: top.line.start, end: bottom.line.end, left: 0, isInset: top.isInset };
  const below = { ...whole, start: afterBreak(text, top.line.end) };
  const header = below.start < below.end ? (cells.contentsOf(top.line, MOST_LABELS) ?? []) : [];
  const headed = header.length > 0 ? withHeaderAndIndex(cells, header, whole.start, below, symbols) : null;
  if (headed !== null) return headed;

  const names = withoutPadding(header);
  const hasHeader =
    standsOverDecimals(cells, names, below) || areLabels(text, whole.start, "first row", names, symbols);
  const rest = hasHeader ? below : whole;
  const index = indexOf(cells, rest, 0);
  return index !== null && areLabels(text, rest.start, "first column", index, symbols) ? { ...rest, left: 1 } : rest;
}

/** The first of the lines that is neither empty nor a title. A row of names is left at the top, as a header. */
function firstRow(
  cells: Cells,
  lines: Iterable<Span>,
  symbols: Symbols,
  isTop: boolean,
): { line: Span; isInset: boolean } | null {
  let isInset = false;
  let titles = 0;
  for (const line of lines) {
    const contents = cells.contentsOf(line, MOST_LABELS);
    const filled = contents?.filter((content) => content.trim() !== "");
    if (contents === null || filled === undefined) return { line, isInset };
    if (filled.length === 0) {
      isInset ||= contents.length > 1;
      continue;
    }
    const isTitle = filled.every((content) => !isSquare(content, symbols)) && isWords(filled[0], symbols);
    const isHeader = isTop && filled.length > 1 && (contents[0] === "" || counts(filled.slice(1)));
    if (!isTitle || isHeader || titles++ > MOST_TITLES) return { line, isInset };
  }
  return null;
}

/** The layout that pandas and R save: column names after a corner cell, and a count down the side. */
function withHeaderAndIndex(cells: Cells, header: string[], at: number, below: Body, symbols: Symbols): Body | null {
  const row = topCells(cells, below);
  const column = row.findIndex((content) => content !== "");
  // A printed frame has no corner cell.
  const hasCorner = row.length !== header.length + 1;
  if (column < 0 || (hasCorner && header.slice(0, column + 1).some((content) => isSquare(content, symbols))))
    return null;

  const names = withoutPadding(header.slice(hasCorner ? column + 1 : column));
  if (names.length === 0 || !(counts(names) || names.every((name) => isWords(name, symbols)))) return null;
  const index = indexOf(cells, below, column);
  if (index === null) return null;
  if ([...names, ...index].every((label) => label === "0" || label === "1")) {
    throw faultAt(cells.text, at, `the first row and column may be squares, or a header and an index; ${WAY_OUT}`);
  }
  return { ...below, left: column + 1 };
}

/** A column is saved in one way throughout, so whole numbers that count over decimals are its labels. */
function standsOverDecimals(cells: Cells, names: readonly string[], below: Body): boolean {
  if (names[0] !== "0" || !counts(names)) return false;
  return topCells(cells, below).every((content) => /^\d[.,]0+$/.test(content));
}

function topCells(cells: Cells, body: Body): string[] {
  const [line] = rowsOf(cells.text, body, cells.isPadding);
  return cells.contentsOf(line, MOST_LABELS) ?? [];
}

/** Labels that stand alone are believed only if two of them cannot be squares, since one may be a slip. */
function areLabels(text: string, at: number, name: string, labels: readonly string[], symbols: Symbols): boolean {
  if (labels.length < 2 || !counts(labels)) return false;
  if (labels.filter((label) => !isSquare(label, symbols)).length >= 2) return true;
  if (labels.length <= 3) return false;
  throw faultAt(
    text,
    at,
    `the ${name} counts from ${labels[0]} to ${labels.at(-1)}, so it may be squares or labels; ${WAY_OUT}`,
  );
}

/** A column's cells if they count the rows, otherwise null. */
function indexOf(cells: Cells, body: Span, column: number): string[] | null {
  const index: string[] = [];
  for (const line of rowsOf(cells.text, body, cells.isPadding)) {
    for (cells.open(line); cells.column < column;) if (!cells.next()) return null;
    index.push(cells.content);
    if (index.length > 1 && Math.abs(ordinal(index[index.length - 1]) - ordinal(index[0])) !== index.length - 1)
      return null;
  }
  return counts(index) || (index.length > 2 && counts(index.toReversed())) ? index : null;
}

/** Whether labels run 0, 1, 2 or 1, 2, 3, also as in "V1" or as A, B, C. */
function counts(labels: readonly string[]): boolean {
  const first = ordinal(labels[0] ?? "");
  return (first === 0 || first === 1) && labels.every((label, place) => ordinal(label) === first + place);
}

function ordinal(label: string): number {
  const digits = /^[\p{L} _:]{0,20}(\d{1,8})$/u.exec(label)?.[1];
  if (digits !== undefined) return Number(digits);
  if (!/^[a-z]{1,3}$/i.test(label)) return NaN;
  return Array.from(label).reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0);
}

function withoutPadding(contents: readonly string[]): string[] {
  return contents.slice(0, contents.findLastIndex((content) => content !== "") + 1);
}

function isWords(content: string, symbols: Symbols): boolean {
  return !isSquare(content, symbols) && isProse(content, { start: 0, end: content.length }, symbols);
}
