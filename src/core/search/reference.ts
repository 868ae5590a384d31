// The reference searches: they work on every graph, and every fast search is tested against them.
import type { Board } from "../board/board.js";
import { MoveGraph } from "../graph/move-graph.js";
import { bfs } from "./bfs.js";
import { dijkstra } from "./dijkstra.js";
import { noPath, type SearchResult, type Work } from "./result.js";
import type { RouteQuery, ShortestPathTree, TreeQuery } from "./tree.js";

/** Breadth-first search, or Dijkstra's algorithm where moves differ in cost. */
export function searchTree(graph: MoveGraph, query: TreeQuery, work?: Work): ShortestPathTree {
  const { moveCost } = graph.tables;
  const tree = moveCost === null ? dijkstra(graph, query) : bfs(graph, query, moveCost);
  if (work) work.states += tree.order.length;
  return tree;
}

export function treeFrom(
  graph: MoveGraph,
  { start, targets, heading, maxSteps, maxCost }: RouteQuery,
  work?: Work,
): ShortestPathTree {
  return searchTree(graph, { starts: [start], targets, heading, maxSteps, maxCost }, work);
}

export function referenceRoute(graph: MoveGraph, query: RouteQuery, work?: Work): SearchResult {
  const tree = treeFrom(graph, query, work);
  if (tree.state !== "SOLVED") return noPath(tree.state);
  return { state: "SOLVED", moves: tree.movesTo(tree.ends[0]), cost: tree.costOf(tree.ends[0]) };
}

export function referenceSearch(board: Board): SearchResult {
  return referenceRoute(new MoveGraph(board), board);
}
