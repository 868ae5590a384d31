import { estimateCosts } from "./landmarks.js";
import type { TourProblem } from "./problem.js";

const NEIGHBOURS = 25;

/** A problem's costs, rounded for the local search. */
export class CostMatrix {
  /** By the node that is left and then the one that is entered, and the other way round. */
  readonly from: Float32Array[];
  readonly to: Float32Array[];
  /** The cost where there is no path. It is more than that of any possible tour. */
  readonly penalty: number;
  /** For each node, the other sets that are cheapest to go to, cheapest first. */
  readonly neighbours: Int32Array[];

  constructor(readonly problem: TourProblem) {
    this.from = estimateCosts(problem);
    let highest = 1;
    for (const row of this.from) for (const cost of row) if (cost < Infinity && cost > highest) highest = cost;
    this.penalty = Math.fround(highest * (problem.stopCount + 2));
    for (const row of this.from) row.forEach((cost, other) => (row[other] = Math.min(cost, this.penalty)));
    this.to = this.from.map((row, node) => row.map((_, other) => this.from[other][node]));
    this.neighbours = this.from.map((_, node) => this.#nearestSets(node));
  }

  /** The least cost from a node to each set. */
  costsToSets(node: number): Float64Array {
    const { firstNode, setOf } = this.problem;
    const least = new Float64Array(firstNode.length - 1).fill(Infinity);
    this.from[node].forEach((cost, other) => (least[setOf[other]] = Math.min(least[setOf[other]], cost)));
    return least;
  }

  #nearestSets(node: number): Int32Array {
    const costs = this.costsToSets(node);
    const others = Int32Array.from(costs.keys()).filter((set) => set !== this.problem.setOf[node]);
    return others.sort((a, b) => costs[a] - costs[b]).slice(0, NEIGHBOURS);
  }
}
