import { type Board, type BoardMap, contains, type Size, squareAt, WALL } from "./board.js";
import { badInput, PathboardError } from "../errors.js";
import type { Movement } from "../graph/movement.js";
import type { Point } from "../point.js";
import type { BoardChange, NewBoard, NewMap } from "./input.js";
import { type BoardLimits, checkSquareCount, formatCount, limitExceeded } from "../limits.js";
import { chooseEnds, type KnownEnds } from "./ends.js";
import { makePalette, type Palette } from "./legend.js";
import { checkRules, chooseRules, RULE_FIELDS } from "./rules.js";
import { applyEdits, type SquareGrid, applyPalette, resize, summarize } from "./squares.js";
import { checkFields, checkText, checkWholeNumber, clearable, describe, isGiven } from "./values.js";

/** What a grid holds. */
export interface ParsedGrid extends SquareGrid, KnownEnds {
  /** Whether every wall is written as 1, and the legend does not say what 1 means. */
  readonly wallsAreOnes: boolean;
}

export type GridReader = (palette: Palette) => ParsedGrid;

const LONGEST_NAME = 1000;
const SHAPE_ADVICE = "give size, or width and height, or grid";

const GRID_OPTIONS = ["format", "unlisted", "numbersAreCosts"] as const;
const SHAPE_FIELDS = ["name", "size", "width", "height", "grid", "legend", ...GRID_OPTIONS];
const END_FIELDS = ["start", "target", "targets"];
const MAP_FIELDS = [...SHAPE_FIELDS, "walls", ...RULE_FIELDS];
const NEW_FIELDS = [...MAP_FIELDS, ...END_FIELDS];
const CHANGE_FIELDS = [...SHAPE_FIELDS, "addWalls", "removeWalls", "paint", ...RULE_FIELDS, ...END_FIELDS];

/** Checks an input and makes a board of it: a new one, or `old` with the input's changes. */
export function validateBoard(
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
export function validateMap(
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

  const before = grid ?? (old === null ? { width, height, squares: null } : applyPalette(old, palette));
  const edited = applyEdits(resize(before, { width, height }, limits.squares), input, palette, limits);
  const { squares, squareCost } = summarize(edited, palette.legend);

  const map = { name, width, height, squares, legend: palette.legend, squareCost, ...rules };
  checkRules(map, limits.squares);
  return { map, palette, grid };
}

function checkOneShape(input: NewBoard): void {
  const given = (["size", "width", "height", "grid"] as const).filter((field) => isGiven(input[field]));
  if (given.length > 1 && (isGiven(input.size) || isGiven(input.grid))) {
    throw badInput(`the shape is given in more than one way (${given.join(", ")}); ${SHAPE_ADVICE}`);
  }
  const option = GRID_OPTIONS.find((field) => input[field] && input[field] !== "AUTO");
  if (option !== undefined && !isGiven(input.grid)) {
    throw badInput(`${option} says how a grid is written, but no grid is given`);
  }
}

/** The size that an input without a grid asks for. A side that it leaves out stays as in `current`. */
export function chooseSize(input: NewBoard, current: Size | null): Size {
  if (isGiven(input.size)) {
    const size = checkWholeNumber(input.size, "size", 1);
    return { width: size, height: size };
  }
  if (current === null && !isGiven(input.width) && !isGiven(input.height)) {
    throw badInput(`the board has no shape; ${SHAPE_ADVICE}`);
  }
  return {
    width: checkWholeNumber(input.width ?? current?.width, "width", 1),
    height: checkWholeNumber(input.height ?? current?.height, "height", 1),
  };
}

/** A knight board may exceed the limit on squares while it has no walls or terrain. */
function checkSize({ width, height }: Size, movement: Movement, limits: BoardLimits): void {
  if (movement !== "KNIGHT") {
    checkSquareCount(width, height, limits.squares);
  } else if (width * height > limits.squares && Math.max(width, height) > limits.knightSize) {
    const found = `the ${width}×${height} knight board has a side of ${Math.max(width, height)}`;
    throw limitExceeded(found, limits.knightSize, "MAX_KNIGHT_SIZE");
  }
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
