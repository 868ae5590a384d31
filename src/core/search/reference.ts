// The reference searches: they work on every graph, and every fast search is tested against them.
import type { Board } from "../board/board.js";
import { MoveGraph } from "../graph/move-graph.js";
import { bfs } from "./bfs.js";
import { dijkstra } from "./dijkstra.js";
import { noPath, type SearchResult } from "./result.js";
import type { RouteQuery, ShortestPathTree, TreeQuery } from "./tree.js";
import { countWork } from "./work.js";

/** Breadth-first search, or Dijkstra's algorithm where moves differ in cost. */
export function searchTree(graph: MoveGraph, query: TreeQuery): ShortestPathTree {
  const { moveCost } = graph.tables;
  const tree = moveCost === null ? dijkstra(graph, query) : bfs(graph, query, moveCost);
  countWork(tree.order.length);
  return tree;
}

export function treeFrom(
  graph: MoveGraph,
  { start, targets, heading, maxSteps, maxCost }: RouteQuery,
): ShortestPathTree {
  return searchTree(graph, { starts: [start], targets, heading, maxSteps, maxCost });
}

export function referenceRoute(graph: MoveGraph, query: RouteQuery): SearchResult {
  const tree = treeFrom(graph, query);
  if (tree.state !== "SOLVED") return noPath(tree.state);
  return { state: "SOLVED", moves: tree.movesTo(tree.ends[0]), cost: tree.costOf(tree.ends[0]) };
}

export function referenceSearch(board: Board): SearchResult {
  return referenceRoute(new MoveGraph(board), board);
}
