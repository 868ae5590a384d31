// Prints a plan, in words or as JSON.
import { countOf } from "../../core/board/values.js";
import { formatCount } from "../../core/limits.js";
import type { Plan } from "../../core/plans/types.js";
import { toMetres } from "../solve/notation.js";
import { outlinePath } from "../solve/report.js";
import type { PlanProblem } from "./problem.js";

const MOST_PATHS_LISTED = 20;

export function describePlan({ notation }: PlanProblem, plan: Plan): string[] {
  const { state, failure, paths, sumOfCosts, makespan, lowerBound } = plan;
  if (sumOfCosts === null || makespan === null || lowerBound === null) return [`No plan: ${failure} (${state})`];
  const summary = `${countOf(paths.length, "agent")}, makespan ${formatCount(makespan)}, ${describeCost(sumOfCosts, lowerBound)}`;
  if (paths.length > MOST_PATHS_LISTED) return [summary];
  const digits = String(paths.length - 1).length;
  return [...paths.map((path, agent) => `${String(agent).padStart(digits)}: ${outlinePath(path, notation)}`), summary];
}

export function describeCost(sumOfCosts: number, lowerBound: number): string {
  const cost = `sum of costs ${formatCount(sumOfCosts)}`;
  if (sumOfCosts === lowerBound) return `${cost} (optimal)`;
  // Rounded up, so that no gap reads as 0.
  const gap = (Math.ceil((1000 * (sumOfCosts - lowerBound)) / lowerBound) / 10).toFixed(1);
  return `${cost} (${gap}% above the lower bound)`;
}

export function writeJson({ agents, metres }: PlanProblem, plan: Plan): string {
  const inMetres = metres && {
    metres: { paths: plan.paths.map((path) => path.map((square) => toMetres(metres, square))) },
  };
  const { paths, ...figures } = plan;
  return JSON.stringify({ ...figures, agents, paths, ...inMetres });
}
