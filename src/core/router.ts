import type { BoardMap, Size } from "./board/board.js";
import { checkEnd, checkInside } from "./board/ends.js";
import { checkHeading, checkStepBound } from "./board/rules.js";
import {
  checkFields,
  checkList,
  checkMaxCost,
  checkNonNegative,
  checkPoint,
  checkWholeNumber,
  isGiven,
} from "./board/values.js";
import { type CodeOf, EditableMap } from "./editable-map.js";
import { badInput } from "./errors.js";
import { type Blockers, blockSquares } from "./graph/blocked.js";
import type { MoveGraph } from "./graph/move-graph.js";
import type { Direction } from "./graph/movement.js";
import { decodePath } from "./graph/path.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "./limits.js";
import type { Point } from "./point.js";
import { findClosestState } from "./queries/closest-path.js";
import { growMoveTreeFrom, type MoveTree, type MoveTreeNode } from "./queries/move-tree.js";
import { canSmooth, smoothPath } from "./queries/smooth-path.js";
import { findEndsWithin } from "./queries/within.js";
import { type Route, routeOf } from "./route.js";
import { RouteFinder } from "./search/fast/route-finder.js";
import { treeFrom } from "./search/reference.js";
import type { SearchResult } from "./search/result.js";
import type { RouteQuery } from "./search/tree.js";
import { workSoFar } from "./search/work.js";

/** Null means the same as leaving an option out. An unknown option is BAD_USER_INPUT. */
export interface RouteOptions {
  /** Walls for this question alone. Those that the agent covers at the start are ignored. */
  readonly blocked?: readonly Point[] | null;
  /** The route ends on any square this near a target, which may then be a wall. On hexes it counts steps. */
  readonly within?: number | null;
  /** These three replace the map's own. */
  readonly heading?: Direction | null;
  readonly maxSteps?: number | null;
  readonly maxCost?: number | null;
}

/** The cost and the next step from every square to its cheapest target. */
export interface DistanceField {
  /** Row by row; Infinity where there is no path. */
  readonly costs: Float64Array;
  readonly cost: (from: Point) => number | null;
  /** Null on a target too. */
  readonly next: (from: Point) => Point | null;
}

type Points = Point | readonly Point[];
type TreeOptions = Omit<RouteOptions, "within">;

/** Its methods work when taken off the object. What they return does not change when the router is painted later. */
export interface Router {
  /** A shortest path to the cheapest target. Which of several equally short paths it gives may vary. */
  readonly route: (start: Point, target: Points, options?: RouteOptions) => Route;
  /** The route's path, or if there is none a shortest path to the reachable square nearest a target. */
  readonly closestPath: (start: Point, target: Points, options?: RouteOptions) => Point[];
  /** The route's path with straight short cuts at any angle. Null if the map's rules allow none. */
  readonly smoothPath: (start: Point, target: Points, options?: RouteOptions) => Point[] | null;
  /** The squares that can be reached, cheapest first. The map's own bounds do not apply. */
  readonly moveTree: (from: Points, options?: TreeOptions) => IterableIterator<MoveTreeNode>;
  /** For each square of `from`, the cost to each square of `to`, or null. The map's bounds do not apply. */
  readonly distanceMatrix: (from: readonly Point[], to: readonly Point[]) => (number | null)[][];
  /** A flow field. The map's bounds do not apply. Refused under a turn cost. */
  readonly distanceField: (to: Points, options?: Pick<RouteOptions, "blocked" | "maxCost">) => DistanceField;
  /** Changes the router's own map: all of the squares, or none on an error. The Board that it came from is untouched. */
  readonly paint: (squares: readonly { x: number; y: number; symbol: string }[]) => void;
  /** Does now the preparation that it would otherwise do once enough routes have been asked for. */
  readonly prepare: () => void;
}

