import type { CostMatrix } from "./cost-matrix.js";

const BLINK = Number(process.env.BLINK ?? 0);
/** A tour that the local search is changing, and the moves that change it. */
export class Cycle {
  /** Node 0, a node of each stop, and node 0 again. */
  readonly nodes: Int32Array;
  /** The place of the last node. */
  readonly last: number;
  /** The costs that its moves have read: a measure of work that needs no clock. */
  steps = 0;
  /** By set. This and the sums are up to date after `measure`. */
  readonly #places: Int32Array;
  /** By place: the cost of the tour up to there, and that of the same part in reverse. */
  readonly #forwards: Float64Array;
  readonly #backwards: Float64Array;
  /** By place, while stops are removed: the cost of the edge that enters it. */
  readonly #edges: Float32Array;
  /** By node, for `chooseNodes`. */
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

  get cost(): number {
    return this.#forwards[this.last];
  }

  /** Returns the cost. */
  measure(): number {
    const { nodes, last } = this;
    const { from, to, problem } = this.matrix;
    for (let place = 0; place < last; place++) {
      this.#places[problem.setOf[nodes[place]]] = place;
      this.#forwards[place + 1] = this.#forwards[place] + from[nodes[place]][nodes[place + 1]];
      this.#backwards[place + 1] = this.#backwards[place] + to[nodes[place]][nodes[place + 1]];
    }
    this.steps += 2 * last;
    return this.#forwards[last];
  }

  /** Ruin and recreate: removes these sets, and puts each back in turn by cheapest insertion. */
  reinsert(sets: readonly number[], forced: readonly number[]): void {
    const { nodes, last } = this;
    const { from, problem } = this.matrix;
    const places = this.#places;
    for (const set of sets) places[set] = -1;
    let end = 0;
    for (let place = 1; place <= last; place++) {
      if (places[problem.setOf[nodes[place]]] < 0) continue;
      nodes[++end] = nodes[place];
      this.#edges[end] = from[nodes[end - 1]][nodes[end]];
    }
    this.steps += last;
    sets.forEach((set, i) => i < forced.length ? this.#insert(forced[i], forced[i] + 1, end++) : this.#insert(problem.firstNode[set], problem.firstNode[set + 1], end++));
  }

  /** `end` is the place of the last node so far. */
  #insert(first: number, after: number, end: number): void {
    const { nodes } = this;
    const { from, to, problem } = this.matrix;
    const edges = this.#edges;
    let [least, bestPlace, bestNode] = [Infinity, 0, 0];
    for (let node = first; node < after; node++) {
      const into = to[node];
      const outOf = from[node];
      for (let place = 1; place <= end; place++) {
        const added = into[nodes[place - 1]] + outOf[nodes[place]] - edges[place];
        if (added >= least || (BLINK && Math.random() < BLINK && least < Infinity)) continue;
        least = added;
        bestPlace = place;
        bestNode = node;
      }
      this.steps += end / 2;
    }
    nodes.copyWithin(bestPlace + 1, bestPlace, end + 1);
    edges.copyWithin(bestPlace + 1, bestPlace, end + 1);
    nodes[bestPlace] = bestNode;
    edges[bestPlace] = to[bestNode][nodes[bestPlace - 1]];
    edges[bestPlace + 1] = from[bestNode][nodes[bestPlace + 1]];
  }

  /** Reverses the nodes after one place, up to and including another. */
  reverse(after: number, end: number): void {
    const { nodes } = this;
    for (let low = after + 1, high = end; low < high; low++, high--) {
      const node = nodes[low];
      nodes[low] = nodes[high];
      nodes[high] = node;
    }
  }

  /** Swaps the two segments between three places, which may be given in any order. */
  swapSegments(a: number, b: number, c: number): void {
    const [first, end] = [Math.min(a, b, c), Math.max(a, b, c)];
    const middle = a + b + c - first - end;
    this.reverse(first, middle);
    this.reverse(middle, end);
    this.reverse(first, end);
  }

  /** Cluster optimisation: the best node of each set for this order, by dynamic programming. */
  chooseNodes(): void {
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

  /** Tries once to replace each edge with a cheaper one to a neighbour, by 2-opt or by swapping two segments. */
  improveEdges(): boolean {
    const { nodes, last } = this;
    const { from, neighbours } = this.matrix;
    // Less than this may be an error of rounding.
    const before = this.measure();
    const least = before * 2 ** -36;
    for (let a = 0; a < last; a++) {
      const row = from[nodes[a]];
      for (const set of neighbours[nodes[a]]) {
        const next = this.#places[set] || last;
        const gain = row[nodes[a + 1]] - row[nodes[next]];
        this.steps += 2;
        if (next === a + 1) break;
        if (gain <= 0) continue;
        if (!this.#tryTwoOpt(a, next, least) && !this.#trySwap(a, next - 1, gain - least)) continue;
        this.measure();
        break;
      }
    }
    return this.cost < before;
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
    this.reverse(first, end);
    return true;
  }

  /** The 3-opt move that reverses nothing. `gain` is that of going from place `a` to the one after `b`. */
  #trySwap(a: number, b: number, gain: number): boolean {
    const { nodes, last } = this;
    const { from, neighbours } = this.matrix;
    const row = from[nodes[b]];
    for (const set of neighbours[nodes[b]]) {
      const c = (this.#places[set] || last) - 1;
      const secondGain = gain + row[nodes[b + 1]] - row[nodes[c + 1]];
      this.steps += 2;
      const isInOrder = a < b ? b < c || c < a : b < c && c < a;
      if (secondGain <= 0 || !isInOrder) continue;
      if (secondGain + from[nodes[c]][nodes[c + 1]] - from[nodes[c]][nodes[a + 1]] <= 0) continue;
      this.swapSegments(a, b, c);
      return true;
    }
    return false;
  }
}
