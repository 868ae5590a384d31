// What a thread does for a plan.
import type { PackedBoard } from "../../core/board/packed.js";
import type { NewProfile } from "../../core/board/profile.js";
import { MoveGraph } from "../../core/graph/move-graph.js";
import type { PlanLimits } from "../../core/plans/limits.js";
import type { PackedPlan, PackedSolution, PlanInProgress, PlanOutcome } from "../../core/plans/packed.js";
import { makespan, squareAtTime, sumOfCosts, type Paths } from "../../core/plans/paths.js";
import { checkPlan } from "../../core/plans/question.js";
import { solvePlan } from "../../core/plans/solve-plan.js";
import type { PlanInput } from "../../core/plans/types.js";
import { LoadedMap } from "../map-cache.js";
import { unpackMap } from "../packing.js";
import { mapOf, packPaths, packPlan, questionOf, unpackPaths } from "./packing.js";

export interface DefinePlanTask {
  readonly board: PackedBoard;
  readonly profile: NewProfile | undefined;
  readonly input: PlanInput;
  readonly limits: PlanLimits;
  readonly squareLimit: number;
}

export function definePlan({ board, profile, input, limits, squareLimit }: DefinePlanTask): PackedPlan {
  const own = new LoadedMap("", unpackMap(board), squareLimit);
  const { view } = (profile ? own.withProfile("", profile) : own).router;
  return packPlan(view.graph.source, checkPlan(view, input, limits));
}

const REPORT_MS = 400;
/** Packing a large plan is slow, so the search runs at least this many times as long between two reports. */
const SEARCH_PER_REPORT = 20;

/** Reports the first paths at once, and then better ones from time to time. It continues from the plan's stored paths. */
export function runPlan(
  { plan, megabytes }: { readonly plan: PlanInProgress; readonly megabytes: number },
  report: (solution: PackedSolution) => void,
): PlanOutcome & { solution: PackedSolution | null } {
  const from = plan.paths && unpackPaths(plan.paths);
  const question = { ...questionOf(plan), improveMs: plan.improveMs - plan.improvedMs };
  const search = solvePlan(new MoveGraph(mapOf(plan)), question, { megabytes, from });
  let reportedCost = from ? sumOfCosts(from) : Infinity;
  let nextReportAt = 0;

  for (;;) {
    const step = search.next();
    if (step.done) {
      const { state, failure, paths, lowerBound } = step.value;
      return { state, failure, lowerBound, solution: paths && packSolution(paths, lowerBound) };
    }
    const startedAt = performance.now();
    const isBetter = (step.value.sumOfCosts ?? Infinity) < reportedCost;
    const paths = isBetter && startedAt >= nextReportAt ? step.value.paths() : null;
    if (paths === null) continue;
    const solution = packSolution(paths, step.value.lowerBound);
    report(solution);
    reportedCost = solution.sumOfCosts;
    nextReportAt = startedAt + Math.max(REPORT_MS, SEARCH_PER_REPORT * (performance.now() - startedAt));
  }
}

function packSolution(paths: Paths, lowerBound: number | null): PackedSolution {
  return { paths: packPaths(paths), sumOfCosts: sumOfCosts(paths), makespan: makespan(paths), lowerBound };
}

export interface ReadPathsTask {
  readonly paths: Uint8Array;
  readonly offset: number;
  readonly first: number;
  /** The page ends with the path that passes this, which is enough to refuse it. */
  readonly mostPoints: number;
}

export function readPaths({ paths, offset, first, mostPoints }: ReadPathsTask): Paths {
  const page = unpackPaths(paths).slice(offset, offset + first);
  let points = 0;
  const last = page.findIndex(({ length }) => (points += length) > mostPoints);
  return last < 0 ? page : page.slice(0, last + 1);
}

export function readPositions({ paths, time }: { readonly paths: Uint8Array; readonly time: number }): Paths {
  return [Int32Array.from(unpackPaths(paths), (path) => squareAtTime(path, time))];
}
