import type { Heuristic } from "../graph/lower-bound.js";
import type { MoveGraph } from "../graph/move-graph.js";
import type { Point } from "../point.js";
import { dijkstra, type DijkstraTree } from "./dijkstra.js";
import type { Work } from "./result.js";

/** The estimate where no target can be reached. It is above any true cost, and sums with it stay exact. */
export const CUT_OFF = 2 ** 50;

/**
 * The cost to the nearest target on the map itself, without turns, from one search of the whole map. A custom rule only
 * forbids moves or adds to their cost, so this is the best heuristic that knows nothing of the rule.
 */
export class TrueDistance implements Heuristic {
  straight = 0;
  diagonal = 0;
  readonly #tree: DijkstraTree;
  readonly #width: number;

  constructor(graph: MoveGraph, targets: readonly Point[], work: Work) {
    const query = { starts: targets, targets: [], heading: null, maxSteps: null, maxCost: null, backwards: true };
    this.#tree = dijkstra(graph.withoutTurnCost(), query);
    this.#width = graph.map.width;
    work.states += this.#tree.order.length;
  }

  estimate(x: number, y: number): void {
    const tree = this.#tree;
    const square = y * this.#width + x;
    this.straight = tree.has(square) ? tree.straight[square] : CUT_OFF;
    this.diagonal = tree.diagonal[square];
  }
}
