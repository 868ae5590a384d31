import { type BoardMap, WALL } from "../board/board.js";
import { footprintArea, forEachCoveredRow, growWalls, isLargeAgent } from "./agent.js";
import { MoveGraph } from "./move-graph.js";
import { SquareSet } from "./square-set.js";

/** Past this many squares, a copy of the map is cheaper than a set. */
const LARGEST_SET = 2 ** 18;

/** The walls that one query adds to a graph. */
export class Blockers {
  readonly #base: MoveGraph;
  #graph: MoveGraph | undefined;

  /** The agent cannot stand on `squares`. They may repeat, and may be walls already. */
  constructor(
    base: MoveGraph,
    readonly squares: readonly number[],
  ) {
    this.#base = base;
  }

  /** The graph with these walls. It is made on first use, since most prepared routes do not need it. */
  get graph(): MoveGraph {
    const { map, tables } = this.#base;
    if (this.squares.length > LARGEST_SET) return (this.#graph ??= this.copyGraph());
    return (this.#graph ??= new MoveGraph(map, { tables, blocked: new SquareSet(this.squares) }));
  }

  /** The same graph on a copy of the squares. It takes time for the whole map, but any search can use it. */
  copyGraph(): MoveGraph {
    const { map, tables } = this.#base;
    return new MoveGraph({ ...map, squares: copyWithWalls(map, this.squares) }, { tables });
  }
}

/**
 * The blockers for some blocked squares, without those that the agent covers at one of its starts. Null if none is left.
 * `map` is the one from which `graph` was made, before its walls were grown.
 */
export function blockSquares(
  graph: MoveGraph,
  map: BoardMap,
  blocked: readonly number[],
  starts: readonly number[],
): Blockers | null {
  const squares = isLargeAgent(map) ? findPositions(graph, map, blocked, starts) : without(blocked, starts);
  return squares.length === 0 ? null : new Blockers(graph, squares);
}

function without(squares: readonly number[], others: readonly number[]): readonly number[] {
  if (others.length === 1 && !squares.includes(others[0])) return squares;
  const excluded = new Set(others);
  return squares.filter((square) => !excluded.has(square));
}

/** The positions in which a large agent would cover a blocked square. */
function findPositions(
  graph: MoveGraph,
  map: BoardMap,
  blocked: readonly number[],
  starts: readonly number[],
): number[] {
  const startSet = new Set(starts);
  const pointOf = (square: number): { x: number; y: number } => graph.pointOf(graph.stateOf(square, 0));
  if (blocked.length * footprintArea(map) <= LARGEST_SET) {
    return blocked.flatMap((square) => {
      const positions: number[] = [];
      forEachCoveredRow(map, pointOf(square), true, (first, last) => {
        for (let position = first; position <= last; position++) positions.push(position);
      });
      return positions.some((position) => startSet.has(position)) ? [] : positions;
    });
  }

  const covered = new Uint8Array(graph.squareCount);
  for (const start of starts) {
    forEachCoveredRow(map, pointOf(start), false, (first, last) => covered.fill(1, first, last + 1));
  }
  const walls = blocked.filter((square) => covered[square] === 0);
  const positions: number[] = [];
  growWalls({ ...map, squares: copyWithWalls(map, walls) })?.forEach((byte, square) => {
    if (byte === WALL && graph.isOpen(square)) positions.push(square);
  });
  return positions;
}

export function copyWithWalls({ width, height, squares }: BoardMap, walls: readonly number[]): Uint8Array {
  const copy = squares === null ? new Uint8Array(width * height) : new Uint8Array(squares);
  for (const square of walls) copy[square] = WALL;
  return copy;
}
