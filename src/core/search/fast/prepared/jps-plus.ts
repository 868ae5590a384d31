// JPS+ with the landmark heuristic, for ORTHOGONAL, KING and OCTILE routes on a prepared map without terrain.
import { type BoardMap, OPEN } from "../../../board/board.js";
import { costValue, hundredths } from "../../../graph/cost.js";
import type { Point } from "../../../point.js";
import { noPath, type SearchResult, type Work } from "../../result.js";
import { jump } from "../jps.js";
import { type JumpMap, NO_ARRIVAL, onwardMovesAt } from "../jump-map.js";
import { copyInto } from "../nodes.js";
import { borrowScratch, returnScratch, type Scratch } from "../scratch.js";
import { bitOf } from "../wall-bits.js";
import { FAR, LATER_MOVES } from "./bucket-dijkstra.js";
import type { Landmarks } from "./landmarks.js";
import { across, downward, moveTowards, stepsTowards, writeRun } from "./legs.js";
import type { MoveGrid } from "./move-grid.js";

/**
 * Convergents of √2 from below, as the whole weights of a straight and of a diagonal step. The lightest path is also the
 * cheapest, if it has fewer diagonal steps than the first number. Smaller weights let longer paths fit in 30 bits.
 */
const OCTILE_WEIGHTS = [
  [33_461, 47_321],
  [5741, 8119],
  [985, 1393],
];

/** A king's diagonal step weighs slightly more than a straight one, as jumping requires, but never a whole step more. */
const KING_WEIGHTS = [33_461, 33_462];

/** The weights of a straight and of a diagonal step, for a map whose paths have up to `mostSteps`. Undefined if none fit. */
export function chooseStepWeights({ movement }: BoardMap, mostSteps: number): number[] | undefined {
  const choices = movement === "OCTILE" ? OCTILE_WEIGHTS : movement === "KING" ? [KING_WEIGHTS] : [[1, 0]];
  return choices.find(([straight]) => mostSteps * straight < FAR);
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
    this.#straightWeight = landmarks.weights[OPEN];
    // ORTHOGONAL has no diagonal step, and takes two straight ones for it.
    this.#diagonalWeight = landmarks.weights[LATER_MOVES + OPEN] || 2;
  }

  get byteLength(): number {
    return this.#nodes.byteLength;
  }

  /**
   * Its results mean what those of `Alt.search` do. The landmarks must be aimed at `to`. With `isReversed`, it returns the
   * path from `to` to `from`. Without a `table`, it finds the jumps by scanning the map.
   */
  search(
    from: Point,
    to: Point,
    maxCost: number,
    isReversed: boolean,
    table: Int16Array | null,
    work: Work,
  ): SearchResult | null {
    const limit = Math.ceil(maxCost + 1) * this.#straightWeight;
    const scratch = borrowScratch(this.#grid.squares.length);
    const last = this.#run(scratch, from, to, table, Math.min(limit, FAR - 1));
    work.states += this.#end / NODE;
    returnScratch(scratch, this.#end / NODE);
    if (last === OVER_LIMIT) return limit < FAR ? noPath("TOO_FAR") : null;
    return last === NO_NODE ? noPath("UNREACHABLE") : this.#trace(last, isReversed);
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

  #trace(last: number, isReversed: boolean): SearchResult | null {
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
    return diagonal >= this.#straightWeight ? null : solvedOnPlainMap(this.#grid.map, moves, diagonal);
  }
}

export function solvedOnPlainMap({ movement }: BoardMap, moves: Uint8Array, diagonalSteps: number): SearchResult {
  const diagonal = movement === "OCTILE" ? diagonalSteps : 0;
  return { state: "SOLVED", moves, cost: costValue(hundredths(moves.length - diagonal), hundredths(diagonal)) };
}
