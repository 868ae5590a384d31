// Iterated local search. It perturbs by ruin and recreate, and at first accepts slightly worse tours.
import type { CostMatrix } from "./cost-matrix.js";
import { Cycle } from "./cycle.js";
import type { Meter } from "./limits.js";

const env = (k: string, d: number): number => Number(process.env[k] ?? d);
const MOST_REMOVED = env("REM", 25);
const THRESHOLD = env("TH", 1);
const RUNS = env("RUNS", 3);
const FORCE = env("FORCE", 0);
const ONCE = env("ONCE", 0);
const KICK = env("KICK", 20);
const SCALE = env("SCALE", 1);
const SEED = env("SEED", 1);
const STEPS_PER_STATE = 16;

/** A whole number below `bound`. */
type Random = (bound: number) => number;

/** A linear congruential generator. Its seed is fixed, so the same question always gets the same tour. */
function createRandom(): Random {
  let state = SEED;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export function countLocalSteps(stops: number): number {
  return SCALE * Math.min(stops, 500) * 1_000_000;
}

/** The nodes of the cheapest tour that it finds, from node 0. It is no worse than `first`. Null if none was possible. */
export function localSearch(matrix: CostMatrix, first: readonly number[], meter: Meter): number[] | null {
  const cycle = new Cycle(matrix, first);
  const random = createRandom();
  const stops = first.length - 1;
  const stepsPerRun = countLocalSteps(stops) / RUNS;
  const nearest = first.map((_, set) => matrix.nearestSets(matrix.problem.firstNode[set]));
  let best = { cost: descend(cycle), nodes: cycle.nodes.slice() };

  for (let run = 1; run <= RUNS; run++) {
    const steps = cycle.steps;
    recreate(cycle, first.slice(1).map((node) => matrix.problem.setOf[node]), random);
    let cost = descend(cycle);
    const current = cycle.nodes.slice();
    do {
      if (random(100) < KICK) kick(cycle, random);
      else recreate(cycle, chooseRemoved(cycle, matrix, nearest, random), random);
      const newCost = descend(cycle);
      if (newCost < best.cost) best = { cost: newCost, nodes: cycle.nodes.slice() };
      const threshold = ((THRESHOLD * (cost % matrix.penalty)) / stops) * (run - cycle.steps / stepsPerRun);
      if (newCost <= cost + (threshold * random(1000)) / 1000) {
        cost = newCost;
        current.set(cycle.nodes);
      } else cycle.nodes.set(current);
    } while (cycle.steps < run * stepsPerRun);
    meter.work.states += Math.ceil((cycle.steps - steps) / STEPS_PER_STATE);
    meter.report("order", run / RUNS);
  }
  return best.cost < matrix.penalty ? Array.from(best.nodes.subarray(0, -1)) : null;
}

/** Improves the tour until no move does, and returns its cost. */
function descend(cycle: Cycle): number {
  for (;;) {
    cycle.chooseNodes();
    if (!cycle.improveEdges() || ONCE) return cycle.cost;
  }
}

function kick(cycle: Cycle, random: Random): void {
  const { last } = cycle;
  const [a, b] = [random(last), random(last)];
  if (random(2) === 0) cycle.reverse(Math.min(a, b), Math.max(a, b));
  else cycle.swapSegments(a, b, random(last));
}

/** Stops that follow one another in the tour, or that are near one another on the map. */
function chooseRemoved({ nodes, last }: Cycle, { problem }: CostMatrix, nearest: Int32Array[], random: Random): number[] {
  const count = 1 + random(Math.min(MOST_REMOVED, last - 1));
  const place = 1 + random(last - count);
  const sets: number[] = [];
  const centre = 1 + random(last - 1);
  const isSegment = random(2) === 0;
  for (let index = 0; index < count; index++) {
    const set = isSegment ? problem.setOf[nodes[place + index]] : index === 0 ? centre : nearest[centre][index - 1];
    if (set !== 0) sets.push(set);
  }
  return sets;
}

/** Removes the sets, and inserts them again in random order. */
function recreate(cycle: Cycle, sets: number[], random: Random): void {
  for (let left = sets.length; left > 1; left--) {
    const index = random(left);
    [sets[index], sets[left - 1]] = [sets[left - 1], sets[index]];
  }
  const { firstNode } = cycle.matrix.problem;
  cycle.reinsert(sets, sets.slice(0, random(FORCE + 1)).map((set) => firstNode[set] + random(firstNode[set + 1] - firstNode[set])));
}
