import { compareCosts } from "../graph/cost.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import { SquareSet } from "../graph/square-set.js";
import { CostQueue } from "../search/cost-queue.js";
import { type Costs, noCosts } from "../search/distances.js";
import { paddedExactCosts } from "../search/fast/distances.js";
import type { Work } from "../search/result.js";

/** A padded search copies the map. This many squares take about as long as it takes for one state. */
const COPIED_SQUARES_PER_STATE = 32;

/** A state from which a search begins, with what it cost to get there. */
export interface Source {
  readonly state: number;
  readonly straight: number;
  readonly diagonal: number;
}

export function sourceAt(state: number): Source {
  return { state, straight: 0, diagonal: 0 };
}

/** Dijkstra's algorithm between states, from sources that have costs of their own. Its searches share their memory. */
export class MultiSourceDijkstra {
  /** `#round` for a state that this search has queued, and one more once its cost is final. */
  readonly #marks: Int32Array;
  readonly #parents: Int32Array;
  readonly #costs: Costs;
  #round = 0;

  constructor(
    private readonly graph: MoveGraph,
    private readonly work: Work,
  ) {
    this.#marks = new Int32Array(graph.stateCount);
    this.#parents = new Int32Array(graph.stateCount);
    this.#costs = { straight: new Float64Array(graph.stateCount), diagonal: new Float64Array(graph.stateCount) };
  }

  /**
   * The least cost from any source to each of the states, or with `backwards` from each of them to any source. It may
   * leave out all but the `nearest` states.
   */
  costsTo(
    sources: readonly Source[],
    states: readonly number[],
    { backwards = false, nearest = Infinity } = {},
  ): Costs {
    const { graph } = this;
    this.work.states += states.length;
    if (graph.isSimple && sources.length === 1) {
      const points = states.map((state) => graph.pointOf(state));
      this.work.states += Math.ceil(graph.squareCount / COPIED_SQUARES_PER_STATE);
      return paddedExactCosts(graph.map, graph.pointOf(sources[0].state), points, backwards, this.work, nearest);
    }
    this.#search(sources, states, Math.min(nearest, new Set(states).size), backwards);
    const costs = noCosts(states.length);
    states.forEach((state, index) => {
      if (this.#marks[state] <= this.#round) return;
      costs.straight[index] = this.#costs.straight[state];
      costs.diagonal[index] = this.#costs.diagonal[state];
    });
    return costs;
  }

  /** The states of a cheapest path from any source to any of the states, or null. */
  pathTo(sources: readonly Source[], states: readonly number[]): number[] | null {
    const path: number[] = [];
    for (let state = this.#search(sources, states, 1, false); state >= 0; state = this.#parents[state])
      path.push(state);
    return path.length === 0 ? null : path.reverse();
  }

  /** It ends once `count` of the states have their final cost, and returns the last of them. Otherwise it returns -1. */
  #search(sources: readonly Source[], states: readonly number[], count: number, backwards: boolean): number {
    const { graph } = this;
    const { straightCosts, diagonalCosts } = graph.tables;
    const { straight, diagonal } = this.#costs;
    const marks = this.#marks;
    const parents = this.#parents;
    const queued = (this.#round += 2);
    const wanted = new SquareSet(states);
    const edges = new EdgeList();
    // The sources have a cost class of their own, in which they must be queued cheapest first.
    const queue = new CostQueue(straightCosts.length + 1, this.#costs);
    for (const source of [...sources].sort((a, b) => compareCosts(a.straight - b.straight, a.diagonal - b.diagonal))) {
      marks[source.state] = queued;
      parents[source.state] = -1;
      straight[source.state] = source.straight;
      diagonal[source.state] = source.diagonal;
      queue.push(straightCosts.length, source.state);
    }

    while (count > 0 && !queue.isEmpty) {
      const from = queue.pop();
      if (marks[from] > queued) continue;
      marks[from] = queued + 1;
      this.work.states++;
      if (wanted.has(from) && --count === 0) return from;
      const edgeCount = backwards ? graph.predecessors(from, edges) : graph.successors(from, edges);
      for (let index = 0; index < edgeCount; index++) {
        const next = edges.states[index];
        if (marks[next] > queued) continue;
        const costClass = edges.costClasses[index];
        const straightThere = straight[from] + straightCosts[costClass];
        const diagonalThere = diagonal[from] + diagonalCosts[costClass];
        if (marks[next] === queued && compareCosts(straightThere - straight[next], diagonalThere - diagonal[next]) >= 0)
          continue;
        marks[next] = queued;
        parents[next] = from;
        straight[next] = straightThere;
        // Memory that is never written is never allocated, so a movement without diagonals does not pay for them.
        if (diagonalThere !== diagonal[next]) diagonal[next] = diagonalThere;
        queue.push(costClass, next);
      }
    }
    return -1;
  }
}
