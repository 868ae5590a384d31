import { checkStepBound } from "../board/rules.js";
import { checkMaxCost, checkWholeNumber } from "../board/values.js";
import type { MoveGraph } from "../graph/move-graph.js";
import type { Direction } from "../graph/movement.js";
import type { Point } from "../point.js";
import { searchTree } from "../search/reference.js";
import type { ShortestPathTree } from "../search/tree.js";
import type { SearchCache } from "./search-cache.js";

export interface MoveTreeNode {
  readonly point: Point;
  /** Null for a start. */
  readonly parent: Point | null;
  readonly steps: number;
  readonly cost: number;
}

export interface MoveTreeBounds {
  /** Refused where moves differ in cost. */
  readonly maxSteps?: number | null;
  readonly maxCost?: number | null;
}

export interface MoveTree {
  readonly totalCount: number;
  /** Cheapest first, beginning with the starts, without the first `offset` of them. */
  nodes(offset?: number): IterableIterator<MoveTreeNode>;
}

/** The squares that the start can reach within these bounds. The board's own bounds and targets play no part. */
export function growMoveTree({ board, graph }: SearchCache, bounds: MoveTreeBounds): MoveTree {
  return growMoveTreeFrom(graph, [board.start], board.heading, bounds);
}

/** Each square is listed once, at its least cost. */
export function growMoveTreeFrom(
  graph: MoveGraph,
  starts: readonly Point[],
  heading: Direction | null,
  { maxSteps = null, maxCost = null }: MoveTreeBounds,
): MoveTree {
  if (maxSteps !== null) checkStepBound(graph.map, checkWholeNumber(maxSteps, "maxSteps", 0));
  if (maxCost !== null) checkMaxCost(maxCost);
  const tree = searchTree(graph, { starts, targets: [], heading, maxSteps, maxCost });
  const order = tree.squareOrder();
  return {
    totalCount: order.length,
    nodes: (offset = 0) => listNodes(tree, order.subarray(checkWholeNumber(offset, "offset", 0))),
  };
}

function* listNodes(tree: ShortestPathTree, states: Int32Array): IterableIterator<MoveTreeNode> {
  const { graph } = tree;
  for (const state of states) {
    const parent = tree.parentOf(state);
    yield {
      point: graph.pointOf(state),
      parent: parent < 0 ? null : graph.pointOf(parent),
      steps: tree.stepsTo(state),
      cost: tree.costOf(state),
    };
  }
}
