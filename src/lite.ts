// The entry point pathboard/lite: the library without `text` and the readers of text, for a smaller bundle.
import type { Board } from "./core/board/board.js";
import type * as Input from "./core/board/input.js";
import type { Router } from "./core/router-types.js";
import { readOnlyRows } from "./formats/read/only-rows.js";
import { makeBoard, makeRouter, type ReadOptions } from "./library/boards.js";

export * from "./library/common.js";

export type Grid = Input.GridRows;
export type NewBoard = Omit<Input.NewBoard, "grid"> & { readonly grid?: Grid | null };
export type NewMap = Omit<Input.NewMap, "grid"> & { readonly grid?: Grid | null };

/** Checks a board once, for any number of questions. Throws a PathboardError that says what is wrong. */
export function defineBoard(input: NewBoard): Board;
// eslint-disable-next-line @typescript-eslint/unified-signatures -- `inputs.map(defineBoard)` must still compile.
export function defineBoard(input: NewBoard, options: ReadOptions): Board;
export function defineBoard(input: NewBoard, options?: ReadOptions): Board {
  return makeBoard(readOnlyRows, input, options);
}

/** For many questions about one map, which may change between them. */
export function createRouter(map: Board | NewMap): Router;
export function createRouter(map: NewMap, options: ReadOptions): Router;
export function createRouter(input: Board | NewMap, options?: ReadOptions): Router {
  return makeRouter(readOnlyRows, input, options);
}
