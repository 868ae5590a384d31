// What a square that is not a wall can be. Code that handles every property of terrain reads TERRAIN_PROPERTIES.
import { type Direction, DIRECTIONS } from "../graph/movement.js";
import { checkChoice, checkCost, checkFlag, checkList, isGiven } from "./values.js";

export interface Terrain {
  /** One character. */
  readonly symbol: string;
  /** 0.01 to 1000 in whole hundredths. */
  readonly cost: number;
  /** The directions in which a move may leave such a square. Absent when any may. */
  readonly exits?: readonly Direction[];
  /** The directions in which a move may enter it. Absent when any may. */
  readonly entries?: readonly Direction[];
  /** Its squares keep their symbol even if they act as open squares. A legend has no plain terrain without this. */
  readonly keep?: true;
}

/** Terrain without its symbol. */
export type Ground = Omit<Terrain, "symbol">;

export const OPEN_GROUND: Ground = { cost: 1 };

interface Property<Name extends keyof Ground> {
  /** The first storage format that has it. */
  readonly since: number;
  readonly affectsMoves: boolean;
  /** Checks a value that was given. Undefined leaves the property out. */
  readonly check: (value: unknown, name: string) => Ground[Name];
}

export const TERRAIN_PROPERTIES: { readonly [Name in keyof Required<Ground>]: Property<Name> } = {
  cost: { since: 1, affectsMoves: true, check: checkCost },
  exits: { since: 2, affectsMoves: true, check: checkDirections },
  entries: { since: 2, affectsMoves: true, check: checkDirections },
  keep: { since: 3, affectsMoves: false, check: (value, name) => checkFlag(value, name) || undefined },
};

export const GROUND_FIELDS = Object.keys(TERRAIN_PROPERTIES) as readonly (keyof Ground)[];

/** The properties that `source` gives, in the table's order, and none of its other fields. */
export function groundOf(source: { readonly [Name in keyof Required<Ground>]?: unknown }): Ground {
  const given = GROUND_FIELDS.filter((name) => isGiven(source[name]) && source[name] !== false);
  return { ...OPEN_GROUND, ...Object.fromEntries(given.map((name) => [name, source[name]])) };
}

/** Whether it acts as an open square. */
export function isPlain(ground: Ground): boolean {
  return GROUND_FIELDS.every((name) => !TERRAIN_PROPERTIES[name].affectsMoves || ground[name] === OPEN_GROUND[name]);
}

/** Whether it has an entry in a board's legend. The squares of any other ground are OPEN. */
export function needsSymbol(ground: Ground): boolean {
  return ground.keep === true || !isPlain(ground);
}

export function isOneWay({ exits, entries }: Pick<Ground, "exits" | "entries">): boolean {
  return exits !== undefined || entries !== undefined;
}

/** Equal for terrain that may share one symbol. A kept symbol is shared with nothing else. */
export function identityOf(ground: Ground & { readonly symbol?: string }): string {
  return JSON.stringify([ground.keep && ground.symbol, ...GROUND_FIELDS.map((name) => ground[name])]);
}

/** The first storage format that can hold it. */
export function terrainFormat(ground: Ground): number {
  return Math.max(...GROUND_FIELDS.map((name) => (ground[name] === undefined ? 1 : TERRAIN_PROPERTIES[name].since)));
}

/** Each direction once. */
function checkDirections(value: unknown, name: string): Direction[] {
  return [
    ...new Set(checkList(value, name, Infinity, (entry, entryName) => checkChoice(entry, entryName, DIRECTIONS))),
  ];
}
