// The library. Every later release keeps what is exported here, and nothing here may load the service's code.
import { type Board, hasEnds } from "./core/board/board.js";
import type { NewBoard, NewMap } from "./core/board/input.js";
import type { Router } from "./core/router-types.js";
import { solve } from "./core/solve.js";
import { readText } from "./formats/read/text.js";
import { drawText } from "./formats/text.js";
import { makeBoard, makeRouter, type ReadOptions, smallEnough } from "./library/boards.js";

export * from "./library/common.js";
export type { NewBoard, NewGrid as Grid, NewMap } from "./core/board/input.js";

/** Checks a board once, for any number of questions. Throws a PathboardError that says what is wrong. */
export function defineBoard(input: NewBoard): Board;
// eslint-disable-next-line @typescript-eslint/unified-signatures -- `inputs.map(defineBoard)` must still compile.
export function defineBoard(input: NewBoard, options: ReadOptions): Board;
export function defineBoard(input: NewBoard, options?: ReadOptions): Board {
  return makeBoard(readText, input, options);
}

/** For many questions about one map, which may change between them. */
export function createRouter(map: Board | NewMap): Router;
export function createRouter(map: NewMap, options: ReadOptions): Router;
export function createRouter(input: Board | NewMap, options?: ReadOptions): Router {
  return makeRouter(readText, input, options);
}

/** The board and its path as text. */
export function text(board: Board): string {
  return drawText(smallEnough(board), hasEnds(board) ? solve(board).path : []);
}
