import { copyInto, NO_NODE } from "./nodes.js";

const FIRST_CAPACITY = 256;

/** The nodes that A* has yet to expand: a binary heap by estimate, and a stack for those that cannot be bettered. */
export class OpenList {
  #nodes: Int32Array = new Int32Array(FIRST_CAPACITY);
  #estimates: Float64Array = new Float64Array(FIRST_CAPACITY);
  #size = 0;
  #ties: Int32Array = new Int32Array(FIRST_CAPACITY);
  #tieCount = 0;

  clear(): void {
    this.#size = this.#tieCount = 0;
  }

  /** For a node whose estimate equals that of the last one popped. Taking it next follows one path of many to its end. */
  pushTie(node: number): void {
    if (this.#tieCount === this.#ties.length) this.#ties = copyInto(new Int32Array(2 * this.#tieCount), this.#ties);
    this.#ties[this.#tieCount++] = node;
  }

  push(node: number, estimate: number): void {
    if (this.#size === this.#nodes.length) this.#grow();
    this.#raise(this.#size++, node, estimate);
  }

  /** A node with the least estimate, or NO_NODE. */
  pop(): number {
    if (this.#tieCount > 0) return this.#ties[--this.#tieCount];
    if (this.#size === 0) return NO_NODE;
    const nodes = this.#nodes;
    const estimates = this.#estimates;
    const least = nodes[0];
    const last = --this.#size;
    // Sinking the gap to the bottom needs no branch that a processor would guess wrong.
    let gap = 0;
    for (let child = 1; child < last; child = 2 * gap + 1) {
      child += +(estimates[child + 1] < estimates[child]);
      nodes[gap] = nodes[child];
      estimates[gap] = estimates[child];
      gap = child;
    }
    if (gap < last) this.#raise(gap, nodes[last], estimates[last]);
    return least;
  }

  #raise(gap: number, node: number, estimate: number): void {
    const nodes = this.#nodes;
    const estimates = this.#estimates;
    for (let parent = (gap - 1) >> 1; gap > 0 && estimates[parent] > estimate; parent = (gap - 1) >> 1) {
      nodes[gap] = nodes[parent];
      estimates[gap] = estimates[parent];
      gap = parent;
    }
    nodes[gap] = node;
    estimates[gap] = estimate;
  }

  #grow(): void {
    this.#nodes = copyInto(new Int32Array(2 * this.#size), this.#nodes);
    this.#estimates = copyInto(new Float64Array(2 * this.#size), this.#estimates);
  }
}
