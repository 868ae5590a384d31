import { OPEN, WALL } from "../../core/board/board.js";
import type { GridOptions } from "../../core/board/input.js";
import { BYTE, normalizeSymbol, type Palette, parseNumber, START, TARGET } from "../../core/board/legend.js";
import { checkCost, codePointOf, describe } from "../../core/board/values.js";
import { isBlank, isSpace, unitsOf } from "./block.js";

/** The symbols that a format knows without a legend. */
export interface Alphabet {
  readonly open: string;
  readonly wall: string;
  readonly start: string;
  readonly target: string;
  /** For the error about an unknown symbol. */
  readonly summary: string;
}

const USUAL: Alphabet = {
  open: "0.",
  wall: "1#",
  start: "Ss",
  target: "EeGg",
  summary: "0 or . (open), 1 or # (wall), S (start), E or G (target)",
};

/** "01" and "1E0" are numbers, but more likely squares with no separator between them. */
export const RUN_OF_SQUARES = /^(?:0\d|\d+e\d)/i;
const NOT_A_NUMBER = /^(?:[+-]?|np\.|math\.)nan$/i;
/** In a table of costs, an end with the cost of its square: "E:4". */
export const END_WITH_COST = /^([SE]):\s*(\d*[.,]?\d+)$/i;
const MOST_PEEKED = 4096;

/** A code point that joins its neighbour into one character: an accent, a skin tone, a joiner or half of a flag. */
const JOINING = /[\p{M}\p{Emoji_Modifier}\p{RI}\u200d\u{e0020}-\u{e007f}]/u;
/** A faster test, which rules out ASCII, box-drawing characters, arrows, shapes and single emoji. */
const MAY_JOIN = /[\u0300-\u20ff\u2c00-\ud83b\ud83f-\udbff\ue000-\uffff]|\ud83c[\udde6-\uddff\udffb-\udfff]/;
/** `Intl.Segmenter` finds the same characters, but is too slow for a large board. */
const CHARACTER =
  /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d\p{Extended_Pictographic}){0,30}/gsu;

/** What each cell of a grid means, by the legend first, then the options, then the format's alphabet. */
export class Symbols {
  /** Whether the legend lists a word, such as "tree". */
  readonly listsWords: boolean;
  private readonly listsJoining: boolean;
  private readonly peeked = new Map<string, number | undefined>();

  constructor(
    readonly palette: Palette,
    readonly options: GridOptions,
    readonly alphabet = USUAL,
  ) {
    const listed = [...palette.meanings.keys()];
    this.listsWords = listed.some((symbol) => /\p{L}{2}/u.test(symbol) && Number.isNaN(parseNumber(symbol)));
    this.listsJoining = listed.some((symbol) => Array.from(symbol).length === 1 && JOINING.test(symbol));
  }

  /** Whether each code point of the line is a character of its own, so that it can be read without `split`. */
  isPlain(line: string): boolean {
    return this.listsJoining || !MAY_JOIN.test(line) || !JOINING.test(line);
  }

  /** The characters of a line as a reader sees them. */
  split(line: string): string[] {
    return this.isPlain(line) ? Array.from(line) : (line.match(CHARACTER) ?? []);
  }

  /** The same as `split(line).length`, but faster. */
  lengthOf(line: string): number {
    if (!this.isPlain(line)) return this.split(line).length;
    if (!/[\ud800-\udbff]/.test(line)) return line.length;
    let length = 0;
    for (let at = 0; at < line.length; length++) at += unitsOf(codePointOf(line, at));
    return length;
  }

  isListed(symbol: string): boolean {
    return this.palette.meaningOf(symbol) !== undefined;
  }

  /** Whether a word is a number. In a table of costs, NaN is one: it marks a square without a value. */
  isNumber(word: string): boolean {
    return !Number.isNaN(parseNumber(word)) || (this.options.numbersAreCosts === true && NOT_A_NUMBER.test(word));
  }

  /** A byte of `Board.squares` with the flags START and TARGET, or undefined. It may add terrain to the palette. */
  meaningOf(cell: string): number | undefined {
    return this.lookUp(cell, (cost, symbol) =>
      this.palette.codeOfGround({ cost: checkCost(cost, `the cost ${describe(cell)}`) }, symbol),
    );
  }

