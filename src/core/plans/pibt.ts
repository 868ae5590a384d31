// Priority inheritance with backtracking (Okumura et al., IJCAI 2019). Agents choose their next vertex in order of priority.
// One that is in the way chooses at once, and if it cannot move, the agent that pushed it chooses again.
import type { Random } from "../random.js";
import { type Distances, FAR } from "./distances.js";
import { findEdge, NONE, type PlanGraph } from "./graph.js";
import type { MovingObstacles } from "./obstacles.js";
import { SwapRule } from "./swap.js";

/** In place of an edge. */
export const WAIT = -1;

/** Several swaps at one junction can undo each other for ever, so now and then an agent ignores the rule. */
const SWAPS_PER_LAPSE = 32;

export class Pibt {
  /** Each agent's vertex now, and after the step. The second is NONE until the agent has chosen. */
  readonly now: Int32Array;
  readonly next: Int32Array;
  readonly #occupantNow: Int32Array;
  readonly #occupantNext: Int32Array;
  readonly #swapRule: SwapRule;
  #arrival = 0;

  // A chain of pushes can be as long as there are agents, so it has a stack of its own. Each entry is an agent,
  // the agent that follows it under the swap rule, and the end of its candidates.
  readonly #chain: Int32Array;
  readonly #partners: Int32Array;
  readonly #candidateEnds: Int32Array;
  /** Edges, and a key for each. The least key is tried first, and then set to Infinity. */
  readonly #candidates: number[] = [];
  readonly #keys: number[] = [];

  constructor(
    private readonly graph: PlanGraph,
    private readonly tables: readonly Distances[],
    private readonly random: Random,
    private readonly obstacles: MovingObstacles | null = null,
  ) {
    const count = tables.length;
    this.now = new Int32Array(count);
    this.next = new Int32Array(count);
    this.#occupantNow = new Int32Array(graph.vertexCount).fill(NONE);
    this.#occupantNext = new Int32Array(graph.vertexCount).fill(NONE);
    this.#swapRule = new SwapRule(graph, tables, this.#occupantNow);
    this.#chain = new Int32Array(count);
    this.#partners = new Int32Array(count);
    this.#candidateEnds = new Int32Array(count + 1);
  }

  /** Begins a step from these vertices, at this time. */
  begin(vertices: Int32Array, time = 0): void {
    const { now, next } = this;
    for (let agent = 0; agent < now.length; agent++) {
      this.#occupantNow[now[agent]] = NONE;
      if (next[agent] !== NONE) this.#occupantNext[next[agent]] = NONE;
    }
    now.set(vertices);
    next.fill(NONE);
    for (let agent = 0; agent < now.length; agent++) this.#occupantNow[now[agent]] = agent;
    this.#arrival = time + 1;
  }

