import { FIRST_TERRAIN } from "../board/board.js";
import type { MoveGraph } from "../graph/move-graph.js";
import type { Point } from "../point.js";

/** Whether a straight line between any two squares would cost in proportion to its length. */
export function canSmooth(graph: MoveGraph): boolean {
  const { movement, squares, squareCost } = graph.map;
  if (!["ORTHOGONAL", "KING", "OCTILE"].includes(movement) || squareCost !== 1) return false;
  // One-way terrain can cost 1, and matters only if a square has it.
  if (graph.rules.includes("oneWay") && squares?.some((byte) => byte >= FIRST_TERRAIN)) return false;
  return graph.usesOnly(["blocked", "oneWay"]);
}

/**
 * A part of the path's squares, with both ends, joined by straight short cuts (string pulling). No square can be
 * dropped from the result. Null if the graph's rules allow no short cuts.
 */
export function smoothPath(graph: MoveGraph, path: readonly Point[]): Point[] | null {
  if (!canSmooth(graph)) return null;
  const kept = path.slice(0, 1);
  for (let index = 0; index < path.length - 1;) {
    index = findFarVisible(graph, path, index);
    while (kept.length > 1 && hasLineOfSight(graph, kept[kept.length - 2], path[index])) kept.pop();
    kept.push(path[index]);
  }
  return kept;
}

/** A later square that is in sight of `path[from]`, or else the next one. A galloping search keeps long paths quick. */
function findFarVisible(graph: MoveGraph, path: readonly Point[], from: number): number {
  const isVisible = (index: number): boolean => index < path.length && hasLineOfSight(graph, path[from], path[index]);
  let far = from + 1;
  let stride = 1;
  for (; isVisible(far + stride); stride *= 2) far += stride;
  for (stride >>= 1; stride > 0; stride >>= 1) if (isVisible(far + stride)) far += stride;
  return far;
}

/** Whether the agent can stand on every square that the line between two centres touches, even at a corner. */
function hasLineOfSight(graph: MoveGraph, from: Point, to: Point): boolean {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  const stepX = Math.sign(to.x - from.x);
  const stepY = Math.sign(to.y - from.y) * graph.map.width;
  // `error` is above 0 if the line leaves the square through its side, below 0 through its top or bottom.
  for (let square = graph.squareAt(from), error = across - down; square !== graph.squareAt(to);) {
    if (error === 0 && !(graph.isOpen(square + stepX) && graph.isOpen(square + stepY))) return false;
    square += (error >= 0 ? stepX : 0) + (error <= 0 ? stepY : 0);
    error += (error <= 0 ? 2 * across : 0) - (error >= 0 ? 2 * down : 0);
    if (!graph.isOpen(square)) return false;
  }
  return true;
}
