import { NONE } from "./graph.js";
import type { PlanProblem } from "./problem.js";
import type { ReservationTable } from "./reservations.js";

/** Small neighbourhoods gain the most for their work. Each further agent is added with this chance, in percent. */
const GROWTH = 60;
const LARGEST = 16;
const WALKS = 6;

/** Chooses agents to plan again: one that is late, and those in its way. */
export class Neighbourhoods {
  #agents: number[] = [];
  #size = 0;

  constructor(
    private readonly problem: PlanProblem,
    private readonly table: ReservationTable,
    private readonly paths: readonly Int32Array[],
    /** Each agent's arrival if it were alone. */
    private readonly earliest: readonly number[],
  ) {}

  /** Some agent must be late. */
  choose(): number[] {
    const { random } = this.problem;
    const [one, other] = [this.#lateAgent(), this.#lateAgent()];
    const agents = (this.#agents = [this.#delay(one) > this.#delay(other) ? one : other]);
    for (this.#size = 2; this.#size < LARGEST && random(100) < GROWTH;) this.#size++;
    for (let walk = 0; walk < WALKS && agents.length < this.#size; walk++) {
      const agent = agents[random(agents.length)];
      if (random(2) === 0) this.#addVisitorsOfTarget(agent);
      this.#addBlockers(agent);
      if (walk > 0) this.#addPasserBy(agent);
    }
    return agents;
  }

  #delay(agent: number): number {
    return this.paths[agent].length - 1 - this.earliest[agent];
  }

  #lateAgent(): number {
    for (;;) {
      const agent = this.problem.random(this.paths.length);
      if (this.#delay(agent) > 0) return agent;
    }
  }

  #add(agent: number): void {
    if (agent !== NONE && this.#agents.length < this.#size && !this.#agents.includes(agent)) this.#agents.push(agent);
  }

  /** An agent cannot stay on its target until the last other one has passed it. */
  #addVisitorsOfTarget(agent: number): void {
    const { tables, random } = this.problem;
    for (const visitor of this.table.visitorsAfter(tables[agent].target, this.earliest[agent] - 1)) {
      this.#add(visitor);
      if (visitor !== agent && random(3) === 0) return;
    }
  }

  /** Walks to the target from a random time on the agent's path, if that would be sooner, and adds those that it meets. */
  #addBlockers(agent: number): void {
    const { table, problem } = this;
    const { first, to } = problem.graph;
    const distances = problem.tables[agent];
    const path = this.paths[agent];
    let time = problem.random(path.length);
    for (
      let here = path[time];
      this.#agents.length < this.#size && time + distances.get(here) < path.length - 1;
      time++
    ) {
      let next = here;
      for (let edge = first[here], choices = 0; edge < first[here + 1]; edge++) {
        if (distances.get(to[edge]) < distances.get(here) && problem.random(++choices) === 0) next = to[edge];
      }
      this.#add(table.agentAt(next, time + 1));
      const oncoming = table.agentAt(next, time);
      if (oncoming !== NONE && oncoming === table.agentAt(here, time + 1)) this.#add(oncoming);
      here = next;
    }
  }

  /** An agent that is on time has no blockers, and may still need another to move before it can make way. */
  #addPasserBy(agent: number): void {
    const { random, graph } = this.problem;
    const path = this.paths[agent];
    const time = random(path.length);
    const [first, end] = [graph.first[path[time]], graph.first[path[time] + 1]];
    if (first < end) this.#add(this.table.agentAt(graph.to[first + random(end - first)], time + random(3)));
  }
}