  /** Decides an agent's move for it. False if that collides with an earlier one, or cuts the agent off from its target. */
  force(agent: number, edge: number): boolean {
    const vertex = this.#endOf(agent, edge);
    if (this.tables[agent].get(vertex) === FAR || !this.#isFree(agent, edge, vertex)) return false;
    this.#reserve(agent, vertex);
    return true;
  }

  /** Moves the other agents. It can fail only where a forced move or an obstacle takes an agent's vertex. */
  finish(order: Int32Array): boolean {
    const { now, next, obstacles } = this;
    for (let index = 0; obstacles !== null && index < order.length; index++) {
      const agent = order[index];
      if (next[agent] === NONE && obstacles.occupies(now[agent], this.#arrival) && !this.#move(agent)) return false;
    }
    for (let index = 0; index < order.length; index++) {
      const agent = order[index];
      if (next[agent] !== NONE) continue;
      // Most agents rest on their targets for most of a plan.
      if (now[agent] === this.tables[agent].target && this.force(agent, WAIT)) continue;
      if (!this.#move(agent)) return false;
    }
    return true;
  }

  #move(first: number): boolean {
    const { now, next } = this;
    let depth = 0;
    this.#enter(first, 0);
    for (;;) {
      const agent = this.#chain[depth];
      const index = this.#bestCandidate(depth);
      if (index === NONE) {
        this.#reserve(agent, now[agent]);
        if (depth === 0) return false;
        // Only an agent that takes its first choice is backing out.
        this.#partners[--depth] = NONE;
        continue;
      }
      this.#keys[index] = Infinity;
      const edge = this.#candidates[index];
      const vertex = this.#endOf(agent, edge);
      if (!this.#isFree(agent, edge, vertex)) {
        this.#partners[depth] = NONE;
        continue;
      }
      this.#reserve(agent, vertex);
      const pushed = this.#occupantNow[vertex];
      if (pushed === NONE || next[pushed] !== NONE) break;
      this.#enter(pushed, ++depth);
    }
    for (; depth >= 0; depth--) this.#pull(this.#partners[depth], now[this.#chain[depth]]);
    return true;
  }

  /** Lists an agent's candidates: nearest to its target first, then least in the way of its neighbours, then at random. */
  #enter(agent: number, depth: number): void {
    const { first, to } = this.graph;
    const table = this.tables[agent];
    const here = this.now[agent];
    const start = this.#candidateEnds[depth];
    let end = start;
    let isAlone = true;
    for (let edge = first[here]; edge < first[here + 1]; edge++) isAlone &&= this.#occupantNow[to[edge]] === NONE;
    for (let edge = first[here]; edge <= first[here + 1]; edge++) {
      const waits = edge === first[here + 1];
      const vertex = waits ? here : to[edge];
      const distance = table.get(vertex);
      if (distance === FAR) continue;
      this.#candidates[end] = waits ? WAIT : edge;
      this.#keys[end++] = distance + ((isAlone ? 0 : this.#hindrance(here, vertex)) + this.random(1024) / 1024) / 64;
    }
    this.#chain[depth] = agent;
    this.#candidateEnds[depth + 1] = end;

    this.#partners[depth] = this.#applySwapRule(depth);
  }

  /** Returns the agent that is to follow this one, if it has to back out. Its candidates are then put in reverse order. */
  #applySwapRule(depth: number): number {
    const agent = this.#chain[depth];
    const here = this.now[agent];
    const wanted = this.#endOf(agent, this.#candidates[this.#bestCandidate(depth)]);
    const ahead = this.#occupantNow[wanted];
    const partner = this.#swapRule.findPartner(agent, here, wanted, ahead === NONE || this.next[ahead] === NONE);
    if (partner === NONE || this.random(SWAPS_PER_LAPSE) === 0) return NONE;
    const pusher = depth === 0 ? null : this.tables[this.#chain[depth - 1]];
    for (let index = this.#candidateEnds[depth]; index < this.#candidateEnds[depth + 1]; index++) {
      const vertex = this.#endOf(agent, this.#candidates[index]);
      // The distance is a key's whole part. Backing into the pusher's way would undo the pusher's own swap.
      this.#keys[index] -= 2 * Math.floor(this.#keys[index]);
      if (pusher !== null && pusher.get(vertex) < pusher.get(here)) this.#keys[index] += FAR;
    }
    return partner;
  }

  #endOf(agent: number, edge: number): number {
    return edge === WAIT ? this.now[agent] : this.graph.to[edge];
  }

  /** How many of the agents beside `here` would come nearer to their targets on `vertex`. */
  #hindrance(here: number, vertex: number): number {
    const { first, to } = this.graph;
    let count = 0;
    for (let edge = first[here]; edge < first[here + 1] && count < 63; edge++) {
      const agent = this.#occupantNow[to[edge]];
      if (agent !== NONE && this.tables[agent].get(vertex) < this.tables[agent].get(to[edge])) count++;
    }
    return count;
  }

  #bestCandidate(depth: number): number {
    const keys = this.#keys;
    let best = NONE;
    for (let index = this.#candidateEnds[depth], least = Infinity; index < this.#candidateEnds[depth + 1]; index++) {
      if (keys[index] < least) least = keys[(best = index)];
    }
    return best;
  }

  #pull(agent: number, vertex: number): void {
    if (agent === NONE || this.next[agent] !== NONE) return;
    const edge = findEdge(this.graph, this.now[agent], vertex);
    if (edge !== NONE) this.force(agent, edge);
  }

  #isFree(agent: number, edge: number, vertex: number): boolean {
    const { obstacles } = this;
    const { crossed } = this.graph;
    if (this.#occupantNext[vertex] !== NONE || obstacles?.occupies(vertex, this.#arrival)) return false;
    if (edge === WAIT) return true;
    if (this.#isMoved(vertex, this.now[agent]) || obstacles?.forbids(edge, this.#arrival)) return false;
    if (crossed === null || crossed[2 * edge] === NONE) return true;
    const [one, other] = [crossed[2 * edge], crossed[2 * edge + 1]];
    return !this.#isMoved(one, other) && !this.#isMoved(other, one);
  }

  #isMoved(from: number, to: number): boolean {
    const agent = this.#occupantNow[from];
    return agent !== NONE && this.next[agent] === to;
  }

  #reserve(agent: number, vertex: number): void {
    this.next[agent] = vertex;
    this.#occupantNext[vertex] = agent;
  }
}

/**
 * An agent's priority is the time since it was last on its target, and ties go by `ranks`. So after a step, those that
 * are still on their way keep their order, and the others follow.
 */
export function reorder(
  order: Int32Array,
  ranks: Int32Array,
  hasArrived: (agent: number) => boolean,
  into: Int32Array,
): void {
  let length = 0;
  for (let index = 0; index < order.length; index++) if (!hasArrived(order[index])) into[length++] = order[index];
  for (let index = 0; index < ranks.length; index++) if (hasArrived(ranks[index])) into[length++] = ranks[index];
}
