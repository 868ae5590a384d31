import { compareCosts } from "../graph/cost.js";

/** A first-in, first-out queue of the states reached by edges of one cost class. They arrive cheapest first. */
class Fifo {
  #ring = new Int32Array(16);
  #head = 0;
  length = 0;
  /** The cost of the first state, as it was when that state came to the front. */
  straight = 0;
  diagonal = 0;

  get first(): number {
    return this.#ring[this.#head];
  }

  push(state: number): void {
    if (this.length === this.#ring.length) {
      const twice = new Int32Array(2 * this.length);
      twice.set(this.#ring);
      twice.set(this.#ring, this.length);
      this.#ring = twice;
    }
    this.#ring[(this.#head + this.length++) & (this.#ring.length - 1)] = state;
  }

  dropFirst(): void {
    this.#head = (this.#head + 1) & (this.#ring.length - 1);
    this.length--;
  }

  costsMoreThan(other: Fifo): boolean {
    return compareCosts(this.straight - other.straight, this.diagonal - other.diagonal) > 0;
  }
}

/**
 * Dijkstra's priority queue, in the exact order of cost. Edges have few different costs, so it keeps a FIFO queue for
 * each cost class, and only those queues are in a heap. The time for each state does not grow with the board.
 */
export class CostQueue {
  readonly #fifos: Fifo[] = [];
  readonly #heap: Fifo[] = [];

  /** `costs` holds each state's cost, which is set before the state is pushed. */
  constructor(
    costClasses: number,
    private readonly costs: { readonly straight: Float64Array; readonly diagonal: Float64Array },
  ) {
    for (let costClass = 0; costClass < costClasses; costClass++) this.#fifos.push(new Fifo());
  }

  get isEmpty(): boolean {
    return this.#heap.length === 0;
  }

  /** A state may not be cheaper than the previous one of its cost class. */
  push(costClass: number, state: number): void {
    const fifo = this.#fifos[costClass];
    fifo.push(state);
    if (fifo.length > 1) return;
    this.#readCost(fifo);
    const heap = this.#heap;
    let index = heap.length;
    for (; index > 0 && heap[(index - 1) >> 1].costsMoreThan(fifo); index = (index - 1) >> 1) {
      heap[index] = heap[(index - 1) >> 1];
    }
    heap[index] = fifo;
  }

  /** The cheapest state. One that was pushed twice comes out twice. */
  pop(): number {
    const heap = this.#heap;
    const fifo = heap[0];
    const state = fifo.first;
    fifo.dropFirst();
    if (fifo.length > 0) {
      this.#readCost(fifo);
      this.#siftDown(fifo);
    } else {
      const last = heap.pop();
      if (last !== undefined && last !== fifo) this.#siftDown(last);
    }
    return state;
  }

  #readCost(fifo: Fifo): void {
    fifo.straight = this.costs.straight[fifo.first];
    fifo.diagonal = this.costs.diagonal[fifo.first];
  }

  #siftDown(fifo: Fifo): void {
    const heap = this.#heap;
    let index = 0;
    for (let child = 1; child < heap.length; child = 2 * index + 1) {
      if (child + 1 < heap.length && heap[child].costsMoreThan(heap[child + 1])) child++;
      if (!fifo.costsMoreThan(heap[child])) break;
      heap[index] = heap[child];
      index = child;
    }
    heap[index] = fifo;
  }
}
