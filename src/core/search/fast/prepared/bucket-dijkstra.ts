// Dijkstra's algorithm with a bucket queue (Dial's algorithm), which computes and repairs the landmarks' distances.
import { copyInto } from "../nodes.js";
import type { MoveGrid } from "./move-grid.js";

/** The distance of a cell that was not reached, or that is at least this far away. */
export const FAR = 2 ** 30 - 1;

/** A table of weights has those of the first four moves by the entered square's byte, and from here those of the rest. */
export const LATER_MOVES = 256;

const MOST_BUCKETS = 1024;

/** Cells that are yet to be expanded, as pairs of a cell and its distance. They are at most one move's weight apart. */
export type Frontier = number[];

export class BucketDijkstra {
  readonly #grid: MoveGrid;
  readonly #weights: Int32Array;
  /** A distance shifted right by this is its bucket. */
  readonly #shift: number;
  /** A ring of buckets. Each holds pairs of a cell and its distance. */
  readonly #buckets: Int32Array[];
  readonly #lengths: Int32Array;

  constructor(grid: MoveGrid, weights: Int32Array) {
    const used = weights.filter((weight) => weight > 0);
    const [least, most] = [Math.min(...used), Math.max(...used)];
    // In a bucket no wider than the lightest move, no cell can improve another, so their order does not matter. If that
    // would need too many buckets they are wider, and a cell that is improved is expanded again.
    this.#shift = Math.max(Math.floor(Math.log2(least)), Math.ceil(Math.log2(most / MOST_BUCKETS)));
    const count = 2 ** Math.ceil(Math.log2((most >> this.#shift) + 2));
    this.#grid = grid;
    this.#weights = weights;
    this.#buckets = Array.from({ length: count }, () => new Int32Array(16));
    this.#lengths = new Int32Array(count);
  }

  /**
   * Lowers every distance that is shorter through the frontier. With `backwards`, they are distances to it. Returns the
   * number of cells expanded. Once that is above `budget` it pauses, and leaves the rest of the work in the frontier.
   */
  spread(distances: Int32Array, frontier: Frontier, backwards: boolean, budget = Infinity): number {
    const { squares, moves, deltas } = this.#grid;
    const weights = this.#weights;
    const buckets = this.#buckets;
    const lengths = this.#lengths;
    const shift = this.#shift;
    const ring = lengths.length - 1;
    // Going backwards, the square that a move enters is the one being expanded.
    const forwards = backwards ? 0 : -1;
    let current = (this.#enqueue(frontier) >> shift) & ring;
    let expanded = 0;
    let queued = frontier.splice(0).length;
    for (; queued > 0 && expanded <= budget; current = (current + 1) & ring) {
      for (let entry = 0; entry < lengths[current]; entry += 2) {
        const cell = buckets[current][entry];
        const distance = buckets[current][entry + 1];
        if (distances[cell] !== distance) continue;
        expanded++;
        for (let left = moves[cell]; left !== 0; left &= left - 1) {
          const move = 31 - Math.clz32(left & -left);
          const delta = deltas[move];
          const there = (distance + weights[((move >> 2) << 8) | squares[(cell + (delta & forwards)) | 0]]) | 0;
          const next = (cell + delta) | 0;
          if (there >= distances[next]) continue;
          distances[next] = there;
          const bucket = (there >> shift) & ring;
          const length = lengths[bucket];
          if (length === buckets[bucket].length)
            buckets[bucket] = copyInto(new Int32Array(2 * length), buckets[bucket]);
          buckets[bucket][length] = next;
          buckets[bucket][length + 1] = there;
          lengths[bucket] = length + 2;
          queued += 2;
        }
      }
      queued -= lengths[current];
      lengths[current] = 0;
    }
    for (; queued > 0; current = (current + 1) & ring) {
      for (let entry = 0; entry < lengths[current]; entry++) frontier.push(buckets[current][entry]);
      queued -= lengths[current];
      lengths[current] = 0;
    }
    return expanded;
  }

  /** Returns the least distance. */
  #enqueue(frontier: Frontier): number {
    const buckets = this.#buckets;
    const lengths = this.#lengths;
    let least = FAR;
    for (let entry = 0; entry < frontier.length; entry += 2) {
      const distance = frontier[entry + 1];
      const bucket = (distance >> this.#shift) & (lengths.length - 1);
      const length = lengths[bucket];
      if (length === buckets[bucket].length) buckets[bucket] = copyInto(new Int32Array(2 * length), buckets[bucket]);
      buckets[bucket][length] = frontier[entry];
      buckets[bucket][length + 1] = distance;
      lengths[bucket] = length + 2;
      least = Math.min(least, distance);
    }
    return least;
  }
}
