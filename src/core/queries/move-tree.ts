import { moveCost } from "../board/board.js";
import { badInput } from "../errors.js";
import type { Point } from "../point.js";
import { pointOf } from "../search/layout.js";
import { arrivalAt } from "../search/marks.js";
import { checkMaxCost, checkWholeNumber } from "../board/values.js";
import { type Flood, flood } from "./flood.js";
import type { Survey } from "./survey.js";

export interface MoveTreeNode {
  readonly point: Point;
  /** Null for the start. */
  readonly parent: Point | null;
  readonly steps: number;
  readonly cost: number;
}

export interface MoveTreeBounds {
  /** Refused where moves differ in cost. */
  readonly maxSteps?: number | null;
  readonly maxCost?: number | null;
}

export interface MoveTree {
  readonly totalCount: number;
  /** Cheapest first, from the start itself, less the first `offset` of them. */
  nodes(offset?: number): IterableIterator<MoveTreeNode>;
}

/** The squares that the start can reach within these bounds. The board's own bounds and targets play no part. */
export function growMoveTree({ board }: Survey, { maxSteps = null, maxCost = null }: MoveTreeBounds): MoveTree {
  if (maxSteps !== null) checkWholeNumber(maxSteps, "maxSteps", 0);
  if (maxSteps !== null && moveCost(board) === null) {
    throw badInput(`maxSteps is ${maxSteps}, but moves differ in cost on this board; use maxCost in its place`);
  }
  if (maxCost !== null) checkMaxCost(maxCost);
  const flooded = flood({ ...board, targets: [], maxSteps, maxCost });
  return {
    totalCount: flooded.order.length,
    nodes(offset = 0) {
      return listNodes(flooded, checkWholeNumber(offset, "offset", 0));
    },
  };
}

function* listNodes(flooded: Flood, offset: number): IterableIterator<MoveTreeNode> {
  const { layout, marks, order } = flooded;
  for (let index = offset; index < order.length; index++) {
    const square = order[index];
    yield {
      point: pointOf(layout, square),
      parent: index === 0 ? null : pointOf(layout, square - layout.deltas[arrivalAt(marks, square)]),
      steps: flooded.stepsTo(square),
      cost: flooded.costOf(square),
    };
  }
}
