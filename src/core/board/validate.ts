import { type Board, moveCost } from "./board.js";
import { badInput } from "../errors.js";
import type { BoardChange, Grid, NewBoard } from "./input.js";
import { type BoardLimits, formatCount } from "../limits.js";
import { chooseEnds, type KnownEnds } from "./ends.js";
import { makePalette, type Palette } from "./legend.js";
import { chooseMoveRules, standardRules } from "./rules.js";
import { checkOneShape, checkSize, chooseSize } from "./shape.js";
import { edit, type Layout, recode, resize, settle } from "./squares.js";
import { checkFields, checkMaxCost, checkText, checkWholeNumber, describe, isGiven, MAX_INT } from "./values.js";

/** What a grid holds. */
export type Drawing = Layout & KnownEnds;

export type GridReader = (grid: Grid, palette: Palette, limits: BoardLimits) => Drawing;

const LONGEST_NAME = 1000;

const SHAPE_FIELDS = ["name", "size", "width", "height", "grid", "legend"];
const SEARCH_FIELDS = ["movement", "corners", "offsets", "start", "target", "targets", "maxSteps", "maxCost"];
const NEW_FIELDS = [...SHAPE_FIELDS, "walls", ...SEARCH_FIELDS];
const CHANGE_FIELDS = [...SHAPE_FIELDS, "addWalls", "removeWalls", "paint", ...SEARCH_FIELDS];

/** Checks an input and makes a board of it: a new one, or `old` with the input's changes. */
export function setUpBoard(
  old: Board | null,
  input: NewBoard & BoardChange,
  limits: BoardLimits,
  readGrid: GridReader,
): Board {
  if (old === null) checkFields(input, "the board", NEW_FIELDS);
  else checkFields(input, "the change", CHANGE_FIELDS);
  checkOneShape(input);

  const name = clearable(input.name, old?.name, checkName);
  const maxSteps = clearable(input.maxSteps, old?.maxSteps, (value) => checkWholeNumber(value, "maxSteps", 0, MAX_INT));
  const maxCost = clearable(input.maxCost, old?.maxCost, checkMaxCost);
  const usualRules = old ?? standardRules(isGiven(input.size) ? "KNIGHT" : "ORTHOGONAL");
  const rules = chooseMoveRules(input, usualRules, limits.listEntries);

  const keepsLegend = old !== null && !(isGiven(input.grid) && isGiven(input.legend));
  const palette = makePalette(keepsLegend ? old.legend : [], input.legend, limits.listEntries);
  const drawing = isGiven(input.grid) ? readGrid(input.grid, palette, limits) : null;
  const { width, height } = drawing ?? chooseSize(input, old);
  checkSize({ width, height }, rules.movement, limits);

  const before = drawing ?? (old === null ? { width, height, squares: null } : recode(old, palette));
  const layout = edit(resize(before, { width, height }, limits.squares), input, palette, limits);
  const ends = chooseEnds(layout, input, knownEnds(drawing, old), limits.listEntries);
  const { squares, squareCost } = settle(layout, palette.legend);

  const { legend } = palette;
  const board = { name, width, height, squares, legend, squareCost, ...rules, ...ends, maxSteps, maxCost };
  checkStepBound(board);
  return board;
}

/** A field left out keeps its value, and null clears it. */
function clearable<T>(value: unknown, kept: T | null | undefined, check: (value: unknown) => T): T | null {
  if (value === undefined) return kept ?? null;
  return value === null ? null : check(value);
}

function knownEnds(drawing: Drawing | null, old: Board | null): KnownEnds {
  return {
    start: drawing?.start ?? old?.start ?? null,
    targets: drawing?.targets.length ? drawing.targets : (old?.targets ?? []),
  };
}

function checkName(value: unknown): string {
  const name = checkText(value, "name");
  if (Array.from(name.slice(0, 2 * LONGEST_NAME + 1)).length > LONGEST_NAME) {
    throw badInput(`name is ${describe(name)}, and may have at most ${formatCount(LONGEST_NAME)} characters`);
  }
  return name;
}

function checkStepBound(board: Board): void {
  if (board.maxSteps === null || moveCost(board) !== null) return;
  const cause = board.movement === "OCTILE" ? "under OCTILE" : "on this board's terrain";
  throw badInput(`maxSteps is ${board.maxSteps}, but moves differ in cost ${cause}; use maxCost in its place`);
}
