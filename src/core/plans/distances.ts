import type { MemoryBudget } from "./limits.js";
import type { Edges } from "./graph.js";

/** The distance of a vertex from which the target cannot be reached. Sums of a few of these are still small integers. */
export const FAR = 1 << 28;

/** A search goes this many steps further than it was asked to, since its caller usually goes on to ask for those. */
const LOOK_AHEAD = 2;
const MOST_SHORT = 0xffff;

/** What guides one agent to its target. */
export interface Distances {
  readonly target: number;
  get(vertex: number): number;
}

/** What the distance tables of one graph share. */
export class DistanceSearch {
  readonly queue: Int32Array;

  constructor(
    readonly reversed: Edges,
    readonly budget: MemoryBudget,
  ) {
    this.queue = new Int32Array(reversed.first.length);
  }
}

/** Every vertex's distance to one target, by a breadth-first search of the reversed edges that goes only as far as is needed. */
export class DistanceTable implements Distances {
  /** One more than each distance, and 0 where the search has not been. */
  known: Uint16Array | Uint32Array;
  /** The furthest vertices that the search has reached. */
  #frontier: Int32Array;

  constructor(
    private readonly search: DistanceSearch,
    readonly target: number,
  ) {
    this.known = new Uint16Array(search.reversed.first.length - 1);
    this.known[target] = 1;
    this.#frontier = Int32Array.of(target);
  }

  get(vertex: number): number {
    const known = this.known[vertex];
    return known === 0 ? this.#searchTo(vertex) : known - 1;
  }

  complete(): void {
    this.#searchTo(this.target, FAR);
  }

  #searchTo(vertex: number, lookAhead = LOOK_AHEAD): number {
    if (this.#frontier.length === 0) return FAR;
    const { queue, reversed, budget } = this.search;
    const { first, to } = reversed;
    let { known } = this;
    queue.set(this.#frontier);
    let [head, tail] = [0, this.#frontier.length];
    for (let level = known[queue[0]]; head < tail; level++) {
      if (known[vertex] !== 0 && level >= known[vertex] + lookAhead) break;
      if (level === MOST_SHORT) {
        budget.take(known.byteLength);
        known = this.known = Uint32Array.from(known);
      }
      for (const end = tail; head < end; head++) {
        const from = queue[head];
        for (let edge = first[from], last = first[from + 1]; edge < last; edge++) {
          const other = to[edge];
          // No branch, which a processor could not predict: the mask is -1 for a new vertex, and otherwise 0.
          const old = known[other];
          const isNew = (old - 1) >> 31;
          known[other] = old | (isNew & (level + 1));
          queue[tail] = other;
          tail -= isNew;
        }
      }
    }
    this.#frontier = queue.slice(head, tail);
    return known[vertex] === 0 ? FAR : known[vertex] - 1;
  }
}
