import { checkWholeNumber } from "../board/values.js";
import { badField } from "../errors.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import { formatCount } from "../limits.js";
import { createRandom, shuffle } from "../random.js";
import type { Agent } from "./types.js";

/** Agents with random starts and targets, on the largest part of the map in which every square can reach every other. */
export function randomAgents(graph: MoveGraph, count: number, seed: number): Agent[] {
  checkWholeNumber(count, "count", 1);
  const squares = largestStrongComponent(graph);
  if (count > squares.length) {
    const room = `the map's largest connected area has room for ${formatCount(squares.length)}`;
    throw badField("count", `asks for ${formatCount(count)} agents, and ${room}`);
  }
  const random = createRandom(seed);
  const [starts, targets] = [0, 1].map(() => shuffle(squares, random).slice(0, count));
  return Array.from(starts, (start, agent) => ({ start: graph.pointAt(start), target: graph.pointAt(targets[agent]) }));
}

/** Kosaraju's algorithm. */
function largestStrongComponent(graph: MoveGraph): Int32Array {
  const { squareCount } = graph;
  const edges = new EdgeList();
  const stack = new Int32Array(squareCount);
  const nextEdges = new Int32Array(squareCount);
  const seen = new Uint8Array(squareCount);
  const finished = new Int32Array(squareCount);
  let finishedCount = 0;
  for (let root = 0; root < squareCount; root++) {
    if (seen[root] === 1 || !graph.isOpen(root)) continue;
    seen[(stack[0] = root)] = 1;
    for (let depth = 0; depth >= 0;) {
      const square = stack[depth];
      const count = graph.successors(square, edges);
      while (nextEdges[square] < count && seen[edges.states[nextEdges[square]]] === 1) nextEdges[square]++;
      if (nextEdges[square] === count) finished[finishedCount++] = stack[depth--];
      else seen[(stack[++depth] = edges.states[nextEdges[square]])] = 1;
    }
  }

  // Against the edges, and last finished first, each search reaches exactly one component.
  let largest = stack.subarray(0, 0);
  for (let index = finishedCount - 1, tail = 0; index >= 0; index--) {
    if (seen[finished[index]] === 0) continue;
    const first = tail;
    seen[(stack[tail++] = finished[index])] = 0;
    for (let head = first; head < tail; head++) {
      const count = graph.predecessors(stack[head], edges);
      for (let edge = 0; edge < count; edge++) {
        if (seen[edges.states[edge]] === 1) seen[(stack[tail++] = edges.states[edge])] = 0;
      }
    }
    if (tail - first > largest.length) largest = stack.subarray(first, tail);
  }
  return largest;
}
