import { type BoardMap, moveCost, OPEN, squareAt, WALL } from "../../board/board.js";
import type { Moves } from "../../graph/path.js";
import type { Point } from "../../point.js";
import {
  compareCosts,
  costValue,
  entryCosts,
  FIRST_DIAGONAL,
  firstDiagonalMove,
  hundredths,
  isWithin,
} from "../../graph/cost.js";
import { type SearchResult, noPath } from "../result.js";
import type { RouteQuery } from "../tree.js";
import { CostHeap } from "./cost-heap.js";
import { budgetOf, cutsCorner, type FastSearch } from "./fast-search.js";
import { NO_NODE, type Nodes } from "./nodes.js";
import { borrowScratch, returnScratch } from "./scratch.js";

/** A consistent heuristic: a lower bound on the cost from a square to the target, in the two parts of a cost. */
class Heuristic {
  straight = 0;
  diagonal = 0;
  readonly #target: Point;
  readonly #isOctile: boolean;
  readonly #cheapest: number;
  /** What the target costs to enter above the cheapest, which every path must pay. */
  readonly #targetExtra: number;
  /** The most that a move covers across, down, and in both together. */
  readonly #reachX: number;
  readonly #reachY: number;
  readonly #reach: number;

  constructor(map: BoardMap, target: Point) {
    const { movement, offsets, legend, squareCost } = map;
    const most = (measure: (offset: Point) => number): number => Math.max(1, ...offsets.map(measure));
    this.#target = target;
    this.#isOctile = movement === "OCTILE";
    this.#cheapest = hundredths(squareCost ?? Math.min(1, ...legend.map(({ cost }) => cost)));
    this.#targetExtra = entryCosts(map)[squareAt(map, target)] - this.#cheapest;
    this.#reachX = most(({ x }) => Math.abs(x));
    this.#reachY = most(({ y }) => Math.abs(y));
    this.#reach = most(({ x, y }) => Math.abs(x) + Math.abs(y));
  }

  from(x: number, y: number): void {
    const across = Math.abs(x - this.#target.x);
    const down = Math.abs(y - this.#target.y);
    if (this.#isOctile) {
      this.straight = Math.abs(across - down) * this.#cheapest;
      this.diagonal = Math.min(across, down) * this.#cheapest;
    } else {
      const steps = Math.max(across / this.#reachX, down / this.#reachY, (across + down) / this.#reach);
      this.straight = Math.ceil(steps) * this.#cheapest;
    }
    if (across + down > 0) this.straight += this.#targetExtra;
  }
}

/** A* with exact costs, for boards whose moves differ in cost. It leaves a long route to `paddedDijkstra`. */
export const aStar: FastSearch = {
  supports: (graph, { targets }) => graph.isSimple && targets.length === 1 && moveCost(graph.map) === null,
  search({ map, squareCount }, query, work) {
    const scratch = borrowScratch(squareCount);
    const result = search(map, query, scratch.nodes);
    work.states += scratch.nodes.count;
    returnScratch(scratch, scratch.nodes.count);
    return result;
  },
};

function search(map: BoardMap, { start, targets, maxCost }: RouteQuery, nodes: Nodes): SearchResult | null {
  const { width, height, squares } = map;
  const target = targets[0];
  const budget = budgetOf(map, 1 / 8);
  const offsets = [...map.offsets];
  const costs = entryCosts(map);
  const firstDiagonal = firstDiagonalMove(map);
  const left = new Heuristic(map, target);
  const heap = new CostHeap();
  // Nodes whose estimate ties with the last one's go first, which follows one path of many to its end.
  const ties = [nodes.add(start.y * width + start.x)];
  nodes.reach(ties[0], NO_NODE, 0, 0, 0);

  while (ties.length > 0 || !heap.isEmpty) {
    const node = ties.pop() ?? heap.pop();
    if (nodes.settled[node] === 1) continue;
    nodes.settled[node] = 1;
    const straight = nodes.straight[node];
    const diagonal = nodes.diagonal[node];
    // A target within the bounds would have come before any square beyond them.
    if (maxCost !== null && !isWithin(straight, diagonal, maxCost)) return noPath("TOO_FAR");
    const square = nodes.states[node];
    const fromX = square % width;
    const fromY = (square - fromX) / width;
    if (fromX === target.x && fromY === target.y) {
      return { state: "SOLVED", moves: traceParents(nodes, node), cost: costValue(straight, diagonal) };
    }
    if (nodes.count > budget) return null;
    left.from(fromX, fromY);
    const wholeStraight = straight + left.straight;
    const wholeDiagonal = diagonal + left.diagonal;

    for (let move = 0; move < offsets.length; move++) {
      const x = fromX + offsets[move].x;
      const y = fromY + offsets[move].y;
      if (x < 0 || x >= width || y < 0 || y >= height) continue;
      const byte = squares === null ? OPEN : squares[y * width + x];
      if (byte === WALL) continue;
      const straightThere = move < firstDiagonal ? straight + costs[byte] : straight;
      const diagonalThere = move < firstDiagonal ? diagonal : diagonal + costs[byte];
      let next = nodes.find(y * width + x);
      if (next !== NO_NODE && !isCheaper(nodes, next, straightThere, diagonalThere)) continue;
      if (move >= FIRST_DIAGONAL && cutsCorner(map, fromY * width + x, y * width + fromX)) continue;
      if (next === NO_NODE) next = nodes.add(y * width + x);
      nodes.reach(next, node, move, straightThere, diagonalThere);
      left.from(x, y);
      const isTie = straightThere + left.straight === wholeStraight && diagonalThere + left.diagonal === wholeDiagonal;
      if (isTie) ties.push(next);
      else heap.push(next, straightThere + left.straight, diagonalThere + left.diagonal);
    }
  }
  return noPath("UNREACHABLE");
}

function isCheaper(nodes: Nodes, node: number, straight: number, diagonal: number): boolean {
  return (
    nodes.settled[node] === 0 && compareCosts(straight - nodes.straight[node], diagonal - nodes.diagonal[node]) < 0
  );
}

function traceParents({ parents, arrivals }: Nodes, end: number): Moves {
  let steps = 0;
  for (let node = end; parents[node] !== NO_NODE; node = parents[node]) steps++;
  const moves = new Uint8Array(steps);
  for (let node = end; steps > 0; node = parents[node]) moves[--steps] = arrivals[node];
  return moves;
}
