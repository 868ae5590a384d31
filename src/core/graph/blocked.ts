import { type BoardMap, WALL } from "../board/board.js";
import { footprintArea, forEachCoveredRow, growWalls, isLargeAgent } from "./agent.js";
import { MoveGraph } from "./move-graph.js";
import { SquareSet } from "./square-set.js";

/** Past this many squares, a copy of the map is cheaper than a set. */
const LARGEST_SET = 2 ** 18;

/** The walls that one query adds to a graph. */
export class Blockers {
  /** Where the agent cannot stand. They may repeat, and may be walls already. Null if there are too many to list. */
  readonly squares: readonly number[] | null;
  readonly #base: MoveGraph;
  #graph: MoveGraph | undefined;

  /** `walls` is such a list, or a copy of the graph's squares with the walls in it. */
  constructor(base: MoveGraph, walls: readonly number[] | Uint8Array) {
    this.#base = base;
    this.squares = walls instanceof Uint8Array ? null : walls;
    if (walls instanceof Uint8Array) this.#graph = withSquares(base, walls);
  }

  /** The graph with these walls. It is made on first use, since most prepared routes do not need it. */
  get graph(): MoveGraph {
    const { source, space, tables } = this.#base;
    return (this.#graph ??= new MoveGraph(source, { space, tables, blocked: new SquareSet(this.squares ?? []) }));
  }

  /** The same graph on a copy of the squares. It takes time for the whole map, but any search can use it. */
  copyGraph(): MoveGraph {
    return this.squares === null ? this.graph : withSquares(this.#base, copyWithWalls(this.#base.map, this.squares));
  }
}

function withSquares({ source, space, tables }: MoveGraph, squares: Uint8Array): MoveGraph {
  return new MoveGraph(source, { space: { ...space, map: { ...space.map, squares } }, tables });
}

/** The blockers for some blocked squares, without those that the agent covers at one of its starts. Null if none is left. */
export function blockSquares(graph: MoveGraph, blocked: readonly number[], starts: readonly number[]): Blockers | null {
  const isLarge = isLargeAgent(graph.source);
  if (blocked.length * (isLarge ? footprintArea(graph.source) : 1) > LARGEST_SET) {
    return new Blockers(graph, copyWithGrownWalls(graph, blocked, starts));
  }
  const squares = isLarge ? findPositions(graph, blocked, starts) : without(blocked, starts);
  return squares.length === 0 ? null : new Blockers(graph, squares);
}

function without(squares: readonly number[], others: readonly number[]): readonly number[] {
  if (others.length === 1 && !squares.includes(others[0])) return squares;
  const excluded = new Set(others);
  return squares.filter((square) => !excluded.has(square));
}

/** The positions in which a large agent would cover a blocked square. */
function findPositions(graph: MoveGraph, blocked: readonly number[], starts: readonly number[]): number[] {
  const startSet = new Set(starts);
  return blocked.flatMap((square) => {
    const positions: number[] = [];
    forEachCoveredRow(graph.source, graph.pointAt(square), true, (first, last) => {
      for (let position = first; position <= last; position++) positions.push(position);
    });
    return positions.some((position) => startSet.has(position)) ? [] : positions;
  });
}

/** A copy of the graph's squares, with a wall on each of those positions. */
function copyWithGrownWalls(graph: MoveGraph, blocked: readonly number[], starts: readonly number[]): Uint8Array {
  const { source, map } = graph;
  const walls = copyWithWalls({ ...source, squares: null }, blocked);
  for (const start of starts) {
    forEachCoveredRow(source, graph.pointAt(start), false, (first, last) => walls.fill(0, first, last + 1));
  }
  const squares = growWalls({ ...source, squares: walls }) ?? walls;
  if (map.squares === null) return squares;
  for (let square = 0; square < squares.length; square++) {
    if (squares[square] !== WALL) squares[square] = map.squares[square];
  }
  return squares;
}

export function copyWithWalls({ width, height, squares }: BoardMap, walls: readonly number[]): Uint8Array {
  const copy = squares === null ? new Uint8Array(width * height) : new Uint8Array(squares);
  for (const square of walls) copy[square] = WALL;
  return copy;
}
