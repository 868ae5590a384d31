import { Lattice } from "../graph/geometry.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import { formatCount, limitExceeded } from "../limits.js";
import type { Point } from "../point.js";
import { countWork } from "../search/work.js";

/**
 * The squares on which a route from `start` can first come within a distance of a target: the start itself if it is
 * that near, or else the open squares that are that near and can be entered from a square that is not.
 */
export function findEndsWithin(
  graph: MoveGraph,
  start: Point,
  targets: readonly Point[],
  within: number,
  squareLimit: number,
): Point[] {
  const lattice = new Lattice(graph.map);
  if (targets.some((target) => lattice.distance(start, target) <= within)) return [start];

  const { width, height } = graph.map;
  const reach = Math.floor(within);
  const area = targets.length * Math.min(width, 2 * reach + 1) * Math.min(height, 2 * reach + 1);
  if (area > squareLimit) {
    const found = `within ${within} of the targets covers up to ${formatCount(area)} squares`;
    throw limitExceeded(found, squareLimit, "MAX_SQUARES", "give fewer targets or a smaller distance");
  }
  countWork(area);

  const nearRows = new Map<number, Uint8Array>();
  const near: number[] = [];
  for (const target of targets) {
    const columns = rangeAround(target.x, reach, width);
    for (const y of rangeAround(target.y, reach, height)) {
      const row = nearRows.get(y) ?? new Uint8Array(width);
      nearRows.set(y, row);
      for (const x of columns) {
        if (row[x] === 1 || lattice.distance({ x, y }, target) > within) continue;
        row[x] = 1;
        near.push(y * width + x);
      }
    }
  }

  const edges = new EdgeList();
  const hasEntrance = (state: number): boolean => {
    for (let index = graph.predecessors(state, edges) - 1; index >= 0; index--) {
      const { x, y } = graph.pointOf(edges.states[index]);
      if (nearRows.get(y)?.[x] !== 1) return true;
    }
    return false;
  };
  const ends = near.filter((square) => graph.isOpen(square) && graph.statesOf(square).some(hasEntrance));
  return ends.map((square) => ({ x: square % width, y: Math.floor(square / width) }));
}

/** The coordinates up to `reach` from `centre`, continued round the board's edge. */
function rangeAround(centre: number, reach: number, side: number): number[] {
  const length = Math.min(side, 2 * reach + 1);
  return Array.from({ length }, (_, index) => (centre - (length >> 1) + index + side) % side);
}
