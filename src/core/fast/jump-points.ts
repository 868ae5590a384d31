// Jump point search (Harabor and Grastien) for OCTILE and KING: A* over only the squares where a path may have to turn.
import type { Board } from "../board.js";
import { STANDARD_OFFSETS } from "../movement.js";
import type { Moves } from "../moves.js";
import type { Point } from "../point.js";
import { costValue, FIRST_DIAGONAL, hundredths } from "../search/cost.js";
import { type Finding, noPath } from "../search/finding.js";
import { type JumpMap, type Lines, NO_ARRIVAL, onwardMovesAt } from "./jump-map.js";
import { NO_NODE, type Nodes } from "./nodes.js";
import { borrowScratch, returnScratch, type Scratch } from "./scratch.js";
import { DOWN, LEFT, RIGHT, UP } from "./steps.js";
import { nextStop, previousStop } from "./stops.js";
import { bitOf, isSet, MARGIN_ROWS } from "./wall-bits.js";

const ACROSS = Int8Array.from(STANDARD_OFFSETS.OCTILE, ({ x }) => x);
const DOWNWARDS = Int8Array.from(STANDARD_OFFSETS.OCTILE, ({ y }) => y);

/** A king's diagonal step counts a hair longer than a straight one, too little to add up to a step on any board here. */
const KING_DIAGONAL = 1 + 2 ** -26;

/** A diagonal run ends after this many steps, so that it crosses open ground only as far as A* finds worthwhile. */
const LONGEST_DIAGONAL = 32;

/**
 * For boards of up to 2²⁴ squares that each cost 1. On those, two lengths that differ do so by more than a double's
 * error, if each is worked out afresh from its whole numbers of straight and diagonal steps.
 * Null if the target is not within the bounds: the squares jumped over decide whether that is TOO_FAR.
 */
export function searchByJumps(board: Board, map: JumpMap, start: Point, target: Point): Finding | null {
  const isKing = board.movement === "KING";
  const limit = Math.min(board.maxSteps ?? Infinity, board.maxCost ?? Infinity);
  const scratch = borrowScratch(map.rows.words.length * 32);
  const { nodes } = scratch;
  const end = search(map, scratch, start, target, isKing ? KING_DIAGONAL : Math.SQRT2, limit + 1);

  let finding = limit === Infinity ? noPath("UNREACHABLE") : null;
  if (end !== NO_NODE) {
    const moves = traceJumps(nodes, end);
    const cost = isKing ? moves.length : costValue(hundredths(nodes.straight[end]), hundredths(nodes.diagonal[end]));
    finding = cost <= limit ? { state: "SOLVED", moves, cost } : noPath("TOO_FAR");
  }
  returnScratch(scratch, nodes.count);
  return finding;
}

/** The target's node, or NO_NODE if no path to it is as short as `limit`. */
function search(map: JumpMap, scratch: Scratch, start: Point, target: Point, slant: number, limit: number): number {
  const { nodes, open } = scratch;
  const { rows, columns } = map;
  const { stride } = rows;
  const { x: targetX, y: targetY } = target;
  const inRows = bitOf(rows, targetX, targetY);
  const inColumns = bitOf(columns, targetY, targetX);
  const first = nodes.add(bitOf(rows, start.x, start.y));
  nodes.reach(first, NO_NODE, NO_ARRIVAL, 0, 0);

  for (let node = first; node !== NO_NODE; node = open.pop()) {
    if (nodes.settled[node] === 1) continue;
    nodes.settled[node] = 1;
    const bit = nodes.squares[node];
    if (bit === inRows) return node;
    const x = bit % stride;
    const y = (((bit - x) / stride) | 0) - MARGIN_ROWS;
    const straight = nodes.straight[node];
    const diagonal = nodes.diagonal[node];
    const estimate = estimateOf(straight, diagonal, x - targetX, y - targetY, slant);
    if (estimate > limit) break;

    for (let moves = onwardMovesAt(map, bit, nodes.arrivals[node]); moves !== 0;) {
      const move = 31 - Math.clz32(moves);
      moves ^= 1 << move;
      const dx = ACROSS[move];
      const dy = DOWNWARDS[move];
      let length: number;
      if (dy === 0) length = runStraight(rows, bit, dx, inRows);
      else if (dx === 0) length = runStraight(columns, bitOf(columns, y, x), dy, inColumns);
      else length = runDiagonally(map, bit, bitOf(columns, y, x), move, inRows, inColumns);
      if (length === 0) continue;

      const straightThere = move < FIRST_DIAGONAL ? straight + length : straight;
      const diagonalThere = move < FIRST_DIAGONAL ? diagonal : diagonal + length;
      const there = bit + length * (dy * stride + dx);
      let next = nodes.find(there);
      if (next === NO_NODE) next = nodes.add(there);
      else if (straightThere - nodes.straight[next] + (diagonalThere - nodes.diagonal[next]) * slant >= 0) continue;
      nodes.reach(next, node, move, straightThere, diagonalThere);
      const across = x + length * dx - targetX;
      const down = y + length * dy - targetY;
      const estimateThere = estimateOf(straightThere, diagonalThere, across, down, slant);
      if (estimateThere === estimate) open.pushTie(next);
      else open.push(next, estimateThere);
    }
  }
  return NO_NODE;
}

/** The length of the steps so far and of the best that open ground would allow for the rest. */
function estimateOf(straight: number, diagonal: number, across: number, down: number, slant: number): number {
  const [x, y] = [Math.abs(across), Math.abs(down)];
  const straightLeft = Math.abs(x - y);
  return straight + straightLeft + (diagonal + ((x + y - straightLeft) >> 1)) * slant;
}

/** The steps to the target or the next square where a path may turn, or 0 if a wall comes first. */
function runStraight({ words, stops }: Lines, from: number, direction: number, target: number): number {
  if (direction > 0) {
    const stop = nextStop(stops, from + 1);
    if (target <= stop && target > from) return target - from;
    return isSet(words, stop) ? 0 : stop - from;
  }
  const stop = previousStop(stops, from - 1);
  if (target >= stop && target < from) return from - target;
  return isSet(words, stop) ? 0 : from - stop;
}

/** The steps to the next square that leads anywhere but onwards, or 0 if there is none. The first step is legal. */
function runDiagonally(
  map: JumpMap,
  inRows: number,
  inColumns: number,
  move: number,
  targetInRows: number,
  targetInColumns: number,
): number {
  const { rows, columns } = map;
  const dx = ACROSS[move];
  const dy = DOWNWARDS[move];
  const unforced = (1 << move) | (1 << (dx > 0 ? RIGHT : LEFT)) | (1 << (dy > 0 ? DOWN : UP));
  for (let length = 1; ; length++) {
    inRows += dy * rows.stride + dx;
    inColumns += dx * columns.stride + dy;
    if (inRows === targetInRows || length === LONGEST_DIAGONAL) return length;
    if (runStraight(rows, inRows, dx, targetInRows) > 0) return length;
    if (runStraight(columns, inColumns, dy, targetInColumns) > 0) return length;
    const moves = onwardMovesAt(map, inRows, move);
    if ((moves & ~unforced) !== 0) return length;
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
