// From an unchecked input to a board: the core's validation, with the reader of grids.
import type { Board, BoardMap } from "../core/board/board.js";
import type { BoardChange, GridWarning, NewBoard, NewMap } from "../core/board/input.js";
import { setUpBoard, setUpMap } from "../core/board/validate.js";
import type { CodeOf } from "../core/editable-map.js";
import { DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import { readGrid } from "./read/grid.js";

export type OnWarning = (warning: GridWarning) => void;

/** Checks the input and makes a board of it. Throws a PathboardError that says what is wrong. */
export function defineBoard(input: NewBoard, limits = DEFAULT_BOARD_LIMITS, onWarning?: OnWarning): Board {
  return setUpBoard(null, input, limits, (palette) => readGrid(input.grid, palette, limits));
}

/** A new board: this one with the change made, and checked as a whole. */
export function changeBoard(
  board: Board,
  change: BoardChange,
  limits = DEFAULT_BOARD_LIMITS,
  onWarning?: OnWarning,
): Board {
  return setUpBoard(board, change, limits, (palette) => readGrid(change.grid, palette, limits));
}

/** As `defineBoard`, for an input without ends. `codeOf` lets a router be painted with the input's own symbols. */
export function defineMap(
  input: NewMap,
  limits = DEFAULT_BOARD_LIMITS,
  onWarning?: OnWarning,
): { map: BoardMap; codeOf: CodeOf } {
  const { map, palette } = setUpMap(input, limits, (each) => readGrid(input.grid, each, limits));
  return { map, codeOf: (symbol) => palette.codeOf(symbol) };
}
