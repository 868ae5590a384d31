import type { Moves } from "../graph/path.js";
import type { RouteState } from "../route.js";

/** What a search found, packed as it is stored. */
export interface SearchResult {
  readonly state: RouteState;
  /** Empty unless SOLVED. */
  readonly moves: Moves;
  /** Null unless SOLVED. */
  readonly cost: number | null;
}

export function noPath(state: Exclude<RouteState, "SOLVED">): SearchResult {
  return { state, moves: new Uint8Array(0), cost: null };
}
