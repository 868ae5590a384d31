import type { Costs } from "../search/distances.js";
import { sourceAt } from "./dijkstra.js";
import type { Searches } from "./fixed-order.js";
import type { TourQuestion } from "./question.js";

/**
 * A generalised, asymmetric travelling salesman problem: the cheapest cycle through one node of each set. A set is a
 * stop, and its nodes are its states. Set 0 has only node 0, which is left as the start and entered as the end.
 */
export class TourProblem {
  readonly stopCount: number;
  readonly nodes: readonly number[];
  /** The nodes of a set run from its entry here to the next entry. The last entry is the number of nodes. */
  readonly firstNode: Int32Array;
  /** These are by node. */
  readonly setOf: Int32Array;
  readonly stateOf: readonly number[];
  readonly #toEnd: Costs | null;
  #rowsFound = 0;

  constructor(
    readonly question: TourQuestion,
    private readonly searches: Searches,
  ) {
    const { start, stops, end } = question;
    const sets = [[start], ...stops];
    this.stopCount = stops.length;
    this.stateOf = sets.flat();
    this.nodes = [...this.stateOf.keys()];
    this.setOf = Int32Array.from(sets.flatMap((states, set) => states.map(() => set)));
    this.firstNode = Int32Array.from([...sets.map((_, set) => this.setOf.indexOf(set)), this.nodes.length]);
    this.#toEnd = end && searches.dijkstra.costsTo(end.map(sourceAt), this.stateOf, { backwards: true });
  }

  /** For each of these nodes, the costs from it to every node, or only to about as many as `nearest`. */
  rows(nodes: readonly number[], nearest?: number): Iterable<Costs> {
    const { stateOf } = this;
    return this.#searchEach(nodes, (node) => {
      // The search need not find its way back to the start.
      const states = [stateOf[node], ...stateOf.slice(1)];
      const row = this.searches.dijkstra.costsTo([sourceAt(stateOf[node])], states, { nearest });
      row.straight[0] = this.#toEnd?.straight[node] ?? 0;
      row.diagonal[0] = this.#toEnd?.diagonal[node] ?? 0;
      this.#rowsFound++;
      return row;
    });
  }

  /** For each of these nodes, the costs to it from every node. */
  columns(nodes: readonly number[]): Iterable<Costs> {
    const { stateOf, searches } = this;
    return this.#searchEach(nodes, (node) =>
      searches.dijkstra.costsTo([sourceAt(stateOf[node])], stateOf, { backwards: true }),
    );
  }

  /** The searches are alike, so the first few show whether all of them would be too much work. */
  *#searchEach(nodes: readonly number[], search: (node: number) => Costs): Iterable<Costs> {
    const { meter } = this.searches;
    const before = meter.work.states;
    for (let done = 1; done <= nodes.length; done++) {
      const costs = search(nodes[done - 1]);
      const expected = ((meter.work.states - before) / done) * (nodes.length - done);
      meter.report("distances", Math.min(1, this.#rowsFound / this.nodes.length), expected);
      yield costs;
    }
  }
}
