import { type Board, moveCost } from "../board/board.js";
import { once } from "../once.js";
import { searchBreadthFirst } from "../search/breadth-first.js";
import { compareCosts, costValue, entryCosts, firstDiagonalMove, hundredths, stepLimit } from "../graph/cost.js";
import { type CostedSearch, searchCheapestFirst } from "../search/dijkstra.js";
import { clearsCorners, layOut } from "../search/layout.js";
import { arrivalAt, isReached, type Search } from "../search/marks.js";

/** A finished search, with what answers ask of it whichever method made it. */
export interface Flood extends Search {
  /** Whether both squares were reached, and this move ends a shortest path to the second. */
  isShortestMove(from: number, move: number): boolean;
  /** Below 0 if `a` is cheaper than `b`, and 0 on a tie. */
  compare(a: number, b: number): number;
  costOf(square: number): number;
  /** The number of moves in the path by which the search reached a square. */
  stepsTo(square: number): number;
}

/** Searches within the board's bounds, until its cheapest targets if it has any. */
export function flood(board: Board): Flood {
  const cost = moveCost(board);
  if (cost === null) return byCost(searchCheapestFirst(layOut(board), board.targets, board.maxCost));
  return bySteps(searchBreadthFirst(layOut(board), board.targets, stepLimit(board, cost), "EVERY_STEP"), cost);
}

/** The number of squares on the search's path to each square, and so 0 for one that it did not reach. */
function measurePaths({ layout, marks, order }: Search): Int32Array {
  const lengths = new Int32Array(layout.length);
  lengths[order[0]] = 1;
  for (let index = 1; index < order.length; index++) {
    const square = order[index];
    lengths[square] = lengths[square - layout.deltas[arrivalAt(marks, square)]] + 1;
  }
  return lengths;
}

function bySteps(search: Search, cost: number): Flood {
  const { layout, marks } = search;
  const lengths = measurePaths(search);
  return {
    ...search,
    isShortestMove: (from, move) =>
      lengths[from] !== 0 &&
      lengths[from + layout.deltas[move]] === lengths[from] + 1 &&
      clearsCorners(layout, marks, from, move),
    compare: (a, b) => lengths[a] - lengths[b],
    costOf: (square) => costValue((lengths[square] - 1) * hundredths(cost), 0),
    stepsTo: (square) => lengths[square] - 1,
  };
}

function byCost({ terrain, straight, diagonal, ...search }: CostedSearch): Flood {
  const { layout, marks } = search;
  const costs = entryCosts(layout.board);
  const firstDiagonal = firstDiagonalMove(layout.board);
  const lengths = once(() => measurePaths(search));
  return {
    ...search,
    isShortestMove(from, move) {
      const to = from + layout.deltas[move];
      if (!isReached(marks[from]) || !isReached(marks[to])) return false;
      const cost = costs[terrain[to]];
      return (
        straight[to] - straight[from] === (move < firstDiagonal ? cost : 0) &&
        diagonal[to] - diagonal[from] === (move < firstDiagonal ? 0 : cost) &&
        clearsCorners(layout, marks, from, move)
      );
    },
    compare: (a, b) => compareCosts(straight[a] - straight[b], diagonal[a] - diagonal[b]),
    costOf: (square) => costValue(straight[square], diagonal[square]),
    stepsTo: (square) => lengths()[square] - 1,
  };
}
