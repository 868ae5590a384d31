// Iterated local search. It perturbs a tour by ruin and recreate, and early in each run accepts slightly worse tours.
import { createRandom, type Random } from "../random.js";
import type { CostMatrix } from "./cost-matrix.js";
import { Cycle } from "./cycle.js";
import type { Meter } from "./limits.js";
import type { TourProblem } from "./problem.js";

const MOST_REMOVED = 25;
/** The most removed stops that get a random node. The cheapest node alone would never lead a tour into a new aisle. */
const MOST_FORCED = 2;
/** At first, a tour may be worse by up to this many edges of the mean cost. */
const THRESHOLD = 1.5;
/** A small tour gains more from starting again than from one long run. */
const STOPS_IN_ALL_RUNS = 300;

/** The work that the search does, in the steps of a `Cycle`. For 100 stops of a few states, it takes under a second. */
function countLocalSteps({ stopCount, nodes }: TourProblem): number {
  const steps = Math.min(1_500_000 * stopCount, Math.max(55_000_000, 500_000 * stopCount));
  return Math.min(steps * Math.max(1, nodes.length / (4 * stopCount)), 250_000_000);
}

/** The nodes of the cheapest tour that it finds, from node 0. It is no worse than `first`. Null if none was possible. */
export function localSearch(matrix: CostMatrix, first: readonly number[], meter: Meter): number[] | null {
  const cycle = new Cycle(matrix, first);
  // The seed is fixed, so the same question always gets the same tour.
  const random = createRandom(1);
  const { stopCount, setOf } = matrix.problem;
  const runs = Math.ceil(STOPS_IN_ALL_RUNS / stopCount);
  const steps = countLocalSteps(matrix.problem);
  meter.chargeSteps(steps);
  let best = { cost: cycle.improve(), nodes: cycle.nodes.slice() };

  for (let run = 1, iteration = 0; run <= runs; run++) {
    let current = { cost: Infinity, nodes: cycle.nodes };
    // Each run begins with a new tour.
    let removed = first.slice(1).map((node) => setOf[node]);
    for (let left = 1; left > 0; left = run - (runs * cycle.steps) / steps) {
      recreate(cycle, removed, random);
      const cost = cycle.improve();
      const threshold = (THRESHOLD * left * (cost % matrix.penalty)) / stopCount;
      if (cost <= current.cost + (threshold * random(1024)) / 1024) current = { cost, nodes: cycle.nodes.slice() };
      else cycle.restore(current.nodes);
      if (current.cost < best.cost) best = current;
      removed = chooseStrings(cycle, random);
      if (++iteration % 1024 === 0) meter.report("order", cycle.steps / steps);
    }
  }
  return best.cost < matrix.penalty ? Array.from(best.nodes.subarray(0, -1)) : null;
}

/** Adjacent string removal: strings of consecutive stops, round a random stop and then round each of its neighbours. */
function chooseStrings(cycle: Cycle, random: Random): number[] {
  const { nodes, last, matrix } = cycle;
  const { setOf } = matrix.problem;
  const count = 1 + random(Math.min(MOST_REMOVED, last - 1));
  const length = Math.ceil(count / (1 + random(1 + random(count))));
  const centre = nodes[1 + random(last - 1)];
  const sets = [setOf[centre]];
  for (let index = 0, near = sets[0]; sets.length < count && index < matrix.neighbours[centre].length; index++) {
    const first = Math.max(1, cycle.placeOf(near) - random(length));
    for (let place = first; place < Math.min(last, first + length); place++) {
      if (!sets.includes(setOf[nodes[place]])) sets.push(setOf[nodes[place]]);
    }
    near = matrix.neighbours[centre][index];
  }
  return sets;
}

/** Removes the sets, and inserts them again in random order. */
function recreate(cycle: Cycle, sets: number[], random: Random): void {
  const { firstNode } = cycle.matrix.problem;
  const forced = random(MOST_FORCED + 1);
  cycle.remove(sets);
  for (let done = 0; done < sets.length; done++) {
    const index = done + random(sets.length - done);
    const first = firstNode[sets[index]];
    const count = firstNode[sets[index] + 1] - first;
    if (done < forced) cycle.insertOneOf(first + random(count), 1);
    else cycle.insertOneOf(first, count);
    sets[index] = sets[done];
  }
}
