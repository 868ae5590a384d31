import { pathOf, waypointsOf } from "../../graph/path.js";
import type { Point } from "../../point.js";
import type { Route } from "../../route.js";
import type { SearchResult } from "../result.js";

/** Up to this many steps, the lists of squares are quicker to build than to put off. */
const SHORT_PATH = 128;

/** Holds a function, since a library that wraps or freezes objects deeply leaves those alone. */
const GET_LIST = Symbol("get list");
const INSPECT = Symbol.for("nodejs.util.inspect.custom");

type ListName = "path" | "waypoints";

function lazyList(name: ListName): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: { [GET_LIST]: (name: ListName) => Point[] }): Point[] {
      return this[GET_LIST](name);
    },
  };
}

// Every long route shares these, so that the engine sees one shape of object.
const LAZY_PATH = lazyList("path");
const LAZY_WAYPOINTS = lazyList("waypoints");
const SHOW_AS_DATA: PropertyDescriptor = {
  value(this: Route): Route {
    return { ...this };
  },
};

/** A plain object with five fields, however it is copied, compared or printed. Long lists are built on first use. */
export function routeOf(start: Point, offsets: readonly Point[], finding: SearchResult): Route {
  const build = finding.moves.length <= SHORT_PATH ? buildNow : buildLater;
  // A copy, since the caller may go on to change its point.
  return build({ x: start.x, y: start.y }, offsets, finding);
}

function buildNow(start: Point, offsets: readonly Point[], { state, moves, cost }: SearchResult): Route {
  if (state !== "SOLVED") return { state, steps: null, cost, path: [], waypoints: [] };
  const path = pathOf(start, moves, offsets);
  return { state, steps: moves.length, cost, path, waypoints: waypointsOf(start, moves, offsets) };
}

function buildLater(start: Point, offsets: readonly Point[], { state, moves, cost }: SearchResult): Route {
  let path: Point[] | undefined;
  let waypoints: Point[] | undefined;
  const getList = (name: ListName): Point[] =>
    name === "path" ? (path ??= pathOf(start, moves, offsets)) : (waypoints ??= waypointsOf(start, moves, offsets));

  const route = { state, steps: moves.length, cost };
  Object.defineProperty(route, "path", LAZY_PATH);
  Object.defineProperty(route, "waypoints", LAZY_WAYPOINTS);
  Object.defineProperty(route, GET_LIST, { value: getList });
  return Object.defineProperty(route, INSPECT, SHOW_AS_DATA) as Route;
}
