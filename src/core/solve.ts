import type { Board } from "./board/board.js";
import { MoveGraph } from "./graph/move-graph.js";
import { type Route, routeOf } from "./route.js";
import { findRoute } from "./search/fast/find-route.js";
import type { SearchResult } from "./search/result.js";

/** A shortest path from the board's start to its nearest target. The same board always gives the same path. */
export function findPath(board: Board): SearchResult {
  return findRoute(new MoveGraph(board), board, { states: 0 });
}

/** The path of `findPath`, as squares. */
export function solve(board: Board): Route {
  return routeOf(board, board.start, findPath(board));
}
