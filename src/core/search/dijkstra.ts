import { WALL } from "../board/board.js";
import type { Point } from "../point.js";
import type { RouteState } from "../route.js";
import { CostQueue } from "./cost-queue.js";
import { compareCosts, entryCosts, firstDiagonalMove, isWithin } from "../graph/cost.js";
import { clearsCorners, copySquares, type Layout, squareOf } from "./layout.js";
import { createMarks, FIRST_MOVE, type Search, START, TAKEN, TARGET } from "./marks.js";

export interface CostedSearch extends Search {
  /** The board's `squares`, laid out. */
  readonly terrain: Uint8Array;
  /** The two parts of the cost of each square reached. */
  readonly straight: Float64Array;
  readonly diagonal: Float64Array;
}

/** Reaches squares cheapest first, up to and including all that tie with the cheapest target. */
export function searchCheapestFirst(layout: Layout, targets: readonly Point[], maxCost: number | null): CostedSearch {
  const { board, deltas, length } = layout;
  const costs = entryCosts(board);
  const firstDiagonal = firstDiagonalMove(board);
  const terrain = copySquares(layout, WALL);
  const marks = createMarks(layout, targets);
  const straight = new Float64Array(length);
  const diagonal = new Float64Array(length);
  // The mark that a square in the queue will get, unless a cheaper way to it turns up.
  const offers = new Uint8Array(length);
  const order = new Int32Array(board.width * board.height);
  const queue = new CostQueue(2 * costs.length, straight, diagonal);
  offers[squareOf(layout, board.start)] = START;
  queue.push(0, squareOf(layout, board.start));

  let state: RouteState = "UNREACHABLE";
  let reached = 0;
  while (!queue.isEmpty) {
    const square = queue.pop();
    if ((marks[square] & TAKEN) !== 0) continue;
    const straightHere = straight[square];
    const diagonalHere = diagonal[square];
    if (state === "SOLVED") {
      const previous = order[reached - 1];
      if (straightHere !== straight[previous] || diagonalHere !== diagonal[previous]) break;
    } else if (maxCost !== null && !isWithin(straightHere, diagonalHere, maxCost)) {
      state = "TOO_FAR";
      break;
    }
    marks[square] |= offers[square];
    order[reached++] = square;
    if (marks[square] >= TARGET) state = "SOLVED";

    for (let move = 0; move < deltas.length; move++) {
      const next = square + deltas[move];
      if ((marks[next] & TAKEN) !== 0 || !clearsCorners(layout, marks, square, move)) continue;
      const cost = costs[terrain[next]];
      const straightThere = move < firstDiagonal ? straightHere + cost : straightHere;
      const diagonalThere = move < firstDiagonal ? diagonalHere : diagonalHere + cost;
      if (offers[next] !== 0 && compareCosts(straightThere - straight[next], diagonalThere - diagonal[next]) >= 0) {
        continue;
      }
      offers[next] = FIRST_MOVE + move;
      straight[next] = straightThere;
      // Memory that is never written is never taken, so a movement without diagonals pays nothing for them.
      if (firstDiagonal < deltas.length) diagonal[next] = diagonalThere;
      queue.push(2 * terrain[next] + (move < firstDiagonal ? 0 : 1), next);
    }
  }
  return { layout, state, marks, order: order.subarray(0, reached), terrain, straight, diagonal };
}
