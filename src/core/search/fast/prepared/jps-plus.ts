// JPS+ with the landmark heuristic, for ORTHOGONAL, KING and OCTILE routes on a prepared map without terrain.
import type { BoardMap } from "../../../board/board.js";
import { costValue, FIRST_DIAGONAL, hundredths } from "../../../graph/cost.js";
import type { Point } from "../../../point.js";
import { noPath, type SearchResult } from "../../result.js";
import { jump } from "../jps.js";
import { type JumpMap, NO_ARRIVAL, onwardMovesAt } from "../jump-map.js";
import { copyInto } from "../nodes.js";
import { borrowScratch, returnScratch, type Scratch } from "../scratch.js";
import { bitOf } from "../wall-bits.js";
import { FAR } from "./bucket-dijkstra.js";
import type { Landmarks } from "./landmarks.js";
import type { MoveGrid } from "./move-grid.js";

/**
 * The whole weights of a straight and of a diagonal step. 47321/33461 is a convergent of √2, so it puts paths that weigh
 * up to FAR in the same order as their true costs do. A king's diagonal step weighs a little more than a straight one,
 * as jumping requires, but too little to add up to a step on such a path.
 */
export function stepWeights({ movement }: BoardMap): [straight: number, diagonal: number] {
  return movement === "ORTHOGONAL" ? [1, 2] : [33_461, movement === "KING" ? 33_462 : 47_321];
}

// A node is eight numbers in a row, so that it takes one cache line.
const CELL = 0;
const X = 1;
const Y = 2;
const WEIGHT = 3;
const HEURISTIC = 4;
const PARENT = 5;
const ARRIVAL = 6;
/** The length of the jump that arrived. */
const STEPS = 7;
const NODE = 8;
/** Added to ARRIVAL once the node is expanded. */
const CLOSED = 16;

const NO_NODE = -1;
const OVER_LIMIT = -2;

/** The two parts of each move, plus 1, in two bits each. */
const ACROSS = 0b00_00_10_10_00_01_10_01;
const DOWNWARD = 0b00_10_10_00_01_10_01_00;

/** Of two equal estimates, the one nearer the target comes first. It is too small to change any other order. */
const TIE_BREAK = 2 ** -31;

export class JpsPlus {
  readonly #grid: MoveGrid;
  readonly #map: JumpMap;
  readonly #landmarks: Landmarks;
  readonly #straightWeight: number;
  readonly #diagonalWeight: number;
  #nodes: Int32Array = new Int32Array(256 * NODE);
  #end = 0;

  constructor(grid: MoveGrid, map: JumpMap, landmarks: Landmarks) {
    this.#grid = grid;
    this.#map = map;
    this.#landmarks = landmarks;
    [this.#straightWeight, this.#diagonalWeight] = stepWeights(grid.map);
  }

  get byteLength(): number {
    return this.#nodes.byteLength;
  }

  /** Its results mean what those of `PreparedMap.#search` do. Without a `table`, jumps are found by scanning the map. */
  search(start: Point, target: Point, maxCost: number, table: Int16Array | null): SearchResult | null {
    const direct = this.#goDirectly(start, target, false) ?? this.#goDirectly(target, start, true);
    if (direct !== null) return direct;
    const grid = this.#grid;
    const isReversed = this.#landmarks.aim(grid.cellAt(start), [grid.cellAt(target)]);
    if (isReversed) this.#landmarks.aim(grid.cellAt(target), [grid.cellAt(start)]);
    const limit = Math.ceil(maxCost + 1) * this.#straightWeight;
    const scratch = borrowScratch(grid.squares.length);
    const last = this.#run(
      scratch,
      isReversed ? target : start,
      isReversed ? start : target,
      table,
      Math.min(limit, FAR - 1),
    );
    returnScratch(scratch, this.#end / NODE);
    if (last === OVER_LIMIT) return limit < FAR ? noPath("TOO_FAR") : null;
    return last === NO_NODE ? noPath("UNREACHABLE") : this.#trace(last, isReversed);
  }

  /** The path that would be shortest on an open board, if no wall is on it. */
  #goDirectly(from: Point, to: Point, isReversed: boolean): SearchResult | null {
    const grid = this.#grid;
    const isOrthogonal = grid.deltas.length === 4;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const first = moveTowards(dx, dy, isOrthogonal);
    const firstSteps = stepsTowards(dx, dy, isOrthogonal);
    const bend = grid.walk(grid.cellAt(from), first, firstSteps);
    if (bend < 0) return null;
    const restX = dx - firstSteps * across(first);
    const restY = dy - firstSteps * downward(first);
    const second = moveTowards(restX, restY, isOrthogonal);
    const secondSteps = Math.abs(restX + restY);
    if (grid.walk(bend, second, secondSteps) < 0) return null;
    const moves = new Uint8Array(firstSteps + secondSteps);
    writeRun(moves, 0, firstSteps, first, isReversed);
    writeRun(moves, firstSteps, secondSteps, second, isReversed);
    return this.#solved(moves, first < FIRST_DIAGONAL ? 0 : firstSteps);
  }

