import { FIRST_TERRAIN } from "../board/board.js";
import type { MoveGraph } from "../graph/move-graph.js";
import type { Point } from "../point.js";

/** Whether a straight line between any two squares would cost in proportion to its length. */
export function canSmooth(graph: MoveGraph): boolean {
  const { movement, squares, squareCost } = graph.source;
  if (!["ORTHOGONAL", "KING", "OCTILE"].includes(movement) || squareCost !== 1) return false;
  // One-way terrain can cost 1, and matters only if a square has it.
  if (graph.rules.includes("oneWay") && squares?.some((byte) => byte >= FIRST_TERRAIN)) return false;
  return graph.usesOnly(["oneWay"]);
}

/**
 * A part of the path's squares, with both ends, joined by straight short cuts (string pulling). No square can be
 * dropped from the result. Null if the graph's rules allow no short cuts.
 */
export function smoothPath(graph: MoveGraph, path: readonly Point[]): Point[] | null {
  if (!canSmooth(graph)) return null;
  const kept = path.slice(0, 1);
  for (let index = 0; index < path.length - 1;) {
    index = findFarClear(graph, path, index);
    while (kept.length > 1 && isClear(graph, kept[kept.length - 2], path[index])) kept.pop();
    kept.push(path[index]);
  }
  return kept;
}

/** A later square that a short cut from `path[from]` can reach, or else the next one. A galloping search keeps long paths quick. */
function findFarClear(graph: MoveGraph, path: readonly Point[], from: number): number {
  const canReach = (index: number): boolean => index < path.length && isClear(graph, path[from], path[index]);
  let far = from + 1;
  let stride = 1;
  for (; canReach(far + stride); stride *= 2) far += stride;
  for (stride >>= 1; stride > 0; stride >>= 1) if (canReach(far + stride)) far += stride;
  return far;
}

/**
 * Whether the agent can follow the straight line between two squares. A point must touch no square where it cannot
 * stand, not even at a corner. A wider body overlaps its places on all the squares less than one away on both axes.
 */
function isClear(graph: MoveGraph, from: Point, to: Point): boolean {
  const { agentSize, agentRadius, width } = graph.source;
  const across = { length: Math.abs(to.x - from.x), step: Math.sign(to.x - from.x) };
  const down = { length: Math.abs(to.y - from.y), step: Math.sign(to.y - from.y) * width };
  const [major, minor] = across.length >= down.length ? [across, down] : [down, across];
  // The largest cross product of the line with the way to such a square.
  const sum = major.length + minor.length;
  const limit = (agentSize ?? 1) > 1 || (agentRadius ?? 0) > 0.5 ? sum - 1 : sum >> 1;
  for (let along = 0, square = graph.squareAt(from); along <= major.length && sum > 0; along++, square += major.step) {
    const first = Math.max(0, Math.ceil((along * minor.length - limit) / major.length));
    const last = Math.min(minor.length, Math.floor((along * minor.length + limit) / major.length));
    for (let aside = first; aside <= last; aside++) if (!graph.isOpen(square + aside * minor.step)) return false;
  }
  return true;
}
