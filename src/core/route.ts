import type { Geometry } from "./graph/geometry.js";
import { decodePath, decodeWaypoints } from "./graph/path.js";
import type { Point } from "./point.js";
import type { RouteState, SearchResult } from "./search/result.js";

/** The answer to one search. */
export interface Route {
  readonly state: RouteState;
  /** The number of moves. Null unless SOLVED. */
  readonly steps: number | null;
  /** Null unless SOLVED. */
  readonly cost: number | null;
  /** Both ends included. Empty unless SOLVED. */
  readonly path: readonly Point[];
  /** `path` with only its ends, its turns, and both ends of each link or move across a wrapped edge. */
  readonly waypoints: readonly Point[];
}

/** Up to this many steps, the lists of squares are quicker to build now than lazily. */
const SHORT_PATH = 64;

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

// Every long route shares these, so that V8 sees one shape of object.
const LAZY_PATH = lazyList("path");
const LAZY_WAYPOINTS = lazyList("waypoints");
const SHOW_AS_DATA: PropertyDescriptor = {
  value(this: Route): Route {
    return { ...this };
  },
};

/** A plain object with five fields, however it is copied, compared or printed. Long lists are built on first use. */
export function routeOf(geometry: Geometry, start: Point, result: SearchResult): Route {
  const build = result.moves.length <= SHORT_PATH ? buildNow : buildLater;
  // A copy, since the caller may go on to change its point.
  return build(geometry, { x: start.x, y: start.y }, result);
}

function buildNow(geometry: Geometry, start: Point, { state, moves, cost }: SearchResult): Route {
  if (state !== "SOLVED") return { state, steps: null, cost, path: [], waypoints: [] };
  const path = decodePath(geometry, start, moves);
  return { state, steps: moves.length, cost, path, waypoints: decodeWaypoints(geometry, start, moves) };
}

function buildLater(geometry: Geometry, start: Point, { state, moves, cost }: SearchResult): Route {
  let path: Point[] | undefined;
  let waypoints: Point[] | undefined;
  const getList = (name: ListName): Point[] =>
    name === "path"
      ? (path ??= decodePath(geometry, start, moves))
      : (waypoints ??= decodeWaypoints(geometry, start, moves));

  const route = { state, steps: moves.length, cost };
  Object.defineProperty(route, "path", LAZY_PATH);
  Object.defineProperty(route, "waypoints", LAZY_WAYPOINTS);
  Object.defineProperty(route, GET_LIST, { value: getList });
  return Object.defineProperty(route, INSPECT, SHOW_AS_DATA) as Route;
}
