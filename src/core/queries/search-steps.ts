import { stepLimit } from "../graph/cost.js";
import { EdgeList } from "../graph/move-graph.js";
import type { ShortestPathTree } from "../search/tree.js";
import { PathCounts } from "./count-paths.js";
import type { SearchCache } from "./search-cache.js";

/** Each move from each square of the previous frontier is counted once: in `frontier`, `offBoard`, `blocked` or `visited`. */
export interface SearchStep {
  readonly step: number;
  /** Squares first reached at this step. */
  readonly frontier: number;
  /** Shortest paths from the start to those squares. */
  readonly paths: bigint;
  readonly offBoard: number;
  /** Moves to a square where the agent cannot stand, or that the corner rule or a one-way square forbids. */
  readonly blocked: number;
  /** Moves to a square reached before, earlier in this step included. */
  readonly visited: number;
}

/**
 * The breadth-first search from step 1 until it reaches a target, its bound or a dead end, which is a step with an
 * empty frontier. Null where moves differ in cost.
 */
export function listSearchSteps(cache: SearchCache): IterableIterator<SearchStep> | null {
  const { moveCost } = cache.graph.tables;
  return moveCost === null ? null : replay(cache, stepLimit(cache.board, moveCost));
}

function* replay(cache: SearchCache, maxSteps: number): IterableIterator<SearchStep> {
  const tree = cache.tree();
  const { graph, order, state } = tree;
  const depth = tree.stepsTo(order[order.length - 1]);
  const lastStep = state === "SOLVED" ? depth : Math.min(depth + 1, maxSteps);
  const counts = new PathCounts(graph.stateCount);
  counts.add(order[0], 1n);
  for (let step = 1, head = 0, tail = 1; step <= lastStep; step++) {
    let end = tail;
    while (end < order.length && tree.stepsTo(order[end]) === step) end++;
    const { legal, offBoard, blocked } = expand(tree, counts, head, tail);
    let paths = 0n;
    for (let place = tail; place < end; place++) paths += counts.peek(order[place]);
    yield { step, frontier: end - tail, paths, offBoard, blocked, visited: legal - (end - tail) };
    head = tail;
    tail = end;
  }
}

/** Passes on the path counts of the squares between `head` and `tail` in the tree's order, and counts their moves. */
function expand(
  tree: ShortestPathTree,
  counts: PathCounts,
  head: number,
  tail: number,
): Record<"legal" | "offBoard" | "blocked", number> {
  const { graph, order } = tree;
  const edges = new EdgeList();
  const totals = { legal: 0, offBoard: 0, blocked: 0 };
  for (let place = head; place < tail; place++) {
    const square = order[place];
    const paths = counts.take(square);
    const legal = graph.successors(square, edges);
    for (let index = 0; index < legal; index++) {
      if (tree.isShortestEdge(square, edges.states[index], edges.costClasses[index]))
        counts.add(edges.states[index], paths);
    }
    const { moves, offBoard } = graph.countMoves(square);
    totals.legal += legal;
    totals.offBoard += offBoard;
    totals.blocked += moves - offBoard - legal;
  }
  return totals;
}
