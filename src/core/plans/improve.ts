import { Lns, T } from "./lns.js";
import type { Paths } from "./paths.js";
import type { PlanProblem } from "./problem.js";

/** Yields often, with paths when they are better than any before. `progress` is the share of its time that has gone. */
export function* improvePlan(
  problem: PlanProblem,
  first: Paths,
  progress: () => number,
): Generator<Paths | undefined, void> {
  const lns = new Lns(problem, first);
  let best = lns.cost;
  for (;;) {
    lns.step(T.temp * (1 - progress()));
    if (lns.cost < best) {
      best = lns.cost;
      yield [...lns.paths];
    } else yield;
  }
}
