// Drives the solver in slices, so that Ctrl+C is heard, and a terminal shows the cost as it falls.
import { setImmediate } from "node:timers/promises";
import { LOCAL_PLAN_LIMITS } from "../../core/plans/limits.js";
import { type PlanProgress, type PlanResult, solvePlan } from "../../core/plans/solve-plan.js";
import { isTerminal } from "../solve/terminal.js";
import type { PlanProblem } from "./problem.js";
import { describeCost } from "./report.js";

const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** Once `signal` is aborted, it returns the best plan so far. */
export async function search({ graph, question }: PlanProblem, signal: AbortSignal): Promise<PlanResult> {
  const slices = solvePlan(graph, question, { megabytes: LOCAL_PLAN_LIMITS.megabytes });
  const showsProgress = isTerminal(process.stderr);
  const began = performance.now();
  let drawnAt = began;
  try {
    for (;;) {
      const { done, value } = slices.next();
      if (done) return value;
      await setImmediate();
      if (signal.aborted) return bestSoFar(value);
      if (!showsProgress || performance.now() < drawnAt + REDRAW_MS) continue;
      drawnAt = performance.now();
      // A line that wraps could not be wiped.
      const line = describeProgress(value, drawnAt - began).slice(0, (process.stderr.columns || 80) - 3);
      process.stderr.write(CLEAR_LINE + line);
    }
  } finally {
    if (showsProgress) process.stderr.write(CLEAR_LINE);
  }
}

function bestSoFar(progress: PlanProgress): PlanResult {
  const [paths, { lowerBound }] = [progress.paths(), progress];
  if (paths !== null) return { state: "SOLVED", failure: null, paths, lowerBound };
  return { state: "GAVE_UP", failure: "the search was stopped before it found a plan", paths, lowerBound };
}

function describeProgress({ sumOfCosts, lowerBound }: PlanProgress, milliseconds: number): string {
  const time = `${(milliseconds / 1000).toFixed(1)} s`;
  if (sumOfCosts === null || lowerBound === null) return `Searching for a first plan… ${time}`;
  return `Improving… ${time}, ${describeCost(sumOfCosts, lowerBound)}`;
}
