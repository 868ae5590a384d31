import type { Board } from "../board/board.js";
import { MoveGraph } from "../graph/move-graph.js";
import { costsBySquare } from "../search/distances.js";
import { treeFrom } from "../search/reference.js";

/** For each square within the board's bounds, its least cost and the square before it. Otherwise Infinity and -1. */
export function costsFromStart(board: Board): { costs: Float64Array; parents: Int32Array } {
  const graph = new MoveGraph(board);
  const tree = treeFrom(graph, { ...board, targets: [] });
  const parents = new Int32Array(graph.squareCount).fill(-1);
  for (const state of tree.squareOrder().subarray(1))
    parents[graph.squareOf(state)] = graph.squareOf(tree.parentOf(state));
  return { costs: costsBySquare(tree), parents };
}
