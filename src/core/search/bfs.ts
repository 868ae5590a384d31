import { costValue, hundredths, stepLimit } from "../graph/cost.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import type { RouteState } from "./result.js";
import { type SearchRecord, ShortestPathTree, startStates, targetSquares, type TreeQuery } from "./tree.js";

/**
 * Breadth-first search, for a graph whose moves all cost `moveCost`. It finishes the first step that reaches a target.
 * Each square is reached by its first shortest path in the order of the graph's edges.
 */
export function bfs(graph: MoveGraph, query: TreeQuery, moveCost: number): ShortestPathTree {
  const maxSteps = stepLimit(query, moveCost);
  const targets = targetSquares(graph, query);
  const parents = new Int32Array(graph.stateCount);
  const queue = new Int32Array(graph.stateCount);
  const edges = new EdgeList();
  const ends: number[] = [];
  let head = 0;
  let tail = 0;
  for (const start of startStates(graph, query)) parents[(queue[tail++] = start)] = start + 1;

  let state: RouteState = "SOLVED";
  for (let step = 0; ; step++) {
    for (let index = head; index < tail; index++) if (targets.has(queue[index])) ends.push(queue[index]);
    if (ends.length > 0) break;
    let end = tail;
    for (; head < tail; head++) {
      const from = queue[head];
      const count = query.backwards ? graph.predecessors(from, edges) : graph.successors(from, edges);
      for (let index = 0; index < count; index++) {
        const next = edges.states[index];
        if (parents[next] === 0) parents[(queue[end++] = next)] = from + 1;
      }
    }
    if (end === tail || step === maxSteps) {
      // A step past the bound only shows that there is more to reach, so it is undone.
      for (let index = tail; index < end; index++) parents[queue[index]] = 0;
      state = end === tail ? "UNREACHABLE" : "TOO_FAR";
      break;
    }
    tail = end;
  }
  return new BfsTree(graph, { state, order: queue.subarray(0, tail), parents, ends }, moveCost);
}

class BfsTree extends ShortestPathTree {
  constructor(
    graph: MoveGraph,
    record: SearchRecord,
    private readonly moveCost: number,
  ) {
    super(graph, record);
  }

  costOf(state: number): number {
    return costValue(this.stepsTo(state) * hundredths(this.moveCost), 0);
  }

  compare(a: number, b: number): number {
    return this.stepsTo(a) - this.stepsTo(b);
  }

  isShortestEdge(from: number, to: number): boolean {
    return this.stepsTo(to) === this.stepsTo(from) + 1 && this.has(from);
  }
}