  /** The target's node, or NO_NODE, or OVER_LIMIT. */
  #run({ numbers, open }: Scratch, start: Point, target: Point, table: Int16Array | null, heaviest: number): number {
    const map = this.#map;
    const { deltas } = this.#grid;
    const moveCount = deltas.length;
    const straightWeight = this.#straightWeight | 0;
    const diagonalWeight = this.#diagonalWeight | 0;
    const limit = heaviest | 0;
    const targetX = target.x | 0;
    const targetY = target.y | 0;
    const targetCell = this.#grid.cellAt(target) | 0;
    const scan = {
      map,
      endInRows: bitOf(map.rows, targetX, targetY),
      endInColumns: bitOf(map.columns, targetY, targetX),
    };
    let nodes = this.#nodes;
    this.#end = 0;
    this.#add(numbers, this.#grid.cellAt(start), start.x, start.y, targetX, targetY);
    nodes[WEIGHT] = 0;
    nodes[ARRIVAL] = NO_ARRIVAL;

    for (let node = 0; node >= 0; node = open.pop()) {
      const arrival = nodes[node + ARRIVAL];
      if (arrival >= CLOSED) continue;
      nodes[node + ARRIVAL] = arrival + CLOSED;
      const cell = nodes[node + CELL];
      const weight = nodes[node + WEIGHT];
      const estimate = (weight + nodes[node + HEURISTIC]) | 0;
      if (estimate > limit) return OVER_LIMIT;
      if (cell === targetCell) return node;
      if (this.#end + 8 * NODE > nodes.length) nodes = this.#nodes = copyInto(new Int32Array(2 * nodes.length), nodes);
      const x = nodes[node + X];
      const y = nodes[node + Y];
      const inRows = bitOf(map.rows, x, y);
      // The table knows no target. One jump must also end on it, or where a straight jump can go on to it.
      const towards = moveTowards(targetX - x, targetY - y, moveCount === 4);

      for (let moves = onwardMovesAt(map, inRows, arrival); moves !== 0;) {
        const move = 31 - Math.clz32(moves);
        moves ^= 1 << move;
        let steps =
          table === null ? jump(scan, inRows, bitOf(map.columns, y, x), move) : table[moveCount * cell + move];
        if (move === towards) {
          const inLine = stepsTowards(targetX - x, targetY - y, moveCount === 4);
          if (inLine <= Math.abs(steps)) steps = inLine;
        }
        if (steps <= 0) continue;
        const there = (cell + Math.imul(steps, deltas[move])) | 0;
        const jumpWeight = Math.imul(steps, move < 4 ? straightWeight : diagonalWeight);
        // The cap keeps the sums within 32 bits.
        const weightThere = (weight + Math.min(jumpWeight, limit + 1 - weight)) | 0;
        let next = numbers[there];
        if (next >= this.#end || nodes[next & -NODE] !== there || (next & (NODE - 1)) !== 0) {
          const thereX = x + Math.imul(steps, across(move));
          next = this.#add(numbers, there, thereX, y + Math.imul(steps, downward(move)), targetX, targetY);
        } else if (weightThere >= nodes[next + WEIGHT]) continue;
        nodes[next + WEIGHT] = weightThere;
        nodes[next + PARENT] = node;
        nodes[next + ARRIVAL] = move;
        nodes[next + STEPS] = steps;
        const heuristic = nodes[next + HEURISTIC];
        const estimateThere = (weightThere + heuristic) | 0;
        if (estimateThere === estimate) open.pushTie(next);
        else open.push(next, estimateThere + heuristic * TIE_BREAK);
      }
    }
    return NO_NODE;
  }

