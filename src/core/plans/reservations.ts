import { NONE } from "./graph.js";
import { FOREVER, type MovingObstacles } from "./obstacles.js";

/** The fields of a safe interval. It is empty, with FROM after UNTIL, between two visits that touch. */
export const FROM = 0;
export const UNTIL = 1;
/** The agent whose visit ends the interval. NONE for an obstacle, and after the last visit. */
export const NEXT_AGENT = 2;
/** For the use of a search. */
export const MARK = 3;
export const STRIDE = 4;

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
    let high = slots[2 * vertex + 1];
    while (low < high) {
      const middle = ((low + high) >> 1) & -STRIDE;
      if (intervals[middle + UNTIL] < time) low = middle + STRIDE;
      else high = middle;
    }
    return low;
  }

  /** NONE if the vertex is free, or has an obstacle. */
  agentAt(vertex: number, time: number): number {
    const slot = this.slotAt(vertex, time);
    return this.intervals[slot + FROM] > time ? this.intervals[slot - STRIDE + NEXT_AGENT] : NONE;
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
