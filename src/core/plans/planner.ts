import type { MoveGraph } from "../graph/move-graph.js";
import { formatCount } from "../limits.js";
import { formatPoint } from "../point.js";
import { createRandom } from "../random.js";
import { DistanceSearch, DistanceTable, FAR } from "./distances.js";
import { findFirstPlan } from "./first-plan.js";
import { buildGraph } from "./graph.js";
import { Improvement } from "./improve.js";
import type { MemoryBudget } from "./limits.js";
import { MovingObstacles } from "./obstacles.js";
import type { Paths } from "./paths.js";
import { arriveAlone } from "./prioritized.js";
import type { PlanProblem, Search } from "./problem.js";
import type { PlanQuestion } from "./question.js";

export interface PlanProgress {
  readonly lowerBound: number | null;
  /** Null until there is a plan. */
  readonly sumOfCosts: number | null;
  /** The best so far. It copies them, so call it only when they are needed. */
  readonly paths: () => Paths | null;
}

/** A failure names no more agents than this. */
const MOST_NAMED = 20;

/** The stages of one plan, and what they have found so far. Its caller keeps the time. */
export class Planner {
  lowerBound: number | null = null;
  #best: { readonly improvement: Improvement; readonly squareOf: Int32Array } | null = null;

  constructor(
    private readonly moves: MoveGraph,
    private readonly question: PlanQuestion,
    private readonly budget: MemoryBudget,
    /** The share of the time for improving that has gone. */
    private readonly elapsed: () => number,
  ) {}

  get hasPlan(): boolean {
    return this.#best !== null;
  }

  progress(): PlanProgress {
    const { lowerBound } = this;
    if (this.#best === null) return { lowerBound, sumOfCosts: null, paths: () => null };
    const { improvement, squareOf } = this.#best;
    const { cost, paths } = improvement;
    return { lowerBound, sumOfCosts: cost, paths: () => paths.map((path) => path.map((vertex) => squareOf[vertex])) };
  }

  /** Returns why there is no plan, or null if none can be better than the one that it has. */
  *run(from: Paths | null): Search<string | null> {
    const problem = yield* this.#prepare();
    const { starts, tables, graph } = problem;
    const distances = Array.from(starts, (start, agent) => tables[agent].get(start));
    const cutOff = agentsWhere(distances, (distance) => distance === FAR);
    if (cutOff.length > 0) return `there is no path to the target for ${this.#name(cutOff)}`;
    this.lowerBound = distances.reduce((sum, distance) => sum + distance);

    const arrivals = yield* arriveAlone(problem);
    const blocked = agentsWhere(arrivals, (arrival) => arrival === null);
    if (blocked.length > 0)
      return `the paths to avoid leave no way to reach the target and stay there for ${this.#name(blocked)}`;

    const given = from?.map((path) => path.map((square) => graph.vertexOf[square]));
    const first = given === undefined ? yield* findFirstPlan(problem) : { paths: given };
    if ("stuck" in first) {
      const others = problem.obstacles === null ? "" : " and the paths to avoid";
      return `${this.#name(first.stuck)} cannot get past each other${others}`;
    }
    const earliest = arrivals.filter((arrival) => arrival !== null);
    const improvement = new Improvement(problem, earliest, first.paths, this.elapsed);
    this.#best = { improvement, squareOf: graph.squareOf };
    yield;
    yield* improvement.run();
    return null;
  }

  *#prepare(): Search<PlanProblem> {
    const { question, budget } = this;
    const graph = yield* buildGraph(this.moves);
    const search = new DistanceSearch(graph.reversed, budget);
    const starts = question.starts.map((square) => graph.vertexOf[square]);
    const tables: DistanceTable[] = [];
    for (const [agent, target] of question.targets.entries()) {
      tables.push(new DistanceTable(search, graph.vertexOf[target]));
      // One-way moves can take an agent anywhere in one step, and the search for that would not yield.
      if (graph.isUndirected) tables[agent].get(starts[agent]);
      else tables[agent].complete();
      yield;
    }
    const obstacles = question.avoid.length === 0 ? null : new MovingObstacles(graph, question.avoid);
    return { graph, starts, tables, obstacles, random: createRandom(question.seed), budget };
  }

  /** "agent 3, from (0, 0) to (2, 1)", or "agents 0, 1 and 4". */
  #name(agents: readonly number[]): string {
    if (agents.length === 1) {
      const { starts, targets } = this.question;
      const [start, target] = [starts, targets].map((ends) => formatPoint(this.moves.pointAt(ends[agents[0]])));
      return `agent ${agents[0]}, from ${start} to ${target}`;
    }
    const more = agents.length - MOST_NAMED;
    const names = more > 0 ? [...agents.slice(0, MOST_NAMED), `${formatCount(more)} more`] : agents;
    return `agents ${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
  }
}

function agentsWhere<Value>(values: readonly Value[], test: (value: Value) => boolean): number[] {
  return values.flatMap((value, agent) => (test(value) ? [agent] : []));
}
