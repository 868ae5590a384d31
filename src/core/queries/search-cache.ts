import type { Board } from "../board/board.js";
import { EdgeList, MoveGraph } from "../graph/move-graph.js";
import { once } from "../once.js";
import { treeFrom } from "../search/reference.js";
import type { Work } from "../search/result.js";
import type { ShortestPathTree } from "../search/tree.js";

/** The work that queries about one board share. Each part is done when it is first needed. */
export interface SearchCache {
  readonly board: Board;
  readonly graph: MoveGraph;
  /** Its searches add to this. */
  readonly work: Work;
  /** The search within the board's bounds, up to its cheapest targets. */
  readonly tree: () => ShortestPathTree;
  /** 1 for each state that lies on a shortest path to a target. */
  readonly onShortestPath: () => Uint8Array;
}

export function createSearchCache(board: Board, graph = new MoveGraph(board), work: Work = { states: 0 }): SearchCache {
  const tree = once(() => treeFrom(graph, board, work));
  return { board, graph, work, tree, onShortestPath: once(() => markShortestPaths(tree())) };
}

function markShortestPaths(tree: ShortestPathTree): Uint8Array {
  const { graph, order } = tree;
  const marks = new Uint8Array(graph.stateCount);
  const edges = new EdgeList();
  for (const end of tree.ends) marks[end] = 1;
  for (let place = order.length - 1; place > 0; place--) {
    const state = order[place];
    const count = marks[state] === 1 ? graph.predecessors(state, edges) : 0;
    for (let index = 0; index < count; index++) {
      const from = edges.states[index];
      if (marks[from] === 0 && tree.isShortestEdge(from, state, edges.costClasses[index])) marks[from] = 1;
    }
  }
  return marks;
}
