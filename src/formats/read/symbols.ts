import { OPEN, WALL } from "../../core/board/board.js";
import type { Palette } from "../../core/board/legend.js";
import { codePointOf } from "../../core/board/values.js";
import { isBlank, isSpace, type Span, unitsOf } from "./source.js";

/** A character means a byte of `Board.squares`, or one of these. */
export const UNKNOWN = -1;
export const START = -2;
export const TARGET = -3;

/** The characters that a format knows without a legend. */
export interface Alphabet {
  readonly meanings: Readonly<Record<string, number>>;
  /** For the message about an unknown symbol. */
  readonly summary: string;
}

const USUAL: Alphabet = {
  meanings: { 0: OPEN, ".": OPEN, 1: WALL, "#": WALL, S: START, s: START, E: TARGET, e: TARGET, G: TARGET, g: TARGET },
  summary: "0 or . (open), 1 or # (wall), S (start), E or G (target)",
};

/** What each character means: an alphabet with a legend laid over it. */
export class Symbols {
  private readonly ascii = new Int16Array(128).fill(UNKNOWN);
  private readonly others = new Map<number, number>();

  constructor(
    readonly palette: Palette,
    readonly alphabet: Alphabet = USUAL,
  ) {
    for (const [symbol, meaning] of [...Object.entries(alphabet.meanings), ...palette.meanings]) {
      const codePoint = codePointOf(symbol);
      if (codePoint < 128) this.ascii[codePoint] = meaning;
      else this.others.set(codePoint, meaning);
    }
  }

  meaningOf(codePoint: number): number {
    return codePoint < 128 ? this.ascii[codePoint] : (this.others.get(codePoint) ?? UNKNOWN);
  }

  /** For a character that is sure to be a square, as between quotes: there a space is an open one. */
  meaningOfSquare(codePoint: number): number {
    if (!isSpace(codePoint)) return this.meaningOf(codePoint);
    return this.palette.meanings.get(String.fromCodePoint(codePoint)) ?? this.palette.meanings.get(" ") ?? OPEN;
  }

  knows(codePoint: number): boolean {
    return this.meaningOf(codePoint) !== UNKNOWN;
  }

  inLegend(character: string): boolean {
    return this.palette.meanings.has(character);
  }
}

/** Whether a line has symbols, and nothing else but blanks and what parts or encloses cells. */
export function holdsOnlySymbols(text: string, { start, end }: Span, symbols: Symbols): boolean {
  let found = false;
  for (let at = start; at < end; at += unitsOf(codePointOf(text, at))) {
    if (isBlank(text.charCodeAt(at))) continue;
    if (symbols.knows(codePointOf(text, at))) found = true;
    else if (!`,;"'[]()`.includes(text[at])) return false;
  }
  return found;
}
