import type { Board } from "./board/board.js";
import { createFinder } from "./search/fast/finder.js";
import { routeOf } from "./search/fast/lazy-route.js";
import { hasKnightFormula, walkKnight } from "./search/fast/open-knight.js";
import type { Route } from "./route.js";
import type { SearchResult } from "./search/result.js";
import { referenceSearch } from "./search/reference.js";

/** A shortest path from the board's start to its nearest target. The same board always gives the same path. */
export function findPath(board: Board): SearchResult {
  const { start, targets } = board;
  if (targets.length === 1) return createFinder(board)(start, targets[0]);
  // With several targets there is no one direction to head in.
  return hasKnightFormula(board) ? walkKnight(board, start, targets) : referenceSearch(board);
}

/** The path of `findPath`, as squares. */
export function solve(board: Board): Route {
  return routeOf(board.start, board.offsets, findPath(board));
}
