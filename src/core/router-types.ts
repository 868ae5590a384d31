// The router as the library exports it.
import type { NewProfile } from "./board/profile.js";
import type { Direction } from "./graph/movement.js";
import type { Point } from "./point.js";
import type { MoveTreeNode } from "./queries/move-tree.js";
import type { Route } from "./route.js";
import type { MoveRule, RuleState } from "./search/move-rule.js";

/** From `initial: 0`, TypeScript infers the type 0, where a number is meant. */
type Widened<State> = unknown extends State
  ? State
  : State extends string
    ? string
    : State extends number
      ? number
      : State extends bigint
        ? bigint
        : State extends boolean
          ? boolean
          : undefined;

/** Null means the same as leaving an option out. An unknown option is BAD_USER_INPUT. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Options that are kept in a variable may have any rule.
export interface RouteOptions<State extends RuleState = any> {
  /** Walls for this question alone. Those that the agent covers at the start are ignored. */
  readonly blocked?: readonly Point[] | null;
  /** The route ends on any square this near a target, which may then be a wall. On hexes it counts steps. */
  readonly within?: number | null;
  /** With `within`: the route ends only on a square that can see the target. Refused with `wrap`. */
  readonly inSight?: boolean | null;
  /** These three replace the map's own. */
  readonly heading?: Direction | null;
  readonly maxSteps?: number | null;
  readonly maxCost?: number | null;
  /** For `route`, `startRoute` and `moveTree`. */
  readonly rule?: ({ readonly initial?: State } & Omit<MoveRule<Widened<State>>, "initial">) | null;
}

export type TreeOptions<State extends RuleState = RuleState> = Omit<RouteOptions<State>, "within" | "inSight">;

/** The cost and the next step from every square to its cheapest target. */
export interface DistanceField {
  /** Row by row; Infinity where there is no path. */
  readonly costs: Float64Array;
  readonly cost: (from: Point) => number | null;
  /** Null on a target too. */
  readonly next: (from: Point) => Point | null;
}

/** A route that is searched in parts. */
export interface RouteSearch {
  /** Expands at most this many states. Null until it has finished, and from then on the same route. */
  readonly run: (states: number) => Route | null;
}

export type Points = Point | readonly Point[];

/** Its methods work when taken off the object. What they return does not change when the router is painted later. */
export interface Router {
  readonly width: number;
  readonly height: number;
  /** A shortest path to the cheapest target. Which of several equally short paths it gives may vary. */
  readonly route: <State extends RuleState = RuleState>(
    start: Point,
    target: Points,
    options?: RouteOptions<State>,
  ) => Route;
  /** As `route`, so that no frame waits for all of it. Any number may be in progress. After a paint, one starts again. */
  readonly startRoute: <State extends RuleState = RuleState>(
    start: Point,
    target: Points,
    options?: RouteOptions<State>,
  ) => RouteSearch;
  /** The route's path, or if there is none a shortest path to the reachable square nearest a target, which may be a wall. */
  readonly closestPath: (start: Point, target: Points, options?: Omit<RouteOptions, "rule">) => Point[];
  /** The route's path with straight short cuts at any angle. Null if the map's rules allow none. */
  readonly smoothPath: (start: Point, target: Points, options?: Omit<RouteOptions, "rule">) => Point[] | null;
  /** Each square that can be reached, at its least cost, cheapest first. The map's own bounds do not apply. */
  readonly moveTree: <State extends RuleState = RuleState>(
    from: Points,
    options?: TreeOptions<State>,
  ) => IterableIterator<MoveTreeNode>;
  /** For each square of `from`, the cost to each square of `to`, or null. The map's bounds do not apply. */
  readonly distanceMatrix: (from: readonly Point[], to: readonly Point[]) => (number | null)[][];
  /** A flow field. The map's bounds do not apply. Refused under a turn cost. */
  readonly distanceField: (to: Points, options?: Pick<RouteOptions, "blocked" | "maxCost">) => DistanceField;
  /** The squares one move away, in the order of `offsets` and then of `links`. */
  readonly validMoves: (from: Point) => Point[];
  /** 0, 1 or a symbol that the map keeps. A profile does not change it. */
  readonly symbolAt: (square: Point) => string;
  /** As `inSight`: only the map's own walls and thin walls block it. It is symmetric, and either square may be a wall. */
  readonly canSee: (from: Point, to: Point) => boolean;
  /** A router for another kind of agent on the same map. It starts from this router's rules. */
  readonly withProfile: (profile: NewProfile) => Router;
  /**
   * Changes all of the squares, or none on an error, for this router and all that share its map. The Board that it came
   * from is untouched.
   */
  readonly paint: (squares: readonly { x: number; y: number; symbol: string }[]) => void;
  /** Does now the preparation that it would otherwise do once enough routes have been asked for. */
  readonly prepare: () => void;
}
