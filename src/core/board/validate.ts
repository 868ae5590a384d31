import { type Board, type BoardMap, contains, hasEnds, type Size, squareAt, WALL } from "./board.js";
import { badField, badInput, fromErrorData, inField, PathboardError, toErrorData } from "../errors.js";
import type { Movement } from "../graph/movement.js";
import type { Point } from "../point.js";
import type { BoardChange, NewBoard, NewMap, OnWarning, Warning } from "./input.js";
import { type BoardLimits, checkSquareCount, limitExceeded } from "../limits.js";
import { msg } from "../message.js";
import { chooseEnds, type KnownEnds } from "./ends.js";
import { changeLegend, warnOfNewWalls } from "./legend-change.js";
import { checkLegend, legendOption, Palette } from "./legend.js";
import { checkRules, chooseRules, RULE_FIELDS } from "./rules.js";
import { applyEdits, type SquareGrid, applyPalette, resize, summarize } from "./squares.js";
import { checkFields, checkFlag, checkText, checkWholeNumber, clearable, isGiven } from "./values.js";

/** What a grid holds. */
export interface ParsedGrid extends SquareGrid, KnownEnds {
  /** Whether every wall is written as 1, and the legend does not say what 1 means. */
  readonly wallsAreOnes: boolean;
  readonly warnings: readonly Warning[];
}

/** What checking an input needs besides the input. */
export interface Validation {
  readonly limits: BoardLimits;
  /** Reads the input's `grid`. With `ignoresEnds`, starts and targets are ordinary squares. */
  readonly readGrid: (palette: Palette, ignoresEnds: boolean) => ParsedGrid;
  readonly onWarning?: OnWarning;
}

const LONGEST_NAME = 1000;
const ORIGIN: Point = Object.freeze({ x: 0, y: 0 });
const SHAPE_ADVICE = "give size, or width and height, or grid";

const GRID_OPTIONS = ["format", "unlisted", "numbersAreCosts"] as const;
const SHAPE_FIELDS = ["name", "size", "width", "height", "grid", "legend", ...GRID_OPTIONS];
const END_FIELDS = ["start", "target", "targets"] as const;
const MAP_FIELDS = [...SHAPE_FIELDS, "walls", "mapOnly", ...RULE_FIELDS];
const NEW_FIELDS = [...MAP_FIELDS, ...END_FIELDS];
const CHANGE_FIELDS = [...SHAPE_FIELDS, "addWalls", "removeWalls", "paint", ...RULE_FIELDS, ...END_FIELDS];

/** Checks an input and makes a board of it: a new one, or `old` with the input's changes. */
export function validateBoard(old: Board | null, input: NewBoard & BoardChange, validation: Validation): Board {
  if (old === null) checkFields(input, "the board", NEW_FIELDS);
  else checkFields(input, "the change", CHANGE_FIELDS);
  const mapOnly = isMapOnly(old, input);
  const { map, grid } = buildMap(old, input, validation, mapOnly);
  if (mapOnly) return Object.assign(map, { start: ORIGIN, targets: [ORIGIN], mapOnly });
  try {
    return Object.assign(map, chooseEnds(map, input, knownEnds(grid, old), validation.limits.listEntries));
  } catch (error) {
    if (!(error instanceof PathboardError && grid?.wallsAreOnes && areEndsOnWalls(grid, input))) throw error;
    const legend = legendOption({ symbol: "1", cost: 1 }, { symbol: "0", wall: true });
    const parts = msg`${error.parts}; both ends are on a 1, so if 1 means open and 0 a wall, add ${legend}`;
    throw fromErrorData({ ...toErrorData(error), parts });
  }
}

