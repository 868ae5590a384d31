import type { Workload } from "../effort.js";
import { countExactSteps, MOST_ENTRIES, MOST_EXACT_STEPS } from "./held-karp.js";
import { MAX_TOUR_SQUARES, MAX_TOUR_STATES, STEPS_PER_STATE } from "./limits.js";

export interface TourSize {
  readonly stops: number;
  /** At least as many as the stops have together. */
  readonly states: number;
  readonly boardStates: number;
  readonly keepOrder: boolean;
}

/** What a tour's searches keep for a state of the board, besides what any search does. */
const BYTES_PER_STATE = 16;
/** For a state of a stop, in lists and sets. */
const BYTES_PER_CHOICE = 200;
/** Held-Karp cannot take more stops than this. */
const MOST_EXACT_STOPS = 17;

/** The most work and memory that a tour can take, before its input is checked. */
export function estimateTour({ stops, states, boardStates, keepOrder }: TourSize): Workload {
  const nodes = keepOrder ? 0 : 1 + Math.min(states, MAX_TOUR_STATES);
  // A leg takes up to two searches and its own length, and a node up to two searches.
  const searches = 3 * (stops + 2) + 2 * nodes;
  // The local search takes fewer steps than the largest exact one.
  const steps = nodes === 0 ? 0 : Math.min(countExactSteps(stops, nodes), MOST_EXACT_STEPS);
  const table = stops > MOST_EXACT_STOPS ? 0 : 8 * nodes ** 2 + 18 * Math.min(2 ** stops * nodes, MOST_ENTRIES);
  return {
    effort: Math.ceil(searches * (boardStates + nodes) + 4 * states + steps / STEPS_PER_STATE),
    bytes:
      BYTES_PER_STATE * boardStates +
      BYTES_PER_CHOICE * Math.min(states, 8 * MAX_TOUR_SQUARES) +
      8 * nodes ** 2 +
      table,
  };
}
