// The swap rule of PIBT (Okumura, IJCAI 2023). Two agents cannot pass in a corridor, so one backs out to a junction, and
// the other follows it.
import type { Distances } from "./distances.js";
import { NONE, type PlanGraph } from "./graph.js";

const JUNCTION = -2;
const DEAD_END = -3;

export class SwapRule {
  constructor(
    private readonly graph: PlanGraph,
    private readonly tables: readonly Distances[],
    /** The agent on each vertex. */
    private readonly occupant: Int32Array,
  ) {}

  /** The agent that should follow this one, if it has to back away from the vertex that it wants. Otherwise NONE. */
  findPartner(agent: number, here: number, wanted: number, isAheadFree: boolean): number {
    if (wanted === here) return NONE;
    const { occupant } = this;
    const { first, to } = this.graph;
    const ahead = occupant[wanted];
    if (ahead !== NONE && isAheadFree && this.#isRequired(agent, ahead, here, wanted)) {
      if (this.#isPossible(wanted, here)) return ahead;
    }
    // At the junction, the agent makes way for a follower that has to go further into the corridor than itself.
    for (let edge = first[here]; edge < first[here + 1]; edge++) {
      const follower = occupant[to[edge]];
      if (follower === NONE || to[edge] === wanted) continue;
      if (this.#isRequired(follower, agent, here, wanted) && this.#isPossible(wanted, here)) return follower;
    }
    return NONE;
  }

  /** Whether pushing the other agent along the corridor would leave it on the wrong side of the pusher. */
  #isRequired(pusher: number, other: number, behind: number, ahead: number): boolean {
    const own = this.tables[pusher];
    while (own.get(ahead) < own.get(behind)) {
      const next = this.#onwards(behind, ahead);
      if (next === JUNCTION) return false;
      if (next === DEAD_END) return own.target === ahead || this.#wantsOut(other, behind, ahead);
      behind = ahead;
      ahead = next;
    }
    return behind === own.target && this.#wantsOut(other, behind, ahead);
  }

  #wantsOut(agent: number, behind: number, ahead: number): boolean {
    return this.tables[agent].get(behind) < this.tables[agent].get(ahead);
  }

  /** Whether the corridor leads to a junction in this direction. */
  #isPossible(behind: number, ahead: number): boolean {
    const origin = behind;
    for (let steps = 0; ahead !== origin && steps < this.graph.vertexCount; steps++) {
      const next = this.#onwards(behind, ahead);
      if (next < 0) return next === JUNCTION;
      behind = ahead;
      ahead = next;
    }
    return false;
  }

  /** The next vertex of a corridor. A niche that holds an agent on its target is no way out. */
  #onwards(behind: number, ahead: number): number {
    const { first, to } = this.graph;
    let next = DEAD_END;
    for (let edge = first[ahead]; edge < first[ahead + 1]; edge++) {
      const vertex = to[edge];
      if (vertex === behind) continue;
      const agent = this.occupant[vertex];
      if (agent !== NONE && first[vertex + 1] - first[vertex] === 1 && this.tables[agent].target === vertex) continue;
      if (next !== DEAD_END) return JUNCTION;
      next = vertex;
    }
    return next;
  }
}
