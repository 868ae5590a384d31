// Lazy constraints addition search (Okumura, AAAI 2023): a depth-first search over the positions of all agents at once.
// PIBT makes each successor. Each later visit to a node forces other moves, so in the end every successor is tried.
import { shuffle } from "../random.js";
import type { Distances } from "./distances.js";
import { LacamNodes, NO_NODE } from "./lacam-nodes.js";
import { Pibt, reorder, WAIT } from "./pibt.js";
import type { PlanProblem, Search } from "./problem.js";

/** One return to a known node in this many goes back to the start, which frees the search from a part with no way out. */
const REVISITS_PER_RESTART = 1000;
/** Among obstacles, a node may have no successor at all. One failure in this many goes back some steps. */
const FAILURES_PER_RETREAT = 4;
export const MOVES_PER_YIELD = 2000;

/** The agents' paths, or null if it is proved that there are none. */
export function* lacam(
  problem: PlanProblem,
  guides: readonly Distances[] = problem.tables,
): Search<Int32Array[] | null> {
  const nodes = new LacamNodes(problem.starts.length, problem.budget);
  try {
    const goal = yield* search(problem, guides, nodes);
    return goal === NO_NODE ? null : pathsTo(goal, nodes, problem);
  } finally {
    nodes.free();
  }
}

function* search(problem: PlanProblem, guides: readonly Distances[], nodes: LacamNodes): Search<number> {
  const { graph, starts, tables, obstacles, random } = problem;
  const pibt = new Pibt(graph, guides, random, obstacles);
  const targets = Int32Array.from(tables, ({ target }) => target);
  const finish = obstacles?.timeToClear(targets) ?? 0;
  const hasArrived = (agent: number): boolean => pibt.next[agent] === targets[agent];
  const distances = starts.map((start, agent) => tables[agent].get(start));
  const ranks = shuffle(Int32Array.from(starts.keys()), random).sort((a, b) => distances[b] - distances[a]);
  const root = nodes.add(starts, 0, NO_NODE);
  nodes.order(root).set(ranks);
  if (finish === 0 && distances.every((distance) => distance === 0)) return root;

  for (let node = root, moves = 0; node !== NO_NODE; node = nodes.top) {
    if ((moves += starts.length) >= MOVES_PER_YIELD) {
      moves = 0;
      yield;
    }
    if (!stepFrom(node, nodes, pibt, problem)) {
      if (obstacles !== null && random(FAILURES_PER_RETREAT) === 0) retreat(node, nodes, problem);
      continue;
    }
    // Once the obstacles stand still, the time no longer matters.
    const time = Math.min(nodes.time(node) + 1, obstacles?.horizon ?? 0);
    const known = nodes.find(pibt.next, time);
    if (known !== NO_NODE) {
      nodes.raise(random(REVISITS_PER_RESTART) === 0 ? root : known);
      continue;
    }
    const child = nodes.add(pibt.next, time, node);
    if (time >= finish && ranks.every(hasArrived)) return child;
    reorder(nodes.order(node), ranks, hasArrived, nodes.order(child));
  }
  return NO_NODE;
}

/**
 * Tries the node's next constraints, and leaves the successor in `pibt.next`. The constraints count up like the digits
 * of a number, which lists the paper's constraint tree breadth first without storing it.
 */
function stepFrom(node: number, nodes: LacamNodes, pibt: Pibt, { graph: { first } }: PlanProblem): boolean {
  const order = nodes.order(node);
  const constraints = nodes.constraints(node);
  pibt.begin(nodes.configuration(node), nodes.time(node));
  const countMoves = (agent: number): number => first[pibt.now[agent] + 1] - first[pibt.now[agent]] + 1;
  const conflict = constraints.findIndex((digit, index) => {
    const agent = order[index];
    // Each node begins with a different move, so that no direction is preferred.
    const move = (digit + (Math.imul(node + index, 0x9e3779b1) >>> 16)) % countMoves(agent);
    return !pibt.force(agent, move === 0 ? WAIT : first[pibt.now[agent]] + move - 1);
  });

  // All constraints that begin like these have the same conflict, and are skipped.
  let index = conflict < 0 ? constraints.length - 1 : conflict;
  constraints.fill(0, index + 1);
  for (; index >= 0 && ++constraints[index] === countMoves(order[index]); index--) constraints[index] = 0;
  if (index < 0) nodes.deepen(node);
  return conflict < 0 && pibt.finish(order);
}

function retreat(node: number, nodes: LacamNodes, { random }: PlanProblem): void {
  for (let steps = 1 + random(2 << random(5)); steps > 0 && nodes.parent(node) !== NO_NODE; steps--) {
    node = nodes.parent(node);
  }
  nodes.raise(node);
}

function pathsTo(goal: number, nodes: LacamNodes, { starts }: PlanProblem): Int32Array[] {
  const steps: number[] = [];
  for (let node = goal; node !== NO_NODE; node = nodes.parent(node)) steps.push(node);
  const targets = nodes.configuration(goal);
  const paths: (Int32Array | undefined)[] = Array.from(starts, () => undefined);
  // From the end backwards, since a path begins to be stored at the agent's last arrival.
  steps.forEach((node, stepsLeft) => {
    const time = steps.length - 1 - stepsLeft;
    nodes.configuration(node).forEach((vertex, agent) => {
      if (paths[agent] === undefined && vertex === targets[agent]) return;
      (paths[agent] ??= new Int32Array(time + 2).fill(targets[agent]))[time] = vertex;
    });
  });
  return paths.map((path, agent) => path ?? Int32Array.of(targets[agent]));
}
