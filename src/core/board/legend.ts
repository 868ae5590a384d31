import { badField, badInput, inField } from "../errors.js";
import type { Mention } from "../message.js";
import { FIRST_TERRAIN, OPEN, WALL } from "./board.js";
import type { Meaning, NewTerrain } from "./input.js";
import {
  type Ground,
  GROUND_FIELDS,
  groundOf,
  identityOf,
  needsSymbol,
  OPEN_GROUND,
  type Terrain,
  TERRAIN_PROPERTIES,
} from "./terrain.js";
import { checkFields, checkFlag, checkList, checkText, codePointOf, describe, isGiven } from "./values.js";

/** The meaning of a symbol is a byte of `Board.squares`, plus these flags if the symbol marks an end. */
export const START = 0x100;
export const TARGET = 0x200;
export const BYTE = 0xff;

/** A checked `NewTerrain`. */
export interface LegendEntry {
  readonly symbol: string;
  /** Null for a wall. */
  readonly ground: Ground | null;
  /** START, TARGET, both or neither. */
  readonly ends: number;
  /** Whether `keep` was given as false. */
  readonly drop?: boolean;
}

interface Range {
  readonly low: number;
  readonly high: number;
  readonly meaning: number;
}

export const MAX_TERRAINS = 256 - FIRST_TERRAIN;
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

  /** Of two entries for one symbol, the later holds. */
  constructor(list: readonly LegendEntry[]) {
    const entries = new Map(list.map((entry) => [normalizeSymbol(entry.symbol), entry]));
    const terrains = [...entries.values()].filter(({ ground }) => ground !== null && needsSymbol(ground)).length;
    if (terrains > MAX_TERRAINS) {
      const found = `the legend has ${terrains} symbols that cost other than 1, have exits or entries, or are kept`;
      throw badInput(`${found}, and may have at most ${MAX_TERRAINS}`, { field: "legend" });
    }
    this.spares = spareSymbols(entries);
    for (const [symbol, { ground, ends }] of entries) {
      const meaning = ends | (ground === null ? WALL : needsSymbol(ground) ? this.addTerrain(ground, symbol) : OPEN);
      const range = RANGE.exec(symbol);
      if (range === null) this.meanings.set(symbol, meaning);
      else this.ranges.push({ low: Number(range[1]), high: Number(range[2]), meaning });
    }
    this.ranges.sort((a, b) => a.low - b.low);
    this.ranges.forEach(({ low, high }, index) => {
      const name = `the legend's range ${low}..${high}`;
      if (low > high) throw badInput(`${name} is empty; write the smaller number first`, { field: "legend" });
      if (index > 0 && low <= this.ranges[index - 1].high) {
        throw badInput(`${name} overlaps another range; give each number in one range only`, { field: "legend" });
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

  /** The ground of a byte that is not WALL. */
  groundAt(code: number): Ground {
    return code === OPEN ? OPEN_GROUND : groundOf(this.legend[code - FIRST_TERRAIN]);
  }

  /** The fields of a legend entry that has this meaning. */
  describe(meaning: number): Meaning {
    if (meaning === WALL) return { wall: true };
    const [start, target] = [(meaning & START) !== 0, (meaning & TARGET) !== 0];
    return { ...this.groundAt(meaning & BYTE), ...(start && { start }), ...(target && { target }) };
  }

  /** The byte for terrain that a grid describes itself. If the terrain is new, it is added to `legend`. */
  codeOfGround(ground: Ground, symbol = ""): number {
    return this.findGround(ground) ?? this.addTerrain(ground, symbol);
  }

  findGround(ground: Ground): number | undefined {
    if (!needsSymbol(ground)) return OPEN;
    const identity = identityOf(ground);
    const index = this.legend.findIndex((terrain) => identityOf(terrain) === identity);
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

/** Checks a `legend` input, which may be left out. */
export function checkLegend(legend: unknown, listLimit: number): LegendEntry[] {
  const seen = new Set<string>();
  return checkList(legend ?? [], "legend", listLimit, (value, name) => {
    const entry = checkLegendEntry(value, name);
    const key = normalizeSymbol(entry.symbol);
    if (seen.has(key)) {
      throw badInput(`the legend gives ${describe(entry.symbol)} twice; give each symbol once`, {
        field: `${name}.symbol`,
      });
    }
    seen.add(key);
    return entry;
  });
}

export function makePalette(legend: unknown, listLimit: number): Palette {
  return new Palette(checkLegend(legend, listLimit));
}

/** Advice to give these entries. */
export function legendOption(...entries: NewTerrain[]): Mention {
  const write = (entry: NewTerrain): string =>
    Object.entries(entry)
      .map(([name, value]) => `${name}: ${describe(value)}`)
      .join(", ");
  const text = `legend: [${entries.map((entry) => `{${write(entry)}}`).join(", ")}]`;
  return { kind: "option", text, name: "legend", value: entries };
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

/** `name` is the entry's path, such as "legend[2]". */
export function checkLegendEntry(entry: unknown, name: string): LegendEntry {
  const fields = checkFields(entry, name, ["symbol", "wall", "start", "target", ...GROUND_FIELDS]);
  const symbol = checkSymbol(fields.symbol, `${name}.symbol`);
  const [isWall, isStart, isTarget] = ["wall", "start", "target"].map((key) =>
    checkFlag(fields[key], `${name}.${key}`),
  );
  const ends = (isStart ? START : 0) | (isTarget ? TARGET : 0);
  const values = GROUND_FIELDS.filter((key) => isGiven(fields[key])).map((key) => {
    const check = (subject: string): unknown => TERRAIN_PROPERTIES[key].check(fields[key], subject);
    const field = `${name}.${key}`;
    // A user of the command or the editor knows the symbol, and not its place in the list.
    return [
      key,
      key === "cost" ? inField(field, () => check(`the cost of ${describe(symbol)}`)) : check(field),
    ] as const;
  });
  const [property] = values.find(([, value]) => value !== undefined) ?? [];

  const refuse = (problem: string, field = name): Error => badInput(`the legend ${problem}`, { field });
  if (!isWall) {
    if (ends === 0 && property === undefined) {
      throw refuse(`gives ${describe(symbol)} neither a cost nor wall: true; give one of them`);
    }
    return { symbol, ground: groundOf(Object.fromEntries(values)), ends, drop: fields.keep === false };
  }
  if (ends !== 0) throw refuse(`makes ${describe(symbol)} a wall, so it cannot mark the start or a target`);
  if (property === undefined) return { symbol, ground: null, ends };
  const problem =
    property === "cost"
      ? `gives ${describe(symbol)} both a cost and wall: true; give one of them`
      : `makes ${describe(symbol)} a wall, so it cannot have ${property}`;
  throw refuse(problem, `${name}.${property}`);
}

export function checkSymbol(value: unknown, name: string): string {
  const symbol = checkText(value, name);
  if (symbol !== "" && symbol.length <= LONGEST_SYMBOL) return symbol;
  throw badField(
    name,
    `is ${describe(symbol)}, and must be one character, or a word, number or range of at most ${LONGEST_SYMBOL}`,
  );
}