  /** The symbol's byte in a board that has been read. Undefined for a cost that the board does not have. */
  existingCode(symbol: string): number | undefined {
    const meaning = symbol === "" ? undefined : this.lookUp(symbol, (cost) => this.palette.findGround({ cost }));
    return meaning === undefined ? undefined : meaning & BYTE;
  }

  /** As `meaningOf`, but it changes nothing: a number that is a cost counts as OPEN. */
  peek(cell: string): number | undefined {
    if (this.peeked.size > MOST_PEEKED) this.peeked.clear();
    if (!this.peeked.has(cell))
      this.peeked.set(
        cell,
        this.lookUp(cell, () => OPEN),
      );
    return this.peeked.get(cell);
  }

  /** Whether a character is a symbol by the legend, the alphabet or as a cost. `unlisted` does not count here. */
  knows(character: string): boolean {
    if (this.isListed(character) || this.usualMeaning(character) !== undefined) return true;
    return this.options.numbersAreCosts === true && /^\d$/.test(character);
  }

  /** Whether a cell is surely a square. A word that only `unlisted` covers could be a title. */
  isSquare(cell: string): boolean {
    if (cell === "" || this.peek(cell) === undefined) return false;
    const isWord = /\p{L}.*\p{L}/u.test(cell) && !/^(?:true|false)$/i.test(cell) && !this.isNumber(cell);
    return !isWord || this.isListed(cell);
  }

  /** The different characters of the lines. */
  distinctIn(lines: readonly string[]): string[] {
    // For each value of a code point's low byte, the code point that was last added.
    const recent = new Int32Array(256).fill(-1);
    const distinct = new Set<string>();
    for (const line of lines) {
      const isPlain = this.isPlain(line);
      if (!isPlain) for (const character of this.split(line)) distinct.add(character);
      for (let at = 0; isPlain && at < line.length;) {
        const code = codePointOf(line, at);
        if (recent[code & 0xff] !== code) distinct.add(String.fromCodePoint((recent[code & 0xff] = code)));
        at += unitsOf(code);
      }
    }
    return [...distinct];
  }

  /** Whether a line has symbols, and nothing else but blanks and what separates or encloses cells. */
  isRow(line: string): boolean {
    const characters = this.distinctIn([line]).filter((character) => !isBlank(character));
    const others = characters.filter((character) => !this.knows(character));
    return others.length < characters.length && others.every((character) => `,;"'[]()`.includes(character));
  }

  private lookUp(cell: string, codeOfCost: (cost: number, symbol: string) => number | undefined): number | undefined {
    const { palette, options } = this;
    const written = normalizeSymbol(cell);
    const symbol = written === "true" ? "1" : written === "false" ? "0" : isSpace(cell) ? " " : written;
    const listed = palette.meaningOf(cell) ?? palette.meaningOf(symbol);
    if (listed !== undefined) return listed;

    const cost = options.numbersAreCosts ? parseNumber(symbol) : NaN;
    if (!Number.isNaN(cost)) return cost > 0 && cost < Infinity ? codeOfCost(cost, symbol) : WALL;
    const end = options.numbersAreCosts ? END_WITH_COST.exec(cell) : null;
    if (end !== null) {
      const code = codeOfCost(parseNumber(end[2]), "");
      return code === undefined ? undefined : code | (/s/i.test(end[1]) ? START : TARGET);
    }
    if (options.numbersAreCosts && !options.unlisted && NOT_A_NUMBER.test(symbol)) return WALL;
    const usual = RUN_OF_SQUARES.test(cell)
      ? undefined
      : symbol === " " || cell === ""
        ? OPEN
        : this.usualMeaning(symbol);
    const isEnd = (symbol === "S" && usual === START) || (symbol === "E" && usual === TARGET);
    return options.unlisted && !isEnd ? (options.unlisted === "WALL" ? WALL : OPEN) : usual;
  }

  private usualMeaning(symbol: string): number | undefined {
    const { open, wall, start, target } = this.alphabet;
    const index = symbol.length === 1 ? [open, wall, start, target].findIndex((each) => each.includes(symbol)) : -1;
    return index < 0 ? undefined : [OPEN, WALL, START, TARGET][index];
  }
}
