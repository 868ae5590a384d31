import type { Router } from "../router-types.js";
import { internalOf } from "../router.js";
import { solveTour, unpackTour } from "./solve-tour.js";
import type { Tour, TourInput } from "./types.js";

/** A cheapest way from the start through every stop. The same question always gets the same cost. */
export function findTour(router: Router, input: TourInput): Tour {
  return unpackTour(solveTour(internalOf(router).view, input));
}