/** What the service and the command use besides. The library does not export it. */
export interface InternalRouter extends Router {
  readonly graph: MoveGraph;
  readonly search: (start: Point, target: Points, options?: RouteOptions) => SearchResult;
  readonly growMoveTree: (from: Points, options?: TreeOptions) => MoveTree;
  /** Smooths a path that `route` gave under the same options. */
  readonly smooth: (path: readonly Point[], options?: RouteOptions) => Point[] | null;
  /** `afterSearch` is called after each search, and may stop the work by throwing. */
  readonly distanceMatrix: (
    from: readonly Point[],
    to: readonly Point[],
    afterSearch?: () => void,
  ) => (number | null)[][];
  /** The memory that it holds, its map included. */
  readonly byteLength: () => number;
  /** It grows by the states that searches reach. The count is shared within a thread, so only differences have meaning. */
  readonly workDone: () => number;
}

export interface RouterSettings {
  /** MAX_SQUARES. An open knight board may have more, and then answers only plain routes. */
  readonly squareLimit?: number;
  readonly codeOf?: CodeOf;
}

const TREE_OPTIONS = ["blocked", "heading", "maxSteps", "maxCost"];
const ROUTE_OPTIONS = [...TREE_OPTIONS, "within"];
const BYTES_PER_LINK = 600;

