// One-way moves divide the map into strongly connected components, which a tour must take in topological order.
import type { CostMatrix } from "./cost-matrix.js";

/** Node 0 and a node of each stop, with those that can reach the most stops first. */
export function sortTopologically(matrix: CostMatrix): number[] {
  const { firstNode, setOf } = matrix.problem;
  const reach = Array.from(setOf, (_, node) => matrix.costsToSets(node).filter((cost) => cost < matrix.penalty).length);
  const nodes = Array.from(firstNode.subarray(1, -1));
  setOf.forEach((set, node) => {
    if (set > 0 && reach[node] > reach[nodes[set - 1]]) nodes[set - 1] = node;
  });
  return [0, ...nodes.sort((a, b) => reach[b] - reach[a])];
}

/** Whether each stop's squares can reach one another. Then the topological order is possible if any order is. */
export function isEachStopConnected({ problem, from, penalty }: CostMatrix): boolean {
  const { firstNode, setOf, stateOf, question } = problem;
  const squareOf = stateOf.map((state) => question.graph.squareOf(state));
  return setOf.every((set, node) => {
    const [first, end] = [firstNode[set], firstNode[set + 1]];
    const squares = squareOf.slice(first, end);
    const reached = new Set(squares.filter((_, index) => from[node][first + index] < penalty));
    return squares.every((square) => reached.has(square));
  });
}
