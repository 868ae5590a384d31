import { compareCosts } from "../../graph/cost.js";
import { copyInto } from "./nodes.js";

/** An entry is a node and the two parts of its cost. */
const ENTRY = 3;

/** A binary heap of nodes, in the exact order of their costs. */
export class CostHeap {
  #entries = new Float64Array(64 * ENTRY);
  #end = 0;

  get isEmpty(): boolean {
    return this.#end === 0;
  }

  /** The two parts of the cheapest node's cost. */
  get straight(): number {
    return this.#entries[1];
  }

  get diagonal(): number {
    return this.#entries[2];
  }

  push(node: number, straight: number, diagonal: number): void {
    if (this.#end === this.#entries.length) {
      this.#entries = copyInto(new Float64Array(this.#end * 2), this.#entries);
    }
    this.#raise(this.#end, node, straight, diagonal);
    this.#end += ENTRY;
  }

  /** Removes the cheapest node. The gap sinks to the bottom, and the last entry rises from there. */
  pop(): number {
    const entries = this.#entries;
    const cheapest = entries[0];
    const last = (this.#end -= ENTRY);
    let gap = 0;
    for (let child = ENTRY; child < last; child = 2 * gap + ENTRY) {
      const other = child + ENTRY;
      if (other < last && this.#isDearer(child, entries[other + 1], entries[other + 2])) child = other;
      this.#put(gap, entries[child], entries[child + 1], entries[child + 2]);
      gap = child;
    }
    this.#raise(gap, entries[last], entries[last + 1], entries[last + 2]);
    return cheapest | 0;
  }

  #raise(gap: number, node: number, straight: number, diagonal: number): void {
    const entries = this.#entries;
    while (gap > 0) {
      const parent = ((gap / ENTRY - 1) >> 1) * ENTRY;
      if (!this.#isDearer(parent, straight, diagonal)) break;
      this.#put(gap, entries[parent], entries[parent + 1], entries[parent + 2]);
      gap = parent;
    }
    this.#put(gap, node, straight, diagonal);
  }

  #isDearer(entry: number, straight: number, diagonal: number): boolean {
    return compareCosts(this.#entries[entry + 1] - straight, this.#entries[entry + 2] - diagonal) > 0;
  }

  #put(entry: number, node: number, straight: number, diagonal: number): void {
    this.#entries[entry] = node;
    this.#entries[entry + 1] = straight;
    this.#entries[entry + 2] = diagonal;
  }
}
