// Distance fields and matrices by the reference search, for any graph.
import type { MoveGraph } from "../graph/move-graph.js";
import type { Direction } from "../graph/movement.js";
import type { Point } from "../point.js";
import { searchTree } from "./reference.js";
import type { Work } from "./result.js";
import type { ShortestPathTree } from "./tree.js";

/** A flow field, by square number. It must not change when the map is painted later. */
export interface FlowField {
  /** The cost to the cheapest target, or Infinity. */
  readonly costs: Float64Array;
  /** The next square on a shortest path, or -1 on a target and where there is no path. */
  next(square: number): number;
}

/** A list of exact costs, by their two parts. `straight` is Infinity where there is no path. */
export interface Costs {
  readonly straight: Float64Array;
  readonly diagonal: Float64Array;
}

export function noCosts(count: number): Costs {
  return { straight: new Float64Array(count).fill(Infinity), diagonal: new Float64Array(count) };
}

/** The least cost of each square in a tree, or Infinity. */
export function costsBySquare(tree: ShortestPathTree): Float64Array {
  const { graph } = tree;
  const costs = new Float64Array(graph.squareCount).fill(Infinity);
  const order = tree.squareOrder();
  for (let index = 0, cost = 0; index < order.length; index++) {
    // Rounding an exact cost is slow, and neighbours in the order often tie.
    if (index > 0 && tree.compare(order[index - 1], order[index]) !== 0) cost = tree.costOf(order[index]);
    costs[graph.squareOf(order[index])] = cost;
  }
  return costs;
}

/** The graph has no turn cost, and the agent can stand on each target. */
export function referenceField(
  graph: MoveGraph,
  targets: readonly Point[],
  maxCost: number | null,
  work?: Work,
): FlowField {
  const query = { starts: targets, targets: [], heading: null, maxSteps: null, maxCost, backwards: true };
  const tree = searchTree(graph, query, work);
  return { costs: costsBySquare(tree), next: (square) => (tree.has(square) ? tree.parentOf(square) : -1) };
}

export function referenceMatrix(
  graph: MoveGraph,
  from: readonly Point[],
  to: readonly Point[],
  heading: Direction | null,
  afterSearch: () => void,
  work?: Work,
): (number | null)[][] {
  return from.map((start) => {
    const tree = searchTree(graph, { starts: [start], targets: [], heading, maxSteps: null, maxCost: null }, work);
    afterSearch();
    return to.map((target) => {
      const state = graph.isOpen(graph.squareAt(target)) ? tree.cheapestAt(graph.squareAt(target)) : -1;
      return state < 0 ? null : tree.costOf(state);
    });
  });
}
