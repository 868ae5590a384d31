import { compareCosts } from "../graph/cost.js";

/** The squares offered by moves of one cost. They arrive cheapest first, so a ring keeps them in order. */
class Line {
  #ring = new Int32Array(16);
  #head = 0;
  length = 0;
  /** What the first square cost when it came to the front. */
  straight = 0;
  diagonal = 0;

  get first(): number {
    return this.#ring[this.#head];
  }

  push(square: number): void {
    if (this.length === this.#ring.length) {
      const twice = new Int32Array(2 * this.length);
      twice.set(this.#ring);
      twice.set(this.#ring, this.length);
      this.#ring = twice;
    }
    this.#ring[(this.#head + this.length++) & (this.#ring.length - 1)] = square;
  }

  dropFirst(): void {
    this.#head = (this.#head + 1) & (this.#ring.length - 1);
    this.length--;
  }

  isDearerThan(other: Line): boolean {
    return compareCosts(this.straight - other.straight, this.diagonal - other.diagonal) > 0;
  }
}

/**
 * Dijkstra's queue, in the exact order of cost. Moves have only a few different costs, so it keeps a line for each, and
 * only the lines need a heap: the time a square takes does not grow with the board.
 */
export class CostQueue {
  readonly #lines: Line[];
  readonly #heap: Line[] = [];

  /** `straight` and `diagonal` hold each square's cost, which is set before the square is pushed. */
  constructor(
    lines: number,
    private readonly straight: Float64Array,
    private readonly diagonal: Float64Array,
  ) {
    this.#lines = Array.from({ length: lines }, () => new Line());
  }

  get isEmpty(): boolean {
    return this.#heap.length === 0;
  }

  /** No square may be cheaper than the one pushed on to its line before it. */
  push(lineIndex: number, square: number): void {
    const line = this.#lines[lineIndex];
    line.push(square);
    if (line.length > 1) return;
    this.#price(line);
    const heap = this.#heap;
    let place = heap.length;
    for (; place > 0 && heap[(place - 1) >> 1].isDearerThan(line); place = (place - 1) >> 1) {
      heap[place] = heap[(place - 1) >> 1];
    }
    heap[place] = line;
  }

  /** The cheapest square. One that was pushed twice comes out twice. */
  pop(): number {
    const heap = this.#heap;
    const line = heap[0];
    const square = line.first;
    line.dropFirst();
    if (line.length > 0) {
      this.#price(line);
      this.#sink(line);
    } else {
      const last = heap.pop();
      if (last !== undefined && last !== line) this.#sink(last);
    }
    return square;
  }

  #price(line: Line): void {
    line.straight = this.straight[line.first];
    line.diagonal = this.diagonal[line.first];
  }

  #sink(line: Line): void {
    const heap = this.#heap;
    let place = 0;
    for (let child = 1; child < heap.length; child = 2 * place + 1) {
      if (child + 1 < heap.length && heap[child].isDearerThan(heap[child + 1])) child++;
      if (!line.isDearerThan(heap[child])) break;
      heap[place] = heap[child];
      place = child;
    }
    heap[place] = line;
  }
}
