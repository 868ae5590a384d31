import type { MoveGraph } from "../graph/move-graph.js";
import { formatCount } from "../limits.js";
import { estimateMemory, MEGABYTE, MemoryBudget, OutOfMemory } from "./limits.js";
import type { Paths } from "./paths.js";
import { Planner, type PlanProgress } from "./planner.js";
import type { PlanQuestion } from "./question.js";
import type { Plan } from "./types.js";

export type { PlanProgress };

export interface PlanResult extends Pick<Plan, "state" | "failure" | "lowerBound"> {
  readonly paths: Paths | null;
}

export interface PlanOptions {
  /** MAX_PLAN_MEMORY_MB */
  readonly megabytes: number;
  /** A valid plan to improve, in place of a first search. */
  readonly from?: Paths | null;
  /** The clock, in milliseconds. */
  readonly now?: () => number;
}

const YIELD_MS = 10;

/** Yields its progress about every 10 ms, and at once with the first plan. To stop it, stop asking for more. */
export function* solvePlan(
  moves: MoveGraph,
  question: PlanQuestion,
  { megabytes, from = null, now = () => performance.now() }: PlanOptions,
): Generator<PlanProgress, PlanResult> {
  const { timeLimitMs, improveMs } = question;
  const budget = new MemoryBudget(megabytes * MEGABYTE - estimateMemory(moves, question));
  let time = now();
  let [began, yielded] = [time, time];
  const planner = new Planner(moves, question, budget, () => (time - began) / improveMs);
  const result = (state: Plan["state"], failure: string | null): PlanResult => {
    const { lowerBound } = planner;
    const paths = planner.progress().paths() ?? from;
    return paths === null
      ? { state, failure, lowerBound, paths }
      : { state: "SOLVED", failure: null, lowerBound, paths };
  };

  try {
    const search = planner.run(from);
    for (let hadPlan = false, step = search.next(); ; step = search.next()) {
      if (step.done) return result("UNREACHABLE", step.value);
      time = now();
      const isFirst: boolean = planner.hasPlan && !hadPlan;
      if (isFirst) [hadPlan, began] = [true, time];
      if (isFirst || time - yielded >= YIELD_MS) {
        yielded = time;
        yield planner.progress();
      }
      if (hadPlan ? time - began >= improveMs : from === null && time - began >= timeLimitMs) {
        return result("GAVE_UP", `no plan was found within the time limit of ${timeLimitMs / 1000} s`);
      }
    }
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
    const limit = `${formatCount(megabytes)} MB (MAX_PLAN_MEMORY_MB)`;
    return result("GAVE_UP", `no plan was found within the memory limit of ${limit}`);
  }
}
