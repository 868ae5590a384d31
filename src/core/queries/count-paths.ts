import { EdgeList } from "../graph/move-graph.js";
import type { SearchCache } from "./search-cache.js";

/** Numbers of paths for the states at the frontier of a search. One can take a kilobyte, so no others are kept. */
export class PathCounts {
  /** Where each state's count is, or 0 if it has had none. */
  readonly #slots: Int32Array;
  readonly #counts: bigint[] = [0n];
  readonly #free: number[] = [];

  constructor(states: number) {
    this.#slots = new Int32Array(states);
  }

  add(state: number, count: bigint): void {
    const slot = this.#slots[state];
    if (slot !== 0) this.#counts[slot] += count;
    else this.#counts[(this.#slots[state] = this.#free.pop() ?? this.#counts.length)] = count;
  }

  peek(state: number): bigint {
    return this.#counts[this.#slots[state]];
  }

  /** Removes the count of a state that has one. Nothing may be added to that state afterwards. */
  take(state: number): bigint {
    const slot = this.#slots[state];
    this.#free.push(slot);
    return this.#counts[slot];
  }
}

/** The number of shortest paths, to all the targets that tie for cheapest. */
export function countShortestPaths(cache: SearchCache): bigint {
  const tree = cache.tree();
  if (tree.state !== "SOLVED") return 0n;
  const { graph, order } = tree;
  const onShortestPath = cache.onShortestPath();
  const counts = new PathCounts(graph.stateCount);
  const edges = new EdgeList();
  counts.add(order[0], 1n);
  // No path goes on from an end, and the ends cost more than every other state on a shortest path.
  for (let place = 0; order[place] !== tree.ends[0]; place++) {
    const state = order[place];
    if (onShortestPath[state] === 0) continue;
    const paths = counts.take(state);
    const count = graph.successors(state, edges);
    for (let index = 0; index < count; index++) {
      const next = edges.states[index];
      if (onShortestPath[next] === 1 && tree.isShortestEdge(state, next, edges.costClasses[index]))
        counts.add(next, paths);
    }
  }
  return tree.ends.reduce((total, end) => total + counts.peek(end), 0n);
}
