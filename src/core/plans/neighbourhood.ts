import { NONE } from "./graph.js";
import type { PlanProblem } from "./problem.js";
import type { ReservationTable } from "./reservations.js";

// In a crowd, small neighbourhoods round any late agent gain the most for their work. With room to move, those gains are
// soon used up, and the rest needs larger ones round the latest agents. Each pair is for a crowd, and for an empty map.
/** The chance of adding one agent more, in percent. */
const GROWTH = [50, 85];
/** The largest size of the tournament that chooses the late agent. */
const RIVALS = [3, 14];
/** A plan that costs this share more than it would without collisions is of a crowd. */
const CROWDED = 0.35;

const LARGEST = 16;
const WALKS = 10;
const WALK_LENGTH = 24;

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

  /** The late agent comes first. `excess` is the share by which the plan costs more than it would without collisions. It must be above 0. */
  choose(excess: number): number[] {
    const { random } = this.problem;
    const room = Math.max(0, 1 - excess / CROWDED);
    const [growth, rivals] = [GROWTH, RIVALS].map(([crowd, empty]) => crowd + room * (empty - crowd));
    let late = this.#lateAgent();
    for (let left = random(rivals); left > 0; left--) {
      const rival = this.#lateAgent();
      if (this.delay(rival) > this.delay(late)) late = rival;
    }
    const agents = (this.#agents = [late]);
    for (this.#size = 2; this.#size < LARGEST && random(100) < growth;) this.#size++;
    for (let walk = 0; walk < WALKS && agents.length < this.#size; walk++) {
      const agent = agents[random(agents.length)];
      if (random(2) === 0) this.#addVisitorsOfTarget(agent);
      if (random(3) === 0) this.#addNeighbours(agent);
      else this.#addBlockers(agent);
    }
    return agents;
  }

  /** How much later the agent arrives than it would alone. */
  delay(agent: number): number {
    return this.paths[agent].length - 1 - this.earliest[agent];
  }

  #lateAgent(): number {
    for (;;) {
      const agent = this.problem.random(this.paths.length);
      if (this.delay(agent) > 0) return agent;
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
      this.#add(table.agentMoving(next, here, time + 1));
      here = next;
    }
  }

  /**
   * Adds the agents along a random walk from the agent's target, or from elsewhere on its path. They may be blocking
   * a longer way, by which it could leave room for another.
   */
  #addNeighbours(agent: number): void {
    const { random, graph } = this.problem;
    const { first, to } = graph;
    const path = this.paths[agent];
    const time = random(2) === 0 ? path.length - 1 : random(path.length);
    for (let [before, here, steps] = [NONE, path[time], 0]; here !== NONE && steps < WALK_LENGTH; steps++) {
      let next = NONE;
      for (let edge = first[here], choices = 0; edge < first[here + 1]; edge++) {
        if (to[edge] !== before && random(++choices) === 0) next = to[edge];
      }
      this.#add(this.table.agentAt(here, time));
      [before, here] = [here, next];
    }
  }
}
