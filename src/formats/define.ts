// From an unchecked input to a board: the core's validation, with the reader of grids.
import type { Board } from "../core/board/board.js";
import type { BoardChange, NewBoard, NewMap, OnWarning } from "../core/board/input.js";
import { validateBoard, type Validation } from "../core/board/validate.js";
import { DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import type { ReadSettings } from "./read/builder.js";
import { readGrid } from "./read/grid.js";
import { readText } from "./read/text.js";

/** Checks the input and makes a board of it. Throws a PathboardError that says what is wrong. */
export function defineBoard(input: NewBoard, limits = DEFAULT_BOARD_LIMITS, onWarning?: OnWarning): Board {
  return validateBoard(null, input, validationOf(input, { limits }, onWarning));
}

/** A new board: this one with the change made, and checked as a whole. */
export function changeBoard(
  board: Board,
  change: BoardChange,
  limits = DEFAULT_BOARD_LIMITS,
  onWarning?: OnWarning,
): Board {
  // A board that is OCTILE already needs no advice on a Moving AI file's "type octile".
  const settings = board.movement === "OCTILE" ? { limits, movement: change.movement ?? board.movement } : { limits };
  return validateBoard(board, change, validationOf(change, settings, onWarning));
}

function validationOf(input: NewMap, settings: ReadSettings, onWarning?: OnWarning): Validation {
  return {
    limits: settings.limits,
    readGrid: (palette, ignoresEnds) => readGrid(readText, input, palette, { ignoresEnds, ...settings }),
    onWarning,
  };
}
