import { type Board, type BoardMap, contains, squareAt, WALL } from "./board.js";
import { badInput, PathboardError } from "../errors.js";
import type { Point } from "../point.js";
import type { BoardChange, NewBoard, NewMap } from "./input.js";
import { type BoardLimits, formatCount } from "../limits.js";
import { chooseEnds, type KnownEnds } from "./ends.js";
import { makePalette, type Palette } from "./legend.js";
import { checkRules, chooseRules, RULE_FIELDS } from "./rules.js";
import { checkOneShape, checkSize, chooseSize } from "./shape.js";
import { edit, type Layout, recode, resize, settle } from "./squares.js";
import { checkFields, checkText, clearable, describe, isGiven } from "./values.js";

/** What a grid holds. */
export interface ParsedGrid extends Layout, KnownEnds {
  /** Whether every wall is written as 1, and the legend does not say what 1 means. */
  readonly wallsAreOnes: boolean;
}

export type GridReader = (palette: Palette) => ParsedGrid;

const LONGEST_NAME = 1000;

const SHAPE_FIELDS = ["name", "size", "width", "height", "grid", "legend", "format", "unlisted", "numbersAreCosts"];
const END_FIELDS = ["start", "target", "targets"];
const MAP_FIELDS = [...SHAPE_FIELDS, "walls", ...RULE_FIELDS];
const NEW_FIELDS = [...MAP_FIELDS, ...END_FIELDS];
const CHANGE_FIELDS = [...SHAPE_FIELDS, "addWalls", "removeWalls", "paint", ...RULE_FIELDS, ...END_FIELDS];

/** Checks an input and makes a board of it: a new one, or `old` with the input's changes. */
export function setUpBoard(
  old: Board | null,
  input: NewBoard & BoardChange,
  limits: BoardLimits,
  readGrid: GridReader,
): Board {
  if (old === null) checkFields(input, "the board", NEW_FIELDS);
  else checkFields(input, "the change", CHANGE_FIELDS);
  const { map, grid } = buildMap(old, input, limits, readGrid);
  try {
    return Object.assign(map, chooseEnds(map, input, knownEnds(grid, old), limits.listEntries));
  } catch (error) {
    if (!(error instanceof PathboardError && grid?.wallsAreOnes && areEndsOnWalls(grid, input))) throw error;
    const legend = 'legend: [{symbol: "1", cost: 1}, {symbol: "0", wall: true}]';
    throw badInput(`${error.message}; both ends are on a 1, so if 1 means open and 0 a wall, add ${legend}`);
  }
}

function areEndsOnWalls(grid: ParsedGrid, { start, target, targets }: NewBoard): boolean {
  const isOnWall = (end?: Point | null): boolean => isGiven(end) && contains(grid, end) && squareAt(grid, end) === WALL;
  return isOnWall(start) && isOnWall(target ?? targets?.[0]);
}

/** Checks an input that has no start or target. The palette says what its symbols became. */
export function setUpMap(
  input: NewMap,
  limits: BoardLimits,
  readGrid: GridReader,
): { map: BoardMap; palette: Palette } {
  checkFields(input, "the map", MAP_FIELDS);
  return buildMap(null, input, limits, readGrid);
}

function buildMap(
  old: Board | null,
  input: NewBoard & BoardChange,
  limits: BoardLimits,
  readGrid: GridReader,
): { map: BoardMap; palette: Palette; grid: ParsedGrid | null } {
  checkOneShape(input);
  const name = clearable(input.name, old?.name, checkName);
  const rules = chooseRules(input, old, limits.listEntries);

  const keepsLegend = old !== null && !(isGiven(input.grid) && isGiven(input.legend));
  const palette = makePalette(keepsLegend ? old.legend : [], input.legend, limits.listEntries);
  const grid = isGiven(input.grid) ? readGrid(palette) : null;
  const { width, height } = grid ?? chooseSize(input, old);
  checkSize({ width, height }, rules.movement, limits);

  const before = grid ?? (old === null ? { width, height, squares: null } : recode(old, palette));
  const layout = edit(resize(before, { width, height }, limits.squares), input, palette, limits);
  const { squares, squareCost } = settle(layout, palette.legend);

  const map = { name, width, height, squares, legend: palette.legend, squareCost, ...rules };
  checkRules(map, limits.squares);
  return { map, palette, grid };
}

function knownEnds(grid: ParsedGrid | null, old: Board | null): KnownEnds {
  return {
    start: grid?.start ?? old?.start ?? null,
    targets: grid?.targets.length ? grid.targets : (old?.targets ?? []),
  };
}

function checkName(value: unknown): string {
  const name = checkText(value, "name");
  if (Array.from(name.slice(0, 2 * LONGEST_NAME + 1)).length > LONGEST_NAME) {
    throw badInput(`name is ${describe(name)}, and may have at most ${formatCount(LONGEST_NAME)} characters`);
  }
  return name;
}
