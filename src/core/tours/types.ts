// Tours as the library exports them.
import type { Point } from "../point.js";
import type { Route } from "../route.js";

/** A place to visit. Any one of its squares will do. The fields mean what they mean for a route. */
export type Stop =
  | Point
  | {
      readonly target?: Point | null;
      readonly targets?: readonly Point[] | null;
      readonly within?: number | null;
      readonly inSight?: boolean | null;
    };

export interface TourInput {
  readonly start: Point;
  readonly stops: readonly Stop[];
  /** Without it, the tour finishes at its last stop. For a round trip, give the start. */
  readonly end?: Point | null;
  /** Visits the stops in the order given. */
  readonly keepOrder?: boolean | null;
  /** Walls for this tour alone. Those that the agent covers at the start are ignored. */
  readonly blocked?: readonly Point[] | null;
}

export interface Tour {
  readonly state: "SOLVED" | "UNREACHABLE";
  /** The indexes of the stops, in the order of their visits. Empty unless SOLVED. */
  readonly order: number[];
  /** A route to each stop in that order, and then one to `end` if it was given. */
  readonly legs: Route[];
  /** The legs joined. A square where two legs meet is listed once. */
  readonly path: Point[];
  readonly steps: number | null;
  /** The cost of `path`, with the turns at the stops. */
  readonly cost: number | null;
  /** True if it is SOLVED, and it was proved that no cheaper tour exists. */
  readonly optimal: boolean;
  /**
   * The stops that cannot be reached from the start, or from which `end` cannot be reached. It is empty if each stop is
   * possible alone, but no order has them all.
   */
  readonly unreachable: number[];
}
