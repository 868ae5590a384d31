// A cost is `straight + diagonal × √2` hundredths. Both parts are whole numbers, so sums and ties are exact.
import { type Board, FIRST_TERRAIN, OPEN } from "../board/board.js";

/** KING and OCTILE list their four straight steps first. */
export const FIRST_DIAGONAL = 4;

/** ⌊√2 × 2¹²⁸⌋ */
const ROOT_TWO = 0x16a09e667f3bcc908b2fb1366ea957d3en;

/** √2 − Math.SQRT2 */
const ROOT_TWO_ERROR = -9.667293313452913e-17;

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
  // The parts all but cancel, so the one with the larger square decides. A custom rule may add any fraction.
  if (!Number.isInteger(straight)) return estimate;
  return BigInt(straight) ** 2n > 2n * BigInt(diagonal) ** 2n ? straight : diagonal;
}

/** The double nearest to a cost, in whole units. */
export function costValue(straight: number, diagonal: number): number {
  if (diagonal === 0) return straight / 100;
  if (!Number.isSafeInteger(straight)) return (straight + diagonal * Math.SQRT2) / 100;
  // A first estimate, and then its error with each rounding undone (double-double arithmetic).
  const product = diagonal * Math.SQRT2;
  const estimate = (straight + product) / 100;
  const difference = Math.max(straight, product) - estimate * 100 + Math.min(straight, product);
  const lost = productError(diagonal, Math.SQRT2) + diagonal * ROOT_TWO_ERROR - productError(estimate, 100);
  const error = (difference + lost) / 100;
  if (estimate + error * (1 - 2 ** -20) === estimate + error * (1 + 2 ** -20)) return estimate + error;
  // The cost is almost halfway between two doubles.
  return Number(((BigInt(straight) << 128n) + BigInt(diagonal) * ROOT_TWO) / 100n) / 2 ** 128;
}

/** What rounding takes from a × b, exactly (Dekker's algorithm). */
function productError(a: number, b: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** A double rounded to 26 bits. */
function upperHalf(value: number): number {
  const scaled = value * (2 ** 27 + 1);
  return scaled - (scaled - value);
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

/** The highest cost that both bounds allow. Infinity without a bound. `moveCost` is null where moves differ in cost. */
export function maxPathCost(bounds: Bounds, moveCost: number | null): number {
  if (moveCost === null) return bounds.maxCost ?? Infinity;
  return (stepLimit(bounds, moveCost) * hundredths(moveCost)) / 100;
}
