// The cost of every square, from the start or to a target. The service would send millions of objects for a large
// board, so the page computes these itself.
import type { Board } from "../../../core/board/board.js";
import { MoveGraph } from "../../../core/graph/move-graph.js";
import type { Point } from "../../../core/point.js";
import { createRouter } from "../../../core/router.js";
import { costsBySquare } from "../../../core/search/distances.js";
import { treeFrom } from "../../../core/search/reference.js";

/** A shortest-path tree. Its root is the start, or in a flow field each target. */
export interface Field {
  /** Row by row. Infinity where there is no path. */
  readonly costs: Float64Array;
  /** For each state of the move graph, the next one towards the root, or -1. */
  readonly parents: Int32Array;
  /** The cheapest state of each square. Null unless there is a turn cost, since a state is otherwise a square. */
  readonly states: Int32Array | null;
  readonly reached: number;
  readonly highestCost: number;
}

const graphs = new WeakMap<Board, MoveGraph>();

export function graphOf(board: Board): MoveGraph {
  const graph = graphs.get(board) ?? new MoveGraph(board);
  graphs.set(board, graph);
  return graph;
}

/** From the start, within the board's limits. */
export function computeDistances(board: Board): Field {
  const graph = graphOf(board);
  const tree = treeFrom(graph, { ...board, targets: [] });
  const parents = new Int32Array(graph.stateCount);
  for (const state of tree.order) parents[state] = tree.parentOf(state);
  const states = graph.hasHeadings ? new Int32Array(graph.squareCount) : null;
  if (states !== null) for (const state of tree.squareOrder()) states[graph.squareOf(state)] = state;
  return toField(costsBySquare(tree), parents, states);
}

/** To the cheapest target, as the API's `distanceField`. */
export function computeFlow(board: Board): Field {
  const graph = graphOf(board);
  const field = createRouter(board, { squareLimit: Infinity }).distanceField(board.targets);
  const parents = new Int32Array(graph.squareCount);
  for (let square = 0; square < parents.length; square++) {
    const next = field.next(graph.pointOf(square));
    parents[square] = next === null ? -1 : graph.squareAt(next);
  }
  return toField(field.costs, parents, null);
}

function toField(costs: Float64Array, parents: Int32Array, states: Int32Array | null): Field {
  let [reached, highestCost] = [0, 0];
  for (const cost of costs) {
    if (cost === Infinity) continue;
    reached++;
    highestCost = Math.max(highestCost, cost);
  }
  return { costs, parents, states, reached, highestCost };
}

/** From this square to the root. Empty if there is no path. */
export function pathToRoot(board: Board, { costs, parents, states }: Field, point: Point): Point[] {
  const graph = graphOf(board);
  const square = graph.squareAt(point);
  const path: Point[] = [];
  if (costs[square] === Infinity) return path;
  for (let state = states?.[square] ?? square; state >= 0; state = parents[state]) path.push(graph.pointOf(state));
  return path;
}
