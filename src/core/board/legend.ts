import { FIRST_TERRAIN, isOneWay, OPEN, type Terrain, WALL } from "./board.js";
import { badInput } from "../errors.js";
import { checkDirections } from "./rules.js";
import { checkCost, checkFields, checkFlag, checkList, checkText, codePointOf, describe, isGiven } from "./values.js";

/** The meaning of a symbol is a byte of `Board.squares`, plus these flags if the symbol marks an end. */
export const START = 0x100;
export const TARGET = 0x200;
export const BYTE = 0xff;

type Ground = Omit<Terrain, "symbol">;

interface Entry {
  readonly symbol: string;
  /** Null for a wall. */
  readonly ground: Ground | null;
  /** START, TARGET, both or neither. */
  readonly ends: number;
}

interface Range {
  readonly low: number;
  readonly high: number;
  readonly meaning: number;
}

const MAX_TERRAINS = 256 - FIRST_TERRAIN;
const LONGEST_SYMBOL = 100;

/** These mean something else in a board's `rows`, or would be lost there. */
const RESERVED = /[01SE\s]/;
/** None has a meaning in any grid format. */
const SPARE_SYMBOLS = "~^+%&$!?abcdfhijklmnpqruvwyz";
const FIRST_SPARE_LETTER = 0x100;

