// A good tour goes from each stop to a near one. So for many stops on a large map, each search ends after the nearest
// stops, and the cost to a further one is taken as that of the cheapest way through a landmark.
import type { Costs } from "../search/distances.js";
import type { TourProblem } from "./problem.js";

const NEAREST_STOPS = 24;
const FEWEST_LANDMARKS = 8;
const MOST_LANDMARKS = 48;
/** Searches that reach no more states than this in all are quick enough to finish. */
const QUICK_WORK = 2 ** 24;

function round({ straight, diagonal }: Costs): Float32Array {
  return new Float32Array(straight.map((cost, index) => cost + diagonal[index] * Math.SQRT2));
}

/** By the node that is left and the one that is entered. A cost may be too high, but is Infinity only without a path. */
export function estimateCosts(problem: TourProblem): Float32Array[] {
  const { nodes, stopCount, question } = problem;
  if (stopCount <= 3 * NEAREST_STOPS || nodes.length * question.graph.stateCount <= QUICK_WORK) {
    return Array.from(problem.rows(nodes), round);
  }
  const { landmarks, from } = chooseLandmarks(problem);
  const to = Array.from(problem.columns(landmarks), round);
  const rows = Array.from(problem.rows(nodes, Math.ceil((nodes.length * NEAREST_STOPS) / stopCount)), round);

  // One-way moves can leave it unknown whether there is a path. There is none if a landmark reaches only its first node.
  const unknown = nodes.filter((node) => {
    const row = rows[node];
    from.forEach((onwards, landmark) => {
      for (const other of nodes) row[other] = Math.min(row[other], to[landmark][node] + onwards[other]);
    });
    // The cost to node 0 is that to the end, and says nothing about reaching the start.
    const hasNoPath = (other: number): boolean =>
      node > 0 && from.some((costs) => costs[node] < Infinity && costs[other] === Infinity);
    return row.some((cost, other) => cost === Infinity && !hasNoPath(other));
  });
  let index = 0;
  for (const row of problem.rows(unknown)) rows[unknown[index++]] = round(row);
  return rows;
}

/** Farthest-point selection, which takes lone stops and the edges of clusters. `from` has each landmark's row. */
function chooseLandmarks(problem: TourProblem): { landmarks: number[]; from: Float32Array[] } {
  const count = Math.max(FEWEST_LANDMARKS, QUICK_WORK / (2 * problem.question.graph.stateCount));
  const landmarks: number[] = [];
  const from: Float32Array[] = [];
  let gaps = problem.nodes.map((node) => (node === 0 ? 0 : Infinity));
  while (landmarks.length < Math.min(count, MOST_LANDMARKS)) {
    const farthest = gaps.lastIndexOf(Math.max(...gaps));
    const [row] = Array.from(problem.rows([farthest]), round);
    landmarks.push(farthest);
    from.push(row);
    gaps = gaps.map((gap, node) => Math.min(gap, row[node]));
  }
  return { landmarks, from };
}
