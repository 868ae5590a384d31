import { countOf } from "../../core/board/values.js";
import { badInput, type PathboardError } from "../../core/errors.js";
import { aboutText, type Message } from "../../core/message.js";
import { type BoardLimits, limitExceeded } from "../../core/limits.js";

/** Python's csv module on Windows doubles the CR of a CRLF. */
const LINE_BREAK = /\r\r\n|\r\n|[\r\n\u2028]/;
/** Lines for titles and code, beyond those that the largest board can need. */
const SPARE_LINES = 100_000;

/** Consecutive lines of a grid's text. `y` is always an index into `lines`, and `at` an index into one line. */
export class Block {
  constructor(
    readonly lines: readonly string[],
    /** The line number of `lines[0]` in the whole text. */
    readonly firstLine = 1,
  ) {}

  slice(start: number, end?: number): Block {
    return new Block(this.lines.slice(start, end), this.firstLine + start);
  }

  /** Without the empty lines at its top and bottom. */
  trim(): Block {
    const end = this.lines.findLastIndex(Boolean) + 1;
    return this.slice(Math.max(0, this.lines.findIndex(Boolean)), end);
  }

  /** The first `length` characters, for searches that must not read a huge text to its end. */
  head(length: number): string {
    let text = "";
    for (let y = 0; y < this.lines.length && text.length < length; y++) text += `${this.lines[y].slice(0, length)}\n`;
    return text.slice(0, length);
  }

  /** The `y` of each line that is not blank. A blank line between them is refused, unless all are double-spaced. */
  *rowIndexes(isBlankLine = isBlank): Generator<number> {
    let [rows, previous, step, firstBlank] = [0, -1, 1, -1];
    for (let y = 0; y < this.lines.length; y++) {
      if (isBlankLine(this.lines[y])) {
        if (rows > 0 && firstBlank < 0) firstBlank = y;
        continue;
      }
      if (rows === 1) step = y - previous;
      if (rows > 1 && y - previous !== step) throw this.blankLineError(firstBlank);
      rows++;
      previous = y;
      yield y;
    }
    if (rows === 2 && step > 1) throw this.blankLineError(firstBlank);
  }

  blankLineError(y: number): PathboardError {
    const advice = "remove it, write it as a row of open squares, or give one board at a time";
    return this.error(y, 0, `there is a blank line inside the board; ${advice}`);
  }

  error(y: number, at: number, message: Message): PathboardError {
    const line = this.firstLine + y;
    // A column is one code point.
    const column = (this.lines[y] ?? "").slice(0, at).replace(/[\udc00-\udfff]/g, "").length + 1;
    return badInput([aboutText(`line ${line}, column ${column}: `), message], { position: { line, column } });
  }
}

export function splitLines(text: string, limits: BoardLimits): Block {
  // A maze with thin walls, or a list with one bracket a line, has up to three lines for a square.
  const most = 3 * limits.squares + SPARE_LINES;
  const separator = text.includes("\r") || text.includes("\u2028") ? LINE_BREAK : "\n";
  const lines = text.replace(/^\ufeff/, "").split(separator, Math.min(most + 1, 2 ** 26));
  if (lines.length <= most && lines.length < 2 ** 26) return new Block(lines);
  throw limitExceeded(`the grid has more than ${countOf(lines.length - 1, "line")}`, limits.squares, "MAX_SQUARES");
}

/** The line and the index in it of an index into the result of `Block.head`. */
export function locate(head: string, index: number): [y: number, at: number] {
  const lines = head.slice(0, index).split("\n");
  return [lines.length - 1, lines[lines.length - 1].length];
}

/** Web pages and word processors turn spaces into no-break spaces. */
export function isSpace(character: string): boolean {
  return character === " " || character === "\xa0";
}

/** How many UTF-16 units a code point takes. */
export function unitsOf(codePoint: number): number {
  return codePoint > 0xffff ? 2 : 1;
}

export function isBlank(text: string): boolean {
  return !/[^ \xa0\t]/.test(text);
}

/** How many spaces and tabs start the line. */
export function indentOf(line: string): number {
  return line.search(/[^ \xa0\t]|$/);
}

/** Without the spaces and tabs at its ends. `String.trim` would also remove characters that a legend may list. */
export function trimBlanks(line: string): string {
  let end = line.length;
  while (end > 0 && (isSpace(line[end - 1]) || line[end - 1] === "\t")) end--;
  return line.slice(indentOf(line), end);
}

export function emptyGridError(): PathboardError {
  return badInput(
    "the grid is empty, apart from any titles and blank lines; it needs a row of squares, such as S0E. If its rows were taken for titles, name its format",
  );
}
