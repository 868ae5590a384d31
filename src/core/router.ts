import type { Board } from "./board.js";
import type { Point } from "./point.js";
import type { Route } from "./route.js";
import { checkEnd } from "./setup/ends.js";
import { solve } from "./solve.js";

export interface Router {
  /** A shortest path between two squares of the board, within its `maxSteps` and `maxCost`. */
  route(start: Point, target: Point): Route;
}

/** For many routes on one board. */
export function createRouter(board: Board): Router {
  return {
    route(start, target) {
      checkEnd(board, start, "start");
      checkEnd(board, target, "target");
      return solve({ ...board, start, targets: [target] });
    },
  };
}
