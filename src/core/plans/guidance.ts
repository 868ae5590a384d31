// PIBT looks one step ahead, and so leads agents into each other. Distances under edge weights guide it round trouble.
import { shuffle } from "../random.js";
import { BucketRing } from "../search/fast/prepared/bucket-ring.js";
import { type Distances, FAR } from "./distances.js";
import { type Edges, findEdge, NONE } from "./graph.js";
import type { PlanProblem, Search } from "./problem.js";

/** Weights are whole numbers, and this is that of a move with nothing in its way. */
const MOVE = 8;
const HEAVIEST = BucketRing.SPAN - 1;
/** The weight of the square root of the routes that come the other way, and of each route through the next vertex. */
const CONTRAFLOW = 0.3 * MOVE;
const CONGESTION = 0.01 * MOVE;
/**
 * Within this many steps of its target, an agent ignores the traffic. Otherwise one that is pushed off its target
 * would go round the block to return, and push others off theirs.
 */
const NEAR = 18;

/** The bytes of the guides of one problem. */
export function guideBytes({ graph, starts }: PlanProblem): number {
  return 4 * (starts.length * graph.vertexCount + 4 * graph.to.length);
}

/** Guides that avoid the vertices on which an obstacle stays for ever. */
export function* guideRoundObstacles(problem: PlanProblem): Search<Distances[]> {
  const search = new WeightedSearch(problem);
  const guides: Distances[] = [];
  for (const { target } of problem.tables) {
    const distances = search.run(target, new Int32Array(problem.graph.vertexCount));
    guides.push({ target, get: (vertex) => distances[vertex] });
    yield;
  }
  return guides;
}

/**
 * Guides that also spread the agents out, and sort them into lanes, by traffic assignment (Chen et al., AAAI 2024). The
 * graph must be undirected. It yields the share of its work that is done.
 */
export function* guideRoundTraffic(problem: PlanProblem): Generator<number, Distances[]> {
  const { graph, starts, tables, random } = problem;
  const { first, to, vertexCount } = graph;
  const search = new WeightedSearch(problem);
  const { weights } = search;
  const unloaded = weights.slice();
  const edgeFlows = new Int32Array(to.length);
  const vertexFlows = new Int32Array(vertexCount);
  const scratch = new Int32Array(vertexCount);

  // Each agent takes the route that is best given those before it. An edge's weight is that of the move back along it.
  for (const [done, agent] of shuffle([...starts.keys()], random).entries()) {
    search.run(tables[agent].target, scratch, starts[agent]);
    for (let vertex = starts[agent]; vertex !== tables[agent].target; vertex = search.next[vertex]) {
      edgeFlows[findEdge(graph, vertex, search.next[vertex])]++;
      vertexFlows[vertex]++;
      for (let edge = first[vertex]; edge < first[vertex + 1]; edge++) {
        const traffic = CONTRAFLOW * Math.sqrt(edgeFlows[edge]) + CONGESTION * vertexFlows[vertex];
        weights[edge] = Math.min(HEAVIEST, unloaded[edge] + Math.round(traffic));
      }
    }
    yield done / (3 * starts.length);
  }

  const guides: Distances[] = [];
  for (const table of tables) {
    const distances = search.run(table.target, new Int32Array(vertexCount));
    // Among obstacles, the plain distances could lead into one.
    for (let vertex = 0; problem.obstacles === null && vertex < vertexCount; vertex++) {
      if (table.get(vertex) <= NEAR) distances[vertex] = table.get(vertex);
    }
    guides.push({ target: table.target, get: (vertex) => distances[vertex] });
    yield (starts.length + 2 * guides.length) / (3 * starts.length);
  }
  return guides;
}

/** Dijkstra's algorithm from a target, along the reversed edges. */
class WeightedSearch {
  /** For each reversed edge. */
  readonly weights: Int32Array;
  /** For each vertex that the last search reached, the next one on its way to the target. */
  readonly next: Int32Array;
  readonly #reversed: Edges;
  readonly #open = new BucketRing();

  constructor({ graph: { reversed, vertexCount }, obstacles }: PlanProblem) {
    this.#reversed = reversed;
    this.next = new Int32Array(vertexCount);
    this.weights = new Int32Array(reversed.to.length).fill(MOVE);
    for (const vertex of obstacles?.parked.keys() ?? []) {
      this.weights.fill(HEAVIEST, reversed.first[vertex], reversed.first[vertex + 1]);
    }
  }

  /** Fills `distances`, or as much of it as the distance of `until` needs. */
  run(target: number, distances: Int32Array, until = NONE): Int32Array {
    const { weights, next } = this;
    const { first, to } = this.#reversed;
    const open = this.#open;
    distances.fill(FAR)[target] = 0;
    open.clear();
    open.push(target, 0);
    while (open.size > 0) {
      open.advance();
      const vertex = open.pop();
      if (vertex === until) break;
      if (distances[vertex] !== open.key) continue;
      for (let edge = first[vertex]; edge < first[vertex + 1]; edge++) {
        // Only a vertex that is cut off may be FAR.
        const distance = Math.min(open.key + weights[edge], FAR - 1);
        if (distance >= distances[to[edge]]) continue;
        next[to[edge]] = vertex;
        open.push(to[edge], (distances[to[edge]] = distance));
      }
    }
    return distances;
  }
}
