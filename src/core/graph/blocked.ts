import { type BoardMap, WALL } from "../board/board.js";
import type { Point } from "../point.js";
import { footprintArea, forEachCoveredRow } from "./agent.js";
import { MoveGraph } from "./move-graph.js";
import { SquareSet } from "./square-set.js";

/** Past this many positions, a copy of the squares is cheaper than a set. */
const LARGEST_SET = 2 ** 18;

/**
 * The graph of `map` with more walls for one query. Those that the agent covers at one of its starts are ignored.
 * `map` is the one from which `graph` was made, before its walls were grown.
 */
export function blockSquares(
  graph: MoveGraph,
  map: BoardMap,
  blocked: readonly Point[],
  starts: readonly Point[],
): MoveGraph {
  const { tables } = graph;
  const startSquares = new Set(starts.map((start) => graph.squareAt(start)));
  const positionsCovering = (point: Point): number[] => {
    const positions: number[] = [];
    forEachCoveredRow(map, point, true, (first, last) => {
      for (let square = first; square <= last; square++) positions.push(square);
    });
    return positions;
  };

  if (blocked.length * footprintArea(map) <= LARGEST_SET) {
    const groups = blocked.map(positionsCovering).filter((group) => !group.some((square) => startSquares.has(square)));
    return groups.length === 0 ? graph : new MoveGraph(graph.map, { tables, blocked: new SquareSet(groups.flat()) });
  }

  const covered = new Uint8Array(graph.squareCount);
  for (const start of starts) forEachCoveredRow(map, start, false, (first, last) => covered.fill(1, first, last + 1));
  const squares = map.squares === null ? new Uint8Array(graph.squareCount) : new Uint8Array(map.squares);
  for (const point of blocked) if (covered[graph.squareAt(point)] === 0) squares[graph.squareAt(point)] = WALL;
  return new MoveGraph({ ...map, squares }, { tables });
}