  #add(nodeOfCell: Int32Array, cell: number, x: number, y: number, targetX: number, targetY: number): number {
    const nodes = this.#nodes;
    const node = (nodeOfCell[cell] = this.#end);
    const dx = Math.abs(x - targetX);
    const dy = Math.abs(y - targetY);
    const straight = Math.abs(dx - dy);
    const direct =
      Math.imul(straight, this.#straightWeight) + Math.imul((dx + dy - straight) >> 1, this.#diagonalWeight);
    this.#end += NODE;
    nodes[node + CELL] = cell;
    nodes[node + X] = x;
    nodes[node + Y] = y;
    nodes[node + HEURISTIC] = this.#landmarks.lowerBound(cell, direct | 0);
    return node;
  }

  #trace(last: number, isReversed: boolean): SearchResult {
    const nodes = this.#nodes;
    let steps = 0;
    let diagonal = 0;
    for (let node = last; node !== 0; node = nodes[node + PARENT]) steps += nodes[node + STEPS];
    const moves = new Uint8Array(steps);
    for (let node = last; node !== 0; node = nodes[node + PARENT]) {
      const move = nodes[node + ARRIVAL] - CLOSED;
      const length = nodes[node + STEPS];
      writeRun(moves, (steps -= length), length, move, isReversed);
      diagonal += (move >> 2) * length;
    }
    return this.#solved(moves, diagonal);
  }

  #solved(moves: Uint8Array, diagonalSteps: number): SearchResult {
    const diagonal = this.#grid.map.movement === "OCTILE" ? diagonalSteps : 0;
    return { state: "SOLVED", moves, cost: costValue(hundredths(moves.length - diagonal), hundredths(diagonal)) };
  }
}

function across(move: number): number {
  return ((ACROSS >> (2 * move)) & 3) - 1;
}

function downward(move: number): number {
  return ((DOWNWARD >> (2 * move)) & 3) - 1;
}

/** The first move towards a square that is this far away, on an open board. */
function moveTowards(dx: number, dy: number, isOrthogonal: boolean): number {
  if (dy === 0) return dx > 0 ? 1 : 3;
  if (dx === 0 || isOrthogonal) return dy > 0 ? 2 : 0;
  return dx > 0 ? (dy > 0 ? 5 : 4) : dy > 0 ? 6 : 7;
}

/** How many times that move is made. */
function stepsTowards(dx: number, dy: number, isOrthogonal: boolean): number {
  if (dy === 0) return Math.abs(dx);
  return dx === 0 || isOrthogonal ? Math.abs(dy) : Math.min(Math.abs(dx), Math.abs(dy));
}

/** Writes one move `length` times from step `first`. A reversed path is written from its end, with opposite moves. */
function writeRun(moves: Uint8Array, first: number, length: number, move: number, isReversed: boolean): void {
  const begin = isReversed ? moves.length - first - length : first;
  const written = isReversed ? move ^ 2 : move;
  for (let step = begin; step < begin + length; step++) moves[step] = written;
}
