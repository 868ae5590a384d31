// Jump point search (Harabor and Grastien) for OCTILE and KING: A* over only the squares where a path may have to turn.
import { costValue, hundredths } from "../../graph/cost.js";
import type { MoveGraph } from "../../graph/move-graph.js";
import { STANDARD_OFFSETS } from "../../graph/movement.js";
import type { Moves } from "../../graph/path.js";
import type { Point } from "../../point.js";
import { noPath, type SearchResult, type Work } from "../result.js";
import type { RouteQuery } from "../tree.js";
import { budgetOf, type FastSearch, isPlainMap } from "./fast-search.js";
import { createJumpMap, type JumpMap, type JumpMapHolder, NO_ARRIVAL, onwardMovesAt, runStraight } from "./jump-map.js";
import { NO_NODE, type Nodes } from "./nodes.js";
import type { OpenList } from "./open-list.js";
import { borrowScratch, returnScratch } from "./scratch.js";
import { bitOf, MARGIN_ROWS } from "./wall-bits.js";

const DX = Int8Array.from(STANDARD_OFFSETS.OCTILE, ({ x }) => x);
const DY = Int8Array.from(STANDARD_OFFSETS.OCTILE, ({ y }) => y);

/** A king's diagonal step counts slightly more than a straight one, but too little to add up to a step on any board here. */
const KING_DIAGONAL = 1 + 2 ** -26;

/** A diagonal run ends after this many steps, so that it crosses open ground only as far as A* finds worthwhile. */
const LONGEST_DIAGONAL = 32;

/** What `jump` needs. */
export interface Scan {
  readonly map: JumpMap;
  /** The target's bit in the rows, and in the columns. */
  readonly endInRows: number;
  readonly endInColumns: number;
}

interface Search extends Scan {
  readonly nodes: Nodes;
  readonly open: OpenList;
  readonly target: Point;
  readonly diagonalLength: number;
}

export const jps: FastSearch = {
  supports: (graph, { targets }) => graph.map.corners !== null && targets.length === 1 && isPlainMap(graph),
  search: findPath,
};

/**
 * Lengths are compared as doubles. On a plain map that is exact, as long as each is computed from its whole numbers of
 * straight and diagonal steps: two lengths that differ do so by more than the rounding error.
 * Null if the target is not within the bounds, since the squares that were jumped over decide whether that is TOO_FAR.
 */
function findPath(graph: MoveGraph, query: RouteQuery, work: Work, shared: JumpMapHolder = {}): SearchResult | null {
  const { start } = query;
  const target = query.targets[0];
  const map = (shared.jumpMap ??= createJumpMap(graph.map));
  const isKing = graph.map.movement === "KING";
  // Among many scattered walls, a king's breadth-first search is quicker than jumping.
  const budget = isKing ? budgetOf(graph.map, 1 / 32) : Infinity;
  const limit = Math.min(query.maxSteps ?? Infinity, query.maxCost ?? Infinity);
  const scratch = borrowScratch(map.rows.words.length * 32);
  const { nodes, open } = scratch;
  const endInRows = bitOf(map.rows, target.x, target.y);
  const endInColumns = bitOf(map.columns, target.y, target.x);
  const diagonalLength = isKing ? KING_DIAGONAL : Math.SQRT2;
  const search = { map, nodes, open, target: { x: target.x, y: target.y }, endInRows, endInColumns, diagonalLength };

  let node = nodes.add(bitOf(map.rows, start.x, start.y));
  nodes.reach(node, NO_NODE, NO_ARRIVAL, 0, 0);
  while (node !== NO_NODE && nodes.states[node] !== endInRows && nodes.count <= budget) {
    // One more than the limit allows for rounding, and for a king's longer diagonals.
    if (nodes.settled[node] === 0) expand(search, node, limit + 1);
    node = open.pop();
  }

  let result = node === NO_NODE && limit === Infinity ? noPath("UNREACHABLE") : null;
  if (node !== NO_NODE && nodes.states[node] === endInRows) {
    const moves = traceJumps(nodes, node);
    const cost = isKing ? moves.length : costValue(hundredths(nodes.straight[node]), hundredths(nodes.diagonal[node]));
    result = cost <= limit ? { state: "SOLVED", moves, cost } : null;
  }
  work.states += nodes.count;
  returnScratch(scratch, nodes.count);
  return result;
}

