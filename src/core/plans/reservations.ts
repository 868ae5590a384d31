import { NONE } from "./graph.js";
import { FOREVER, type MovingObstacles } from "./obstacles.js";

/**
 * The fields of a safe interval. It is empty, with FROM after UNTIL, between two visits that touch. NEXT_AGENT is the
 * agent whose visit ends it, or NONE for an obstacle. MARK is for the use of a search.
 */
export const INTERVAL = { FROM: 0, UNTIL: 1, NEXT_AGENT: 2, MARK: 3, STRIDE: 4 } as const;
// V8 compiles a module's own constants into its code, but reads an exported one each time.
const { FROM, UNTIL, NEXT_AGENT, STRIDE } = INTERVAL;

/** When each vertex is occupied, and by whom, as the sorted safe intervals between the visits to it. */
export class ReservationTable {
  /** The intervals of all vertices. A slot is the index of an interval's first field. */
  intervals: Int32Array;
  /** Two for each vertex: its first slot, and its last. */
  readonly slots: Int32Array;
  /** The slot after the room that each vertex has. */
  readonly #limits: Int32Array;
  #used: number;

  constructor(vertexCount: number, obstacles: MovingObstacles | null) {
    this.intervals = new Int32Array(vertexCount * STRIDE);
    this.slots = new Int32Array(2 * vertexCount);
    this.#limits = new Int32Array(vertexCount);
    this.#used = this.intervals.length;
    for (let vertex = 0, slot = 0; vertex < vertexCount; vertex++, slot += STRIDE) {
      this.slots[2 * vertex] = this.slots[2 * vertex + 1] = slot;
      this.#limits[vertex] = slot + STRIDE;
      this.intervals[slot + UNTIL] = FOREVER;
      this.intervals[slot + NEXT_AGENT] = NONE;
    }
    obstacles?.forEachVisit((vertex, from, until) => this.#insert(vertex, from, until, NONE));
  }

  /** The path, of vertices, must meet no other. */
  add(agent: number, path: Int32Array): void {
    for (let from = 0, until = 0; from < path.length; from = ++until) {
      while (until + 1 < path.length && path[until + 1] === path[from]) until++;
      this.#insert(path[from], from, until === path.length - 1 ? FOREVER : until, agent);
    }
  }

  remove(path: Int32Array): void {
    const { intervals, slots } = this;
    for (let time = 0; time < path.length; time++) {
      const vertex = path[time];
      if (time > 0 && vertex === path[time - 1]) continue;
      const slot = this.slotAt(vertex, time - 1);
      const last = (slots[2 * vertex + 1] -= STRIDE);
      intervals[slot + UNTIL] = intervals[slot + STRIDE + UNTIL];
      intervals[slot + NEXT_AGENT] = intervals[slot + STRIDE + NEXT_AGENT];
      for (let at = slot + STRIDE; at <= last; at += STRIDE) copyInterval(intervals, at + STRIDE, at);
    }
  }

  /** The vertex's first interval that lasts until this time or later. */
  slotAt(vertex: number, time: number): number {
    const { intervals, slots } = this;
    let low = slots[2 * vertex];
    // A binary search without branches, which a processor could not predict.
    for (let span = slots[2 * vertex + 1] + STRIDE - low; span > STRIDE;) {
      const half = (span >> 1) & -STRIDE;
      low += half & ((intervals[low + half - STRIDE + UNTIL] - time) >> 31);
      span -= half;
    }
    return low;
  }

  /** NONE if the vertex is free, or has an obstacle. */
  agentAt(vertex: number, time: number): number {
    const slot = this.slotAt(vertex, time);
    return this.intervals[slot + FROM] > time ? this.intervals[slot - STRIDE + NEXT_AGENT] : NONE;
  }

  /** The agent that makes this move, and arrives at this time, or NONE. */
  agentMoving(from: number, to: number, arrival: number): number {
    const agent = this.agentAt(from, arrival - 1);
    return agent !== NONE && agent === this.agentAt(to, arrival) ? agent : NONE;
  }

  /** The agents that are on the vertex after this time, latest first. NONE stands for an obstacle. */
  visitorsAfter(vertex: number, time: number): number[] {
    const visitors: number[] = [];
    for (let slot = this.slots[2 * vertex + 1]; this.intervals[slot + FROM] > time + 1; slot -= STRIDE) {
      visitors.push(this.intervals[slot - STRIDE + NEXT_AGENT]);
    }
    return visitors;
  }

  /** The time from which the vertex is free for ever. It is after FOREVER if there is none. */
  freeFrom(vertex: number): number {
    return this.intervals[this.slots[2 * vertex + 1] + FROM];
  }

  #insert(vertex: number, from: number, until: number, agent: number): void {
    const { slots } = this;
    if (slots[2 * vertex + 1] + STRIDE === this.#limits[vertex]) this.#makeRoom(vertex);
    const { intervals } = this;
    let slot = (slots[2 * vertex + 1] += STRIDE);
    do copyInterval(intervals, slot - STRIDE, slot);
    while (intervals[(slot -= STRIDE) + FROM] > from);
    intervals[slot + UNTIL] = from - 1;
    intervals[slot + NEXT_AGENT] = agent;
    intervals[slot + STRIDE + FROM] = until + 1;
  }

  /** Moves the vertex's intervals to the end, with twice the room. */
  #makeRoom(vertex: number): void {
    const [first, limit] = [this.slots[2 * vertex], this.#limits[vertex]];
    const room = 2 * (limit - first);
    if (this.#used + room > this.intervals.length) {
      const old = this.intervals;
      this.intervals = new Int32Array(Math.ceil(1.5 * (this.#used + room)));
      this.intervals.set(old);
    }
    this.intervals.copyWithin(this.#used, first, limit);
    this.slots[2 * vertex] = this.#used;
    this.slots[2 * vertex + 1] += this.#used - first;
    this.#limits[vertex] = this.#used += room;
  }
}

function copyInterval(intervals: Int32Array, from: number, to: number): void {
  intervals[to + FROM] = intervals[from + FROM];
  intervals[to + UNTIL] = intervals[from + UNTIL];
  intervals[to + NEXT_AGENT] = intervals[from + NEXT_AGENT];
}
