import { PathboardError } from "../errors.js";
import { msg, option } from "../message.js";
import { CostMatrix } from "./cost-matrix.js";
import type { Searches } from "./fixed-order.js";
import { canSolveExactly, heldKarp } from "./held-karp.js";
import type { Meter } from "./limits.js";
import { localSearch } from "./local-search.js";
import { isEachStopConnected, sortTopologically } from "./possible-order.js";
import { TourProblem } from "./problem.js";
import type { TourQuestion } from "./question.js";

/** The stops in the order of their visits, each with the states that it may still be visited in. */
export interface Visits {
  readonly order: number[];
  readonly layers: readonly (readonly number[])[];
  readonly optimal: boolean;
}

/** Every state of the stops lies on some way from the start to the end. Null if no order is possible. */
export function chooseOrder(question: TourQuestion, searches: Searches): Visits | null {
  const problem = new TourProblem(question, searches);
  const { stopCount, setOf, stateOf } = problem;
  const optimal = canSolveExactly(stopCount, stateOf.length - 1);
  const nodes = (optimal ? heldKarp : approximate)(problem, searches.meter)?.slice(1);
  if (nodes === undefined) return null;
  return { order: nodes.map((node) => setOf[node] - 1), layers: nodes.map((node) => [stateOf[node]]), optimal };
}

function approximate(problem: TourProblem, meter: Meter): number[] | null {
  const matrix = new CostMatrix(problem);
  const tour = localSearch(matrix, sortTopologically(matrix), meter);
  if (tour !== null || isEachStopConnected(matrix)) return tour;
  const found = "one-way moves rule out some orders of the stops, and no possible one was found";
  const advice = msg`give fewer stops, one square for each, or an order with ${option("keepOrder")}`;
  const message = msg`${found}; the tour is too large to try every order (MAX_EXACT_TOUR); ${advice}`;
  throw new PathboardError("LIMIT_EXCEEDED", message, { limit: "MAX_EXACT_TOUR", field: "stops" });
}
