import { type Moves, pathOf, waypointsOf } from "../moves.js";
import type { Point } from "../point.js";
import type { Route } from "../route.js";
import type { Finding } from "../search/finding.js";

const MOVES = Symbol("moves");

export function routeOf(start: Point, offsets: readonly Point[], { state, moves, cost }: Finding): Route {
  const solved = state === "SOLVED";
  const route = {
    state,
    steps: solved ? moves.length : null,
    cost,
    path: solved ? pathOf(start, moves, offsets) : [],
    waypoints: solved ? waypointsOf(start, moves, offsets) : [],
  };
  return Object.defineProperty(route, MOVES, { value: moves });
}

/** The moves of a Route that `solve` or `route` made. */
export function movesOf(route: Route): Moves {
  return (route as Route & { [MOVES]: Moves })[MOVES];
}
