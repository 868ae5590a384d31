import type { BoardMap } from "../board/board.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import { wrapsX, wrapsY } from "../graph/movement.js";

/** No vertex, or no agent. */
export const NONE = -1;

const VERTICES_PER_YIELD = 16_384;

/** Compressed sparse rows: the edges of a vertex are those from `first[vertex]` to before `first[vertex + 1]`. */
export interface Edges {
  readonly first: Int32Array;
  readonly to: Int32Array;
}

/** The move graph as arrays, since a plan reads each edge very often. Its vertices are the open squares. */
export interface PlanGraph extends Edges {
  readonly map: BoardMap;
  readonly vertexCount: number;
  readonly squareOf: Int32Array;
  /** NONE for a wall. */
  readonly vertexOf: Int32Array;
  readonly reversed: Edges;
  /** Whether every move can be reversed. */
  readonly isUndirected: boolean;
  /** Under KING, two for each edge: the ends of the diagonal that it crosses, or NONE. Otherwise null. */
  readonly crossed: Int32Array | null;
}

/** A square of `occupied` is a vertex even if it has been painted as a wall. It then has no edges. */
export function* buildGraph(moves: MoveGraph, occupied: Iterable<number> = []): Generator<void, PlanGraph> {
  const { map, squareCount } = moves;
  const vertexOf = new Int32Array(squareCount);
  let vertexCount = 0;
  for (let square = 0; square < squareCount; square++) vertexOf[square] = moves.isOpen(square) ? vertexCount++ : NONE;
  for (const square of occupied) if (vertexOf[square] === NONE) vertexOf[square] = vertexCount++;
  const squareOf = new Int32Array(vertexCount);
  for (let square = 0; square < squareCount; square++)
    if (vertexOf[square] !== NONE) squareOf[vertexOf[square]] = square;

  const forwards = yield* listEdges(moves, squareOf, vertexOf, true);
  const reversed = yield* listEdges(moves, squareOf, vertexOf, false);
  const isUndirected = isSame(forwards.first, reversed.first) && isSame(forwards.to, reversed.to);
  const crossed = map.movement === "KING" ? new Int32Array(2 * forwards.to.length).fill(NONE) : null;
  for (let vertex = 0; crossed !== null && vertex < vertexCount; vertex++) {
    for (let edge = forwards.first[vertex]; edge < forwards.first[vertex + 1]; edge++) {
      const ends = otherDiagonal(map, squareOf[vertex], squareOf[forwards.to[edge]])?.map((end) => vertexOf[end]);
      if (ends !== undefined && !ends.includes(NONE)) crossed.set(ends, 2 * edge);
    }
    if (vertex % VERTICES_PER_YIELD === 0) yield;
  }
  return {
    ...forwards,
    ...{ map, vertexCount, squareOf, vertexOf, isUndirected, crossed },
    reversed: isUndirected ? forwards : reversed,
  };
}

/** Each vertex's edges are sorted, so that the two directions of an undirected graph are equal. */
function* listEdges(
  moves: MoveGraph,
  squareOf: Int32Array,
  vertexOf: Int32Array,
  forwards: boolean,
): Generator<void, Edges> {
  const { offsets, links } = moves.map;
  const first = new Int32Array(squareOf.length + 1);
  const to = new Int32Array(squareOf.length * offsets.length + 2 * links.length);
  const edges = new EdgeList();
  for (let vertex = 0, total = 0; vertex < squareOf.length; vertex++) {
    const count = forwards ? moves.successors(squareOf[vertex], edges) : moves.predecessors(squareOf[vertex], edges);
    for (let index = 0; index < count; index++) to[total++] = vertexOf[edges.states[index]];
    to.subarray(first[vertex], total).sort();
    first[vertex + 1] = total;
    if (vertex % VERTICES_PER_YIELD === 0) yield;
  }
  return { first, to: to.subarray(0, first[squareOf.length]) };
}

function isSame(a: Int32Array, b: Int32Array): boolean {
  return a.length === b.length && a.every((value, index) => value === b[index]);
}

/** If two squares are opposite corners of a 2×2 block, its other two corners. */
export function otherDiagonal({ width, height, wrap }: BoardMap, from: number, to: number): number[] | undefined {
  const [fromX, toX] = [from % width, to % width];
  const [across, down] = [Math.abs(fromX - toX), Math.abs(from - fromX - (to - toX)) / width];
  if (across !== 1 && !(wrapsX(wrap) && across === width - 1)) return undefined;
  if (down !== 1 && !(wrapsY(wrap) && down === height - 1)) return undefined;
  return [from - fromX + toX, to - toX + fromX];
}

/** NONE if there is no such move. */
export function findEdge({ first, to }: Edges, from: number, target: number): number {
  for (let edge = first[from]; edge < first[from + 1]; edge++) if (to[edge] === target) return edge;
  return NONE;
}

/** The agents of each connected component, smallest group first. Agents of different groups can never meet. */
export function groupAgents({ first, to, crossed, vertexCount }: PlanGraph, starts: Int32Array): number[][] {
  const parents = Int32Array.from({ length: vertexCount }, (_, vertex) => vertex);
  const find = (vertex: number): number => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let edge = first[vertex]; edge < first[vertex + 1]; edge++) {
      parents[find(to[edge])] = find(vertex);
      if (crossed !== null && crossed[2 * edge] !== NONE) parents[find(crossed[2 * edge])] = find(vertex);
    }
  }
  const groups = new Map<number, number[]>();
  starts.forEach((start, agent) => {
    const group = groups.get(find(start));
    if (group === undefined) groups.set(find(start), [agent]);
    else group.push(agent);
  });
  return [...groups.values()].sort((a, b) => a.length - b.length);
}
