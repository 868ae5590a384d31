import { listChoices } from "../board/values.js";
import { groupAgents } from "./graph.js";
import { lacam } from "./lacam.js";
import { type PlanProblem, subproblem } from "./problem.js";

/** The paths, or the proof that there are none. */
export function* findFirstPlan(problem: PlanProblem): Generator<void, Int32Array[] | string> {
  const paths: Int32Array[] = [];
  for (const group of groupAgents(problem.graph, problem.starts)) {
    const found = yield* lacam(subproblem(problem, group));
    if (found === null) return `agents ${listChoices(group.map(String))} cannot get past each other`;
    group.forEach((agent, index) => (paths[agent] = found[index]));
  }
  return paths;
}
