// Large neighbourhood search (Li et al., IJCAI 2021): remove the paths of a few agents, plan them again one by one round
// all the others, and keep the result if it costs less.
import { shuffle } from "../random.js";
import { NONE } from "./graph.js";
import { sumOfCosts } from "./paths.js";
import type { PlanProblem } from "./problem.js";
import { NEXT_AGENT, ReservationTable, STRIDE } from "./reservations.js";
import { Sipp } from "./sipp.js";

export const T: Record<string, number> = {
  size: 8,
  minSize: 2,
  temp: 0,
  walk: 1,
  goal: 0.5,
  order: 0,
  pow: 1,
  slack: 1,
};

export class Lns {
  readonly paths: Int32Array[];
  cost: number;
  readonly table: ReservationTable;
  readonly sipp: Sipp;
  readonly distances: Int32Array;
  its = 0;
  wins = 0;

  constructor(
    private readonly problem: PlanProblem,
    paths: readonly Int32Array[],
  ) {
    this.paths = [...paths];
    this.cost = sumOfCosts(paths);
    this.table = new ReservationTable(problem.graph.vertexCount, problem.obstacles);
    this.sipp = new Sipp(problem, this.table);
    this.distances = problem.starts.map((start, agent) => problem.tables[agent].get(start));
    paths.forEach((path, agent) => this.table.add(agent, path));
  }

  step(temperature: number): void {
    const { paths, table, problem } = this;
    const agents = this.choose();
    if (T.order === 0) shuffle(agents, problem.random);
    else if (T.order === 1) agents.splice(1, agents.length, ...shuffle(agents.slice(1), problem.random));
    this.its++;
    const allowance = Math.floor(-temperature * Math.log((1 + problem.random(1 << 20)) / (1 << 20)));
    let spare = allowance;
    for (const agent of agents) table.remove(paths[agent]);
    const bounds = agents.map((agent) => Math.max(this.distances[agent], table.freeFrom(problem.tables[agent].target)));
    agents.forEach((agent, index) => (spare += paths[agent].length - 1 - bounds[index]));
    const found: Int32Array[] = [];
    for (const [index, agent] of agents.entries()) {
      const path = this.sipp.findPath(agent, bounds[index] + spare);
      if (path === null) break;
      spare -= path.length - 1 - bounds[index];
      table.add(agent, path);
      found.push(path);
    }
    if (found.length === agents.length) {
      agents.forEach((agent, index) => (paths[agent] = found[index]));
      this.cost += allowance - spare;
      if (spare > allowance) this.wins++;
    } else {
      for (const path of found) table.remove(path);
      for (const agent of agents) table.add(agent, paths[agent]);
    }
  }

  delay(agent: number): number {
    return this.paths[agent].length - 1 - this.distances[agent];
  }

  choose(): number[] {
    const { paths, table, problem } = this;
    const { random, graph } = problem;
    const { first, to } = graph;
    const size = Math.min(paths.length, T.minSize + random(T.size - T.minSize + 1));
    let total = 0;
    for (let a = 0; a < paths.length; a++) total += this.delay(a);
    let late = 0;
    for (let r = random(total); late < paths.length - 1 && (r -= this.delay(late)) >= 0;) late++;
    const agents = [late];
    const add = (agent: number): void => {
      if (agent !== NONE && agents.length < size && !agents.includes(agent)) agents.push(agent);
    };
    for (let tries = 0; tries < 10 && agents.length < size; tries++) {
      const agent = tries === 0 ? late : agents[random(agents.length)];
      const path = paths[agent];
      const d = problem.tables[agent];
      if (random(100) < T.goal * 100) {
        for (let slot = table.slots[2 * d.target + 1] - 2 * STRIDE; slot >= table.slots[2 * d.target]; slot -= STRIDE) {
          if (table.intervals[slot + STRIDE] <= this.distances[agent]) break;
          add(table.intervals[slot + NEXT_AGENT]);
          if (random(3) === 0) break;
        }
      }
      let time = random(path.length);
      let at = path[time];
      while (agents.length < size && time + d.get(at) < path.length - 1) {
        let next = NONE;
        let n = 0;
        for (let e = first[at]; e <= first[at + 1]; e++) {
          const v = e === first[at + 1] ? at : to[e];
          if (
            time + 1 + d.get(v) < path.length - 1 &&
            (T.walk === 0 || d.get(v) < d.get(at) || (at === d.target && v === at)) &&
            random(++n) === 0
          )
            next = v;
        }
        if (next === NONE) break;
        add(table.agentAt(next, time + 1));
        const o = table.agentAt(next, time);
        if (o !== NONE && table.agentAt(at, time + 1) === o) add(o);
        at = next;
        time++;
      }
    }
    return agents;
  }
}
