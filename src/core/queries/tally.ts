/** Counts of paths for the squares at the edge of a search. One count can take a kilobyte, so no others are kept. */
export class Tally {
  /** Where each square's count is, or 0 if it has had none. */
  readonly #slots: Int32Array;
  readonly #counts: bigint[] = [0n];
  readonly #free: number[] = [];

  constructor(squares: number) {
    this.#slots = new Int32Array(squares);
  }

  add(square: number, count: bigint): void {
    const slot = this.#slots[square];
    if (slot !== 0) this.#counts[slot] += count;
    else this.#counts[(this.#slots[square] = this.#free.pop() ?? this.#counts.length)] = count;
  }

  peek(square: number): bigint {
    return this.#counts[this.#slots[square]];
  }

  /** Gives up the count of a square that has one. Nothing may be added to that square afterwards. */
  take(square: number): bigint {
    const slot = this.#slots[square];
    this.#free.push(slot);
    return this.#counts[slot];
  }
}
