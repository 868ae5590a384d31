export const NO_NODE = -1;

const FIRST_CAPACITY = 1024;
/** Memory that is never written is never taken, so large strides cost little, and save copying. */
const GROWTH = 8;

/** What a search knows of each state that it has reached, numbered from 0 in that order. Its state may be just a square. */
export class Nodes {
  count = 0;
  states: Int32Array = new Int32Array(FIRST_CAPACITY);
  parents: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** The move by which the state is entered. */
  arrivals: Uint8Array = new Uint8Array(FIRST_CAPACITY);
  /** 1 once no cheaper way to the state can turn up. */
  settled: Uint8Array = new Uint8Array(FIRST_CAPACITY);
  /** The two parts of the cost so far. */
  straight: Float64Array = new Float64Array(FIRST_CAPACITY);
  diagonal: Float64Array = new Float64Array(FIRST_CAPACITY);
  /** Each state's node. An entry counts only if that node names the state too, so it never needs clearing. */
  readonly #byState: Int32Array;

  constructor(byState: Int32Array) {
    this.#byState = byState;
  }

  find(state: number): number {
    const node = this.#byState[state];
    return node < this.count && this.states[node] === state ? node : NO_NODE;
  }

  add(state: number): number {
    if (this.count === this.states.length) this.#grow();
    const node = this.count++;
    this.#byState[state] = node;
    this.states[node] = state;
    this.settled[node] = 0;
    return node;
  }

  /** Notes the best way to a node so far. */
  reach(node: number, parent: number, arrival: number, straight: number, diagonal: number): void {
    this.parents[node] = parent;
    this.arrivals[node] = arrival;
    this.straight[node] = straight;
    this.diagonal[node] = diagonal;
  }

  /** The states of the path to a node. */
  statesTo(end: number): number[] {
    const states: number[] = [];
    for (let node = end; node !== NO_NODE; node = this.parents[node]) states.push(this.states[node]);
    return states.reverse();
  }

  #grow(): void {
    const capacity = Math.min(this.count * GROWTH, this.#byState.length);
    this.states = copyInto(new Int32Array(capacity), this.states);
    this.parents = copyInto(new Int32Array(capacity), this.parents);
    this.arrivals = copyInto(new Uint8Array(capacity), this.arrivals);
    this.settled = copyInto(new Uint8Array(capacity), this.settled);
    this.straight = copyInto(new Float64Array(capacity), this.straight);
    this.diagonal = copyInto(new Float64Array(capacity), this.diagonal);
  }
}

export function copyInto<List extends Uint8Array | Int32Array | Float64Array>(larger: List, list: List): List {
  larger.set(list);
  return larger;
}
