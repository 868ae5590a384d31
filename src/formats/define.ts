import type { Board } from "../core/board/board.js";
import type { BoardChange, NewBoard } from "../core/board/input.js";
import { type BoardLimits, DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import { setUpBoard } from "../core/board/validate.js";
import { readGrid } from "./read/grid.js";

/** Checks the input and makes a board of it. Throws a PathboardError that says what is wrong. */
export function defineBoard(input: NewBoard, limits: BoardLimits = DEFAULT_BOARD_LIMITS): Board {
  return setUpBoard(null, input, limits, readGrid);
}

/** A new board: this one with the change made, and checked as a whole. */
export function changeBoard(board: Board, change: BoardChange, limits: BoardLimits = DEFAULT_BOARD_LIMITS): Board {
  return setUpBoard(board, change, limits, readGrid);
}
