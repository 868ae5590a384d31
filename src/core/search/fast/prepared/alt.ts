// ALT: A* with the landmark heuristic, square by square. It serves every prepared map on which jumps cannot be used.
import { costValue, entryCosts, firstDiagonalMove } from "../../../graph/cost.js";
import { noPath, type SearchResult, type Work } from "../../result.js";
import { copyInto } from "../nodes.js";
import { borrowScratch, returnScratch, type Scratch } from "../scratch.js";
import { LATER_MOVES } from "./bucket-dijkstra.js";
import { BucketRing } from "./bucket-ring.js";
import type { Landmarks } from "./landmarks.js";
import type { MoveGrid } from "./move-grid.js";

/**
 * The weights of a hundredth of cost, on a straight move and on a diagonal one of OCTILE. They are whole, so doubles add them exactly. Their ratio is a
 * convergent of √2, so they put paths that weigh up to their product in the same order as the true costs do.
 */
const STRAIGHT_WEIGHT = 38_613_965;
const DIAGONAL_WEIGHT = 54_608_393;
const HEAVIEST_EXACT_PATH = STRAIGHT_WEIGHT * DIAGONAL_WEIGHT;

/** A path's weight is stored as this much less, so that the 0 of a cell that has not been reached is heavier than any. */
const WEIGHT_BIAS = 2 ** 52;

// The low three bits of a cell's mark are the move that entered it.
const MOVE = 7;
const CLOSED = 8;
const TARGET = 16;

const NO_CELL = -1;
const OVER_LIMIT = -2;

export class Alt {
  readonly #grid: MoveGrid;
  readonly #landmarks: Landmarks;
  /** What one unit of the landmarks' distances weighs here, rounded down. */
  readonly #unit: number;
  readonly #costs: Int32Array;
  readonly #moveWeights = new Float64Array(2 * LATER_MOVES);
  /** By the move that entered a cell, the moves worth trying. The others lead back, or one straight step from there. */
  readonly #onward: Uint8Array;
  /** For each cell, the weight of the best path to it. All 0 between searches. */
  readonly #weights: Float64Array;
  /** Only the cells with the lowest estimates are in the heap. The rest wait here, which takes constant time. */
  readonly #later = new BucketRing();
  readonly #bucketsPerWeight: number;
  #reached: Int32Array = new Int32Array(256);
  #count = 0;

