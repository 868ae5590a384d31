import { copyInto, NO_NODE } from "./fast/nodes.js";

const FIRST_BITS = 8;

/**
 * What a search knows of each pair of a graph's state and a rule's state that it has reached. A hash table finds them, so
 * the memory grows with the search and not with the map, and many searches can be in progress.
 */
export class PairNodes {
  count = 0;
  states: Int32Array = new Int32Array(2 ** FIRST_BITS);
  /** Indexes into the search's list of the rule's states. */
  ruleStates: Int32Array = new Int32Array(2 ** FIRST_BITS);
  parents: Int32Array = new Int32Array(2 ** FIRST_BITS);
  /** The move that leads to the node, as in `Moves`. */
  arrivals: Int32Array = new Int32Array(2 ** FIRST_BITS);
  settled: Uint8Array = new Uint8Array(2 ** FIRST_BITS);
  straight: Float64Array = new Float64Array(2 ** FIRST_BITS);
  diagonal: Float64Array = new Float64Array(2 ** FIRST_BITS);
  /** Open addressing, at most half full. A slot holds 1 more than a node. */
  #slots = new Int32Array(2 * 2 ** FIRST_BITS);
  #shift = 31 - FIRST_BITS;

  find(state: number, ruleState: number): number {
    return this.#slots[this.#slotOf(state, ruleState)] - 1;
  }

  add(state: number, ruleState: number): number {
    if (this.count === this.states.length) this.#grow();
    const node = this.count++;
    this.#slots[this.#slotOf(state, ruleState)] = node + 1;
    this.states[node] = state;
    this.ruleStates[node] = ruleState;
    this.parents[node] = NO_NODE;
    return node;
  }

  /** The pair's slot, or the empty one where it belongs. */
  #slotOf(state: number, ruleState: number): number {
    const slots = this.#slots;
    let slot = Math.imul(state + Math.imul(ruleState, 0x2545f491), 0x9e3779b1) >>> this.#shift;
    for (let node = slots[slot] - 1; node !== NO_NODE; node = slots[slot] - 1) {
      if (this.states[node] === state && this.ruleStates[node] === ruleState) break;
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  #grow(): void {
    const capacity = 2 * this.count;
    this.states = copyInto(new Int32Array(capacity), this.states);
    this.ruleStates = copyInto(new Int32Array(capacity), this.ruleStates);
    this.parents = copyInto(new Int32Array(capacity), this.parents);
    this.arrivals = copyInto(new Int32Array(capacity), this.arrivals);
    this.settled = copyInto(new Uint8Array(capacity), this.settled);
    this.straight = copyInto(new Float64Array(capacity), this.straight);
    this.diagonal = copyInto(new Float64Array(capacity), this.diagonal);
    this.#slots = new Int32Array(2 * capacity);
    this.#shift--;
    for (let node = 0; node < this.count; node++) {
      this.#slots[this.#slotOf(this.states[node], this.ruleStates[node])] = node + 1;
    }
  }
}
