// The library. Every later release keeps what is exported here, and nothing here may load the service's code.
import type { Board } from "./core/board/board.js";
import type { GridWarning, NewBoard, NewMap } from "./core/board/input.js";
import { checkFields, describe, isRecord } from "./core/board/values.js";
import { badInput } from "./core/errors.js";
import { MoveGraph } from "./core/graph/move-graph.js";
import { decodePath, type Moves } from "./core/graph/path.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "./core/limits.js";
import type { Point } from "./core/point.js";
import * as queries from "./core/queries/index.js";
import type { Route } from "./core/route.js";
import { createRouter as createInternalRouter, publicPart, type Router } from "./core/router.js";
import { solve as solveBoard } from "./core/solve.js";
import { defineBoard as defineWithinLimits, defineMap } from "./formats/define.js";
import { drawText } from "./formats/text.js";

export type { Link } from "./core/board/board.js";
export type { Terrain } from "./core/board/terrain.js";
export type { GridFormat, NewGrid as Grid, NewLink, NewTerrain, Unlisted } from "./core/board/input.js";
export { PathboardError } from "./core/errors.js";
export type { Corners, Direction, Movement, Wrap } from "./core/graph/movement.js";
export type { MoveTreeBounds, MoveTreeNode, SearchStep } from "./core/queries/index.js";
export type { RouteState } from "./core/route.js";
export type { DistanceField, RouteOptions } from "./core/router.js";
export type { Board, GridWarning, NewBoard, NewMap, Point, Route, Router };

export interface ReadOptions {
  /** Called for each line of `grid` that was skipped, and for each meaning that was assumed. */
  readonly onWarning?: (warning: GridWarning) => void;
}

/** The searches do not check a board, so they get only those that `defineBoard` has checked. */
const definedBoards = new WeakSet<object>();

/** Checks a board once, for any number of questions. Throws an error with a `code` that says what is wrong. */
export function defineBoard(input: NewBoard): Board;
// eslint-disable-next-line @typescript-eslint/unified-signatures -- `inputs.map(defineBoard)` must still compile.
export function defineBoard(input: NewBoard, options: ReadOptions): Board;
export function defineBoard(input: NewBoard, options?: ReadOptions): Board {
  const board = Object.freeze(defineWithinLimits(input, DEFAULT_BOARD_LIMITS, options?.onWarning));
  definedBoards.add(board);
  return board;
}

/** A shortest path from the start to the cheapest target. The same board always gives the same path. */
export function solve(board: Board): Route {
  return solveBoard(checked(board));
}

/** For many questions about one map, which may change between them. */
export function createRouter(map: Board | NewMap): Router;
export function createRouter(map: NewMap, options: ReadOptions): Router;
export function createRouter(input: Board | NewMap, options?: ReadOptions): Router {
  if (definedBoards.has(input)) return publicPart(createInternalRouter(input as Board));
  if (!isRecord(input) || "squares" in input) {
    throw badInput(`map is ${describe(input)}, and must be a map's input or what defineBoard returned, not a copy`);
  }
  const { map, codeOf } = defineMap(input, DEFAULT_BOARD_LIMITS, options?.onWarning);
  return publicPart(createInternalRouter(map, { codeOf }));
}

/** The path of `solve` with straight short cuts at any angle. Null if the board's rules allow none. */
export function smoothPath(board: Board): Point[] | null {
  const graph = new MoveGraph(checked(board));
  return queries.canSmooth(graph) ? queries.smoothPath(graph, solveBoard(board).path) : null;
}

/** Every shortest path, ordered by their moves as in the board's `offsets` and `links`. Each is found when it is asked for. */
export function shortestPaths(board: Board): IterableIterator<Point[]> {
  return pathsOn(board, queries.listShortestPaths(searchCache(board)));
}

/** The exact number of shortest paths. */
export function countShortestPaths(board: Board): bigint {
  return queries.countShortestPaths(searchCache(board));
}

/** Of all shortest paths, one with the fewest turns. Empty when there is none. */
export function straightestPath(board: Board): Point[] {
  const moves = queries.findStraightestPath(searchCache(board));
  return moves === null ? [] : decodePath(board, board.start, moves);
}

/** For a search that ends TOO_FAR: one shortest path to each of the furthest squares it reached. */
export function pathsInProgress(board: Board): IterableIterator<Point[]> {
  return pathsOn(board, queries.listPathsInProgress(searchCache(board)));
}

/** A shortest path to the reachable square nearest a target in a straight line (the cheapest of those on a tie). */
export function closestPath(board: Board): Point[] {
  const moves = queries.findClosestPath(searchCache(board));
  return decodePath(board, board.start, moves);
}

/** The breadth-first search, until it reaches a target, its bound or a dead end. Null where moves differ in cost. */
export function searchSteps(board: Board): IterableIterator<queries.SearchStep> | null {
  return queries.listSearchSteps(searchCache(board));
}

/** The squares that the start can reach within these bounds (not the board's), cheapest first, from the start itself. */
export function moveTree(board: Board, bounds: queries.MoveTreeBounds = {}): IterableIterator<queries.MoveTreeNode> {
  checkFields(bounds, "bounds", ["maxSteps", "maxCost"]);
  return queries.growMoveTree(searchCache(board), bounds).nodes();
}

/** The squares one move from `from`, in the order of the board's `offsets` and then of its `links`. */
export function validMoves(board: Board, from: Point): Point[] {
  return queries.listValidMoves(checked(board), from);
}

/** The board and its path as text. */
export function text(board: Board): string {
  return drawText(smallEnough(board), solveBoard(board).path);
}

function checked(board: Board): Board {
  if (definedBoards.has(board)) return board;
  throw badInput(`board is ${describe(board)}, and must be what defineBoard returned, not its input or a copy`);
}

/** Only an open knight board can be too large for an answer that needs every square. */
function smallEnough(board: Board): Board {
  checkSquareCount(checked(board).width, board.height, DEFAULT_BOARD_LIMITS.squares);
  return board;
}

function searchCache(board: Board): queries.SearchCache {
  return queries.createSearchCache(smallEnough(board));
}

function* pathsOn(board: Board, paths: Iterable<Moves>): IterableIterator<Point[]> {
  for (const moves of paths) yield decodePath(board, board.start, moves);
}
