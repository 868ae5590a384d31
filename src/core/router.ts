import type { Board } from "./board/board.js";
import { createFinder, type Finder } from "./search/fast/finder.js";
import { routeOf } from "./search/fast/lazy-route.js";
import type { Point } from "./point.js";
import type { Route } from "./route.js";
import { checkEnd } from "./board/ends.js";

export interface Router {
  /** A shortest path between two squares, within the board's `maxSteps` and `maxCost`. Which of several may vary. */
  readonly route: (start: Point, target: Point) => Route;
}

/** For many routes on one board. It prepares the board once enough have been asked for to repay that. */
export function createRouter(board: Board): Router {
  let find: Finder | undefined;
  return {
    route(start, target) {
      checkEnd(board, start, "start");
      checkEnd(board, target, "target");
      find ??= createFinder(board);
      return routeOf(start, board.offsets, find(start, target));
    },
  };
}
