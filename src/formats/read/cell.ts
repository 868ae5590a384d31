import { codePointOf } from "../../core/board/values.js";
import { unitsOf } from "./source.js";
import { type Symbols, UNKNOWN } from "./symbols.js";

const [ZERO, ONE, NINE, POINT, COMMA] = Array.from("019.,", (character) => codePointOf(character));
const ZERO_EXPONENT = /^e[+-]0+$/i;
const LONGEST_CELL = 32;

/** The meaning of a cell of a table or a list: one symbol, a digit written as a decimal, or a boolean. */
export function meaningOfCell(text: string, start: number, end: number, symbols: Symbols): number {
  const first = codePointOf(text, start);
  if (end - start === unitsOf(first)) return symbols.meaningOfSquare(first);
  if (end - start < 2 || end - start > LONGEST_CELL) return UNKNOWN;
  if (first >= ZERO && first <= NINE) return isZeroFraction(text, start + 1, end) ? symbols.meaningOf(first) : UNKNOWN;

  const word = text.slice(start, end).toLowerCase();
  if (word === "true" || word === "false") return symbols.meaningOf(word === "true" ? ONE : ZERO);
  // CSV doubles a quote that is the content of a cell.
  return word === '""' ? symbols.meaningOf(first) : UNKNOWN;
}

export function isSquare(content: string, symbols: Symbols): boolean {
  return meaningOfCell(content, 0, content.length, symbols) !== UNKNOWN;
}

/** ".", ".0", ",00", "E+00" or numpy's ".000e+00". */
function isZeroFraction(text: string, at: number, end: number): boolean {
  const mark = text.charCodeAt(at);
  if (mark === POINT || mark === COMMA) {
    do at++;
    while (at < end && text.charCodeAt(at) === ZERO);
  }
  return at === end || ZERO_EXPONENT.test(text.slice(at, end));
}