function expand(search: Search, node: number, limit: number): void {
  const { map, nodes, open, target, diagonalLength } = search;
  const { rows, columns } = map;
  const inRows = nodes.states[node];
  const row = (inRows / rows.stride) | 0;
  const x = inRows - row * rows.stride;
  const y = row - MARGIN_ROWS;
  const inColumns = bitOf(columns, y, x);
  const straight = nodes.straight[node] | 0;
  const diagonal = nodes.diagonal[node] | 0;
  const estimate = estimateOf(straight, diagonal, x - target.x, y - target.y, diagonalLength);
  nodes.settled[node] = 1;
  if (estimate > limit) return;

  for (let moves = onwardMovesAt(map, inRows, nodes.arrivals[node]); moves !== 0;) {
    const move = 31 - Math.clz32(moves);
    moves ^= 1 << move;
    const length = jump(search, inRows, inColumns, move);
    if (length === 0) continue;

    const dx = Math.imul(DX[move], length);
    const dy = Math.imul(DY[move], length);
    const diagonalSteps = length * (move >> 2);
    const straightThere = straight + length - diagonalSteps;
    const diagonalThere = diagonal + diagonalSteps;
    const there = inRows + dy * rows.stride + dx;
    let next = nodes.find(there);
    if (next === NO_NODE) next = nodes.add(there);
    else if (straightThere - nodes.straight[next] + (diagonalThere - nodes.diagonal[next]) * diagonalLength >= 0)
      continue;
    nodes.reach(next, node, move, straightThere, diagonalThere);
    const estimateThere = estimateOf(
      straightThere,
      diagonalThere,
      x + dx - target.x,
      y + dy - target.y,
      diagonalLength,
    );
    if (estimateThere === estimate) open.pushTie(next);
    else open.push(next, estimateThere);
  }
}

/** The length of the steps so far and of the best that open ground would allow for the rest. */
function estimateOf(straight: number, diagonal: number, dx: number, dy: number, diagonalLength: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  const straightLeft = Math.abs(across - down);
  return straight + straightLeft + (diagonal + ((across + down - straightLeft) >> 1)) * diagonalLength;
}

/** The steps to the target or the next square where a path may turn, or 0 if there is none. The first step is legal. */
export function jump({ map, endInRows, endInColumns }: Scan, inRows: number, inColumns: number, move: number): number {
  const { rows, columns, cutsCorners } = map;
  const dx = DX[move];
  const dy = DY[move];
  const natural = map.naturalMoves[move];
  if (natural === 1 << move) {
    return dy === 0
      ? runStraight(rows, cutsCorners, inRows, dx, endInRows)
      : runStraight(columns, cutsCorners, inColumns, dy, endInColumns);
  }
  // A diagonal move branches into its two parts, and ORTHOGONAL's vertical move to the left and the right.
  const lines = dx === 0 ? rows : columns;
  const direction = dx === 0 ? -1 : dy;
  const end = dx === 0 ? endInRows : endInColumns;
  for (let length = 1; ; length++) {
    inRows += dy * rows.stride + dx;
    inColumns += dx * columns.stride + dy;
    if (inRows === endInRows || length === LONGEST_DIAGONAL) return length;
    if (runStraight(rows, cutsCorners, inRows, dx || 1, endInRows) > 0) return length;
    if (runStraight(lines, cutsCorners, dx === 0 ? inRows : inColumns, direction, end) > 0) return length;
    const moves = onwardMovesAt(map, inRows, move);
    if ((moves & ~natural) !== 0) return length;
    if ((moves & (1 << move)) === 0) return 0;
  }
}

function traceJumps({ parents, arrivals, straight, diagonal }: Nodes, end: number): Moves {
  const moves = new Uint8Array(straight[end] + diagonal[end]);
  for (let node = end, step = moves.length; step > 0; node = parents[node]) {
    const first = straight[parents[node]] + diagonal[parents[node]];
    while (step > first) moves[--step] = arrivals[node];
  }
  return moves;
}
