// A naive search, written from the schema's words. It shares no code with the real ones, and suits only small boards.
import assert from "node:assert/strict";
import type { Board } from "../../src/core/board/board.js";
import type { Point } from "../../src/core/point.js";
import type { RouteState } from "../../src/core/route.js";

/** Costs are whole numbers of 10⁻³² units, so equal sums are equal. */
const HUNDREDTH = 10n ** 30n;
const ROOT_TWO_HUNDREDTHS = 1_414_213_562_373_095_048_801_688_724_210n;

export const costAsNumber = (cost: bigint) => Number(`${cost}e-32`);
export const keyOf = ({ x, y }: Point) => `${x},${y}`;

export const isOnBoard = (board: Board, { x, y }: Point) => x >= 0 && x < board.width && y >= 0 && y < board.height;
const byteAt = (board: Board, { x, y }: Point) => board.squares?.[y * board.width + x] ?? 0;
export const isOpen = (board: Board, point: Point) => isOnBoard(board, point) && byteAt(board, point) !== 1;

/** The legal moves from a square, in the order of `offsets`. */
export function movesFrom(board: Board, from: Point): { move: number; to: Point; cost: bigint }[] {
  return board.offsets.flatMap(({ x, y }, move) => {
    const to = { x: from.x + x, y: from.y + y };
    if (!isOpen(board, to)) return [];
    const isDiagonal = x !== 0 && y !== 0;
    const sides = [isOpen(board, { x: to.x, y: from.y }), isOpen(board, { x: from.x, y: to.y })];
    if (isDiagonal && board.corners === "BOTH_OPEN" && sides.includes(false)) return [];
    if (isDiagonal && board.corners === "ONE_OPEN" && !sides.includes(true)) return [];
    const squareCost = byteAt(board, to) === 0 ? 1 : board.legend[byteAt(board, to) - 2].cost;
    const unit = isDiagonal && board.movement === "OCTILE" ? ROOT_TWO_HUNDREDTHS : HUNDREDTH;
    return [{ move, to, cost: BigInt(Math.round(squareCost * 100)) * unit }];
  });
}

export interface Reached {
  point: Point;
  cost: bigint;
  steps: number;
}

/** Every square that the start can reach, whatever the bounds, by improving costs until none improves. */
export function reachAll(board: Board): Map<string, Reached> {
  const best = new Map([[keyOf(board.start), { point: board.start, cost: 0n, steps: 0 }]]);
  const improved = [...best.values()];
  for (const from of improved) {
    if (best.get(keyOf(from.point)) !== from) continue;
    for (const { to, cost } of movesFrom(board, from.point)) {
      const known = best.get(keyOf(to));
      if (known !== undefined && known.cost <= from.cost + cost) continue;
      const reached = { point: to, cost: from.cost + cost, steps: from.steps + 1 };
      best.set(keyOf(to), reached);
      improved.push(reached);
    }
  }
  return best;
}

export interface Reference {
  state: RouteState;
  cost: number | null;
  /** The squares within the board's bounds, cheapest first. */
  within: Reached[];
  /** The targets that tie for cheapest. */
  ends: Reached[];
}

export function referenceSearch(board: Board): Reference {
  const all = [...reachAll(board).values()].sort((a, b) => Number(a.cost - b.cost));
  const within = all.filter(
    ({ cost, steps }) => steps <= (board.maxSteps ?? Infinity) && costAsNumber(cost) <= (board.maxCost ?? Infinity),
  );
  const targets = within.filter(({ point }) => board.targets.map(keyOf).includes(keyOf(point)));
  const ends = targets.filter(({ cost }) => cost === targets[0].cost);
  if (ends.length > 0) return { state: "SOLVED", cost: costAsNumber(ends[0].cost), within, ends };
  return { state: within.length < all.length ? "TOO_FAR" : "UNREACHABLE", cost: null, within, ends };
}

/** Every shortest path to one of `ends`, as places in `offsets`, in order. */
export function referencePaths(board: Board, ends = referenceSearch(board).ends): number[][] {
  const best = reachAll(board);
  const extend = (from: Point, spent: bigint): number[][] => {
    if (ends.length === 0 || spent > ends[0].cost || spent !== best.get(keyOf(from))?.cost) return [];
    if (ends.some(({ point }) => keyOf(point) === keyOf(from))) return [[]];
    return movesFrom(board, from).flatMap(({ move, to, cost }) =>
      extend(to, spent + cost).map((rest) => [move, ...rest]),
    );
  };
  return extend(board.start, 0n);
}

/** Asserts that a path goes by legal moves from the start to one of `ends`, and returns its cost. */
export function assertLegalPath(board: Board, path: readonly Point[], ends = board.targets): number {
  assert.ok(path.length > 0, "the path is empty");
  assert.equal(keyOf(path[0]), keyOf(board.start), "the path does not begin at the start");
  assert.ok(ends.map(keyOf).includes(keyOf(path[path.length - 1])), "the path ends on the wrong square");
  let total = 0n;
  for (let step = 1; step < path.length; step++) {
    const move = movesFrom(board, path[step - 1]).find(({ to }) => keyOf(to) === keyOf(path[step]));
    assert.ok(move, `step ${step}, from ${keyOf(path[step - 1])} to ${keyOf(path[step])}, is not a legal move`);
    total += move.cost;
  }
  return costAsNumber(total);
}
