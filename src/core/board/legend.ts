import { FIRST_TERRAIN, OPEN, type Terrain, WALL } from "./board.js";
import { badInput } from "../errors.js";
import { checkFields, checkList, checkText, codePointOf, describe, isGiven } from "./values.js";

/** What the symbols of one input stand for. */
export interface Palette {
  /** What the board keeps. */
  readonly legend: readonly Terrain[];
  /** The byte of `Board.squares` for each symbol, under the name by which it was given. */
  readonly codes: ReadonlyMap<string, number>;
}

/** A symbol and its cost, which is null for a wall. */
type Entry = readonly [symbol: string, cost: number | null];

const MAX_TERRAINS = 256 - FIRST_TERRAIN;
const LEAST_COST = 0.01;
const MOST_COST = 1000;

/** These mean something else in a board's `rows`, or would be lost there. */
const RESERVED = /[01SE\s]/;
/** None has a meaning in any form of grid. */
const SPARE_SYMBOLS = "~^+%&$!?abcdfhijklmnpqruvwyz";
const FIRST_SPARE_LETTER = 0x100;

/** The palette of a `legend` input, laid over the terrain that a board already has. */
export function makePalette(stored: readonly Terrain[], given: unknown, listLimit: number): Palette {
  const costs = new Map<string, number | null>(stored.map(({ symbol, cost }) => [symbol, cost]));
  if (isGiven(given)) for (const [symbol, cost] of checkLegend(given, listLimit)) costs.set(symbol, cost);

  const terrains = [...costs.values()].filter((cost) => cost !== null && cost !== 1).length;
  if (terrains > MAX_TERRAINS) {
    throw badInput(`the legend has ${terrains} symbols that cost other than 1, and may have at most ${MAX_TERRAINS}`);
  }

  const legend: Terrain[] = [];
  const codes = new Map<string, number>();
  const spares = spareSymbols(costs);
  for (const [symbol, cost] of costs) {
    if (cost === null || cost === 1) {
      codes.set(symbol, cost === null ? WALL : OPEN);
    } else {
      codes.set(symbol, FIRST_TERRAIN + legend.length);
      legend.push({ symbol: RESERVED.test(symbol) ? spares.next().value : symbol, cost });
    }
  }
  return { legend, codes };
}

/** Plain characters that are not taken, without end. */
export function* spareSymbols(taken: { has(symbol: string): boolean }): Generator<string, never> {
  for (let index = 0; ; index++) {
    const symbol = SPARE_SYMBOLS[index] ?? String.fromCodePoint(FIRST_SPARE_LETTER + index);
    if (!taken.has(symbol) && !/[\s\p{C}\p{M}]/u.test(symbol)) yield symbol;
  }
}

function checkLegend(given: unknown, listLimit: number): Entry[] {
  const entries = checkList(given, "legend", listLimit, checkEntry);
  const seen = new Set<string>();
  for (const [symbol] of entries) {
    if (seen.has(symbol)) throw badInput(`the legend gives ${describe(symbol)} twice; give each symbol once`);
    seen.add(symbol);
  }
  return entries;
}

function checkEntry(entry: unknown, name: string): Entry {
  const { symbol: givenSymbol, cost, wall } = checkFields(entry, name, ["symbol", "cost", "wall"]);
  const symbol = checkSymbol(givenSymbol, `${name}.symbol`);
  if (isGiven(wall) && typeof wall !== "boolean") {
    throw badInput(`${name}.wall is ${describe(wall)}, and must be true or false`);
  }
  if ((wall === true) === isGiven(cost)) {
    const found = wall === true ? "both a cost and wall: true" : "neither a cost nor wall: true";
    throw badInput(`the legend gives ${describe(symbol)} ${found}; give one of them`);
  }
  return [symbol, wall === true ? null : checkCost(cost, symbol)];
}

export function checkSymbol(value: unknown, name: string): string {
  const symbol = checkText(value, name);
  if (symbol !== String.fromCodePoint(codePointOf(symbol))) {
    throw badInput(`${name} is ${describe(symbol)}, and must be one character (one Unicode code point)`);
  }
  return symbol;
}

function checkCost(cost: unknown, symbol: string): number {
  if (typeof cost === "number") {
    // Rounding forgives the error in a sum such as 0.1 + 0.2, and nothing larger.
    const rounded = Math.round(cost * 100) / 100;
    if (Math.abs(cost - rounded) < 1e-9 && rounded >= LEAST_COST && rounded <= MOST_COST) return rounded;
  }
  throw badInput(
    `the cost of ${describe(symbol)} is ${describe(cost)}, and must be from ${LEAST_COST} to ${MOST_COST} in whole hundredths`,
  );
}
