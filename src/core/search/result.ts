import type { Moves } from "../graph/path.js";

export type RouteState = "SOLVED" | "UNREACHABLE" | "TOO_FAR";

/** What a search found, packed as it is stored. */
export interface SearchResult {
  readonly state: RouteState;
  /** Empty unless SOLVED. */
  readonly moves: Moves;
  /** Null unless SOLVED. */
  readonly cost: number | null;
}

/** A measure of work that needs no clock. Whoever asks a question owns one, and each search adds the states that it reached. */
export interface Work {
  states: number;
}

export function noPath(state: Exclude<RouteState, "SOLVED">): SearchResult {
  return { state, moves: new Uint8Array(0), cost: null };
}
