// A knight on a board without walls or terrain needs no search, and so no memory for the squares.
import { type BoardMap, isOpenKnightBoard, type Size } from "../../board/board.js";
import { stepLimit } from "../../graph/cost.js";
import type { MoveGraph } from "../../graph/move-graph.js";
import type { Moves } from "../../graph/path.js";
import type { Point } from "../../point.js";
import { noPath, type SearchResult } from "../result.js";
import type { RouteQuery } from "../tree.js";
import { type FastSearch, solvedBy } from "./fast-search.js";

/** The edges of a board change no distance of more moves than this, though they may put a square out of reach. */
const LONGEST_EXCEPTION = 5;

export const knightFormula: FastSearch = {
  // Boards of up to 4×4 have exceptions of their own, and are quickly searched.
  supports: (graph) =>
    isOpenKnightBoard(graph.map) && graph.isSimple && Math.max(graph.map.width, graph.map.height) > 4,
  search,
};

/** The first shortest path in the order of `offsets`, in time proportional to its length and the number of targets. */
function search({ map }: MoveGraph, query: RouteQuery): SearchResult {
  const { start, targets } = query;
  const distances = targets.map((target) => knightDistance(map, start.x, start.y, target));
  const steps = distances.reduce((least, distance) => Math.min(least, distance));
  const limit = stepLimit(query, 1);
  if (steps === Infinity) return noPath(furthestOnStrip(map, start) > limit ? "TOO_FAR" : "UNREACHABLE");
  if (steps > limit) return noPath("TOO_FAR");
  const nearest = targets.filter((_, place) => distances[place] === steps);
  return solvedBy(walk(map, start, nearest, steps));
}

function walk(map: BoardMap, start: Point, targets: readonly Point[], steps: number): Moves {
  const { width, height, offsets } = map;
  const moves = new Uint8Array(steps);
  // Moves can be made in any order, so one that brings a target no nearer now will not later: it is ruled out for good.
  const ruledOut = offsets.map(() => 0);
  let { x, y } = start;

  const leadsOn = (move: number, left: number): boolean => {
    const toX = x + offsets[move].x;
    const toY = y + offsets[move].y;
    if (toX < 0 || toX >= width || toY < 0 || toY >= height) return false;
    let place = ruledOut[move];
    while (place < targets.length && knightDistance(map, toX, toY, targets[place]) > left) place++;
    if (left >= LONGEST_EXCEPTION) ruledOut[move] = place;
    return place < targets.length;
  };

  for (let step = 0; step < steps; step++) {
    let move = 0;
    while (!leadsOn(move, steps - step - 1)) move++;
    moves[step] = move;
    x += offsets[move].x;
    y += offsets[move].y;
  }
  return moves;
}

/** The fewest moves from (x, y) to the target, or Infinity, on an open board whose longer side is at least 5. */
function knightDistance(size: Size, x: number, y: number, target: Point): number {
  const isWide = size.width >= size.height;
  const breadth = isWide ? size.height : size.width;
  const along = Math.abs(isWide ? x - target.x : y - target.y);
  const across = Math.abs(isWide ? y - target.y : x - target.x);

  if (breadth === 1) return along === 0 ? 0 : Infinity;
  if (breadth === 2) return along % 4 === 2 * across ? along / 2 : Infinity;
  // The usual two or three moves would pass over the edge.
  if (breadth === 3 && along === 2 && across === 0 && (isWide ? y : x) === 1) return 4;
  if (breadth === 4 && along === 0 && across === 3 && isCorner(size, x, y)) return 5;
  if (along === 1 && across === 1 && (isCorner(size, x, y) || isCorner(size, target.x, target.y))) return 4;
  return distanceWithoutEdges(Math.max(along, across), Math.min(along, across));
}

function isCorner({ width, height }: Size, x: number, y: number): boolean {
  return (x === 0 || x === width - 1) && (y === 0 || y === height - 1);
}

function distanceWithoutEdges(long: number, short: number): number {
  if (long === 1 && short === 0) return 3;
  if (long === 2 && short === 2) return 4;
  // A move covers at most 2 on one axis and 3 on both together, and always changes the colour of the square.
  const least = Math.ceil(Math.max(long / 2, (long + short) / 3));
  return least + ((least + long + short) % 2);
}

/** The most moves needed to reach any square, on a board so narrow that some cannot be reached at all. */
function furthestOnStrip({ width, height }: Size, { x, y }: Point): number {
  if (Math.min(width, height) === 1) return 0;
  return Math.floor((width > height ? Math.max(x, width - 1 - x) : Math.max(y, height - 1 - y)) / 2);
}
