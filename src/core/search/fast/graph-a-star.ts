import { compareCosts, costValue, isWithin, maxPathCost } from "../../graph/cost.js";
import { hasLowerBound, type Heuristic, LowerBound } from "../../graph/lower-bound.js";
import { EdgeList, type MoveGraph } from "../../graph/move-graph.js";
import { NO_HEADING } from "../../graph/move-tables.js";
import { noPath, type SearchResult, type Work } from "../result.js";
import { type RouteQuery, targetSquares } from "../tree.js";
import { BucketHeap } from "./bucket-heap.js";
import type { FastSearch } from "./fast-search.js";
import { NO_NODE, type Nodes } from "./nodes.js";
import { isSealedOff } from "./padded-bfs.js";
import { borrowScratch, returnScratch } from "./scratch.js";

/** A node takes more memory than a state of the reference search, which therefore takes over from here. */
const MOST_NODES = 2 ** 22;

/** A* over the graph's own edges, with exact costs. */
export const graphAStar: FastSearch = {
  supports: hasLowerBound,
  search: (graph, query, work) => searchGraph(graph, query, new LowerBound(graph, query.targets), work),
};

/** Null if it gives up, which it does after `mostNodes`. */
export function searchGraph(
  graph: MoveGraph,
  query: RouteQuery,
  heuristic: Heuristic,
  work: Work,
  mostNodes = MOST_NODES,
): SearchResult | null {
  const scratch = borrowScratch(graph.stateCount);
  const result = search(graph, query, heuristic, scratch.nodes, mostNodes);
  const reached = scratch.nodes.count;
  work.states += reached;
  returnScratch(scratch, reached);
  return result ?? (reached > mostNodes && isSealedOff(graph, query, work) ? noPath("UNREACHABLE") : null);
}

function search(
  graph: MoveGraph,
  query: RouteQuery,
  rest: Heuristic,
  nodes: Nodes,
  mostNodes: number,
): SearchResult | null {
  const { width } = graph.map;
  const { straightCosts, diagonalCosts, moveCost } = graph.tables;
  const maxCost = maxPathCost(query, moveCost);
  const targets = targetSquares(graph, query);
  const edges = new EdgeList();
  const open = new BucketHeap();
  const first = nodes.add(graph.stateAt(query.start, query.heading));
  nodes.reach(first, NO_NODE, 0, 0, 0);

  for (let node = first; node >= 0; node = open.pop()) {
    if (nodes.settled[node] === 1) continue;
    nodes.settled[node] = 1;
    const straight = nodes.straight[node];
    const diagonal = nodes.diagonal[node];
    // A target within the bounds would have come first. With headings, the square may yet have a cheaper state.
    if (maxCost < Infinity && !isWithin(straight, diagonal, maxCost)) {
      return graph.hasHeadings ? null : noPath("TOO_FAR");
    }
    if (targets.has(graph.squareOf(nodes.states[node]))) {
      return { state: "SOLVED", moves: graph.movesAlong(nodes.statesTo(node)), cost: costValue(straight, diagonal) };
    }
    if (nodes.count > mostNodes) return null;

    const count = graph.successors(nodes.states[node], edges);
    for (let index = 0; index < count; index++) {
      const state = edges.states[index];
      let next = nodes.find(state);
      if (next !== NO_NODE && nodes.settled[next] === 1) continue;
      const straightThere = straight + straightCosts[edges.costClasses[index]];
      const diagonalThere = diagonal + diagonalCosts[edges.costClasses[index]];
      if (next !== NO_NODE) {
        if (compareCosts(straightThere - nodes.straight[next], diagonalThere - nodes.diagonal[next]) >= 0) continue;
      } else if (graph.hasHeadings && isDominated(graph, nodes, state, straightThere, diagonalThere)) continue;
      else next = nodes.add(state);
      nodes.reach(next, node, 0, straightThere, diagonalThere);
      const square = graph.squareOf(state);
      const y = (square / width) | 0;
      rest.estimate(square - y * width, y);
      open.push(next, straightThere + rest.straight, diagonalThere + rest.diagonal);
    }
  }
  return noPath("UNREACHABLE");
}

/** Whether the square was reached in another heading, from which turning to this state's heading costs no more. */
function isDominated(graph: MoveGraph, nodes: Nodes, state: number, straight: number, diagonal: number): boolean {
  const { moveCount, turns, straightCosts } = graph.tables;
  const heading = graph.headingOf(state);
  if (heading === NO_HEADING) return false;
  for (let other = 0; other < moveCount; other++) {
    const node = nodes.find(state - heading + other);
    if (node === NO_NODE) continue;
    const turn = straightCosts[turns[other * moveCount + heading]] - straightCosts[0];
    if (compareCosts(nodes.straight[node] + turn - straight, nodes.diagonal[node] - diagonal) <= 0) return true;
  }
  return false;
}
