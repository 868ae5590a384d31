import { describe } from "../../core/board/values.js";
import { endOfLine, faultAt, linesOf, type Span } from "./source.js";
import { holdsOnlySymbols, type Symbols } from "./symbols.js";

/** How much of the code before a list, and after it, is looked at. */
const REACH = 65_536;

const COMMENT = /\/\*[^]*?(?:\*\/|$)|(?:#|\/\/).*/g;
/** Each of these matches up to the bracket. A round or curly one opens a list only after "=" or at the start of a line. */
const BEFORE_BRACKET = String.raw`(?:(?:^|=)[ \t]*(?=[({])|(?:^|[=(:]|return|default)[ \t]*(?=\[))`;
const LIST_OF_ROWS = new RegExp(String.raw`${BEFORE_BRACKET}(?=.\s*[[({]|[[(]\s*["'‘“])`, "m");
const PRINTED_ROW = /^[ \t]*(?=\[\s*(?:[\d\].]|true|false|[SEG]\b))/im;
const NAMED_ROW = /=[ \t]*(?=\[\s*(?:\d|true|false))/i;

/** What may follow the list on its line. Anything else, such as `.T` or `* 2`, would change the board if it were run. */
const ENDING = /^(?:[\s,;)}]|dtype\s*=\s*[\w.'"<>|]+|shape=\([\d, ]+\)|as const)*/;
const OBJECT_KEY = /["'](\w+)["']\s*:/g;

/** The index of the bracket that opens a list of rows, or -1. */
export function findList(text: string, { start, end }: Span, symbols: Symbols): number {
  const code = withoutComments(text.slice(start, Math.min(end, start + REACH)));
  const found = [LIST_OF_ROWS, PRINTED_ROW].map((pattern) => bracketOf(pattern, code)).filter((index) => index >= 0);
  const index = found.length > 0 ? Math.min(...found) : bracketOf(NAMED_ROW, code);
  return index < 0 || symbols.inLegend(code[index]) ? -1 : start + index;
}

/** The code round a list is never run. It is ignored, unless it seems to hold a part of the board. */
export function checkContext(text: string, whole: Span, list: Span, symbols: Symbols): void {
  const before = withoutComments(text.slice(whole.start, list.start));
  const after = withoutComments(text.slice(list.end, Math.min(whole.end, list.end + REACH)));

  const ending = after.slice(0, endOfLine(after, 0));
  const allowed = ENDING.exec(ending)?.[0].length ?? 0;
  if (allowed < ending.length) {
    const found = describe(ending.slice(allowed).trim());
    throw faultAt(text, list.end + allowed, `${found} follows the list, and code is never run; give the list alone`);
  }
  const another = bracketOf(LIST_OF_ROWS, after);
  if (another >= 0) throw faultAt(text, list.end + another, "a second list starts here; give the board's list alone");

  refuseStrays(text, before.replace(/["']\w+["']\s*:\s*$/, ""), whole.start, symbols);
  refuseStrays(text, after, list.end, symbols);
}

/** `code` is a copy of the text from `offset`. */
function refuseStrays(text: string, code: string, offset: number, symbols: Symbols): void {
  for (const line of linesOf(code, { start: 0, end: code.length })) {
    if (holdsOnlySymbols(code, line, symbols) || /^\s*[[\]]/.test(code.slice(line.start, line.end))) {
      throw faultAt(text, offset + line.start, "this seems to be a row, but is outside the list; check the brackets");
    }
  }
  for (const { 1: key, index } of code.matchAll(OBJECT_KEY)) {
    if (key === "name" || key === "title") continue;
    throw faultAt(
      text,
      offset + index,
      `the field ${describe(key)} is not read from a grid; give the list of rows alone`,
    );
  }
}

function bracketOf(pattern: RegExp, code: string): number {
  const match = pattern.exec(code);
  return match === null ? -1 : match.index + match[0].length;
}

/** Blanks comments out, and keeps every index as it was. */
function withoutComments(code: string): string {
  return code.replace(COMMENT, (comment) => " ".repeat(comment.length));
}
