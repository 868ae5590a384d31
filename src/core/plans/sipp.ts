// Safe interval path planning (Phillips and Likhachev, ICRA 2011): A* over pairs of a vertex and a time span in which it is free.
import { FAR } from "./distances.js";
import { NONE } from "./graph.js";
import { FOREVER } from "./obstacles.js";
import type { PlanProblem } from "./problem.js";
import { INTERVAL, type ReservationTable } from "./reservations.js";

const { FROM, UNTIL, NEXT_AGENT, MARK, STRIDE } = INTERVAL;

// The fields of a node.
const VERTEX = 0;
const SLOT = 1;
const ARRIVAL = 2;
const PARENT = 3;
const NEXT_IN_BUCKET = 4;
const NODE_SIZE = 5;
const NO_NODE = -1;

export class Sipp {
  #nodes = new Int32Array(1024 * NODE_SIZE);
  #nodeEnd = 0;
  /** The open list: a stack of nodes for each key. */
  #buckets = new Int32Array(1024).fill(NO_NODE);
  #lowestKey = 0;
  #highestKey = 0;

  constructor(
    private readonly problem: PlanProblem,
    private readonly table: ReservationTable,
  ) {}

  /** A path with the earliest arrival after which the agent can stay, if that is no later than `latest`. */
  findPath(agent: number, latest = FAR - 1): Int32Array | null {
    const end = this.#search(agent, latest);
    this.#buckets.fill(NO_NODE, this.#lowestKey, this.#highestKey + 1);
    return end === NO_NODE ? null : this.#pathTo(end);
  }

  #search(agent: number, latest: number): number {
    const { table, problem } = this;
    const { intervals, slots } = table;
    const { first, to, crossed } = problem.graph;
    const distances = problem.tables[agent];
    const start = problem.starts[agent];
    const goal = slots[2 * distances.target + 1];
    const earliest = intervals[goal + FROM];
    const hasOtherRules = crossed !== null || problem.obstacles !== null;
    let turn = problem.random(1 << 30) | 1;
    this.#nodeEnd = this.#lowestKey = this.#highestKey = 0;
    if (earliest > latest) return NO_NODE;
    this.#push(start, slots[2 * start], 0, NO_NODE, 0);

    for (let node = this.#pop(); node !== NO_NODE; node = this.#pop()) {
      const slot = this.#nodes[node + SLOT];
      if (intervals[slot + MARK] !== node) continue;
      if (slot === goal) return node;
      const vertex = this.#nodes[node + VERTEX];
      const soonest = this.#nodes[node + ARRIVAL] + 1;
      const leaveBy = intervals[slot + UNTIL] + 1;
      const follower = intervals[slot + NEXT_AGENT];
      const firstEdge = first[vertex];
      const endEdge = first[vertex + 1];
      // Ties go to the edge that is tried last, so each node begins at a random one.
      turn = Math.imul(turn, 741_103_597);
      let edge = firstEdge + (((turn >>> 24) * (endEdge - firstEdge)) >> 8);

      for (let left = endEdge - firstEdge; left > 0; left--) {
        if (++edge === endEdge) edge = firstEdge;
        const other = to[edge];
        const distance = distances.get(other);
        const arriveBy = Math.min(leaveBy, latest - distance);
        if (soonest > arriveBy) continue;
        const lastSlot = slots[2 * other + 1];
        for (let next = table.slotAt(other, soonest); next <= lastSlot; next += STRIDE) {
          const opens = intervals[next + FROM];
          if (opens > arriveBy) break;
          let arrival = Math.max(soonest, opens);
          const closes = Math.min(arriveBy, intervals[next + UNTIL]);
          if (arrival > closes) continue;
          // The agent that takes this vertex must not be the one that has just left the other.
          if (opens === leaveBy && follower !== NONE && intervals[next - STRIDE + NEXT_AGENT] === follower) continue;
          if (hasOtherRules) while (arrival <= closes && this.#isForbidden(edge, arrival)) arrival++;
          if (arrival > closes || arrival >= this.#arrivalAt(next)) continue;
          // No arrival before `earliest` counts, so among the nodes that could make that time the nearest goes first.
          this.#push(other, next, arrival, node, arrival + distance <= earliest ? distance : arrival + distance);
        }
      }
    }
    return NO_NODE;
  }

  #isForbidden(edge: number, arrival: number): boolean {
    const { graph, obstacles } = this.problem;
    if (obstacles?.forbids(edge, arrival)) return true;
    if (graph.crossed === null || graph.crossed[2 * edge] === NONE) return false;
    const [one, other] = [graph.crossed[2 * edge], graph.crossed[2 * edge + 1]];
    return this.table.agentMoving(one, other, arrival) !== NONE || this.table.agentMoving(other, one, arrival) !== NONE;
  }

  /** Marks are never cleared: one counts only if the node that it names is of this search, and has that slot. */
  #arrivalAt(slot: number): number {
    const node = this.table.intervals[slot + MARK];
    return node < this.#nodeEnd && this.#nodes[node + SLOT] === slot ? this.#nodes[node + ARRIVAL] : FOREVER;
  }

  #push(vertex: number, slot: number, arrival: number, parent: number, key: number): void {
    const node = this.#nodeEnd;
    if (node === this.#nodes.length) this.#nodes = this.#grown(this.#nodes, 2 * node);
    if (key >= this.#buckets.length) this.#buckets = this.#grown(this.#buckets, 2 * key);
    const nodes = this.#nodes;
    nodes[node + VERTEX] = vertex;
    nodes[node + SLOT] = slot;
    nodes[node + ARRIVAL] = arrival;
    nodes[node + PARENT] = parent;
    nodes[node + NEXT_IN_BUCKET] = this.#buckets[key];
    this.#buckets[key] = this.table.intervals[slot + MARK] = node;
    this.#nodeEnd = node + NODE_SIZE;
    if (key < this.#lowestKey) this.#lowestKey = key;
    if (key > this.#highestKey) this.#highestKey = key;
  }

  #pop(): number {
    const buckets = this.#buckets;
    let key = this.#lowestKey;
    while (key < this.#highestKey && buckets[key] === NO_NODE) key++;
    const node = buckets[(this.#lowestKey = key)];
    if (node !== NO_NODE) buckets[key] = this.#nodes[node + NEXT_IN_BUCKET];
    return node;
  }

  #grown(old: Int32Array, length: number): Int32Array<ArrayBuffer> {
    this.problem.budget.take(4 * (length - old.length));
    const grown = new Int32Array(length).fill(NO_NODE, old.length);
    grown.set(old);
    return grown;
  }

  #pathTo(end: number): Int32Array {
    const nodes = this.#nodes;
    const path = new Int32Array(nodes[end + ARRIVAL] + 1);
    for (let node = end, time = path.length - 1; time >= 0; time--) {
      if (time < nodes[node + ARRIVAL]) node = nodes[node + PARENT];
      path[time] = nodes[node + VERTEX];
    }
    return path;
  }
}
