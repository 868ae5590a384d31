// Makes the library's boards and routers, with the reader of text that each entry point has.
import { type Board, hasEnds } from "../core/board/board.js";
import type { GridWarning, NewBoard, NewMap } from "../core/board/input.js";
import { validateBoard, validateMap, type Validation } from "../core/board/validate.js";
import { describe, isRecord } from "../core/board/values.js";
import { badField } from "../core/errors.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import type { Router } from "../core/router-types.js";
import { createRouter, publicPart } from "../core/router.js";
import { readGrid, type TextReader } from "../formats/read/grid.js";
import { Symbols } from "../formats/read/symbols.js";

export interface ReadOptions {
  /** Called for each line of `grid` that was skipped, and for each meaning that was assumed. */
  readonly onWarning?: (warning: GridWarning) => void;
}

/** The searches do not check a board, so they get only those that `defineBoard` has checked. */
const definedBoards = new WeakSet<object>();

export function makeBoard(readText: TextReader, input: NewBoard, options?: ReadOptions): Board {
  const board = Object.freeze(validateBoard(null, input, validationOf(readText, input, options)));
  definedBoards.add(board);
  return board;
}

export function makeRouter(readText: TextReader, input: Board | NewMap, options?: ReadOptions): Router {
  if (definedBoards.has(input)) return publicPart(createRouter(input as Board));
  if (!isRecord(input) || "squares" in input) {
    throw badField("map", `is ${describe(input)}, and must be a map's input or what defineBoard returned, not a copy`);
  }
  const { map, palette } = validateMap(input, validationOf(readText, input, options), true);
  // A router is painted with the input's own symbols. `unlisted` is left out, so that a mistyped one is an error.
  const symbols = new Symbols(palette, { numbersAreCosts: input.numbersAreCosts });
  return publicPart(createRouter(map, { codeOf: (symbol) => symbols.existingCode(symbol) }));
}

function validationOf(readText: TextReader, input: NewMap, options?: ReadOptions): Validation {
  const limits = DEFAULT_BOARD_LIMITS;
  return {
    limits,
    readGrid: (palette, ignoresEnds) => readGrid(readText, input, palette, { limits, ignoresEnds }),
    onWarning: ({ message, line }) => options?.onWarning?.({ message, line }),
  };
}

export function checked(board: Board): Board {
  if (definedBoards.has(board)) return board;
  throw badField("board", `is ${describe(board)}, and must be what defineBoard returned, not its input or a copy`);
}

export function withEnds(board: Board): Board {
  if (hasEnds(checked(board))) return board;
  throw badField("board", "has no start or target (mapOnly); ask a router, which takes them with each question");
}

/** Only an open knight board can be too large for an answer that needs every square. */
export function smallEnough(board: Board): Board {
  checkSquareCount(checked(board).width, board.height, DEFAULT_BOARD_LIMITS.squares);
  return board;
}
