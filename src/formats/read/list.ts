// Array literals. The code round a list is never run.
import { describe } from "../../core/board/values.js";
import { checkSquareCount } from "../../core/limits.js";
import { Block, isBlank, locate } from "./block.js";
import type { GridBuilder } from "./builder.js";
import { checkLevel, findLevel } from "./level.js";
import { type Place, Tokens, TYPE_PREFIX } from "./list-tokens.js";
import { type QuotedRow, readQuotedRows } from "./rows.js";
import type { Symbols } from "./symbols.js";

/** How much of the code before a list, and after it, is searched. */
const SEARCH_LENGTH = 65_536;

const STRING_OR_COMMENT = /"[^"\n]*"|(\/\*[^]*?(?:\*\/|$)|(?:#|\/\/).*)/g;
// Each of these ends just before the list's bracket. "(" and "{" open a list only after "=" or at the start of a line.
/** A bracket, and then another bracket or a string. */
const LIST_OF_ROWS =
  /(?:(?:^|=)[ \t]*(?=[({])|(?:^|[=(:]|return|default)[ \t]*(?=\[))(?=.\s*[[({]|[[(]\s*["'‘“]|\{\s*"[^"\n]*"\s*[,}])/m;
/** `[0, 1]` at the start of a line. */
const PRINTED_ROW = /^[ \t]*(?=\[\s*(?:-?\d|[\].]|true|false|inf\b|[SEG]\b))/im;
/** `m = [0`, `m = logical([0`, `m{{` or `m[2] = {0`. */
const ASSIGNED_ROW =
  /=[ \t]*(?:\w{1,20}\()?(?=\[\s*(?:-?\d|true|false|inf\b|[SEG][\s,]))|\w(?=\{\s*\{)|\][ \w]{0,40}=\s*(?=\{\s*(?:-?\d|'|true|false))/i;
/** A list of numbers that goes on after its first line. */
const ROW_ON_MANY_LINES = /(?:^|[=(:])[ \t]*(?=[[{]\s*-?\d[^[\]{}\n]*\n)/m;

/** What may follow the list on its line. Anything else, such as `.T` or `* 2`, would change the board if it were run. */
const ENDING = /^(?:[\s,;)}]|dtype\s*=\s*[\w.'"<>|]+|shape=\([\d, ]+\)|as const|(?<=;\s?)%.*)*/;
/** A MATLAB comment. Directly after a list, `% 2` may be Python's remainder. */
const PERCENT_COMMENT = /(?<=^[^\n%]{0,80})%(?![ \t\d.()]+(?:\n|$)).*|(?<=[;\n][ \t]{0,80})%.*/g;
const OBJECT = /\{\s*["'][^"'\n]*["']\s*:/;
const OTHER_FIELD = /["'](?!(?:name|title)["'])(\w+)["']\s*:/;

/** The bracket that opens the board's list, or null. */
export function findList(block: Block, symbols: Symbols): Place | null {
  const head = block.head(SEARCH_LENGTH);
  // In a table of costs, NaN can start a list as inf can.
  const code = symbols.isNumber("nan") ? withoutComments(head).replace(/nan/gi, "inf") : withoutComments(head);
  const first = Math.min(endOfMatch(LIST_OF_ROWS, code), endOfMatch(PRINTED_ROW, code));
  const index =
    first < Infinity ? first : Math.min(endOfMatch(ASSIGNED_ROW, code), endOfMatch(ROW_ON_MANY_LINES, code));
  return index === Infinity || symbols.isListed(code[index]) ? null : locate(head, index);
}

/** A list of lists, lists one after another as a loop prints them, a list of strings, or a flat list. */
export function readList(block: Block, builder: GridBuilder): void {
  const opening = findList(block, builder.symbols);
  const bracket = block.head(SEARCH_LENGTH).search(/[[({]/);
  if (opening === null && bracket < 0) throw block.error(0, 0, "there is no list; a list looks like [[0, 1], [0, 0]]");
  const list = opening ?? locate(block.head(SEARCH_LENGTH), bracket);
  const brace = withoutComments(block.head(SEARCH_LENGTH)).search(OBJECT);
  const object = locate(block.head(SEARCH_LENGTH), brace);
  const isInObject = brace >= 0 && !isBefore(list, object);
  const level = isInObject ? findLevel(openAt(block, object, builder), builder) : null;

  builder.format = "LIST";
  const isLevel = level !== null && isBefore(list, level.end);
  const tokens = openAt(block, isLevel ? level.grid.place : list, builder);
  readRowsOfList(tokens, builder);
  if (isLevel) checkLevel(level, tokens, builder);
  checkCodeBefore(block, isLevel ? object : list, builder);
  checkCodeAfter(block, isLevel ? level.end : [tokens.y, tokens.at], builder);
}

const isBefore = (a: Place, b: Place): boolean => (a[0] - b[0] || a[1] - b[1]) < 0;

function openAt(block: Block, [y, at]: Place, builder: GridBuilder): Tokens {
  const tokens = new Tokens(block, y, at, builder.symbols);
  tokens.next();
  return tokens;
}

/** `tokens` is at the list's bracket, and is left at its end. */
function readRowsOfList(tokens: Tokens, builder: GridBuilder): void {
  const { block, y } = tokens;
  if (tokens.fork().next() === "open") {
    tokens.forEachItem(() => tokens.kind === "semicolon" || readRow(tokens, builder));
  } else {
    const scout = tokens.fork();
    const shape = measureFlatList(scout, builder.symbols);
    if (moveToNextList(scout)) {
      do readRow(tokens, builder);
      while (moveToNextList(tokens));
    } else if (shape.hasRowsInQuotes) {
      readQuotedRows(block, collectStrings(tokens, builder), builder);
      if (builder.width === 1 && shape.itemsPerLine > 1) {
        builder.warn(block, y, "each string is read as a row of one square; for one row, put the list inside a list");
      }
    } else {
      readFlatList(tokens, shape.itemsPerLine > 1, builder);
    }
  }
}

/** Moves to the end of the list. Strings are rows, unless they are squares on several lines or among numbers. */
function measureFlatList(tokens: Tokens, symbols: Symbols): { itemsPerLine: number; hasRowsInQuotes: boolean } {
  let [items, lines, y, strings] = [0, 0, -1, 0];
  let areSquares = true;
  while (tokens.next() !== "close" && tokens.kind !== "end") {
    if (tokens.kind === "comma" || tokens.kind === "semicolon") continue;
    if (tokens.y !== y) lines++;
    if (tokens.kind === "string") {
      strings++;
      areSquares &&= tokens.content.length === 1 || (symbols.isListed(tokens.content) && !/^\d/.test(tokens.content));
    }
    items++;
    y = tokens.y;
  }
  areSquares &&= strings < items || (lines > 1 && items >= 2 * lines) || symbols.listsWords;
  return { itemsPerLine: items / lines, hasRowsInQuotes: strings > 0 && !areSquares };
}

/** Moves to the bracket of a list that follows this one, or stays where it is. */
function moveToNextList(tokens: Tokens): boolean {
  const { y, at } = tokens;
  if (tokens.next() === "comma") tokens.next();
  if (tokens.kind === "open") return true;
  [tokens.y, tokens.at] = [y, at];
  return false;
}

function readRow(tokens: Tokens, builder: GridBuilder): void {
  expectRow(tokens, "open");
  tokens.forEachItem(() => addCell(tokens, builder));
  builder.moveTo(tokens.block, tokens.y);
  builder.endRow(tokens.start);
}

/** A row ends at ";" as in MATLAB, and with `linesAreRows` at the end of a line. */
function readFlatList(tokens: Tokens, linesAreRows: boolean, builder: GridBuilder): void {
  const first = tokens.y;
  let [y, at] = [first, 0];
  tokens.forEachItem(() => {
    // In MATLAB, three dots at the end of a line continue the row on the next line.
    if (tokens.content === "..." && isBlank(tokens.block.lines[tokens.y].slice(tokens.at))) {
      y = tokens.y + 1;
      return;
    }
    const endsRow = tokens.kind === "semicolon" || (linesAreRows && tokens.y !== y);
    if (endsRow && builder.column > 0) builder.endRow(at);
    if (tokens.kind !== "semicolon") addCell(tokens, builder);
    y = tokens.y;
    at = tokens.at;
  });
  if (builder.column > 0) builder.endRow(at);
  if (builder.height === 1 && builder.width > 1) {
    builder.warn(tokens.block, first, "the list is read as one row; for more rows, write each on a line of its own");
  }
}

function collectStrings(tokens: Tokens, builder: GridBuilder): QuotedRow[] {
  const rows: QuotedRow[] = [];
  tokens.forEachItem(() => {
    if (tokens.kind === "semicolon") return;
    expectRow(tokens, "string");
    rows.push({ text: tokens.content, y: tokens.y, at: tokens.start });
    checkSquareCount(1, rows.length, builder.settings.limits.squares);
  });
  return rows;
}

function addCell(tokens: Tokens, builder: GridBuilder): void {
  const { kind, content } = tokens;
  if (kind === "open") throw tokens.error("a list is inside a row; a board is a list of rows of squares");
  if (kind === "semicolon") throw tokens.error('there is a ";" inside a row; separate the squares with commas');
  if (content.length === 3 || content === "…") refuseEllipsis(tokens);
  builder.moveTo(tokens.block, tokens.y);
  builder.add(content, tokens.start);
}

function expectRow(tokens: Tokens, kind: "open" | "string"): void {
  if (tokens.kind === kind) return;
  refuseEllipsis(tokens);
  const needed = kind === "open" ? "a row in brackets" : "a row in quotes";
  throw tokens.error(`found ${describe(tokens.content)} where the list needs ${needed}; code is never run`);
}

function refuseEllipsis(tokens: Tokens): void {
  if (tokens.kind !== "word" || (tokens.content !== "..." && tokens.content !== "…")) return;
  throw tokens.error('"..." stands for squares that were not printed; print them all, as with print(maze.tolist())');
}

function checkCodeBefore(block: Block, [y, at]: Place, builder: GridBuilder): void {
  const text = [...block.lines.slice(0, y), block.lines[y].slice(0, at)].join("\n");
  // The list's own name in a JSON object is not another field.
  checkCode(block, withoutComments(text).replace(/["']\w+["']\s*:\s*$/, ""), builder.symbols);
  skipCode(block, 0, y, builder);
}

function checkCodeAfter(whole: Block, [y, at]: Place, builder: GridBuilder): void {
  const block = whole.slice(y);
  const text = new Block(block.lines.with(0, block.lines[0].slice(at))).head(SEARCH_LENGTH);
  const code = builder.symbols.isListed("%")
    ? withoutComments(text)
    : withoutComments(text).replace(PERCENT_COMMENT, blank);
  const error = (index: number, message: string): Error => {
    const [line, column] = locate(code, index);
    return block.error(line, line === 0 ? at + column : column, message);
  };

  const [ending] = code.split("\n", 1);
  const allowed = ENDING.exec(ending)?.[0].length ?? 0;
  if (allowed < ending.length) {
    const found = describe(ending.slice(allowed).trim());
    throw error(allowed, `${found} follows the list, and code is never run; give the list alone`);
  }
  const another = endOfMatch(LIST_OF_ROWS, code);
  if (another < Infinity) throw error(another, "a second list starts here; give the board's list alone");
  checkCode(block, code, builder.symbols);
  skipCode(block, 1, block.lines.length, builder);
}

/** Refuses code that seems to hold a part of the board. `code` has the same lines as the start of `block`. */
function checkCode(block: Block, code: string, symbols: Symbols): void {
  code.split("\n").forEach((line, y) => {
    if (symbols.isRow(line) || /^\s*[[\]]/.test(line)) {
      throw block.error(y, 0, "this seems to be a row, but is outside the list; check the brackets");
    }
    const field = OTHER_FIELD.exec(line);
    if (field === null) return;
    const message = `the field ${describe(field[1])} is not read from a grid; give the list of rows alone`;
    throw block.error(y, block.lines[y].indexOf(field[0]), message);
  });
}

/** A line of brackets alone, or one that only names the list, holds nothing to warn of. */
function skipCode(block: Block, start: number, end: number, builder: GridBuilder): void {
  for (let y = start; y < end; y++) {
    const line = block.lines[y].trimEnd();
    const namesList = start === 0 && y === end - 1 && /[=(\]]$/.test(line) && line.includes("=");
    if (/[^\s,;(){}]/.test(line) && !namesList) builder.skip(block, y, "which is outside the list");
  }
}

function endOfMatch(pattern: RegExp, code: string): number {
  const match = pattern.exec(code);
  return match === null ? Infinity : match.index + match[0].length;
}

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** Replaces comments and type names by spaces, so that every index and line stays as it was. */
function withoutComments(code: string): string {
  return code.replace(STRING_OR_COMMENT, (text, comment) => (comment ? blank(text) : text)).replace(TYPE_PREFIX, blank);
}
