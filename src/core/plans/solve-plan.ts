import type { MoveGraph } from "../graph/move-graph.js";
import { formatCount } from "../limits.js";
import { formatPoint } from "../point.js";
import { createRandom } from "../random.js";
import { DistanceSearch, DistanceTable, FAR } from "./distances.js";
import { findFirstPlan } from "./first-plan.js";
import { buildGraph } from "./graph.js";
import { improvePlan } from "./improve.js";
import { estimateMemory, MEGABYTE, MemoryBudget, OutOfMemory } from "./limits.js";
import { MovingObstacles } from "./obstacles.js";
import { type Paths, sumOfCosts } from "./paths.js";
import type { PlanProblem } from "./problem.js";
import type { PlanQuestion } from "./question.js";
import type { Plan } from "./types.js";

export interface PlanProgress {
  readonly lowerBound: number | null;
  /** Null until there is a plan. */
  readonly sumOfCosts: number | null;
  /** The best so far. It copies them, so call it only when they are needed. */
  paths(): Paths | null;
}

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

/** What the search knows so far. */
interface Findings {
  lowerBound: number | null;
  sumOfCosts: number | null;
  paths: () => Paths | null;
  /** The time at which the search ends. */
  deadline: number;
}

/** Yields its progress about every 10 ms, and at once with the first plan. To stop it, stop asking for more. */
export function* solvePlan(
  moves: MoveGraph,
  question: PlanQuestion,
  options: PlanOptions,
): Generator<PlanProgress, PlanResult> {
  const { megabytes, from = null, now = () => performance.now() } = options;
  const findings: Findings = {
    lowerBound: null,
    sumOfCosts: from && sumOfCosts(from),
    paths: () => from,
    deadline: now() + (from === null ? question.timeLimitMs : question.improveMs),
  };
  const budget = new MemoryBudget(megabytes * MEGABYTE - estimateMemory(moves, question));
  const search = searchPlan(moves, question, budget, findings, now);
  const result = (state: Plan["state"], failure: string | null): PlanResult => {
    const { lowerBound, paths } = findings;
    return findings.sumOfCosts === null
      ? { state, failure, lowerBound, paths: null }
      : { state: "SOLVED", failure: null, lowerBound, paths: paths() };
  };

  try {
    for (let yielded = now(), hadPlan = false; ;) {
      const step = search.next();
      if (step.done) return result("UNREACHABLE", step.value);
      const time = now();
      if (time - yielded >= YIELD_MS || (findings.sumOfCosts !== null && !hadPlan)) {
        yield { lowerBound: findings.lowerBound, sumOfCosts: findings.sumOfCosts, paths: findings.paths };
        [yielded, hadPlan] = [time, findings.sumOfCosts !== null];
      }
      // A plan always comes with its lower bound, even if it was given and no time is left.
      if (time >= findings.deadline && (findings.sumOfCosts === null || findings.lowerBound !== null)) {
        return result("GAVE_UP", `no plan was found within the time limit of ${formatCount(question.timeLimitMs)} ms`);
      }
    }
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
    const limit = `${formatCount(megabytes)} MB (MAX_PLAN_MEMORY_MB)`;
    return result("GAVE_UP", `no plan was found within the memory limit of ${limit}`);
  }
}

/** Returns why there is no plan, or null when its plan cannot be improved. */
function* searchPlan(
  moves: MoveGraph,
  question: PlanQuestion,
  budget: MemoryBudget,
  findings: Findings,
  now: () => number,
): Generator<void, string | null> {
  const graph = yield* buildGraph(moves);
  const { vertexOf, squareOf } = graph;
  const search = new DistanceSearch(graph.reversed, budget);
  const starts = question.starts.map((square) => vertexOf[square]);
  const tables: DistanceTable[] = [];
  let lowerBound = 0;
  for (const [agent, target] of question.targets.entries()) {
    const distance = (tables[agent] = new DistanceTable(search, vertexOf[target])).get(starts[agent]);
    if (distance === FAR) return `agents[${agent}] has no path to its target ${formatPoint(moves.pointAt(target))}`;
    lowerBound += distance;
    yield;
  }
  findings.lowerBound = lowerBound;

  const obstacles = question.avoid.length === 0 ? null : new MovingObstacles(graph, question.avoid);
  const problem: PlanProblem = { graph, starts, tables, obstacles, random: createRandom(question.seed), budget };
  const given = findings.paths()?.map((path) => path.map((square) => vertexOf[square]));
  const first = given ?? (yield* findFirstPlan(problem));
  if (typeof first === "string") return first;
  const record = (paths: Paths): void => {
    findings.sumOfCosts = sumOfCosts(paths);
    findings.paths = () => paths.map((path) => path.map((vertex) => squareOf[vertex]));
  };
  record(first);
  if (given === undefined) findings.deadline = now() + question.improveMs;
  yield;

  if (findings.sumOfCosts === lowerBound) return null;
  for (const better of improvePlan(problem, first, () => 1 - (findings.deadline - now()) / question.improveMs)) {
    if (better !== undefined) record(better);
    if (findings.sumOfCosts === lowerBound) break;
    yield;
  }
  return null;
}
