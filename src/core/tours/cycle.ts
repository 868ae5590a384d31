import type { CostMatrix } from "./cost-matrix.js";

/** How many of a node's neighbours a move tries. */
const TRIED_NEIGHBOURS = 8;

/** A tour that the local search is changing, and the moves that change it. */
export class Cycle {
  /** Node 0, a node of each stop, and node 0 again. */
  readonly nodes: Int32Array<ArrayBuffer>;
  /** The place of the last node. It is lower while stops are removed. */
  last: number;
  /** About how many costs its moves have read: a measure of work that needs no clock. */
  steps = 0;
  /** By set. */
  readonly #places: Int32Array;
  /** By place: the cost of the tour up to there, and that of the same part in reverse. */
  readonly #forwards: Float64Array;
  readonly #backwards: Float64Array;
  /** By place, while stops are removed: the cost of the edge that enters it. */
  readonly #edges: Float32Array;
  /** By node, for `#chooseNodes`. */
  readonly #best: Float64Array;
  readonly #previous: Int32Array;

  constructor(
    readonly matrix: CostMatrix,
    tour: readonly number[],
  ) {
    this.nodes = Int32Array.from([...tour, 0]);
    this.last = tour.length;
    this.#places = new Int32Array(tour.length);
    this.#forwards = new Float64Array(tour.length + 1);
    this.#backwards = new Float64Array(tour.length + 1);
    this.#edges = new Float32Array(tour.length + 1);
    this.#best = new Float64Array(matrix.from.length);
    this.#previous = new Int32Array(matrix.from.length);
  }

  placeOf(set: number): number {
    return this.#places[set];
  }

  restore(nodes: Int32Array): void {
    const { setOf } = this.matrix.problem;
    this.nodes.set(nodes);
    for (let place = 0; place < this.last; place++) this.#places[setOf[nodes[place]]] = place;
  }

  /** Each of the sets must be inserted again before any other move. */
  remove(sets: readonly number[]): void {
    const { nodes, last } = this;
    for (const set of sets) nodes[this.#places[set]] = -1;
    this.last = 0;
    for (let place = 1; place <= last; place++) {
      if (nodes[place] < 0) continue;
      nodes[++this.last] = nodes[place];
      this.#edges[this.last] = this.matrix.from[nodes[this.last - 1]][nodes[place]];
    }
    this.steps += last;
  }

  /** Cheapest insertion: of `count` nodes from `first`, the node and the place that add the least. */
  insertOneOf(first: number, count: number): void {
    const { nodes, last } = this;
    const { from, to } = this.matrix;
    const edges = this.#edges;
    let least = Infinity;
    let bestPlace = 0;
    let bestNode = 0;
    for (let node = first; node < first + count; node++) {
      const into = to[node];
      const outOf = from[node];
      for (let place = 1; place <= last; place++) {
        const added = into[nodes[place - 1]] + outOf[nodes[place]] - edges[place];
        if (added >= least) continue;
        least = added;
        bestPlace = place;
        bestNode = node;
      }
    }
    this.steps += 8 + ((count * last) >> 1);
    for (let place = this.last++; place >= bestPlace; place--) {
      nodes[place + 1] = nodes[place];
      edges[place + 1] = edges[place];
    }
    nodes[bestPlace] = bestNode;
    edges[bestPlace] = to[bestNode][nodes[bestPlace - 1]];
    edges[bestPlace + 1] = from[bestNode][nodes[bestPlace + 1]];
  }

  /** Chooses the nodes, and then tries once to replace each edge with a cheaper one. Returns the cost. */
  improve(): number {
    this.#chooseNodes();
    this.#measure();
    // A smaller gain may be an error of rounding.
    const least = this.#forwards[this.last] * 2 ** -36;
    for (let place = 0; place < this.last; place++) if (this.#replaceEdge(place, least)) this.#measure();
    return this.#forwards[this.last];
  }

  #measure(): void {
    const { nodes, last } = this;
    const { from, to, problem } = this.matrix;
    for (let place = 0; place < last; place++) {
      this.#places[problem.setOf[nodes[place]]] = place;
      this.#forwards[place + 1] = this.#forwards[place] + from[nodes[place]][nodes[place + 1]];
      this.#backwards[place + 1] = this.#backwards[place] + to[nodes[place]][nodes[place + 1]];
    }
    this.steps += 2 * last;
  }

  /** Cluster optimisation: the best node of each set for this order, by dynamic programming. */
  #chooseNodes(): void {
    const { nodes, last } = this;
    const { firstNode, setOf } = this.matrix.problem;
    const best = this.#best;
    best[0] = 0;
    for (let place = 1; place <= last; place++) {
      const before = setOf[nodes[place - 1]];
      const set = setOf[nodes[place]];
      for (let node = firstNode[set]; node < firstNode[set + 1]; node++) {
        const into = this.matrix.to[node];
        let choice = firstNode[before];
        for (let other = choice + 1; other < firstNode[before + 1]; other++) {
          if (best[other] + into[other] < best[choice] + into[choice]) choice = other;
        }
        best[node] = best[choice] + into[choice];
        this.#previous[node] = choice;
        this.steps += 2 + firstNode[before + 1] - firstNode[before];
      }
    }
    for (let place = last; place > 1; place--) nodes[place - 1] = this.#previous[nodes[place]];
  }

