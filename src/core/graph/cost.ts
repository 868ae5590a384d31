// A cost is `straight + diagonal × √2` hundredths. Both parts are whole numbers, so sums and ties are exact.
import { type Board, FIRST_TERRAIN, moveCost, OPEN } from "../board/board.js";
import type { Moves } from "./path.js";

/** KING and OCTILE list their four straight steps first. */
export const FIRST_DIAGONAL = 4;

/** ⌊√2 × 2¹²⁸⌋ */
const ROOT_TWO = 0x16a09e667f3bcc908b2fb1366ea957d3en;

/** Comfortably more than the relative error of a few operations on doubles. */
const ROUNDING = 2 ** -48;

export function hundredths(cost: number): number {
  return Math.round(cost * 100);
}

/** The hundredths that it costs to enter a square, by its byte in `squares`. */
export function entryCosts({ legend }: Pick<Board, "legend">): Int32Array {
  const costs = new Int32Array(FIRST_TERRAIN + legend.length);
  costs[OPEN] = hundredths(1);
  legend.forEach(({ cost }, index) => (costs[FIRST_TERRAIN + index] = hundredths(cost)));
  return costs;
}

/** The place in `offsets` from which moves cost √2 times as much. */
export function firstDiagonalMove({ movement, offsets }: Pick<Board, "movement" | "offsets">): number {
  return movement === "OCTILE" ? FIRST_DIAGONAL : offsets.length;
}

/** Compares two costs by the differences of their parts: below 0 if the first is cheaper, and 0 only on a true tie. */
export function compareCosts(straight: number, diagonal: number): number {
  const estimate = straight + diagonal * Math.SQRT2;
  if (Math.abs(estimate) >= Math.abs(straight) * ROUNDING) return estimate;
  // The parts all but cancel, so the one with the larger square decides.
  return BigInt(straight) ** 2n > 2n * BigInt(diagonal) ** 2n ? straight : diagonal;
}

/** The double nearest to a cost, in whole units. */
export function costValue(straight: number, diagonal: number): number {
  if (diagonal === 0) return straight / 100;
  return Number(((BigInt(straight) << 128n) + BigInt(diagonal) * ROOT_TWO) / 100n) / 2 ** 128;
}

/** `maxCost` stands for every number that rounds to it, so 0.3 admits three tenths, and a route's `cost` the route. */
export function isWithin(straight: number, diagonal: number, maxCost: number): boolean {
  const estimate = (straight + diagonal * Math.SQRT2) / 100;
  const isClose = Math.abs(estimate - maxCost) <= estimate * ROUNDING;
  return (isClose ? costValue(straight, diagonal) : estimate) <= maxCost;
}

export type Bounds = Pick<Board, "maxSteps" | "maxCost">;

/** The most moves that both bounds allow where every move costs `cost`. Infinity without a bound. */
export function stepLimit({ maxSteps, maxCost }: Bounds, cost: number): number {
  if (maxCost === null) return maxSteps ?? Infinity;
  const each = hundredths(cost);
  const nearest = Math.round(maxCost / cost);
  return Math.min(maxSteps ?? Infinity, isWithin(nearest * each, 0, maxCost) ? nearest : nearest - 1);
}

/** The cost of a path from the board's start. */
export function costOfMoves(board: Board, moves: Moves): number {
  const shared = moveCost(board);
  if (shared !== null) return costValue(moves.length * hundredths(shared), 0);
  const { width, squares, offsets, start } = board;
  const costs = entryCosts(board);
  const firstDiagonal = firstDiagonalMove(board);
  let square = start.y * width + start.x;
  let straight = 0;
  let diagonal = 0;
  for (const move of moves) {
    square += offsets[move].y * width + offsets[move].x;
    const cost = costs[squares === null ? OPEN : squares[square]];
    if (move < firstDiagonal) straight += cost;
    else diagonal += cost;
  }
  return costValue(straight, diagonal);
}
