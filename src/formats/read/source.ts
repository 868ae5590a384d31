import { badInput, type PathboardError, type TextPosition } from "../../core/errors.js";

/** A stretch of the original text. Readers work on indexes into it, so that no line or cell is copied. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
export const SPACE = 32;
const NO_BREAK_SPACE = 0xa0;
const LINE_SEPARATOR = 0x2028;

export function isLineBreak(code: number): boolean {
  return code === LINE_FEED || code === RETURN || code === LINE_SEPARATOR;
}

/** Web pages and word processors hand over spaces as no-break spaces. */
export function isSpace(code: number): boolean {
  return code === SPACE || code === NO_BREAK_SPACE;
}

export function isBlank(code: number): boolean {
  return isSpace(code) || code === TAB;
}

/** Where the line that holds `index` ends, before its line break. */
export function endOfLine(text: string, index: number): number {
  while (index < text.length && !isLineBreak(text.charCodeAt(index))) index++;
  return index;
}

/** Where the next line starts, given where one ends. Python's csv module on Windows doubles the CR of a CRLF. */
export function afterBreak(text: string, end: number): number {
  if (text.charCodeAt(end) !== RETURN) return end + 1;
  if (text.charCodeAt(end + 1) === LINE_FEED) return end + 2;
  return text.startsWith("\r\r\n", end) ? end + 3 : end + 1;
}

export function* linesOf(text: string, { start, end }: Span): Generator<Span> {
  while (start < end) {
    const line = { start, end: Math.min(end, endOfLine(text, start)) };
    yield line;
    start = afterBreak(text, line.end);
  }
}

/** The lines of a span that are not empty, from the last to the first. */
export function* linesBackwards(text: string, { start, end }: Span): Generator<Span> {
  while (end > start) {
    let lineStart = end;
    while (lineStart > start && !isLineBreak(text.charCodeAt(lineStart - 1))) lineStart--;
    if (lineStart < end) yield { start: lineStart, end };
    end = lineStart - 1;
  }
}

/** The lines that hold something. A blank line between them is refused, unless the whole board is double-spaced. */
export function* rowsOf(text: string, span: Span, isPadding = isBlank): Generator<Span> {
  let rows = 0;
  let blanks = 0;
  let usualBlanks = 0;
  let firstBlank = -1;
  for (const line of linesOf(text, span)) {
    if (isEmpty(trim(text, line, isPadding))) {
      if (rows > 0 && firstBlank < 0) firstBlank = line.start;
      blanks++;
      continue;
    }
    if (rows === 1) usualBlanks = blanks;
    if (rows > 1 && blanks !== usualBlanks) throw blankLineFault(text, firstBlank);
    rows++;
    blanks = 0;
    yield line;
  }
  if (rows === 2 && usualBlanks > 0) throw blankLineFault(text, firstBlank);
}

export function blankLineFault(text: string, index: number): PathboardError {
  const advice = "remove it, write it as a row of open squares, or give one board at a time";
  return faultAt(text, index, `there is a blank line inside the board; ${advice}`);
}

export function textOf(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}

/** How many UTF-16 units a code point takes. */
export function unitsOf(codePoint: number): number {
  return codePoint > 0xffff ? 2 : 1;
}

export function trim(text: string, { start, end }: Span, isPadding = isBlank): Span {
  while (start < end && isPadding(text.charCodeAt(start))) start++;
  while (end > start && isPadding(text.charCodeAt(end - 1))) end--;
  return { start, end };
}

export function isEmpty({ start, end }: Span): boolean {
  return start >= end;
}

/** The line and column of an index. A column is one code point. */
function locate(text: string, index: number): Required<TextPosition> {
  let line = 1;
  let column = 1;
  for (let at = text.startsWith("\ufeff") ? 1 : 0; at < index; at++) {
    const code = text.charCodeAt(at);
    if (isLineBreak(code)) {
      at = afterBreak(text, at) - 1;
      line++;
      column = 1;
    } else if (code < 0xdc00 || code > 0xdfff) {
      column++;
    }
  }
  return { line, column };
}

export function faultAt(text: string, index: number, message: string): PathboardError {
  const position = locate(text, index);
  return badInput(`line ${position.line}, column ${position.column}: ${message}`, position);
}

export function emptyGrid(): PathboardError {
  return badInput("the grid is empty, titles and blank lines aside; it needs a row of squares, such as S0E");
}
