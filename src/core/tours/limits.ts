import { badField } from "../errors.js";
import { formatCount, limitExceeded } from "../limits.js";
import { msg, option } from "../message.js";
import type { Work } from "../search/result.js";

const MAX_TOUR_STOPS = 1000;
/** The squares of all the stops together. */
export const MAX_TOUR_SQUARES = 100_000;
/** Choosing an order takes a search from each state of each stop, and memory for each pair of them. */
export const MAX_TOUR_STATES = 4096;
const MAX_TOUR_STEPS = 10_000_000;
/** The states that all the searches of one tour reach. */
const MAX_TOUR_WORK = 2_000_000_000;

/** This many steps of the search for an order take about as long as a search of the map takes for one state. */
export const STEPS_PER_STATE = 16;

export function checkStopCount(count: number): void {
  if (count === 0) throw badField("stops", "is empty, and needs at least one stop");
  if (count <= MAX_TOUR_STOPS) return;
  throw limitExceeded(`the tour has ${formatCount(count)} stops`, MAX_TOUR_STOPS, "MAX_TOUR_STOPS", undefined, "stops");
}

export function checkSquareTotal(count: number): void {
  if (count <= MAX_TOUR_SQUARES) return;
  const found = `the stops have at least ${formatCount(count)} squares`;
  throw limitExceeded(found, MAX_TOUR_SQUARES, "MAX_TOUR_SQUARES", undefined, "stops");
}

export function checkStateTotal(count: number, hasHeadings: boolean): void {
  if (count <= MAX_TOUR_STATES) return;
  const found = `the stops have ${formatCount(count)} ${hasHeadings ? "pairs of a square and a heading" : "squares"}`;
  const advice = msg`give fewer stops, fewer squares for each, or ${option("keepOrder")}`;
  throw limitExceeded(found, MAX_TOUR_STATES, "MAX_TOUR_STATES", advice, "stops");
}

export function checkStepTotal(steps: number): void {
  if (steps <= MAX_TOUR_STEPS) return;
  const found = `the tour has at least ${formatCount(steps)} steps`;
  throw limitExceeded(found, MAX_TOUR_STEPS, "MAX_TOUR_STEPS", "give fewer stops", "stops");
}

export type TourPhase = "stops" | "distances" | "order" | "legs";

/** Called often, with the share of the phase that is done. It may stop the work by throwing. */
export type OnProgress = (phase: TourPhase, share: number) => void;

/** Reports one tour's progress, and refuses it as soon as it is known to be too much work. */
export class Meter {
  readonly #first: number;

  constructor(
    readonly work: Work,
    private readonly onProgress?: OnProgress,
  ) {
    this.#first = work.states;
  }

  /** Counts the search for an order before it begins, so that it can be refused. */
  chargeSteps(steps: number): void {
    this.work.states += Math.ceil(steps / STEPS_PER_STATE);
    this.report("order", 0);
  }

  /** `expected` is the work that is still to come, if that is known. */
  report(phase: TourPhase, share: number, expected = 0): void {
    const total = Math.round(this.work.states - this.#first + expected);
    if (total > MAX_TOUR_WORK) {
      const found = `the tour's searches would reach about ${formatCount(total)} states`;
      throw limitExceeded(
        found,
        MAX_TOUR_WORK,
        "MAX_TOUR_WORK",
        "give fewer stops, or fewer squares for each",
        "stops",
      );
    }
    this.onProgress?.(phase, share);
  }
}
