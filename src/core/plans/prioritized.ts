// Prioritized planning (Erdmann and Lozano-Pérez, 1987): each agent in turn takes its best path round those before it.
// It is incomplete, but it sees far ahead, which LaCAM does not.
import { once } from "../once.js";
import { shuffle } from "../random.js";
import { findEdge, NONE, type PlanGraph } from "./graph.js";
import { BYTES_PER_STEP } from "./limits.js";
import type { PlanProblem, Search } from "./problem.js";
import { ReservationTable } from "./reservations.js";
import { Sipp } from "./sipp.js";

const FAILURES_PER_WALK = 4;
const LONGEST_WALK = 32;

/** An agent that finds no path removes those that are in its way, which then plan again. It goes on for as long as it is asked to. */
export function* planInTurn(problem: PlanProblem): Search<Int32Array[]> {
  const { graph, starts, tables, obstacles, random, budget } = problem;
  const table = new ReservationTable(graph.vertexCount, obstacles);
  const sipp = new Sipp(problem, table);
  const alone = once(() => searchAlone(problem));
  const waiting = shuffle([...starts.keys()], random);
  const paths: Int32Array[] = [];
  let bytes = 0;
  try {
    for (let agent = waiting.pop(); agent !== undefined; agent = waiting.pop()) {
      const path = sipp.findPath(agent);
      if (path !== null) {
        budget.take(path.length * BYTES_PER_STEP);
        bytes += path.length * BYTES_PER_STEP;
        table.add(agent, (paths[agent] = path));
      } else {
        // Two agents can remove each other for ever, while a third blocks the only way out. A random walk finds that one.
        const way = random(FAILURES_PER_WALK) === 0 ? null : alone().findPath(agent);
        const later = way === null ? [] : table.visitorsAfter(tables[agent].target, way.length - 1);
        const others = findConflicts(table, way ?? walkAtRandom(problem, starts[agent]), graph).concat(later);
        for (const other of new Set(others.filter((other) => other !== NONE))) {
          table.remove(paths[other]);
          budget.give(paths[other].length * BYTES_PER_STEP);
          bytes -= paths[other].length * BYTES_PER_STEP;
          waiting.splice(random(waiting.length + 1), 0, other);
        }
        waiting.push(agent);
      }
      yield;
    }
    return paths;
  } finally {
    budget.give(bytes);
  }
}

/** The agents that a path would collide with on its way, and NONE where it would not. */
function findConflicts(table: ReservationTable, path: ArrayLike<number>, graph: PlanGraph): number[] {
  const agents: number[] = [];
  for (let time = 1; time < path.length; time++) {
    const [from, to] = [path[time - 1], path[time]];
    agents.push(table.agentAt(to, time), table.agentMoving(to, from, time));
    if (graph.crossed === null || from === to) continue;
    const [one, other] = graph.crossed.subarray(2 * findEdge(graph, from, to));
    if (one !== NONE) agents.push(table.agentMoving(one, other, time), table.agentMoving(other, one, time));
  }
  return agents;
}

function walkAtRandom({ graph: { first, to }, random }: PlanProblem, start: number): number[] {
  const walk = [start];
  for (let steps = random(LONGEST_WALK), here = start; steps > 0 && first[here] < first[here + 1]; steps--) {
    walk.push((here = to[first[here] + random(first[here + 1] - first[here])]));
  }
  return walk;
}

function searchAlone(problem: PlanProblem): Sipp {
  return new Sipp(problem, new ReservationTable(problem.graph.vertexCount, problem.obstacles));
}

/** Each agent's earliest arrival if it had only the obstacles to avoid. Null for one that cannot arrive. */
export function* arriveAlone(problem: PlanProblem): Search<(number | null)[]> {
  const { starts, tables, obstacles } = problem;
  if (obstacles === null) return Array.from(starts, (start, agent) => tables[agent].get(start));
  const sipp = searchAlone(problem);
  const arrivals: (number | null)[] = [];
  for (const agent of starts.keys()) {
    const path = sipp.findPath(agent);
    arrivals.push(path && path.length - 1);
    yield;
  }
  return arrivals;
}
