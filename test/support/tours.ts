// Tours by trying every order and every square, on the tests' own Dijkstra.
import assert from "node:assert/strict";
import { squaresWithin, withBlocked } from "./questions.js";
import { costAsNumber, isOpen, keyOf, movesAlong, reachStates } from "./reference.js";

function squaresOfStop(board, stop) {
  const targets = stop.targets ?? [stop.target ?? stop];
  return (stop.within === undefined ? targets : squaresWithin(board, targets, stop.within)).filter((at) =>
    isOpen(board, at),
  );
}

function ordersOf(items: number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item) => ordersOf(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
}

/** The least cost, or null, and the stops that are not possible even alone. */
export function referenceTour(map, { start, stops, end, keepOrder, blocked }) {
  const board = withBlocked(map, blocked, [start]);
  const searches = new Map();
  function cheapest(point, heading, [stop, ...rest]: any[]): bigint | null {
    if (stop === undefined) return 0n;
    const key = `${keyOf(point)} ${heading}`;
    if (!searches.has(key)) searches.set(key, [...reachStates({ ...board, start: point, heading }).values()]);
    const costs = searches.get(key).flatMap((reached) => {
      const onwards = stop.has(keyOf(reached.point)) ? cheapest(reached.point, reached.heading, rest) : null;
      return onwards === null ? [] : [reached.cost + onwards];
    });
    return least(costs);
  }
  const least = (costs) =>
    costs.reduce((best, cost) => (cost !== null && (best === null || cost < best) ? cost : best), null);
  const keysOf = (stop) => new Set(squaresOfStop(board, stop).map(keyOf));
  const [squares, last] = [stops.map(keysOf), end ? [keysOf(end)] : []];
  const costOf = (order) => cheapest(start, board.heading, [...order.map((stop) => squares[stop]), ...last]);

  const indexes = [...stops.keys()];
  const cost = least((keepOrder ? [indexes] : ordersOf(indexes)).map(costOf));
  return {
    cost: cost === null ? null : costAsNumber(cost),
    unreachable: indexes.filter((stop) => costOf([stop]) === null),
  };
}

/** Asserts that a tour visits every stop by legal moves, and that its legs, path, steps and costs agree. */
export function assertLegalTour(map, { start, stops, end, keepOrder, blocked }: any, tour) {
  const board = { ...withBlocked(map, blocked, [start]), start };
  const { state, order, legs, path, steps, cost, unreachable } = tour;
  assert.deepEqual([state, unreachable], ["SOLVED", []]);
  assert.deepEqual(keepOrder ? order : order.toSorted((a, b) => a - b), [...stops.keys()]);
  assert.equal(keyOf(path[0]), keyOf(start));

  const moves = movesAlong(board, path);
  const costOf = (part) => costAsNumber(part.reduce((sum, move) => sum + move.cost, 0n));
  assert.deepEqual([steps, cost], [moves.length, costOf(moves)]);
  const goals = [...order.map((stop) => stops[stop]), ...(end ? [end] : [])];
  assert.equal(legs.length, goals.length);
  let step = 0;
  legs.forEach((leg, index) => {
    assert.deepEqual(leg.path, path.slice(step, step + leg.steps + 1));
    assert.equal(leg.cost, costOf(moves.slice(step, (step += leg.steps))));
    assert.ok(
      squaresOfStop(board, goals[index]).map(keyOf).includes(keyOf(path[step])),
      `leg ${index} misses its stop`,
    );
  });
  assert.equal(step, steps);
}
