import type { MemoryBudget } from "./limits.js";

/** No node. Its record is the sentinel of the open list, which is a ring. */
export const NO_NODE = 0;

// The fields of a node. Three lists with an entry for each agent follow them.
const PARENT = 0;
const TIME = 1;
const HASH = 2;
const NEXT_IN_BUCKET = 3;
const ABOVE = 4;
const BELOW = 5;
const DEPTH = 6;
const FIELDS = 7;

/**
 * The configurations that LaCAM has reached, in one array, so that its memory is known exactly. They are a hash table,
 * and those that are still open are a stack as well.
 */
export class LacamNodes {
  readonly #size: number;
  #records = new Int32Array(0);
  #buckets = new Int32Array(0);
  #end: number;

  constructor(
    private readonly agentCount: number,
    private readonly budget: MemoryBudget,
  ) {
    this.#end = this.#size = FIELDS + 3 * agentCount;
    this.#resize(16);
  }

  /** NO_NODE if none is open. */
  get top(): number {
    return this.#records[NO_NODE + BELOW];
  }

  parent(node: number): number {
    return this.#records[node + PARENT];
  }

  time(node: number): number {
    return this.#records[node + TIME];
  }

  /** Each agent's vertex. Like the next two lists, it is valid until a node is added. */
  configuration(node: number): Int32Array {
    return this.#list(node, 0, this.agentCount);
  }

  /** The agents by priority. */
  order(node: number): Int32Array {
    return this.#list(node, 1, this.agentCount);
  }

  /** For the first agents in `order`, the number of the move that each is to make next time. */
  constraints(node: number): Int32Array {
    return this.#list(node, 2, this.#records[node + DEPTH]);
  }

  /** Constrains one agent more. If there is none, every successor has been tried, and the node is closed. */
  deepen(node: number): void {
    if (this.#records[node + DEPTH] < this.agentCount) this.#records[node + DEPTH]++;
    else this.#unlink(node);
  }

  find(configuration: Int32Array, time: number): number {
    const hash = hashOf(configuration, time);
    const records = this.#records;
    let node = this.#buckets[hash & (this.#buckets.length - 1)];
    for (; node !== NO_NODE; node = records[node + NEXT_IN_BUCKET]) {
      if (records[node + HASH] !== hash || records[node + TIME] !== time) continue;
      if (configuration.every((vertex, agent) => records[node + FIELDS + agent] === vertex)) break;
    }
    return node;
  }

  add(configuration: Int32Array, time: number, parent: number): number {
    const node = this.#end;
    if (node === this.#records.length) this.#resize(2 * this.#buckets.length);
    const records = this.#records;
    this.#end += this.#size;
    records[node + PARENT] = parent;
    records[node + TIME] = time;
    records[node + HASH] = hashOf(configuration, time);
    records.set(configuration, node + FIELDS);
    this.#addToBucket(node);
    this.#link(node);
    return node;
  }

  /** Moves a node to the top, if it is open. */
  raise(node: number): void {
    if (node === NO_NODE || this.#records[node + ABOVE] === node) return;
    this.#unlink(node);
    this.#link(node);
  }

  free(): void {
    this.budget.give(this.#records.byteLength + this.#buckets.byteLength);
  }

  #list(node: number, index: number, length: number): Int32Array {
    const start = node + FIELDS + index * this.agentCount;
    return this.#records.subarray(start, start + length);
  }

  #link(node: number): void {
    const records = this.#records;
    records[node + ABOVE] = NO_NODE;
    records[node + BELOW] = this.top;
    records[this.top + ABOVE] = records[NO_NODE + BELOW] = node;
  }

  #unlink(node: number): void {
    const records = this.#records;
    records[records[node + ABOVE] + BELOW] = records[node + BELOW];
    records[records[node + BELOW] + ABOVE] = records[node + ABOVE];
    records[node + ABOVE] = node;
  }

  #addToBucket(node: number): void {
    const bucket = this.#records[node + HASH] & (this.#buckets.length - 1);
    this.#records[node + NEXT_IN_BUCKET] = this.#buckets[bucket];
    this.#buckets[bucket] = node;
  }

  #resize(capacity: number): void {
    // A node's number must fit in 31 bits.
    this.budget.take(capacity * this.#size < 2 ** 31 ? 4 * capacity * (this.#size + 1) : Infinity);
    this.free();
    const old = this.#records;
    this.#records = new Int32Array(capacity * this.#size);
    this.#records.set(old);
    this.#buckets = new Int32Array(capacity);
    for (let node = this.#size; node < this.#end; node += this.#size) this.#addToBucket(node);
  }
}

function hashOf(configuration: Int32Array, time: number): number {
  let hash = time;
  for (let agent = 0; agent < configuration.length; agent++) {
    hash = Math.imul(hash ^ configuration[agent], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}
