// Improves a plan by rounds of simulated annealing over large neighbourhood search. Some rounds begin from a new plan.
import type { Distances } from "./distances.js";
import { guideBytes, guideRoundTraffic } from "./guidance.js";
import { lacam } from "./lacam.js";
import { BYTES_PER_STEP, OutOfMemory } from "./limits.js";
import { Lns } from "./lns.js";
import { type Paths, sumOfCosts } from "./paths.js";
import type { PlanProblem, Search } from "./problem.js";

/** A round's steps, for each pair of agents. A few agents gain from many short rounds, and a crowd from one long one. */
const STEPS_PER_PAIR = 10;
/** A round's first temperature, as a share of the agents' mean delay. */
const HEAT = 0.3;
const LEAST_HEAT = 1;
/** The share of the time that a plan round the traffic may take: half of the share by which the first plan is late, up to this. */
const MOST_FOR_TRAFFIC = 0.8;
/** The share of the time that a new plan may take, besides its guides. */
const MOST_FOR_LACAM = 0.1;

export class Improvement {
  cost: number;
  readonly #bound: number;
  /** The longest plan for which memory is set aside. */
  #mostSteps: number;

  constructor(
    private readonly problem: PlanProblem,
    /** Each agent's arrival if it were alone. */
    private readonly earliest: readonly number[],
    /** The best so far. */
    public paths: Paths,
    /** The share of the time that has gone. */
    private readonly elapsed: () => number,
  ) {
    this.#mostSteps = this.cost = sumOfCosts(paths);
    this.#bound = earliest.reduce((sum, arrival) => sum + arrival);
    problem.budget.take((this.cost + paths.length) * BYTES_PER_STEP);
  }

  /** It ends only if no plan can be better. */
  *run(): Search<void> {
    if (this.cost === this.#bound) return;
    if (this.problem.graph.isUndirected) this.#offer((yield* this.#planRoundTraffic()) ?? this.paths);
    const lns = new Lns(this.problem, this.earliest, this.#bound);
    for (let round = 0; this.cost > this.#bound; round++) {
      const start = (round % 2 === 1 ? yield* this.#planAgain(this.problem.tables) : null) ?? this.paths;
      this.#offer(start);
      yield* lns.startFrom(start);
      yield* this.#anneal(lns, (STEPS_PER_PAIR + round) * start.length ** 2);
    }
  }

  /** Cools over this many steps, or over the time that is left if that is shorter. */
  *#anneal(lns: Lns, steps: number): Search<void> {
    const began = this.elapsed();
    for (let step = 0; step < steps && this.cost > this.#bound; step++) {
      const heat = Math.max(LEAST_HEAT, (HEAT * (this.cost - this.#bound)) / this.paths.length);
      const timeLeft = began < 1 ? (1 - this.elapsed()) / (1 - began) : 0;
      lns.step(heat * Math.max(0, Math.min(1 - step / steps, timeLeft)));
      if (lns.cost < this.cost) this.#offer([...lns.paths]);
      yield;
    }
  }

  #offer(paths: Paths): void {
    const cost = sumOfCosts(paths);
    if (cost < this.cost) [this.paths, this.cost] = [paths, cost];
  }

  /** Null if it is on course to take more time than it could be worth, or there is no memory for it. */
  *#planRoundTraffic(): Search<Paths | null> {
    const { problem } = this;
    const bytes = guideBytes(problem);
    if (bytes > problem.budget.free / 2) return null;
    const share = Math.min(MOST_FOR_TRAFFIC, (this.cost / this.#bound - 1) / 2);
    const began = this.elapsed();
    const search = guideRoundTraffic(problem);
    for (let step = search.next(); ; step = search.next()) {
      if (step.done) return yield* problem.budget.holding(bytes, this.#planAgain(step.value));
      if (this.elapsed() - began > share * (0.1 + step.value)) return null;
      yield;
    }
  }

  /** Null if it takes too much time or memory. */
  *#planAgain(guides: readonly Distances[]): Search<Paths | null> {
    const end = this.elapsed() + MOST_FOR_LACAM;
    const search = lacam(this.problem, guides);
    try {
      let step = search.next();
      for (; !step.done; step = search.next()) {
        if (this.elapsed() > end) return null;
        yield;
      }
      const steps = Math.max(this.#mostSteps, sumOfCosts(step.value ?? []));
      this.problem.budget.take((steps - this.#mostSteps) * BYTES_PER_STEP);
      this.#mostSteps = steps;
      return step.value;
    } catch (error) {
      if (error instanceof OutOfMemory) return null;
      throw error;
    } finally {
      search.return(null);
    }
  }
}
