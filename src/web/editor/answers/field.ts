import { moveCost, type Board, type Size } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { searchBreadthFirst } from "../../../core/search/breadth-first.js";
import { stepLimit } from "../../../core/graph/cost.js";
import { searchCheapestFirst } from "../../../core/search/dijkstra.js";
import { layOut, pointOf } from "../../../core/search/layout.js";
import { arrivalAt } from "../../../core/search/marks.js";

export const UNREACHED = -1;

/** The move tree within a board's limits, row by row. The service would send a million objects for a large map. */
export interface Field extends Size {
  /** UNREACHED where the start cannot get to. */
  readonly steps: Int32Array;
  readonly costs: Float32Array;
  /** The square before each on a shortest path from the start. */
  readonly parents: Int32Array;
  readonly reached: number;
  readonly highestCost: number;
}

export function measureField(board: Board): Field {
  const { width, height, offsets } = board;
  const layout = layOut(board);
  const eachMove = moveCost(board);
  const costed = eachMove === null ? searchCheapestFirst(layout, [], board.maxCost) : null;
  const { order, marks } = costed ?? searchBreadthFirst(layout, [], stepLimit(board, eachMove ?? 1), "EVERY_STEP");

  const steps = new Int32Array(width * height).fill(UNREACHED);
  const costs = new Float32Array(width * height);
  const parents = new Int32Array(width * height);
  let square = board.start.y * width + board.start.x;
  steps[square] = 0;
  for (const laidOut of order.subarray(1)) {
    const { x, y } = pointOf(layout, laidOut);
    const move = offsets[arrivalAt(marks, laidOut)];
    square = y * width + x;
    parents[square] = square - (move.y * width + move.x);
    steps[square] = steps[parents[square]] + 1;
    costs[square] = costed
      ? (costed.straight[laidOut] + costed.diagonal[laidOut] * Math.SQRT2) / 100
      : steps[square] * (eachMove ?? 1);
  }
  return { width, height, steps, costs, parents, reached: order.length, highestCost: costs[square] };
}

/** From the start to this square. Empty if it is not reached. */
export function traceBack({ width, steps, parents }: Field, { x, y }: Point): Point[] {
  const path: Point[] = [];
  let square = y * width + x;
  for (let left = steps[square]; left >= 0; left--, square = parents[square]) {
    path.push({ x: square % width, y: Math.floor(square / width) });
  }
  return path.reverse();
}
