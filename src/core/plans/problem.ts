import type { Random } from "../random.js";
import type { DistanceTable } from "./distances.js";
import type { PlanGraph } from "./graph.js";
import type { MemoryBudget } from "./limits.js";
import type { MovingObstacles } from "./obstacles.js";

/** Agents on a graph, as the searches take them. Their starts, targets and paths are vertices. */
export interface PlanProblem {
  readonly graph: PlanGraph;
  readonly starts: Int32Array;
  /** Each agent's target, and the distances to it. */
  readonly tables: readonly DistanceTable[];
  readonly obstacles: MovingObstacles | null;
  readonly random: Random;
  readonly budget: MemoryBudget;
}

/** A search yields often, so that its caller can stop it, or run another beside it. */
export type Search<Result> = Generator<void, Result, void>;

/** The same problem for some of its agents. */
export function subproblem(problem: PlanProblem, agents: readonly number[]): PlanProblem {
  const starts = Int32Array.from(agents, (agent) => problem.starts[agent]);
  return { ...problem, starts, tables: agents.map((agent) => problem.tables[agent]) };
}
