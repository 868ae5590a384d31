import { type Board, moveCost } from "../../board/board.js";
import type { Point } from "../../point.js";
import type { SearchResult } from "../result.js";
import { referenceSearch } from "../reference.js";
import { searchByEstimate } from "./a-star.js";
import { createCornerGraph } from "./corner-graph.js";
import { searchByCorners } from "./corner-search.js";
import { searchByDetours } from "./detours.js";
import { createJumpMap } from "./jump-map.js";
import { searchByJumps } from "./jump-points.js";
import { hasKnightFormula, walkKnight } from "./open-knight.js";
import { searchByRipple } from "./ripple.js";
import { countReached } from "./scratch.js";

/** Finds shortest paths between open squares of one board, within its bounds. */
export type Finder = (start: Point, target: Point) => SearchResult;

/** Preparing a map takes about as long as searches take to reach each of its squares this many times. */
const PREPARATION_PASSES = 8;

/** By this route a map of ordinary size is prepared, even if the routes so far have been short. */
const MANY_ROUTES = 256;
const ORDINARY_SQUARES = 2 ** 21;

/** Chooses the fastest method that suits the board. Its first path between two squares is always the same one. */
export function createFinder(board: Board): Finder {
  if (hasKnightFormula(board)) return (start, target) => walkKnight(board, start, [target]);
  if (isPlainMap(board) && board.movement === "ORTHOGONAL") return createOrthogonalFinder(board);
  if (!isPlainMap(board) || board.corners === null) return (start, target) => searchSquares(board, start, target);
  const map = createJumpMap(board, board.corners);
  // Among many scattered walls, a king's breadth-first search is quicker than jumping.
  const budget = board.movement === "KING" ? shareOf(board, 1 / 32) : Infinity;
  return (start, target) => searchByJumps(board, map, start, target, budget) ?? searchSquares(board, start, target);
}

/**
 * For any board. The plain search must first copy the board, but is then several times quicker for each square, so it
 * takes over from a search that has covered much of the board.
 */
function searchSquares(board: Board, start: Point, target: Point): SearchResult {
  const cost = moveCost(board);
  const finding =
    cost === null
      ? searchByEstimate(board, start, target, shareOf(board, 1 / 8))
      : searchByRipple(board, start, target, cost, shareOf(board, 1 / 256));
  return finding ?? referenceSearch({ ...board, start, targets: [target] });
}

/** Never so few squares that starting again would cost more than going on. */
function shareOf({ width, height }: Board, share: number): number {
  return 100 + width * height * share;
}

/** Only open squares and walls, and not so large or so long that the methods for maps lose exactness or waste memory. */
function isPlainMap({ width, height, squareCost }: Board): boolean {
  return squareCost === 1 && width * height <= 2 ** 24 && Math.max(width, height) <= 2 ** 16;
}

/** Searches the squares until that has cost about as much as preparing the map would, and then prepares it. */
function createOrthogonalFinder(board: Board): Finder {
  const area = board.width * board.height;
  let routes = 0;
  let reached = 0;
  let prepared: Finder | null | undefined;
  return (start, target) => {
    const isDue = reached > PREPARATION_PASSES * area || (++routes >= MANY_ROUTES && area <= ORDINARY_SQUARES);
    if (prepared === undefined && isDue) prepared = prepare(board);
    if (prepared) return prepared(start, target);
    const before = countReached();
    const finding = searchByDetours(board, start, target);
    reached += countReached() - before;
    return finding ?? searchSquares(board, start, target);
  };
}

function prepare(board: Board): Finder | null {
  const graph = createCornerGraph(board);
  if (graph === null) return null;
  // Looking for the corners in view may take a step for every row, which is more than a very short route needs.
  const nearby = { ...board, maxSteps: Math.min(board.maxSteps ?? Infinity, board.height >> 5) };
  return (start, target) => {
    const near = searchByDetours(nearby, start, target);
    if (near?.state === "SOLVED") return near;
    return searchByCorners(board, graph, start, target) ?? searchSquares(board, start, target);
  };
}
