import type { BoardMap } from "../board/board.js";
import { checkEnd } from "../board/ends.js";
import { EdgeList, MoveGraph } from "../graph/move-graph.js";
import type { Point } from "../point.js";

/** The squares one move away, in the order of `offsets` and then of `links`. Pass the map's graph to ask many times. */
export function listValidMoves(map: BoardMap, from: Point, graph = new MoveGraph(map)): Point[] {
  const edges = new EdgeList();
  graph.successors(graph.stateAt(checkEnd(map, from, "from", graph.map.squares), null), edges);
  return edges.states.map((state) => graph.pointOf(state));
}
