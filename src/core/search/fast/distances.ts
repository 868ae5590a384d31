// Distance fields and matrices by the padded searches, for a graph without the optional movement rules.
import { type BoardMap, moveCost, WALL } from "../../board/board.js";
import { costValue, hundredths, stepLimit } from "../../graph/cost.js";
import { SquareSet } from "../../graph/square-set.js";
import type { Point } from "../../point.js";
import { type Costs, type FlowField, noCosts } from "../distances.js";
import type { Work } from "../result.js";
import { bfs } from "./padded-bfs.js";
import { dijkstra } from "./padded-dijkstra.js";
import { PaddedGrid, REACHED, SOURCE } from "./padded-grid.js";

/** `blocked` holds more walls, and may cover targets. */
export function paddedField(
  map: BoardMap,
  targets: readonly Point[],
  maxCost: number | null,
  blocked: readonly number[],
  work: Work,
): FlowField {
  const grid = new PaddedGrid(map, true);
  for (const square of blocked) grid.squares[grid.cellOf(square)] = WALL;
  const sources = targets.map((target) => grid.cellAt(target)).filter((cell) => grid.squares[cell] !== WALL);
  const costs = new Float64Array(map.width * map.height).fill(Infinity);
  const stepCost = moveCost(map);
  let marks = grid.squares;
  if (stepCost === null) {
    ({ marks } = dijkstra(grid, sources, maxCost, work, (cell, straight, diagonal) => {
      costs[grid.squareOf(cell)] = costValue(straight, diagonal);
      return false;
    }));
  } else {
    const each = hundredths(stepCost);
    bfs(grid, sources, stepLimit({ maxSteps: null, maxCost }, stepCost), work, (queue, head, tail, steps) => {
      const cost = costValue(steps * each, 0);
      for (let index = head; index < tail; index++) costs[grid.squareOf(queue[index])] = cost;
      return false;
    });
  }
  return {
    costs,
    next(square) {
      const cell = grid.cellOf(square);
      if (costs[square] === Infinity || marks[cell] === SOURCE) return -1;
      return grid.squareOf(cell - grid.deltas[marks[cell] - REACHED]);
    },
  };
}

/** The costs from one square to each of the others, or with `backwards` to it. It ends when it has the `nearest`. */
export function paddedExactCosts(
  map: BoardMap,
  from: Point,
  others: readonly Point[],
  backwards: boolean,
  work: Work,
  nearest = Infinity,
): Costs {
  const grid = new PaddedGrid(map, backwards);
  const cells = others.map((other) => grid.cellAt(other));
  const wanted = new SquareSet(cells);
  const count = Math.min(nearest, new Set(cells).size);
  const found = new Map<number, [number, number]>();
  const stepCost = moveCost(map);
  if (stepCost === null) {
    dijkstra(grid, [grid.cellAt(from)], null, work, (cell, straight, diagonal) => {
      return wanted.has(cell) && found.set(cell, [straight, diagonal]).size === count;
    });
  } else {
    bfs(grid, [grid.cellAt(from)], Infinity, work, (queue, head, tail, steps) => {
      for (let index = head; index < tail; index++) {
        if (wanted.has(queue[index])) found.set(queue[index], [steps * hundredths(stepCost), 0]);
      }
      return found.size >= count;
    });
  }
  const costs = noCosts(cells.length);
  cells.forEach((cell, index) => ([costs.straight[index], costs.diagonal[index]] = found.get(cell) ?? [Infinity, 0]));
  return costs;
}

/** The same costs as numbers, or null where there is no path. */
export function paddedCosts(...question: Parameters<typeof paddedExactCosts>): (number | null)[] {
  const { straight, diagonal } = paddedExactCosts(...question);
  return Array.from(straight, (cost, index) => (cost === Infinity ? null : costValue(cost, diagonal[index])));
}
