// The library. Everything exported here is kept for ever, and nothing here may load the service's code.
import * as answers from "./core/queries/index.js";
import type { Board } from "./core/board/board.js";
import { badInput } from "./core/errors.js";
import type { NewBoard } from "./core/board/input.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "./core/limits.js";
import { type Moves, pathOf } from "./core/graph/path.js";
import type { Point } from "./core/point.js";
import type { Route } from "./core/route.js";
import { createRouter as createCoreRouter, type Router } from "./core/router.js";
import { checkFields, describe } from "./core/board/values.js";
import { solve as solveBoard } from "./core/solve.js";
import { defineBoard as defineWithinLimits } from "./formats/define.js";
import { drawText } from "./formats/text.js";

export type { MoveTreeBounds, MoveTreeNode, SearchStep } from "./core/queries/index.js";
export type { Terrain } from "./core/board/board.js";
export type { PathboardError } from "./core/errors.js";
export type { Grid, NewTerrain } from "./core/board/input.js";
export type { Corners, Movement } from "./core/graph/movement.js";
export type { RouteState } from "./core/route.js";
export type { Board, NewBoard, Point, Route, Router };

/** The searches trust a board, so they get only those that have been checked. */
const definedBoards = new WeakSet<Board>();

/** Checks a board once, for any number of questions. Throws an error with a `code` that says what is wrong. */
export function defineBoard(input: NewBoard): Board {
  const board = Object.freeze(defineWithinLimits(input));
  definedBoards.add(board);
  return board;
}

/** A shortest path from the start to the cheapest target. The same board always gives the same path. */
export function solve(board: Board): Route {
  return solveBoard(checked(board));
}

/** For many routes between other squares of one board. */
export function createRouter(board: Board): Router {
  return createCoreRouter(checked(board));
}

/** Every shortest path, ordered by their moves as in the board's `offsets`. Each is found when it is asked for. */
export function shortestPaths(board: Board): IterableIterator<Point[]> {
  return pathsOn(board, answers.listShortestPaths(survey(board)));
}

/** The exact number of shortest paths. */
export function countShortestPaths(board: Board): bigint {
  return answers.countShortestPaths(survey(board));
}

/** Of all shortest paths, one with the fewest turns. Empty when there is none. */
export function straightestPath(board: Board): Point[] {
  const moves = answers.findStraightestPath(survey(board));
  return moves === null ? [] : pathOf(board.start, moves, board.offsets);
}

/** For a search that ends TOO_FAR: one shortest path to each of the furthest squares it reached. */
export function pathsInProgress(board: Board): IterableIterator<Point[]> {
  return pathsOn(board, answers.listPathsInProgress(survey(board)));
}

/** A shortest path to the reachable square nearest a target in a straight line (the cheapest of those on a tie). */
export function closestPath(board: Board): Point[] {
  const moves = answers.findClosestPath(survey(board));
  return pathOf(board.start, moves, board.offsets);
}

/** The breadth-first search, until it reaches a target, its bound or a dead end. Null where moves differ in cost. */
export function searchSteps(board: Board): IterableIterator<answers.SearchStep> | null {
  return answers.listSearchSteps(survey(board));
}

/** The squares that the start can reach within these bounds (not the board's), cheapest first, from the start itself. */
export function moveTree(board: Board, bounds: answers.MoveTreeBounds = {}): IterableIterator<answers.MoveTreeNode> {
  checkFields(bounds, "bounds", ["maxSteps", "maxCost"]);
  return answers.growMoveTree(survey(board), bounds).nodes();
}

/** The squares one move from `from`, in the order of the board's `offsets`. */
export function validMoves(board: Board, from: Point): Point[] {
  return answers.listValidMoves(checked(board), from);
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

function survey(board: Board): answers.Survey {
  return answers.createSurvey(smallEnough(board));
}

function* pathsOn({ start, offsets }: Board, paths: Iterable<Moves>): IterableIterator<Point[]> {
  for (const moves of paths) yield pathOf(start, moves, offsets);
}
