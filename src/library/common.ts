// What "pathboard" and "pathboard/lite" both export. Every later release keeps all of it.
import type { Board } from "../core/board/board.js";
import { checkFields } from "../core/board/values.js";
import { MoveGraph } from "../core/graph/move-graph.js";
import { decodePath, type Moves } from "../core/graph/path.js";
import type { Point } from "../core/point.js";
import * as queries from "../core/queries/index.js";
import type { Route } from "../core/route.js";
import { solve as solveBoard } from "../core/solve.js";
import { checked, smallEnough, withEnds } from "./boards.js";

export type { Link } from "../core/board/board.js";
export type { GridFormat, GridWarning, NewLink, NewTerrain, Unlisted } from "../core/board/input.js";
export type { NewProfile as Profile } from "../core/board/profile.js";
export type { Terrain } from "../core/board/terrain.js";
export { PathboardError } from "../core/errors.js";
export type { Corners, Direction, Movement, Wrap } from "../core/graph/movement.js";
export { findPlan } from "../core/plans/find-plan.js";
export { createFleet } from "../core/plans/fleet.js";
export type { Agent, Fleet, Plan, PlanInput } from "../core/plans/types.js";
export type { MoveTreeBounds, MoveTreeNode, SearchStep } from "../core/queries/index.js";
export type { RouteState } from "../core/search/result.js";
export type { DistanceField, RouteOptions, Router, RouteSearch } from "../core/router-types.js";
export type { MoveRule } from "../core/search/move-rule.js";
export { findTour } from "../core/tours/find-tour.js";
export type { Stop, Tour, TourInput } from "../core/tours/types.js";
export type { ReadOptions } from "./boards.js";
export type { Board, Point, Route };

/** A shortest path from the start to the cheapest target. The same board always gives the same path. */
export function solve(board: Board): Route {
  return solveBoard(withEnds(board));
}

/** The path of `solve` with straight short cuts at any angle. Null if the board's rules allow none. */
export function smoothPath(board: Board): Point[] | null {
  const graph = new MoveGraph(withEnds(board));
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

function searchCache(board: Board): queries.SearchCache {
  return queries.createSearchCache(smallEnough(withEnds(board)));
}

function* pathsOn(board: Board, paths: Iterable<Moves>): IterableIterator<Point[]> {
  for (const moves of paths) yield decodePath(board, board.start, moves);
}
