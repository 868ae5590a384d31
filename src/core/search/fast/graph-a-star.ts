import { compareCosts, costValue, hundredths, isWithin, stepLimit } from "../../graph/cost.js";
import { LowerBound } from "../../graph/lower-bound.js";
import { EdgeList, type MoveGraph } from "../../graph/move-graph.js";
import { toMoves } from "../../graph/path.js";
import { noPath, type SearchResult } from "../result.js";
import { type RouteQuery, targetSquares } from "../tree.js";
import { CostHeap } from "./cost-heap.js";
import { NO_NODE, type Nodes } from "./nodes.js";
import { borrowScratch, returnScratch } from "./scratch.js";

/** A node takes more memory than a state of the reference search, which therefore takes over from here. */
const MOST_NODES = 2 ** 22;

/** The rules under which `LowerBound` is known to be consistent. */
export function supportsGraphAStar(graph: MoveGraph): boolean {
  return graph.usesOnly(["hexes", "wrap", "links", "oneWay", "turnCost", "blocked"]);
}

/** A* over the graph's own edges, with exact costs. Null if it gives up. There must be a target. */
export function graphAStar(graph: MoveGraph, query: RouteQuery): SearchResult | null {
  const scratch = borrowScratch(graph.stateCount);
  const result = search(graph, query, scratch.nodes);
  returnScratch(scratch, scratch.nodes.count);
  return result;
}

function search(graph: MoveGraph, query: RouteQuery, nodes: Nodes): SearchResult | null {
  const { width } = graph.map;
  const { straightCosts, diagonalCosts, moveCost } = graph.tables;
  const maxCost =
    moveCost === null ? (query.maxCost ?? Infinity) : (stepLimit(query, moveCost) * hundredths(moveCost)) / 100;
  const targets = targetSquares(graph, query);
  const left = new LowerBound(graph, query.targets);
  const edges = new EdgeList();
  const heap = new CostHeap();
  // Nodes whose estimate ties with the last one's go first, which follows one of many equal paths to its end.
  const ties = [nodes.add(graph.stateAt(query.start, query.heading))];
  nodes.reach(ties[0], NO_NODE, 0, 0, 0);
  left.estimate(query.start.x, query.start.y);
  let wholeStraight = left.straight;
  let wholeDiagonal = left.diagonal;

  while (ties.length > 0 || !heap.isEmpty) {
    const isTie = ties.length > 0;
    const node = ties.pop() ?? heap.pop();
    if (nodes.settled[node] === 1) continue;
    nodes.settled[node] = 1;
    const straight = nodes.straight[node];
    const diagonal = nodes.diagonal[node];
    const square = graph.squareOf(nodes.squares[node]);
    // A target within the bounds would have come first. With headings, the square may yet have a cheaper state.
    if (maxCost < Infinity && !isWithin(straight, diagonal, maxCost))
      return graph.hasHeadings ? null : noPath("TOO_FAR");
    if (targets.has(square))
      return { state: "SOLVED", moves: traceMoves(graph, nodes, node), cost: costValue(straight, diagonal) };
    if (nodes.count > MOST_NODES) return null;
    if (!isTie) {
      left.estimate(square % width, (square / width) | 0);
      wholeStraight = straight + left.straight;
      wholeDiagonal = diagonal + left.diagonal;
    }

    const count = graph.successors(nodes.squares[node], edges);
    for (let index = 0; index < count; index++) {
      const state = edges.states[index];
      const straightThere = straight + straightCosts[edges.costClasses[index]];
      const diagonalThere = diagonal + diagonalCosts[edges.costClasses[index]];
      let next = nodes.find(state);
      if (next === NO_NODE) next = nodes.add(state);
      else if (
        nodes.settled[next] === 1 ||
        compareCosts(straightThere - nodes.straight[next], diagonalThere - nodes.diagonal[next]) >= 0
      )
        continue;
      nodes.reach(next, node, 0, straightThere, diagonalThere);
      const there = graph.squareOf(state);
      const y = (there / width) | 0;
      left.estimate(there - y * width, y);
      if (straightThere + left.straight === wholeStraight && diagonalThere + left.diagonal === wholeDiagonal)
        ties.push(next);
      else heap.push(next, straightThere + left.straight, diagonalThere + left.diagonal);
    }
  }
  return noPath("UNREACHABLE");
}

function traceMoves(graph: MoveGraph, { parents, squares: states }: Nodes, end: number): SearchResult["moves"] {
  const edges = new EdgeList();
  const moves: number[] = [];
  for (let node = end; parents[node] !== NO_NODE; node = parents[node]) {
    graph.successors(states[parents[node]], edges);
    moves.push(edges.moves[edges.states.indexOf(states[node])]);
  }
  return toMoves(moves.reverse());
}
