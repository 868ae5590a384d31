export const NO_NODE = -1;

const FIRST_CAPACITY = 1024;
/** Memory that is never written is never taken, so large strides cost little, and save copying. */
const GROWTH = 8;

/** What a search knows of each square that it has reached, numbered from 0 in the order of reaching. */
export class Nodes {
  count = 0;
  squares: Int32Array = new Int32Array(FIRST_CAPACITY);
  parents: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** The move by which the square is entered. */
  arrivals: Uint8Array = new Uint8Array(FIRST_CAPACITY);
  /** 1 once no cheaper way to the square can turn up. */
  settled: Uint8Array = new Uint8Array(FIRST_CAPACITY);
  /** The two parts of the cost so far. */
  straight: Float64Array = new Float64Array(FIRST_CAPACITY);
  diagonal: Float64Array = new Float64Array(FIRST_CAPACITY);
  /** Each square's node. An entry counts only if that node names the square too, so it never needs clearing. */
  readonly #bySquare: Int32Array;

  constructor(bySquare: Int32Array) {
    this.#bySquare = bySquare;
  }

  find(square: number): number {
    const node = this.#bySquare[square];
    return node < this.count && this.squares[node] === square ? node : NO_NODE;
  }

  add(square: number): number {
    if (this.count === this.squares.length) this.#grow();
    const node = this.count++;
    this.#bySquare[square] = node;
    this.squares[node] = square;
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

  #grow(): void {
    const capacity = Math.min(this.count * GROWTH, this.#bySquare.length);
    this.squares = copyInto(new Int32Array(capacity), this.squares);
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
