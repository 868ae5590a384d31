import { groupAgents } from "./graph.js";
import { guideBytes, guideRoundObstacles } from "./guidance.js";
import { lacam, MOVES_PER_YIELD } from "./lacam.js";
import { planInTurn } from "./prioritized.js";
import { type PlanProblem, type Search, subproblem } from "./problem.js";

/** LaCAM usually needs no more steps than this many times the longest distance. */
const USUAL_STEPS = 8;

/** The agents' paths, or a group of agents for which it is proved that there are none. */
export function* findFirstPlan(problem: PlanProblem): Search<{ paths: Int32Array[] } | { stuck: number[] }> {
  const paths: Int32Array[] = [];
  // A proof takes a search of all joint positions, which ends only if the agents that play no part are left out.
  for (const group of groupAgents(problem.graph, problem.starts)) {
    const found = yield* planGroup(subproblem(problem, group));
    if (found === null) return { stuck: group };
    group.forEach((agent, index) => (paths[agent] = found[index]));
    yield;
  }
  return { paths };
}

/** LaCAM, and prioritized planning beside it where LaCAM is slow. They take turns by work, so no clock decides the result. */
function* planGroup(problem: PlanProblem): Search<Int32Array[] | null> {
  const { starts, tables, obstacles } = problem;
  if (obstacles !== null && starts.length === 1) return yield* planInTurn(problem);
  const longest = starts.reduce((most, start, agent) => Math.max(most, tables[agent].get(start)), 0);
  const headStart = obstacles !== null ? 0 : USUAL_STEPS * longest * Math.min(1, starts.length / MOVES_PER_YIELD);
  const complete = obstacles !== null ? lacamAmongObstacles(problem) : lacam(problem);
  const searches = [complete, planInTurn(problem)];
  try {
    for (let turn = 0; ; turn++) {
      const step = searches[turn > headStart ? turn % 2 : 0].next();
      if (step.done) return step.value;
      yield;
    }
  } finally {
    for (const search of searches) search.return([]);
  }
}

function* lacamAmongObstacles(problem: PlanProblem): Search<Int32Array[] | null> {
  const { budget } = problem;
  const bytes = guideBytes(problem);
  if (bytes > budget.free / 2) return yield* lacam(problem);
  const guides = yield* guideRoundObstacles(problem);
  return yield* budget.holding(bytes, lacam(problem, guides));
}
