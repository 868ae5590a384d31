import { compareCosts, costValue, isWithin } from "../graph/cost.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import type { RouteState } from "./result.js";
import { CostQueue } from "./cost-queue.js";
import { type SearchRecord, ShortestPathTree, startStates, targetSquares, type TreeQuery } from "./tree.js";

/**
 * Dijkstra's algorithm with exact costs, for any graph. It reaches states cheapest first, up to and including all that
 * tie with the cheapest target. It does not look at `maxSteps`.
 */
export function dijkstra(graph: MoveGraph, query: TreeQuery): DijkstraTree {
  const { maxCost, backwards } = query;
  const { straightCosts, diagonalCosts } = graph.tables;
  const targets = targetSquares(graph, query);
  // A state's entry is negative while the state is in the queue.
  const parents = new Int32Array(graph.stateCount);
  const order = new Int32Array(graph.stateCount);
  const straight = new Float64Array(graph.stateCount);
  const diagonal = new Float64Array(graph.stateCount);
  const queue = new CostQueue(straightCosts.length, { straight, diagonal });
  const edges = new EdgeList();
  const ends: number[] = [];
  for (const start of startStates(graph, query)) {
    parents[start] = -1 - start;
    queue.push(0, start);
  }

  let state: RouteState = "UNREACHABLE";
  let reached = 0;
  while (!queue.isEmpty) {
    const from = queue.pop();
    if (parents[from] > 0) continue;
    const straightHere = straight[from];
    const diagonalHere = diagonal[from];
    if (state === "SOLVED") {
      if (straightHere !== straight[ends[0]] || diagonalHere !== diagonal[ends[0]]) break;
    } else if (maxCost !== null && !isWithin(straightHere, diagonalHere, maxCost)) {
      // Another heading on a square that was reached leads to no new square.
      if (graph.statesOf(graph.squareOf(from)).some((other) => parents[other] > 0)) continue;
      state = "TOO_FAR";
      break;
    }
    parents[from] = -parents[from];
    order[reached++] = from;
    if (targets.has(graph.squareOf(from))) {
      ends.push(from);
      state = "SOLVED";
    }

    const count = backwards ? graph.predecessors(from, edges) : graph.successors(from, edges);
    for (let index = 0; index < count; index++) {
      const next = edges.states[index];
      if (parents[next] > 0) continue;
      const costClass = edges.costClasses[index];
      const straightThere = straightHere + straightCosts[costClass];
      const diagonalThere = diagonalHere + diagonalCosts[costClass];
      if (parents[next] < 0 && compareCosts(straightThere - straight[next], diagonalThere - diagonal[next]) >= 0)
        continue;
      parents[next] = -1 - from;
      straight[next] = straightThere;
      // Memory that is never written is never allocated, so a movement without diagonals does not pay for them.
      if (diagonalThere !== diagonal[next]) diagonal[next] = diagonalThere;
      queue.push(costClass, next);
    }
  }
  return new DijkstraTree(graph, { state, order: order.subarray(0, reached), parents, ends }, straight, diagonal);
}

export class DijkstraTree extends ShortestPathTree {
  constructor(
    graph: MoveGraph,
    record: SearchRecord,
    readonly straight: Float64Array,
    readonly diagonal: Float64Array,
  ) {
    super(graph, record);
  }

  costOf(state: number): number {
    return costValue(this.straight[state], this.diagonal[state]);
  }

  compare(a: number, b: number): number {
    return compareCosts(this.straight[a] - this.straight[b], this.diagonal[a] - this.diagonal[b]);
  }

  isShortestEdge(from: number, to: number, costClass: number): boolean {
    const { straightCosts, diagonalCosts } = this.graph.tables;
    return (
      this.straight[to] - this.straight[from] === straightCosts[costClass] &&
      this.diagonal[to] - this.diagonal[from] === diagonalCosts[costClass] &&
      this.has(from) &&
      this.has(to)
    );
  }
}