/** A map without ends stays one until an update gives it both. */
function isMapOnly(old: Board | null, input: NewBoard): boolean {
  if (old === null ? !checkFlag(input.mapOnly, "mapOnly") : hasEnds(old)) return false;
  const end = END_FIELDS.find((field) => isGiven(input[field]));
  if (end === undefined) return true;
  if (old === null) throw badField(end, "is given, but with mapOnly a board has no ends; give only one of them");
  if (isGiven(input.start) && isGiven(input.target ?? input.targets)) return false;
  throw badField(end, "is given alone, and the board has no ends (mapOnly); give both a start and a target");
}

function areEndsOnWalls(grid: ParsedGrid, { start, target, targets }: NewBoard): boolean {
  const isOnWall = (end?: Point | null): boolean => isGiven(end) && contains(grid, end) && squareAt(grid, end) === WALL;
  return isOnWall(start) && isOnWall(target ?? targets?.[0]);
}

/** Checks an input that has no start or target. The palette says what its symbols became. */
export function validateMap(
  input: NewMap,
  validation: Validation,
  ignoresEnds = false,
): { map: BoardMap; palette: Palette } {
  checkFields(input, "the map", MAP_FIELDS);
  return buildMap(null, input, validation, checkFlag(input.mapOnly, "mapOnly") || ignoresEnds);
}

function buildMap(
  old: Board | null,
  input: NewBoard & BoardChange,
  { limits, readGrid, onWarning }: Validation,
  ignoresEnds: boolean,
): { map: BoardMap; palette: Palette; grid: ParsedGrid | null } {
  checkOneShape(input);
  const name = clearable(input.name, old?.name, checkName);
  const rules = chooseRules(input, old, limits.listEntries);

  const read = (palette: Palette): ParsedGrid | null =>
    isGiven(input.grid) ? inField("grid", () => readGrid(palette, ignoresEnds)) : null;
  const edit = (palette: Palette, grid: ParsedGrid | null): SquareGrid => {
    const { width, height } = grid ?? chooseSize(input, old);
    checkSize({ width, height }, rules.movement, limits);
    const before = grid ?? (old === null ? { width, height, squares: null } : applyPalette(old, palette));
    return applyEdits(resize(before, { width, height }, limits.squares), input, palette, limits);
  };

  const given = checkLegend(input.legend, limits.listEntries);
  const replacesLegend = isGiven(input.grid) && isGiven(input.legend);
  const palette = new Palette(
    changeLegend(old?.legend ?? [], given, replacesLegend, (trial) => edit(trial, read(trial))),
  );
  const grid = read(palette);
  for (const warning of grid?.warnings ?? (old === null ? [] : warnOfNewWalls(old, palette))) onWarning?.(warning);
  const edited = edit(palette, grid);
  const { squares, squareCost } = summarize(edited, palette.legend);

  const map = {
    name,
    width: edited.width,
    height: edited.height,
    squares,
    legend: palette.legend,
    squareCost,
    ...rules,
  };
  checkRules(map, limits.squares);
  return { map, palette, grid };
}

function checkOneShape(input: NewBoard): void {
  const given = (["size", "width", "height", "grid"] as const).filter((field) => isGiven(input[field]));
  if (given.length > 1 && (isGiven(input.size) || isGiven(input.grid))) {
    throw badInput(`the shape is given in more than one way (${given.join(", ")}); ${SHAPE_ADVICE}`, {
      field: given[1],
    });
  }
  const option = GRID_OPTIONS.find((field) => input[field] && input[field] !== "AUTO");
  if (option !== undefined && !isGiven(input.grid)) {
    throw badField(option, `says how a grid is written, but no grid is given`);
  }
}

/** The size that an input without a grid asks for. A side that it leaves out stays as in `current`. */
export function chooseSize(input: NewBoard, current: Size | null): Size {
  if (isGiven(input.size)) {
    const size = checkWholeNumber(input.size, "size", 1);
    return { width: size, height: size };
  }
  if (current === null && !isGiven(input.width) && !isGiven(input.height)) {
    throw badInput(`the board has no shape; ${SHAPE_ADVICE}`, { field: "grid" });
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
  return checkText(value, "name", LONGEST_NAME);
}