const RANGE = /^(-?\d+)\.\.(-?\d+)$/;
const NUMBER = /^(?:[+−-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+)$/i;
const INFINITY = /^([+-]?)(?:(?:np\.|math\.)?inf(?:inity)?|∞)$/i;

/** What the symbols of one input stand for. */
export class Palette {
  /** The terrain that the board keeps. */
  readonly legend: Terrain[] = [];
  /** The meaning of each symbol that is not a range, by its `normalizeSymbol`. */
  readonly meanings = new Map<string, number>();
  private readonly ranges: Range[] = [];
  private readonly spares: Generator<string, never>;

  constructor(entries: ReadonlyMap<string, Entry>) {
    this.spares = spareSymbols(entries);
    for (const [symbol, { ground, ends }] of entries) {
      const meaning = ends | (ground === null ? WALL : isPlain(ground) ? OPEN : this.addTerrain(ground, symbol));
      const range = RANGE.exec(symbol);
      if (range === null) this.meanings.set(symbol, meaning);
      else this.ranges.push({ low: Number(range[1]), high: Number(range[2]), meaning });
    }
    this.ranges.sort((a, b) => a.low - b.low);
    this.ranges.forEach(({ low, high }, index) => {
      const name = `the legend's range ${low}..${high}`;
      if (low > high) throw badInput(`${name} is empty; write the smaller number first`);
      if (index > 0 && low <= this.ranges[index - 1].high) {
        throw badInput(`${name} overlaps another range; give each number in one range only`);
      }
    });
  }

  /** Undefined if the legend does not list the symbol. An entry for one number overrides a range. */
  meaningOf(symbol: string): number | undefined {
    const meaning = this.meanings.get(normalizeSymbol(symbol));
    if (meaning !== undefined || this.ranges.length === 0) return meaning;
    const value = parseNumber(symbol);
    let [first, last] = [0, this.ranges.length - 1];
    while (first < last) {
      const middle = (first + last) >> 1;
      if (this.ranges[middle].high < value) first = middle + 1;
      else last = middle;
    }
    const range = this.ranges[first];
    return Number.isInteger(value) && range.low <= value && value <= range.high ? range.meaning : undefined;
  }

  /** The symbol's byte in `Board.squares`. */
  codeOf(symbol: string): number | undefined {
    const meaning = this.meaningOf(symbol);
    return meaning === undefined ? undefined : meaning & BYTE;
  }

  /** The byte for terrain that a grid describes itself. If the terrain is new, it is added to `legend`. */
  codeOfGround(ground: Ground, symbol = ""): number {
    return this.findGround(ground) ?? this.addTerrain(ground, symbol);
  }

  findGround(ground: Ground): number | undefined {
    if (isPlain(ground)) return OPEN;
    const keyOf = ({ exits, entries }: Ground): string => JSON.stringify([exits, entries]);
    const index = this.legend.findIndex((terrain) => terrain.cost === ground.cost && keyOf(terrain) === keyOf(ground));
    return index < 0 ? undefined : FIRST_TERRAIN + index;
  }

  private addTerrain(ground: Ground, symbol: string): number {
    if (this.legend.length === MAX_TERRAINS) {
      throw badInput(`the grid has more than ${MAX_TERRAINS} kinds of terrain, the most that a board can hold`);
    }
    const canKeep = symbol === String.fromCodePoint(codePointOf(symbol)) && !RESERVED.test(symbol);
    return FIRST_TERRAIN - 1 + this.legend.push({ symbol: canKeep ? symbol : this.spares.next().value, ...ground });
  }
}

/** The palette of a `legend` input, added to the terrain that a board already has. */
export function makePalette(stored: readonly Terrain[], given: unknown, listLimit: number): Palette {
  const entries = new Map<string, Entry>(stored.map(({ symbol, ...ground }) => [symbol, { symbol, ground, ends: 0 }]));
  const seen = new Set<string>();
  for (const entry of isGiven(given) ? checkList(given, "legend", listLimit, checkEntry) : []) {
    const key = normalizeSymbol(entry.symbol);
    if (seen.has(key)) throw badInput(`the legend gives ${describe(entry.symbol)} twice; give each symbol once`);
    seen.add(key);
    entries.set(key, entry);
  }
  const terrains = [...entries.values()].filter(({ ground }) => ground !== null && !isPlain(ground)).length;
  if (terrains > MAX_TERRAINS) {
    throw badInput(
      `the legend has ${terrains} symbols that cost other than 1 or have exits or entries, and may have at most ${MAX_TERRAINS}`,
    );
  }
  return new Palette(entries);
}

/** An endless list of printable characters that are not taken. */
export function* spareSymbols(taken: { has(symbol: string): boolean }): Generator<string, never> {
  for (let index = 0; ; index++) {
    const symbol = SPARE_SYMBOLS[index] ?? String.fromCodePoint(FIRST_SPARE_LETTER + index);
    if (!taken.has(symbol) && !/[\s\p{C}\p{M}]/u.test(symbol)) yield symbol;
  }
}

/** The value of a cell such as "-1", "2,5", "1.0e+00", "0xff" or "inf". NaN if it is not a number. */
export function parseNumber(cell: string): number {
  if (cell.length > LONGEST_SYMBOL) return NaN;
  if (NUMBER.test(cell)) return Number(cell.replace(",", ".").replace("−", "-"));
  const sign = INFINITY.exec(cell)?.[1];
  return sign === undefined ? NaN : Number(`${sign}Infinity`);
}

/** One spelling for equal symbols: "1.0" is "1", "TRUE" is "true", and an emoji loses its variation selectors. */
export function normalizeSymbol(symbol: string): string {
  if (symbol.length === 1) return symbol;
  const value = parseNumber(symbol);
  if (!Number.isNaN(value)) return String(value);
  return /^(?:true|false|nan)$/i.test(symbol) ? symbol.toLowerCase() : symbol.replace(/(?!^)[\ufe0e\ufe0f]/g, "");
}

function isPlain(ground: Ground): boolean {
  return ground.cost === 1 && !isOneWay(ground);
}

function checkEntry(entry: unknown, name: string): Entry {
  const fields = checkFields(entry, name, ["symbol", "cost", "wall", "start", "target", "exits", "entries"]);
  const symbol = checkSymbol(fields.symbol, `${name}.symbol`);
  const [isWall, isStart, isTarget] = ["wall", "start", "target"].map((key) =>
    checkFlag(fields[key], `${name}.${key}`),
  );
  const ends = (isStart ? START : 0) | (isTarget ? TARGET : 0);
  const directions = {
    ...(isGiven(fields.exits) && { exits: checkDirections(fields.exits, `${name}.exits`) }),
    ...(isGiven(fields.entries) && { entries: checkDirections(fields.entries, `${name}.entries`) }),
  };
  const isEnterable = ends !== 0 || isOneWay(directions);
  if (isWall && isEnterable) {
    const what = ends === 0 ? "have exits or entries" : "mark the start or a target";
    throw badInput(`the legend makes ${describe(symbol)} a wall, so it cannot ${what}`);
  }
  const cost = fields.cost ?? (isEnterable ? 1 : null);
  if (isWall === isGiven(cost)) {
    const found = isWall ? "both a cost and wall: true" : "neither a cost nor wall: true";
    throw badInput(`the legend gives ${describe(symbol)} ${found}; give one of them`);
  }
  const ground = isWall ? null : { cost: checkCost(cost, `the cost of ${describe(symbol)}`), ...directions };
  return { symbol, ground, ends };
}

export function checkSymbol(value: unknown, name: string): string {
  const symbol = checkText(value, name);
  if (symbol !== "" && symbol.length <= LONGEST_SYMBOL) return symbol;
  throw badInput(
    `${name} is ${describe(symbol)}, and must be one character, or a word, number or range of at most ${LONGEST_SYMBOL}`,
  );
}
