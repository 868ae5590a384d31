// The Held-Karp algorithm: dynamic programming over the subsets of the stops, with exact costs.
import { compareCosts } from "../graph/cost.js";
import { type Costs, noCosts } from "../search/distances.js";
import type { Meter } from "./limits.js";
import type { TourProblem } from "./problem.js";

/** These two admit 14 stops of two squares, even with nine headings on each square. */
export const MOST_ENTRIES = 2 ** 22;
export const MOST_EXACT_STEPS = 2 ** 28;

export function countExactSteps(stops: number, states: number): number {
  return (2 ** stops * states ** 2) / 4;
}

export function canSolveExactly(stops: number, states: number): boolean {
  return 2 ** stops * states <= MOST_ENTRIES && countExactSteps(stops, states) <= MOST_EXACT_STEPS;
}

/** The nodes of a cheapest tour, from node 0. Null if there is none. */
export function heldKarp(problem: TourProblem, meter: Meter): number[] | null {
  const { firstNode, setOf, stopCount: stops } = problem;
  const rows = [...problem.rows(problem.nodes)];
  const size = rows.length;
  meter.chargeSteps(countExactSteps(stops, size));
  const all = 2 ** stops - 1;
  const bitOf = (node: number): number => (1 << setOf[node]) >> 1;
  // By `subset × size + node`: the cheapest way through a subset of the stops that ends on that node.
  const best = noCosts((all + 1) * size);
  const previous = new Uint16Array(best.straight.length);
  best.straight[0] = 0;

  function relax(from: number, row: Costs, node: number, to: number): void {
    const straight = best.straight[from] + row.straight[node];
    const diagonal = best.diagonal[from] + row.diagonal[node];
    if (straight === Infinity || compareCosts(straight - best.straight[to], diagonal - best.diagonal[to]) >= 0) return;
    best.straight[to] = straight;
    best.diagonal[to] = diagonal;
    previous[to] = from % size;
  }

  for (let subset = 0; subset <= all; subset++) {
    for (let last = 0, from = subset * size; last < size; last++, from++) {
      if (best.straight[from] === Infinity) continue;
      if (subset === all) relax(from, rows[last], 0, all * size);
      for (let left = all & ~subset; left !== 0; left &= left - 1) {
        const bit = left & -left;
        const set = 32 - Math.clz32(bit);
        const to = (subset | bit) * size;
        for (let node = firstNode[set]; node < firstNode[set + 1]; node++) relax(from, rows[last], node, to + node);
      }
    }
  }
  if (best.straight[all * size] === Infinity) return null;

  const tour = [previous[all * size]];
  for (let subset = all; subset !== 0; subset ^= bitOf(tour[1])) tour.unshift(previous[subset * size + tour[0]]);
  return tour;
}
