// Large neighbourhood search (Li et al., IJCAI 2021): remove the paths of a few agents, and plan them again one by one
// round all the others.
import { shuffle } from "../random.js";
import { Neighbourhoods } from "./neighbourhood.js";
import { type Paths, sumOfCosts } from "./paths.js";
import type { PlanProblem, Search } from "./problem.js";
import { ReservationTable } from "./reservations.js";
import { Sipp } from "./sipp.js";

/** A repair is given up early, on the guess that the agents still to be planned will keep this share of their delay. */
const DELAY_KEPT = 0.4;

/** The chance, in percent, that the late agent is planned first. Otherwise it has a random place in the order. */
const LATE_FIRST = 40;
const LEAST_MEAN_DELAY = 3;

export class Lns {
  /** A path is replaced, and never changed. */
  readonly paths: Int32Array[] = [];
  cost = 0;
  readonly #table: ReservationTable;
  readonly #sipp: Sipp;
  readonly #neighbourhoods: Neighbourhoods;

  constructor(
    private readonly problem: PlanProblem,
    /** Each agent's arrival if it were alone. */
    private readonly earliest: readonly number[],
    /** Their sum. */
    private readonly bound: number,
  ) {
    this.#table = new ReservationTable(problem.graph.vertexCount, problem.obstacles);
    this.#sipp = new Sipp(problem, this.#table);
    this.#neighbourhoods = new Neighbourhoods(problem, this.#table, this.paths, earliest);
  }

  *startFrom(paths: Paths): Search<void> {
    for (const path of this.paths.splice(0)) yield this.#table.remove(path);
    for (const path of paths) yield this.#table.add(this.paths.push(path) - 1, path);
    this.cost = sumOfCosts(paths);
  }

  /** Plans one neighbourhood again. It keeps a result that costs more with a chance that grows with the temperature. */
  step(temperature: number): void {
    const { paths, problem } = this;
    const table = this.#table;
    const [late, ...others] = this.#neighbourhoods.choose(this.cost / this.bound - 1);
    const agents = shuffle(others, problem.random);
    agents.splice(problem.random(100) < LATE_FIRST ? 0 : problem.random(agents.length + 1), 0, late);
    const allowance = this.#drawAllowance(temperature, late);
    for (const agent of agents) table.remove(paths[agent]);
    const delays = agents.map((agent) => {
      const soonest = Math.max(this.earliest[agent], table.freeFrom(problem.tables[agent].target));
      return paths[agent].length - 1 - soonest;
    });

    let delayLeft = delays.reduce((sum, delay) => sum + delay);
    let rise = 0;
    const found: Int32Array[] = [];
    for (const [index, agent] of agents.entries()) {
      delayLeft -= delays[index];
      const arrival = paths[agent].length - 1;
      const path = this.#sipp.findPath(agent, arrival + allowance - rise + Math.ceil((1 - DELAY_KEPT) * delayLeft));
      if (path === null) break;
      rise += path.length - 1 - arrival;
      table.add(agent, path);
      found.push(path);
    }

    if (found.length === agents.length) {
      agents.forEach((agent, index) => (paths[agent] = found[index]));
      this.cost += rise;
    } else {
      for (const path of found) table.remove(path);
      for (const agent of agents) table.add(agent, paths[agent]);
    }
  }

  /** The Metropolis rule, drawn before the search so that it can bound it. Freeing a very late agent may cost others more. */
  #drawAllowance(temperature: number, late: number): number {
    const delay = this.#neighbourhoods.delay(late);
    const meanDelay = Math.max(LEAST_MEAN_DELAY, (this.cost - this.bound) / this.paths.length);
    const chance = (1 + this.problem.random(2 ** 20)) / 2 ** 20;
    const rise = Math.floor(-temperature * Math.log(chance));
    return rise + Math.floor((rise * delay) / meanDelay);
  }
}
