// Builds a NewMap from one number for each square: a tile id, an IntGrid value or a grey level.
import { FIRST_TERRAIN, OPEN, type Size, WALL } from "../../core/board/board.js";
import { type NewMap, type NewTerrain, UNLISTED } from "../../core/board/input.js";
import { BYTE, makePalette, spareSymbols } from "../../core/board/legend.js";
import { groundOf } from "../../core/board/terrain.js";
import { checkChoice, describe, isGiven } from "../../core/board/values.js";
import { badInput, PathboardError } from "../../core/errors.js";
import { DEFAULT_BOARD_LIMITS, formatCount } from "../../core/limits.js";
import type { Point } from "../../core/point.js";
import { writeRows } from "../rows.js";
import type { MapOptions } from "./kind.js";

/** What a square is. Only kept terrain has a symbol, which tells it from other terrain that acts the same. */
export type Meaning = Partial<NewTerrain>;

export const OPEN_SQUARE: Meaning = { cost: 1 };
export const WALL_SQUARE: Meaning = { wall: true };

const MOST_CODES = 256;
const TABLE_LENGTH = 65_536;
/** No real tileset comes near this. Random data would, and would take gigabytes to remember. */
const MOST_VALUES = 1_000_000;

/** Checks `legend` and `unlisted`. The result gives what they say of a value, if they say anything. */
export function valueMeanings({ legend, unlisted }: MapOptions): (value: number) => Meaning | undefined {
  const palette = makePalette(legend, DEFAULT_BOARD_LIMITS.listEntries);
  const word = [...palette.meanings.keys()].find((symbol) => !/^\d+$/.test(symbol));
  if (word !== undefined) {
    throw badInput(`the legend has the symbol ${describe(word)}, but a map file holds only whole numbers, 0 or more`, {
      field: "legend",
    });
  }
  const other = isGiven(unlisted) ? checkChoice(unlisted, "unlisted", UNLISTED) : undefined;
  return (value) => {
    const meaning = palette.meaningOf(String(value));
    if (meaning === undefined) return other && (other === "WALL" ? WALL_SQUARE : OPEN_SQUARE);
    const fields = palette.describe(meaning);
    return fields.keep ? { ...fields, symbol: palette.legend[(meaning & BYTE) - FIRST_TERRAIN].symbol } : fields;
  };
}

/** Calls `compute` once for each whole number. Small numbers use a table, which is faster than a Map. */
export function memoize(compute: (value: number) => number): (value: number) => number {
  const small = new Int16Array(TABLE_LENGTH).fill(-1);
  const others = new Map<number, number>();
  return (value) => {
    if (value >= 0 && value < TABLE_LENGTH) return small[value] >= 0 ? small[value] : (small[value] = compute(value));
    let result = others.get(value);
    if (result === undefined) others.set(value, (result = compute(value)));
    if (others.size <= MOST_VALUES) return result;
    throw new PathboardError("LIMIT_EXCEEDED", `the map has more than ${formatCount(MOST_VALUES)} different values`, {
      limit: "distinctValues",
    });
  };
}

export class MapBuilder {
  /** For each square, an index into `meanings`. All are OPEN at first. */
  readonly squares: Uint8Array;
  private readonly meanings = [OPEN_SQUARE, WALL_SQUARE];
  private readonly codes = new Map([[JSON.stringify(OPEN_SQUARE), OPEN]]);

  constructor(private readonly size: Size) {
    this.squares = new Uint8Array(size.width * size.height);
  }

  /** Sets every square from its value. Returns the values that occur, in ascending order. */
  fill(values: ArrayLike<number>, meaningOf: (value: number) => Meaning): number[] {
    const { squares } = this;
    const found: number[] = [];
    const codeOfValue = memoize((value) => {
      found.push(value);
      return this.codeOf(meaningOf(value));
    });
    for (let square = 0; square < squares.length; square++) squares[square] = codeOfValue(values[square]);
    return found.sort((a, b) => a - b);
  }

  /** Replaces the cost of each square that is not a wall and whose value is not 0. */
  setCosts(values: Uint32Array, costOf: (value: number) => number): void {
    const { squares } = this;
    const recode = this.meanings.map((meaning) => memoize((value) => this.codeOf({ ...meaning, cost: costOf(value) })));
    for (let square = 0; square < values.length; square++) {
      if (values[square] !== 0 && squares[square] !== WALL) squares[square] = recode[squares[square]](values[square]);
    }
  }

  /** Whether the legend has made some value a start or a target. */
  get marksEnds(): boolean {
    return this.meanings.some(({ start, target }) => start || target);
  }

  markEnds(start: Point, target: Point): void {
    for (const [{ x, y }, end] of [
      [start, "start"],
      [target, "target"],
    ] as const) {
      const square = y * this.size.width + x;
      this.squares[square] = this.codeOf({ ...this.meanings[this.squares[square]], [end]: true });
    }
  }

  toMap(): NewMap {
    const symbols = spareSymbols(new Set(this.meanings.map(({ symbol }) => symbol)));
    // A cost layer can split one kept symbol into several kinds of terrain. The first gets the symbol.
    const isFirst = (meaning: Meaning): boolean =>
      this.meanings.find(({ symbol }) => symbol === meaning.symbol) === meaning;
    const legend = this.meanings.slice(FIRST_TERRAIN).map((meaning) => {
      const { symbol, ...fields } = meaning;
      return { symbol: symbol !== undefined && isFirst(meaning) ? symbol : symbols.next().value, ...fields };
    });
    const { width, height } = this.size;
    const rows = writeRows({ width, height, squares: this.squares, legend }) ?? [];
    // Listing 1 as a wall stops an error about the ends from suggesting that 1 may mean open.
    return { grid: rows.join("\n"), format: "ROWS", legend: [...legend, { symbol: "1", wall: true }] };
  }

  private codeOf(meaning: Meaning): number {
    const { symbol, wall, start, target } = meaning;
    if (wall) return WALL;
    const key = JSON.stringify({ symbol, ...groundOf(meaning), start, target });
    if (!this.codes.has(key)) {
      if (this.meanings.length === MOST_CODES) {
        throw badInput(
          `the map has more than ${MOST_CODES - FIRST_TERRAIN} different costs, the most that a board can hold`,
        );
      }
      this.codes.set(key, this.meanings.push(JSON.parse(key) as Meaning) - 1);
    }
    return this.codes.get(key) ?? OPEN;
  }
}
