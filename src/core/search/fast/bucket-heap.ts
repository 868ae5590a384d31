import { CostHeap } from "./cost-heap.js";
import { copyInto } from "./nodes.js";

const TABLE_BITS = 10;
/** The `next` of a bucket's last entry. Entry 0 is never used. */
const END = 0;

/**
 * A priority queue for searches in which many nodes tie. Nodes of one cost share a bucket, and only the buckets are in
 * a heap. A bucket is a stack, so A* follows one of many equal paths to its end. No cost may be below the last popped.
 */
export class BucketHeap {
  /** The cost of the node that was popped last. */
  straight = -1;
  diagonal = -1;
  /** Linked lists, as pairs of a node and the next entry. A bucket is an entry without a node, at the head of its list. */
  #entries = new Int32Array(256);
  #used = 2;
  #free = END;
  #current = END;
  readonly #heap = new CostHeap();
  /** Finds a recent bucket by a hash of its cost. After a collision one cost has two buckets, which does no harm. */
  readonly #buckets: number[] = new Array<number>(2 ** TABLE_BITS).fill(END);
  readonly #costs: number[] = new Array<number>(2 * 2 ** TABLE_BITS).fill(-1);

  push(node: number, straight: number, diagonal: number): void {
    const isCurrent = straight === this.straight && diagonal === this.diagonal;
    const bucket = isCurrent ? this.#current : this.#bucketFor(straight, diagonal);
    const entry = this.#allocate();
    const entries = this.#entries;
    entries[entry] = node;
    entries[entry + 1] = entries[bucket + 1];
    entries[bucket + 1] = entry;
  }

  /** -1 when it is empty. */
  pop(): number {
    const entries = this.#entries;
    if (entries[this.#current + 1] === END) {
      if (this.#heap.isEmpty) return -1;
      this.#release(this.#current);
      this.straight = this.#heap.straight;
      this.diagonal = this.#heap.diagonal;
      this.#current = this.#heap.pop();
    }
    const entry = entries[this.#current + 1];
    entries[this.#current + 1] = entries[entry + 1];
    this.#release(entry);
    return entries[entry];
  }

  #bucketFor(straight: number, diagonal: number): number {
    const slot = Math.imul(straight + 40_503 * diagonal, 0x9e3779b1) >>> (32 - TABLE_BITS);
    if (this.#costs[2 * slot] === straight && this.#costs[2 * slot + 1] === diagonal) return this.#buckets[slot];
    const bucket = this.#allocate();
    this.#entries[bucket + 1] = END;
    this.#heap.push(bucket, straight, diagonal);
    this.#costs[2 * slot] = straight;
    this.#costs[2 * slot + 1] = diagonal;
    return (this.#buckets[slot] = bucket);
  }

  #allocate(): number {
    const entry = this.#free;
    if (entry !== END) {
      this.#free = this.#entries[entry + 1];
      return entry;
    }
    if (this.#used === this.#entries.length) this.#entries = copyInto(new Int32Array(4 * this.#used), this.#entries);
    return (this.#used += 2) - 2;
  }

  #release(entry: number): void {
    if (entry === END) return;
    this.#entries[entry + 1] = this.#free;
    this.#free = entry;
  }
}
