import type { Point } from "./point.js";

export type RouteState = "SOLVED" | "UNREACHABLE" | "TOO_FAR";

/** The answer to one search. */
export interface Route {
  readonly state: RouteState;
  /** The number of moves. Null unless SOLVED. */
  readonly steps: number | null;
  /** Null unless SOLVED. */
  readonly cost: number | null;
  /** Both ends included. Empty unless SOLVED. */
  readonly path: readonly Point[];
  /** `path` with only its ends and its turns. */
  readonly waypoints: readonly Point[];
}
