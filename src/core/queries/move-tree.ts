import { checkStepBound } from "../board/rules.js";
import { checkMaxCost, checkWholeNumber } from "../board/values.js";
import { costValue } from "../graph/cost.js";
import type { MoveGraph } from "../graph/move-graph.js";
import type { Direction } from "../graph/movement.js";
import type { Point } from "../point.js";
import { NO_NODE } from "../search/fast/nodes.js";
import { growSmallTree, type NodeTree } from "../search/fast/small-tree.js";
import type { MoveRule, RuleState } from "../search/move-rule.js";
import { searchTree } from "../search/reference.js";
import type { Work } from "../search/result.js";
import { SlicedSearch } from "../search/sliced-search.js";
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

export interface MoveTreeQuestion extends MoveTreeBounds {
  readonly starts: readonly Point[];
  readonly heading: Direction | null;
  readonly rule?: MoveRule<RuleState> | null;
}

/** The squares that the start can reach within these bounds. The board's own bounds and targets play no part. */
export function growMoveTree({ board, graph, work }: SearchCache, { maxSteps, maxCost }: MoveTreeBounds): MoveTree {
  return growMoveTreeFrom(graph, { starts: [board.start], heading: board.heading, maxSteps, maxCost }, work);
}

/** Each square is listed once, at its least cost. */
export function growMoveTreeFrom(
  graph: MoveGraph,
  { starts, heading, maxSteps = null, maxCost = null, rule = null }: MoveTreeQuestion,
  work: Work,
): MoveTree {
  if (maxSteps !== null) checkStepBound(graph.map, checkWholeNumber(maxSteps, "maxSteps", 0));
  if (maxCost !== null) checkMaxCost(maxCost);
  const query = { starts, targets: [], heading, maxSteps, maxCost };
  if (rule !== null) {
    const search = new SlicedSearch(graph, query, rule, work);
    search.finish();
    return listNodeTree(graph, search);
  }
  const small = growSmallTree(graph, query, work);
  return small === null ? listReferenceTree(searchTree(graph, query, work)) : listNodeTree(graph, small);
}

function listReferenceTree(tree: ShortestPathTree): MoveTree {
  const { graph } = tree;
  return listOf(tree.squareOrder(), (state) => {
    const parent = tree.parentOf(state);
    return {
      point: graph.pointOf(state),
      parent: parent < 0 ? null : graph.pointOf(parent),
      steps: tree.stepsTo(state),
      cost: tree.costOf(state),
    };
  });
}

function listNodeTree(graph: MoveGraph, { nodes, order }: NodeTree): MoveTree {
  const { states, parents, straight, diagonal } = nodes;
  const steps = new Array<number>(nodes.count);
  const seen = new Set<number>();
  const firsts = order.filter((node) => {
    steps[node] = parents[node] === NO_NODE ? 0 : steps[parents[node]] + 1;
    return seen.size < seen.add(graph.squareOf(states[node])).size;
  });
  return listOf(firsts, (node) => ({
    point: graph.pointOf(states[node]),
    parent: parents[node] === NO_NODE ? null : graph.pointOf(states[parents[node]]),
    steps: steps[node],
    cost: costValue(straight[node], diagonal[node]),
  }));
}

function listOf(order: ArrayLike<number>, describe: (entry: number) => MoveTreeNode): MoveTree {
  return {
    totalCount: order.length,
    nodes: (offset = 0) => listFrom(checkWholeNumber(offset, "offset", 0), order, describe),
  };
}

function* listFrom(
  offset: number,
  order: ArrayLike<number>,
  describe: (entry: number) => MoveTreeNode,
): IterableIterator<MoveTreeNode> {
  for (let index = offset; index < order.length; index++) yield describe(order[index]);
}
