import { compareCosts, isWithin, maxPathCost } from "../../graph/cost.js";
import { EdgeList, type MoveGraph } from "../../graph/move-graph.js";
import { CostQueue } from "../cost-queue.js";
import type { Work } from "../result.js";
import { startStates, type TreeQuery } from "../tree.js";
import { budgetOf } from "./fast-search.js";
import { NO_NODE, Nodes } from "./nodes.js";
import { borrowScratch, returnScratch } from "./scratch.js";

/** The nodes of a search, and those within its bounds, cheapest first. */
export interface NodeTree {
  readonly nodes: Pick<Nodes, "count" | "states" | "parents" | "straight" | "diagonal">;
  readonly order: readonly number[];
}

/**
 * Dijkstra's algorithm in memory that grows with the search, and not with the map. It reaches the same states in the same
 * order as the reference search. Null if the query has no bounds, or they take in much of the map. It ignores targets.
 */
export function growSmallTree(graph: MoveGraph, query: TreeQuery, work: Work): NodeTree | null {
  const { straightCosts, diagonalCosts, moveCost } = graph.tables;
  const maxCost = maxPathCost(query, moveCost);
  if (maxCost === Infinity) return null;
  const budget = budgetOf(graph.map, 1 / 16);
  const scratch = borrowScratch(graph.stateCount);
  // The tree outlives the search, so only the index of its nodes is borrowed.
  const nodes = new Nodes(scratch.numbers);
  const queue = new CostQueue(straightCosts.length, nodes);
  const edges = new EdgeList();
  const order: number[] = [];
  for (const start of startStates(graph, query)) {
    const node = nodes.add(start);
    nodes.reach(node, NO_NODE, 0, 0, 0);
    queue.push(0, node);
  }

  while (!queue.isEmpty && nodes.count <= budget) {
    const node = queue.pop();
    if (nodes.settled[node] === 1) continue;
    const straight = nodes.straight[node];
    const diagonal = nodes.diagonal[node];
    if (!isWithin(straight, diagonal, maxCost)) break;
    nodes.settled[node] = 1;
    order.push(node);
    const count = graph.successors(nodes.states[node], edges);
    for (let index = 0; index < count; index++) {
      const costClass = edges.costClasses[index];
      const straightThere = straight + straightCosts[costClass];
      const diagonalThere = diagonal + diagonalCosts[costClass];
      let next = nodes.find(edges.states[index]);
      if (next === NO_NODE) next = nodes.add(edges.states[index]);
      else if (compareCosts(straightThere - nodes.straight[next], diagonalThere - nodes.diagonal[next]) >= 0) continue;
      nodes.reach(next, node, 0, straightThere, diagonalThere);
      // With one class, the queue is that of a breadth-first search.
      queue.push(moveCost === null ? costClass : 0, next);
    }
  }
  work.states += nodes.count;
  returnScratch(scratch, nodes.count);
  return nodes.count <= budget ? { nodes, order } : null;
}
