// The swap rule of PIBT (Okumura, IJCAI 2023). Two agents cannot pass in a corridor, so one backs out to a junction, and
// the other follows it.
import type { Distances } from "./distances.js";
import { NONE, type PlanGraph } from "./graph.js";

const JUNCTION = -2;
const DEAD_END = -3;
/** An agent looks this far into a dead end. */
const LONGEST_QUEUE = 64;

export class SwapRule {
  /** For each vertex of a corridor with a dead end, the next one towards that end. NONE elsewhere. */
  readonly #deeper: Int32Array;

  constructor(
    private readonly graph: PlanGraph,
    private readonly tables: readonly Distances[],
    /** The agent on each vertex. */
    private readonly occupant: Int32Array,
  ) {
    const { first, to, vertexCount, isUndirected } = graph;
    const degree = (vertex: number): number => first[vertex + 1] - first[vertex];
    this.#deeper = new Int32Array(vertexCount).fill(NONE);
    for (let end = 0; isUndirected && end < vertexCount; end++) {
      if (degree(end) !== 1) continue;
      this.#deeper[end] = DEAD_END;
      for (let [before, here] = [end, to[first[end]]]; degree(here) === 2;) {
        this.#deeper[here] = before;
        [before, here] = [here, to[first[here]] + to[first[here] + 1] - before];
      }
    }
  }

  /**
   * NONE, unless the agent has to back away from the vertex that it wants. Then the agent that should follow it, or
   * itself if none should.
   */
  findPartner(agent: number, here: number, wanted: number, isAheadFree: boolean): number {
    if (wanted === here) return NONE;
    const { occupant } = this;
    const { first, to } = this.graph;
    const ahead = isAheadFree ? occupant[wanted] : NONE;
    if ((ahead !== NONE && this.#isRequired(agent, ahead, here, wanted)) || this.#blocksSwap(here, wanted)) {
      if (this.#isPossible(wanted, here)) return ahead === NONE ? agent : ahead;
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
    const [own, others] = [this.tables[pusher], this.tables[other]];
    // Agents of a fleet that have one target form a queue, and only the one that is on it has to leave.
    if (others.target === own.target && this.occupant[own.target] !== other) return false;
    while (own.get(ahead) < own.get(behind)) {
      const next = this.#onwards(behind, ahead);
      if (next === JUNCTION) return false;
      if (next === DEAD_END) return ahead === own.target || wantsOut(others, behind, ahead);
      behind = ahead;
      ahead = next;
    }
    return behind === own.target && wantsOut(others, behind, ahead);
  }

  /** Whether two agents further into a dead end have to swap, and so need the way out. */
  #blocksSwap(here: number, wanted: number): boolean {
    const deeper = this.#deeper;
    if (deeper[wanted] === NONE || deeper[wanted] === here) return false;
    for (let outer = wanted, inner = deeper[wanted], steps = 0; inner >= 0 && steps < LONGEST_QUEUE; steps++) {
      const [pusher, other] = [this.occupant[outer], this.occupant[inner]];
      if (pusher !== NONE && other !== NONE && this.#isRequired(pusher, other, outer, inner)) return true;
      [outer, inner] = [inner, deeper[inner]];
    }
    return false;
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

/** An agent of a fleet that has no target is as near to it on either side, and leaves too. */
function wantsOut(distances: Distances, behind: number, ahead: number): boolean {
  return distances.get(behind) <= distances.get(ahead);
}