  /** Tries the neighbours that are nearer than the next node. */
  #replaceEdge(a: number, least: number): boolean {
    const { nodes, last } = this;
    const row = this.matrix.from[nodes[a]];
    const neighbours = this.matrix.neighbours[nodes[a]];
    for (let index = 0; index < TRIED_NEIGHBOURS && index < neighbours.length; index++) {
      const next = this.#places[neighbours[index]] || last;
      this.steps += 2;
      if (next === a + 1) break;
      const gain = row[nodes[a + 1]] - row[nodes[next]] - least;
      if (gain > 0 && (this.#tryTwoOpt(a, next, least) || this.#trySegmentSwap(a, next - 1, gain))) return true;
    }
    return false;
  }

  /** Joins the nodes at two places, and reverses what lies between. Costs are asymmetric, so that has a cost too. */
  #tryTwoOpt(a: number, b: number, least: number): boolean {
    const { nodes } = this;
    const { from } = this.matrix;
    if (b === this.last) return false;
    const first = Math.min(a, b);
    const end = Math.max(a, b);
    const joins = from[nodes[first]][nodes[end]] + from[nodes[first + 1]][nodes[end + 1]];
    const reversed = this.#backwards[end] - this.#backwards[first + 1];
    this.steps += 4;
    if (this.#forwards[end + 1] - this.#forwards[first] - joins - reversed <= least) return false;
    this.#reverse(first, end);
    return true;
  }

  /** The 3-opt move that reverses nothing. `gain` is that of going from place `a` to the one after `b`. */
  #trySegmentSwap(a: number, b: number, gain: number): boolean {
    const { nodes, last } = this;
    const { from } = this.matrix;
    const row = from[nodes[b]];
    const neighbours = this.matrix.neighbours[nodes[b]];
    const spare = gain + row[nodes[b + 1]];
    for (let index = 0; index < TRIED_NEIGHBOURS && index < neighbours.length; index++) {
      const c = (this.#places[neighbours[index]] || last) - 1;
      this.steps += 2;
      const isInOrder = a < b ? b < c || c < a : b < c && c < a;
      if (!isInOrder) continue;
      const third = from[nodes[c]];
      if (spare - row[nodes[c + 1]] + third[nodes[c + 1]] - third[nodes[a + 1]] <= 0) continue;
      const [first, middle, end] = [a, b, c].sort((one, other) => one - other);
      this.#reverse(first, middle);
      this.#reverse(middle, end);
      this.#reverse(first, end);
      return true;
    }
    return false;
  }

  /** The nodes after one place, up to and including another. */
  #reverse(after: number, end: number): void {
    this.nodes.subarray(after + 1, end + 1).reverse();
  }
}
