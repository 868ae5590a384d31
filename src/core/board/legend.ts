import { FIRST_TERRAIN, isOneWay, OPEN, type Terrain, WALL } from "./board.js";
import { badInput } from "../errors.js";
import { checkDirections } from "./rules.js";
import { checkCost, checkFields, checkFlag, checkList, checkText, codePointOf, describe, isGiven } from "./values.js";

/** What the symbols of one input stand for. */
export interface Palette {
  /** What the board keeps. */
  readonly legend: readonly Terrain[];
  /** The byte of `Board.squares` for each symbol, under the name by which it was given. */
  readonly codes: ReadonlyMap<string, number>;
}

/** A symbol and its meaning, which is null for a wall. */
type Entry = readonly [symbol: string, meaning: Omit<Terrain, "symbol"> | null];

const MAX_TERRAINS = 256 - FIRST_TERRAIN;

/** These mean something else in a board's `rows`, or would be lost there. */
const RESERVED = /[01SE\s]/;
/** None has a meaning in any form of grid. */
const SPARE_SYMBOLS = "~^+%&$!?abcdfhijklmnpqruvwyz";
const FIRST_SPARE_LETTER = 0x100;

/** The palette of a `legend` input, laid over the terrain that a board already has. */
export function makePalette(stored: readonly Terrain[], given: unknown, listLimit: number): Palette {
  const meanings = new Map<string, Entry[1]>(stored.map(({ symbol, ...meaning }) => [symbol, meaning]));
  if (isGiven(given)) for (const [symbol, meaning] of checkLegend(given, listLimit)) meanings.set(symbol, meaning);

  const isTerrain = (meaning: Entry[1]): meaning is NonNullable<Entry[1]> =>
    meaning !== null && (meaning.cost !== 1 || isOneWay(meaning));
  const terrains = [...meanings.values()].filter(isTerrain).length;
  if (terrains > MAX_TERRAINS) {
    throw badInput(
      `the legend has ${terrains} symbols that cost other than 1 or have exits or entries, and may have at most ${MAX_TERRAINS}`,
    );
  }

  const legend: Terrain[] = [];
  const codes = new Map<string, number>();
  const spares = spareSymbols(meanings);
  for (const [symbol, meaning] of meanings) {
    codes.set(symbol, meaning === null ? WALL : isTerrain(meaning) ? FIRST_TERRAIN + legend.length : OPEN);
    if (isTerrain(meaning)) legend.push({ symbol: RESERVED.test(symbol) ? spares.next().value : symbol, ...meaning });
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
  const fields = checkFields(entry, name, ["symbol", "cost", "wall", "exits", "entries"]);
  const symbol = checkSymbol(fields.symbol, `${name}.symbol`);
  const isWall = checkFlag(fields.wall, `${name}.wall`);
  const directions = {
    ...(isGiven(fields.exits) && { exits: checkDirections(fields.exits, `${name}.exits`) }),
    ...(isGiven(fields.entries) && { entries: checkDirections(fields.entries, `${name}.entries`) }),
  };
  if (isWall && isOneWay(directions)) {
    throw badInput(`the legend makes ${describe(symbol)} a wall, so it cannot have exits or entries`);
  }
  const cost = fields.cost ?? (isOneWay(directions) ? 1 : null);
  if (isWall === isGiven(cost)) {
    const found = isWall ? "both a cost and wall: true" : "neither a cost nor wall: true";
    throw badInput(`the legend gives ${describe(symbol)} ${found}; give one of them`);
  }
  return [symbol, isWall ? null : { cost: checkCost(cost, `the cost of ${describe(symbol)}`), ...directions }];
}

export function checkSymbol(value: unknown, name: string): string {
  const symbol = checkText(value, name);
  if (symbol !== String.fromCodePoint(codePointOf(symbol))) {
    throw badInput(`${name} is ${describe(symbol)}, and must be one character (one Unicode code point)`);
  }
  return symbol;
}
