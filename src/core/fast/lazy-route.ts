import { type Moves, pathOf, waypointsOf } from "../moves.js";
import type { Point } from "../point.js";
import type { Route } from "../route.js";
import type { Finding } from "../search/finding.js";

/** Up to this many steps, a path is quicker to build than to put off. */
const SHORT_PATH = 100;

const BUILD_PATH = Symbol("build path");

interface LongRoute extends Route {
  readonly [BUILD_PATH]: () => readonly Point[];
}

// Every long route shares these two, so that the engine sees one shape of object.
const LAZY_PATH: PropertyDescriptor = {
  enumerable: true,
  get(this: LongRoute): readonly Point[] {
    return this[BUILD_PATH]();
  },
};
const SHOW_AS_DATA: PropertyDescriptor = {
  value(this: Route): Route {
    return { ...this };
  },
};

const movesByRoute = new WeakMap<Route, Moves>();

/** A plain object with five fields, however it is copied, compared or printed. A long `path` is built on first use. */
export function routeOf({ x, y }: Point, offsets: readonly Point[], { state, moves, cost }: Finding): Route {
  // The caller may go on to change its point.
  const start = { x, y };
  let route: Route;
  if (state !== "SOLVED") {
    route = { state, steps: null, cost, path: [], waypoints: [] };
  } else if (moves.length <= SHORT_PATH) {
    const path = pathOf(start, moves, offsets);
    route = { state, steps: moves.length, cost, path, waypoints: waypointsOf(start, moves, offsets) };
  } else {
    let path: Point[] | undefined;
    const long = Object.defineProperty({ state, steps: moves.length, cost }, "path", LAZY_PATH) as Route & {
      waypoints: Point[];
    };
    long.waypoints = waypointsOf(start, moves, offsets);
    Object.defineProperty(long, BUILD_PATH, { value: () => (path ??= pathOf(start, moves, offsets)) });
    route = Object.defineProperty(long, Symbol.for("nodejs.util.inspect.custom"), SHOW_AS_DATA);
  }
  movesByRoute.set(route, moves);
  return route;
}

/** The moves of a Route that `solve` or `route` made. */
export function movesOf(route: Route): Moves {
  const moves = movesByRoute.get(route);
  if (moves === undefined) throw new TypeError("movesOf needs a route made by solve or route, and not a copy of one");
  return moves;
}
