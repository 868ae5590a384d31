// Prioritized planning (Erdmann and Lozano-Pérez, 1987): each agent in turn takes its best path round those before it.
// It is incomplete, but it sees far ahead, which LaCAM does not.
import { shuffle } from "../random.js";
import { BYTES_PER_STEP } from "./limits.js";
import type { PlanProblem, Search } from "./problem.js";
import { ReservationTable } from "./reservations.js";
import { Sipp } from "./sipp.js";

/** Putting the agent that failed first can go round in a circle, so one attempt in this many has a new order. */
const ATTEMPTS_PER_SHUFFLE = 32;

/** Tries one order after another, for as long as it is asked to. */
export function* planInTurn(problem: PlanProblem): Search<Int32Array[]> {
  const { graph, starts, obstacles, random, budget } = problem;
  const table = new ReservationTable(graph.vertexCount, obstacles);
  const sipp = new Sipp(problem, table);
  const order = [...starts.keys()];
  const paths: Int32Array[] = [];
  let planned = 0;
  const undo = (): void => {
    for (const agent of order.slice(0, planned)) {
      table.remove(paths[agent]);
      budget.give(paths[agent].length * BYTES_PER_STEP);
    }
  };
  try {
    for (let attempt = 0; ; attempt++) {
      if (attempt % ATTEMPTS_PER_SHUFFLE === 0) shuffle(order, random);
      for (let path; (path = sipp.findPath(order[planned])) !== null; yield) {
        budget.take(path.length * BYTES_PER_STEP);
        table.add(order[planned], (paths[order[planned]] = path));
        if (++planned === order.length) return paths;
      }
      undo();
      order.unshift(...order.splice(planned, 1));
      planned = 0;
    }
  } finally {
    undo();
  }
}

/** Each agent's earliest arrival if it had only the obstacles to avoid. Null for one that cannot arrive. */
export function* arriveAlone(problem: PlanProblem): Search<(number | null)[]> {
  const { graph, starts, tables, obstacles } = problem;
  if (obstacles === null) return Array.from(starts, (start, agent) => tables[agent].get(start));
  const sipp = new Sipp(problem, new ReservationTable(graph.vertexCount, obstacles));
  const arrivals: (number | null)[] = [];
  for (const agent of starts.keys()) {
    const path = sipp.findPath(agent);
    arrivals.push(path && path.length - 1);
    yield;
  }
  return arrivals;
}