  constructor(grid: MoveGrid, landmarks: Landmarks) {
    this.#grid = grid;
    this.#landmarks = landmarks;
    this.#costs = entryCosts(grid.map);
    this.#costs.forEach((cost, byte) => {
      this.#moveWeights[byte] = cost * STRAIGHT_WEIGHT;
      this.#moveWeights[LATER_MOVES + byte] =
        cost * (grid.map.movement === "OCTILE" ? DIAGONAL_WEIGHT : STRAIGHT_WEIGHT);
    });
    const ratios = Array.from(landmarks.weights, (weight, index) =>
      weight > 0 ? this.#moveWeights[index] / weight : Infinity,
    );
    this.#unit = Math.floor(Math.min(...ratios));
    // A move raises the estimate by at most its own weight and that of its reverse.
    this.#bucketsPerWeight = (BucketRing.SPAN - 2) / (2 * Math.max(...this.#moveWeights));
    const { offsets, corners } = grid.map;
    const reach = corners === null ? 0 : 1;
    this.#onward = Uint8Array.from(offsets, (last) =>
      offsets.reduce(
        (bits, { x, y }, move) => bits | (Number(Math.abs(last.x + x) + Math.abs(last.y + y) > reach) << move),
        0,
      ),
    );
    this.#weights = new Float64Array(grid.squares.length);
  }

  get byteLength(): number {
    return this.#weights.byteLength + this.#reached.byteLength;
  }

  /**
   * A shortest path, which may cost more than `maxCost`. TOO_FAR says only that there is none within `maxCost`, and
   * UNREACHABLE that there is none at all. Null if the paths are too long to be compared exactly.
   */
  search(start: number, targets: readonly number[], maxCost: number, work: Work): SearchResult | null {
    const limit = (maxCost * 100 + 1) * STRAIGHT_WEIGHT;
    const scratch = borrowScratch(this.#grid.squares.length);
    const { marks } = scratch;
    this.#landmarks.aim(start, targets);
    for (const target of targets) marks[target] = TARGET;
    const last = this.#run(scratch, start, Math.min(limit, HEAVIEST_EXACT_PATH) - WEIGHT_BIAS);
    const result = last >= 0 ? this.#trace(marks, start, last) : noPath(last === NO_CELL ? "UNREACHABLE" : "TOO_FAR");
    const [reached, weights] = [this.#reached, this.#weights];
    for (let index = 0; index < this.#count; index++) weights[reached[index]] = marks[reached[index]] = 0;
    for (const target of targets) marks[target] = 0;
    work.states += this.#count;
    returnScratch(scratch, this.#count);
    return last === OVER_LIMIT && limit > HEAVIEST_EXACT_PATH ? null : result;
  }

  /** The cell of the cheapest target, or NO_CELL, or OVER_LIMIT. */
  #run({ marks, numbers: bounds, open }: Scratch, start: number, limit: number): number {
    const { squares, moves, deltas } = this.#grid;
    const landmarks = this.#landmarks;
    const moveWeights = this.#moveWeights;
    const weights = this.#weights;
    const unit = this.#unit;
    const onward = this.#onward;
    let reached = this.#reached;
    let count = 1;
    let cell = start;
    reached[0] = start;
    weights[start] = -WEIGHT_BIAS;
    bounds[start] = landmarks.lowerBound(start, 0);

    const later = this.#later;
    const bucketsPerWeight = this.#bucketsPerWeight;
    const firstEstimate = bounds[start] * unit - WEIGHT_BIAS;
    later.clear();

    for (; ; cell = open.pop()) {
      if (cell < 0) {
        if (later.size === 0) break;
        later.advance();
        for (let next = later.pop(); next >= 0; next = later.pop()) {
          if ((marks[next] & CLOSED) === 0) open.push(next, weights[next] + bounds[next] * unit);
        }
        continue;
      }
      if ((marks[cell] & CLOSED) !== 0) continue;
      const weight = weights[cell];
      const estimate = weight + bounds[cell] * unit;
      if (estimate > limit) cell = OVER_LIMIT;
      if (cell < 0 || marks[cell] >= TARGET) break;
      marks[cell] |= CLOSED;
      if (count + 8 > reached.length) reached = this.#reached = copyInto(new Int32Array(2 * reached.length), reached);

      for (
        let left = cell === start ? moves[cell] : moves[cell] & onward[marks[cell] & MOVE];
        left !== 0;
        left &= left - 1
      ) {
        const move = 31 - Math.clz32(left & -left);
        const next = (cell + deltas[move]) | 0;
        const weightThere = weight + moveWeights[((move >> 2) << 8) | squares[next]];
        if (weightThere >= weights[next]) continue;
        if (weights[next] === 0) bounds[(reached[count++] = next)] = landmarks.lowerBound(next, 0);
        weights[next] = weightThere;
        marks[next] = (marks[next] & TARGET) | move;
        const estimateThere = weightThere + bounds[next] * unit;
        const key = ((estimateThere - firstEstimate) * bucketsPerWeight) | 0;
        if (key > later.key) later.push(next, key);
        else if (estimateThere === estimate) open.pushTie(next);
        else open.push(next, estimateThere);
      }
    }
    this.#count = count;
    return cell;
  }

  #trace(marks: Uint8Array, start: number, last: number): SearchResult {
    const { deltas, squares, map } = this.#grid;
    const firstDiagonal = firstDiagonalMove(map);
    let steps = 0;
    for (let cell = last; cell !== start; cell -= deltas[marks[cell] & MOVE]) steps++;
    const moves = new Uint8Array(steps);
    let straight = 0;
    let diagonal = 0;
    for (let cell = last; cell !== start; cell -= deltas[moves[steps]]) {
      moves[--steps] = marks[cell] & MOVE;
      if (moves[steps] < firstDiagonal) straight += this.#costs[squares[cell]];
      else diagonal += this.#costs[squares[cell]];
    }
    return { state: "SOLVED", moves, cost: costValue(straight, diagonal) };
  }
}
