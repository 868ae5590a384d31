import type { Edges } from "./graph.js";
import type { MemoryBudget } from "./limits.js";

/** The distance of a vertex from which the target cannot be reached. Sums of a few of these are still small integers. */
export const FAR = 1 << 28;

/** A search goes this many steps further than it was asked to, since its caller usually goes on to ask for those. */
const LOOK_AHEAD = 2;
const LARGEST_UINT16 = 0xffff;

type Levels = Uint16Array | Uint32Array;

/** What guides one agent to its target. */
export interface Distances {
  readonly target: number;
  get(vertex: number): number;
}

/** The breadth-first search of the reversed edges, which the distance tables of one graph share. */
export class DistanceSearch {
  readonly queue: Int32Array;
  /** Each vertex's first four neighbours, filled up with itself. Reading those without a loop halves the time. */
  readonly #firstFour: Int32Array;
  readonly #hasMore: boolean = false;

  constructor(
    private readonly reversed: Edges,
    readonly budget: MemoryBudget,
  ) {
    const { first, to } = reversed;
    this.queue = new Int32Array(first.length - 1);
    this.#firstFour = new Int32Array(4 * this.queue.length);
    for (let vertex = 0; vertex < this.queue.length; vertex++) {
      const count = first[vertex + 1] - first[vertex];
      for (let index = 0; index < 4; index++) {
        this.#firstFour[4 * vertex + index] = index < count ? to[first[vertex] + index] : vertex;
      }
      this.#hasMore ||= count > 4;
    }
  }

  /** Gives this level to the new neighbours of the queue from `head` to `end`, appends them, and returns the new end. */
  expand(levels: Levels, level: number, head: number, end: number): number {
    const { queue } = this;
    const { first, to } = this.reversed;
    const firstFour = this.#firstFour;
    let tail = end;
    for (let index = head; index < end; index++) {
      const at = queue[index] << 2;
      const a = firstFour[at];
      const b = firstFour[at + 1];
      const c = firstFour[at + 2];
      const d = firstFour[at + 3];
      if (levels[a] === 0) levels[(queue[tail++] = a)] = level;
      if (levels[b] === 0) levels[(queue[tail++] = b)] = level;
      if (levels[c] === 0) levels[(queue[tail++] = c)] = level;
      if (levels[d] === 0) levels[(queue[tail++] = d)] = level;
    }
    for (let index = head; this.#hasMore && index < end; index++) {
      for (let edge = first[queue[index]] + 4; edge < first[queue[index] + 1]; edge++) {
        if (levels[to[edge]] === 0) levels[(queue[tail++] = to[edge])] = level;
      }
    }
    return tail;
  }
}

/** Every vertex's distance to one target. Its search goes only as far as is needed. */
export class DistanceTable implements Distances {
  /** One more than each distance, and 0 where the search has not been. */
  #levels: Levels;
  /** The furthest vertices that the search has reached. */
  #frontier: Int32Array;

  constructor(
    private readonly search: DistanceSearch,
    readonly target: number,
  ) {
    this.#levels = new Uint16Array(search.queue.length);
    this.#levels[target] = 1;
    this.#frontier = Int32Array.of(target);
  }

  get(vertex: number): number {
    const level = this.#levels[vertex];
    return level === 0 ? this.#searchPast(vertex, LOOK_AHEAD) : level - 1;
  }

  complete(): void {
    this.#searchPast(this.target, FAR);
  }

  #searchPast(vertex: number, steps: number): number {
    if (this.#frontier.length === 0) return FAR;
    const { search } = this;
    let levels = this.#levels;
    search.queue.set(this.#frontier);
    let head = 0;
    let end = this.#frontier.length;
    for (let level = levels[search.queue[0]]; head < end; level++) {
      if (levels[vertex] !== 0 && level >= levels[vertex] + steps) break;
      if (level === LARGEST_UINT16) {
        search.budget.take(levels.byteLength);
        levels = this.#levels = Uint32Array.from(levels);
      }
      const tail = search.expand(levels, level + 1, head, end);
      head = end;
      end = tail;
    }
    this.#frontier = search.queue.slice(head, end);
    return levels[vertex] === 0 ? FAR : levels[vertex] - 1;
  }
}
