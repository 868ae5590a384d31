import type { Router } from "../router-types.js";
import { internalOf } from "../router.js";
import { LOCAL_PLAN_LIMITS } from "./limits.js";
import { makespan, pointsOf, sumOfCosts } from "./paths.js";
import { checkPlan } from "./question.js";
import { type PlanResult, solvePlan } from "./solve-plan.js";
import type { Plan, PlanInput } from "./types.js";

const REPORT_MS = 250;

/** Paths for many agents that move at the same time, and never collide. */
export function findPlan(router: Router, input: PlanInput): Plan {
  const { view } = internalOf(router);
  const question = checkPlan(view, input, LOCAL_PLAN_LIMITS);
  const search = solvePlan(view.graph, question, LOCAL_PLAN_LIMITS);
  let reported = { cost: Infinity, time: -Infinity };
  for (let step = search.next(); ; step = search.next()) {
    if (step.done) return unpackPlan(step.value, router.width);
    const { sumOfCosts: cost, lowerBound, paths } = step.value;
    if (!input.onPlan || cost === null || cost >= reported.cost || performance.now() < reported.time + REPORT_MS)
      continue;
    const plan = unpackPlan({ state: "SOLVED", failure: null, paths: paths(), lowerBound }, router.width);
    if (input.onPlan(plan) === false) return plan;
    reported = { cost, time: performance.now() };
  }
}

export function unpackPlan({ state, failure, paths, lowerBound }: PlanResult, width: number): Plan {
  return {
    state,
    failure,
    paths: paths?.map((path) => pointsOf(path, width)) ?? [],
    sumOfCosts: paths && sumOfCosts(paths),
    makespan: paths && makespan(paths),
    lowerBound,
  };
}