/** Checks each question about one map, and passes it to the searches. */
export function createRouter(
  first: BoardMap,
  { squareLimit = DEFAULT_BOARD_LIMITS.squares, codeOf }: RouterSettings = {},
): InternalRouter {
  const current = new EditableMap(first, codeOf);
  const finder = new RouteFinder(current.graph);
  const checkSearchable = (): void => checkSquareCount(first.width, first.height, squareLimit);
  const checkOpen = (value: unknown, name: string): Point =>
    checkEnd(current.map, value, name, current.graph.map.squares);
  const checkOnMap = (value: unknown, name: string): Point => {
    const point = checkPoint(value, name);
    checkInside(first, point, name);
    return point;
  };

  const squareAt = (point: Point): number => current.graph.squareAt(point);

  function block({ blocked }: RouteOptions, starts: readonly Point[]): Blockers | null {
    if (!isGiven(blocked)) return null;
    const { graph, map } = current;
    // The check that names the entry at fault takes longer than a prepared route, so it runs only when one is.
    const squares = findSquares(map, blocked) ?? checkList(blocked, "blocked", Infinity, checkOnMap).map(squareAt);
    if (squares.length > 0) checkSearchable();
    return blockSquares(graph, map, squares, starts.map(squareAt));
  }

  function headingIn({ heading }: RouteOptions): Direction | null {
    return isGiven(heading) ? checkHeading(heading, first.movement) : first.heading;
  }

  /** `targets` are as given, and the query's are the squares on which the route may end. */
  function checkQuestion(
    from: Point,
    to: Points,
    options: RouteOptions = {},
  ): { query: RouteQuery; targets: Point[]; blockers: Blockers | null } {
    checkFields(options, "options", ROUTE_OPTIONS);
    const start = checkOpen(from, "start");
    const within = isGiven(options.within) ? checkNonNegative(options.within, "within") : null;
    const targets = checkPoints(to, Array.isArray(to) ? "targets" : "target", within === null ? checkOpen : checkOnMap);
    const heading = headingIn(options);
    const maxSteps = isGiven(options.maxSteps) ? checkWholeNumber(options.maxSteps, "maxSteps", 0) : first.maxSteps;
    const maxCost = isGiven(options.maxCost) ? checkMaxCost(options.maxCost) : first.maxCost;
    if (current.graph.tables.moveCost === null) checkStepBound(current.map, maxSteps);
    const blockers = block(options, [start]);
    if (within !== null) checkSearchable();
    const ends = within === null ? targets : findEndsWithin(current.graph, start, targets, within, squareLimit);
    return { query: { start, targets: ends, heading, maxSteps, maxCost }, targets, blockers };
  }

  function growMoveTree(from: Points, options: TreeOptions = {}): MoveTree {
    checkFields(options, "options", TREE_OPTIONS);
    checkSearchable();
    const starts = checkPoints(from, "from", checkOpen);
    return growMoveTreeFrom(block(options, starts)?.graph ?? current.graph, starts, headingIn(options), options);
  }

  function search(start: Point, target: Points, options?: RouteOptions): SearchResult {
    const { query, blockers } = checkQuestion(start, target, options);
    return finder.route(query, blockers);
  }

  return {
    get graph() {
      return current.graph;
    },
    search,
    growMoveTree,
    route: (start, target, options) => routeOf(first, start, search(start, target, options)),
    moveTree: (from, options) => growMoveTree(from, options).nodes(),
    smooth: (path, options = {}) => smoothPath(block(options, path.slice(0, 1))?.graph ?? current.graph, path),

    closestPath(start, target, options) {
      const { query, targets, blockers } = checkQuestion(start, target, options);
      const { state, moves } = finder.route(query, blockers);
      if (state === "SOLVED") return decodePath(first, query.start, moves);
      checkSearchable();
      const tree = treeFrom(blockers?.graph ?? current.graph, { ...query, targets: [] });
      return decodePath(first, query.start, tree.movesTo(findClosestState(tree, targets)));
    },

    smoothPath(start, target, options) {
      const { query, blockers } = checkQuestion(start, target, options);
      const graph = blockers?.graph ?? current.graph;
      return canSmooth(graph)
        ? smoothPath(graph, routeOf(first, query.start, finder.route(query, blockers)).path)
        : null;
    },

    distanceMatrix(from, to, afterSearch = () => undefined) {
      checkSearchable();
      const starts = checkList(from, "from", Infinity, checkOpen);
      return finder.distanceMatrix(starts, checkList(to, "to", Infinity, checkOpen), first.heading, afterSearch);
    },

    distanceField(to, options = {}) {
      checkFields(options, "options", ["blocked", "maxCost"]);
      if (current.graph.hasHeadings) {
        throw badInput(
          "there is no distance field under a turn cost, since a square's cost depends on the heading; remove turnCost",
        );
      }
      checkSearchable();
      const targets = checkPoints(to, "to", checkOpen);
      const maxCost = isGiven(options.maxCost) ? checkMaxCost(options.maxCost) : null;
      const { graph } = current;
      const field = finder.distanceField(targets, maxCost, block(options, []));
      return {
        costs: field.costs,
        cost(from) {
          const cost = field.costs[graph.squareAt(checkOnMap(from, "from"))];
          return cost === Infinity ? null : cost;
        },
        next(from) {
          const next = field.next(graph.squareAt(checkOnMap(from, "from")));
          return next < 0 ? null : graph.pointOf(next);
        },
      };
    },

    paint(squares) {
      checkSearchable();
      const before = current.graph;
      const changes = current.paint(squares);
      if (current.graph !== before) finder.repaint(current.graph, changes);
    },

    prepare: () => finder.prepare(),
    workDone: workSoFar,
    byteLength() {
      const { map, graph } = current;
      const grown = graph.map.squares === map.squares ? null : graph.map.squares;
      return (
        (map.squares?.length ?? 0) + (grown?.length ?? 0) + map.links.length * BYTES_PER_LINK + finder.byteLength()
      );
    },
  };
}

/** The numbers of a list's squares. Null unless it is a list of points on the board. */
function findSquares({ width, height }: Size, points: unknown): number[] | null {
  if (!Array.isArray(points)) return null;
  const squares = new Array<number>(points.length);
  for (let index = 0; index < points.length; index++) {
    const { x, y } = (points[index] ?? {}) as Partial<Record<"x" | "y", unknown>>;
    if (typeof x !== "number" || typeof y !== "number" || x >>> 0 !== x || y >>> 0 !== y) return null;
    if (x >= width || y >= height) return null;
    squares[index] = (y * width + x) | 0;
  }
  return squares;
}

/** One point or a list of them, as a list that is not empty. */
function checkPoints(value: unknown, name: string, check: (value: unknown, name: string) => Point): Point[] {
  if (!Array.isArray(value)) return [check(value, name)];
  if (value.length === 0) throw badInput(`${name} is empty, and needs at least one point`);
  return checkList(value, name, Infinity, check);
}
