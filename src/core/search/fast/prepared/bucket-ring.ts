import { copyInto } from "../nodes.js";

const BUCKETS = 1024;
/** The `next` of a bucket's last entry. Entry 0 is never used. */
const END = 0;

/** Cells by whole-numbered key, in no order within a key. No key may be 1024 or more above the last one taken. */
export class BucketRing {
  static readonly SPAN = BUCKETS;
  /** The key of the bucket that is being taken. */
  key = 0;
  size = 0;
  readonly #heads = new Int32Array(BUCKETS);
  /** Linked lists, as pairs of a cell and the next entry. */
  #entries: Int32Array = new Int32Array(1024);
  #used = 2;
  #free = END;

  clear(): void {
    this.#heads.fill(END);
    this.#used = 2;
    this.#free = END;
    this.key = this.size = 0;
  }

  push(cell: number, key: number): void {
    let entry = this.#free;
    if (entry !== END) this.#free = this.#entries[entry + 1];
    else {
      if (this.#used === this.#entries.length) this.#entries = copyInto(new Int32Array(2 * this.#used), this.#entries);
      entry = (this.#used += 2) - 2;
    }
    this.#entries[entry] = cell;
    this.#entries[entry + 1] = this.#heads[key & (BUCKETS - 1)];
    this.#heads[key & (BUCKETS - 1)] = entry;
    this.size++;
  }

  /** Moves on to the next bucket that has a cell. There must be one. */
  advance(): void {
    while (this.#heads[this.key & (BUCKETS - 1)] === END) this.key++;
  }

  /** A cell of the current bucket, or -1. */
  pop(): number {
    const bucket = this.key & (BUCKETS - 1);
    const entry = this.#heads[bucket];
    if (entry === END) return -1;
    this.#heads[bucket] = this.#entries[entry + 1];
    this.#entries[entry + 1] = this.#free;
    this.#free = entry;
    this.size--;
    return this.#entries[entry];
  }
}
