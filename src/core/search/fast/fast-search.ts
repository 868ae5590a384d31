// What a fast search is, and the helpers that several of them share.
import { type BoardMap, type Size, WALL } from "../../board/board.js";
import { costValue, hundredths } from "../../graph/cost.js";
import type { MoveGraph } from "../../graph/move-graph.js";
import { cornerWalls } from "../../graph/movement.js";
import type { Moves } from "../../graph/path.js";
import type { SearchResult, Work } from "../result.js";
import type { RouteQuery } from "../tree.js";
import type { JumpMapHolder } from "./jump-map.js";

export interface FastSearch {
  /** It must refuse every rule that it does not know, which `graph.isSimple` and `graph.usesOnly` do. There is at least one target. */
  supports(graph: MoveGraph, query: RouteQuery): boolean;
  /** Null leaves the query to the next search. */
  search(graph: MoveGraph, query: RouteQuery, work: Work, shared?: JumpMapHolder): SearchResult | null;
}

/** ORTHOGONAL's moves, by their indexes in `offsets`. */
export const UP = 0;
export const RIGHT = 1;
export const DOWN = 2;
export const LEFT = 3;

/** Only open squares and walls, and not so large that the searches for such maps lose exactness or waste memory. */
export function isPlainMap(graph: MoveGraph): boolean {
  const { width, height, squareCost } = graph.map;
  return graph.isSimple && squareCost === 1 && width * height <= 2 ** 24 && Math.max(width, height) <= 2 ** 16;
}

/** How many squares a search may reach before it gives up. Never so few that starting again costs more than going on. */
export function budgetOf({ width, height }: Size, share: number): number {
  return 100 + width * height * share;
}

/** Whether the corner rule forbids a diagonal step between these two squares. */
export function cutsCorner(map: BoardMap, oneSide: number, otherSide: number): boolean {
  const { squares } = map;
  const allowed = cornerWalls(map.corners);
  if (squares === null || allowed === 2) return false;
  return Number(squares[oneSide] === WALL) + Number(squares[otherSide] === WALL) > allowed;
}

/** The result for a path whose moves each cost `cost`. */
export function solvedBy(moves: Moves, cost = 1): SearchResult {
  return { state: "SOLVED", moves, cost: costValue(moves.length * hundredths(cost), 0) };
}

/** Follows marks back from a square. A mark is `firstMark` plus the move that entered the square. */
export function traceMarks(
  marks: Uint8Array,
  firstMark: number,
  deltas: readonly number[],
  end: number,
  steps: number,
): Moves {
  const moves = new Uint8Array(steps);
  for (let step = steps - 1, square = end; step >= 0; step--) {
    const move = marks[square] - firstMark;
    moves[step] = move;
    square -= deltas[move];
  }
  return moves;
}
