// The textbook searches, written for teaching: they record every expansion, and favour plainness over speed.
import type { Board } from "../board/board.js";
import { compareCosts, costValue, hundredths, isWithin, stepLimit } from "../graph/cost.js";
import { LowerBound } from "../graph/lower-bound.js";
import { EdgeList, MoveGraph } from "../graph/move-graph.js";
import type { Point } from "../point.js";
import type { RouteState } from "../search/result.js";
import { targetSquares } from "../search/tree.js";

export type TracedSearch = "BFS" | "DIJKSTRA" | "A_STAR";

/** A square with its cost from the start, g, and the estimate of the rest, h. Under BFS, g counts steps. */
export interface TracedSquare {
  readonly square: number;
  readonly g: number;
  readonly h: number;
}

export interface Expansion extends TracedSquare {
  /** The squares that joined the open set, or whose cost there fell. */
  readonly opened: readonly TracedSquare[];
}

export interface SearchTrace {
  /** Under a turn cost, Dijkstra and A* can expand a square once for each heading. */
  readonly expansions: readonly Expansion[];
  /** Empty unless SOLVED. */
  readonly path: readonly Point[];
  readonly state: RouteState;
  /** False if the search was stopped after `maxExpansions`. Its state is then TOO_FAR. */
  readonly isComplete: boolean;
}

interface Node extends TracedSquare {
  readonly state: number;
  readonly parent: Node | null;
  /** The two exact parts of g, and of f = g + h. */
  readonly cost: readonly [number, number];
  readonly total: readonly [number, number];
}

/** BFS ignores costs, so it obeys the bounds only where all moves cost the same. */
export function traceSearch(board: Board, algorithm: TracedSearch, maxExpansions: number): SearchTrace {
  const countsSteps = algorithm === "BFS";
  const graph = new MoveGraph(countsSteps ? { ...board, turnCost: null } : board);
  const { straightCosts, diagonalCosts } = graph.tables;
  const targets = targetSquares(graph, board);
  const bound = algorithm === "A_STAR" ? new LowerBound(graph, board.targets) : null;
  const maxCost = boundOf(board, graph.tables.moveCost, countsSteps);
  const best = new Map<number, Node>();
  const open: Node[] = [];

  function reach(state: number, parent: Node | null, straight: number, diagonal: number): TracedSquare {
    const { x, y } = graph.pointOf(state);
    bound?.estimate(x, y);
    const [restStraight, restDiagonal] = [bound?.straight ?? 0, bound?.diagonal ?? 0];
    const square = graph.squareOf(state);
    const g = costValue(straight, diagonal);
    const h = costValue(restStraight, restDiagonal);
    const total = [straight + restStraight, diagonal + restDiagonal] as const;
    const node: Node = { square, g, h, state, parent, cost: [straight, diagonal], total };
    best.set(state, node);
    open.splice(placeIn(open, node), 0, node);
    return { square, g, h };
  }

  const expansions: Expansion[] = [];
  const edges = new EdgeList();
  const beyondBound = new Set<number>();
  reach(graph.stateAt(board.start, board.heading), null, 0, 0);
  for (let node = open.pop(); node !== undefined; node = open.pop()) {
    if (best.get(node.state) !== node) continue;
    if (expansions.length === maxExpansions) return { expansions, path: [], state: "TOO_FAR", isComplete: false };
    const opened: TracedSquare[] = [];
    expansions.push({ square: node.square, g: node.g, h: node.h, opened });
    if (targets.has(node.square)) return { expansions, path: pathTo(graph, node), state: "SOLVED", isComplete: true };

    const count = graph.successors(node.state, edges);
    for (let index = 0; index < count; index++) {
      const state = edges.states[index];
      const straight = node.cost[0] + (countsSteps ? hundredths(1) : straightCosts[edges.costClasses[index]]);
      const diagonal = node.cost[1] + (countsSteps ? 0 : diagonalCosts[edges.costClasses[index]]);
      const known = best.get(state)?.cost;
      if (known && compareCosts(straight - known[0], diagonal - known[1]) >= 0) continue;
      if (isWithin(straight, diagonal, maxCost)) opened.push(reach(state, node, straight, diagonal));
      else beyondBound.add(graph.squareOf(state));
    }
  }
  for (const { square } of expansions) beyondBound.delete(square);
  return { expansions, path: [], state: beyondBound.size > 0 ? "TOO_FAR" : "UNREACHABLE", isComplete: true };
}

/** The highest g that the board's bounds allow. */
function boundOf(board: Board, moveCost: number | null, countsSteps: boolean): number {
  if (moveCost === null || board.turnCost) return countsSteps ? Infinity : (board.maxCost ?? Infinity);
  return (stepLimit(board, moveCost) * hundredths(countsSteps ? 1 : moveCost)) / 100;
}

/** `open` is sorted so that its last node is the next to expand: the lowest f, then the lowest h, then the oldest. */
function placeIn(open: readonly Node[], { total, h }: Node): number {
  let [low, high] = [0, open.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const other = open[middle];
    if ((compareCosts(other.total[0] - total[0], other.total[1] - total[1]) || other.h - h) > 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function pathTo(graph: MoveGraph, end: Node): Point[] {
  const path: Point[] = [];
  for (let node: Node | null = end; node !== null; node = node.parent) path.push(graph.pointOf(node.state));
  return path.reverse();
}
