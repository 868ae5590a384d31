// The landmark heuristic of ALT (Goldberg and Harrelson). By the triangle inequality, a path from v to t costs at least
// d(v, L) - d(t, L), and at least d(L, t) - d(L, v), for any square L. A few such landmarks at the far ends of a map
// give a lower bound that allows for walls and terrain. It stays valid when walls are added or costs rise.
import { BucketDijkstra, FAR, type Frontier } from "./bucket-dijkstra.js";
import type { Components } from "./components.js";
import type { MoveGrid } from "./move-grid.js";

/** Each takes four bytes a square, so a large map has fewer. */
function countLandmarks({ map }: MoveGrid): number {
  const squares = map.width * map.height;
  return squares <= 600_000 ? 16 : squares <= 1_200_000 ? 12 : squares <= 2_400_000 ? 8 : 4;
}

export class Landmarks {
  /** For each landmark in turn, a number for each cell: the distance to an even landmark, or from an odd one. */
  readonly #distances: Int32Array;
  /** Each landmark's part of those. */
  readonly #parts: Int32Array[];
  readonly #cellCount: number;
  /** Whether every move weighs the same as its reverse, so that each distance is right in both directions. */
  readonly #isSymmetric: boolean;
  readonly #dijkstra: BucketDijkstra;
  /** For each landmark, its cell in each large component. */
  readonly #places: Int32Array[] = [];
  /** For each landmark, the work that is left until its distances are valid. It is not used meanwhile. */
  readonly #repairs: Frontier[][];
  /** The landmarks from this one on are yet to be computed again. */
  #nextToRenew: number;
  /**
   * A search reads only the four that give the highest bounds at its start: two beyond its targets, and two behind its
   * start. Each has three numbers here: the landmark, the targets' distance, and that bound.
   */
  readonly #active = new Int32Array(12);

  constructor(
    grid: MoveGrid,
    components: Components,
    readonly weights: Int32Array,
  ) {
    const length = countLandmarks(grid);
    const cells = (this.#cellCount = grid.squares.length);
    this.#distances = new Int32Array(length * cells);
    this.#parts = Array.from({ length }, (_, index) => this.#distances.subarray(index * cells, (index + 1) * cells));
    this.#isSymmetric = grid.map.squareCost !== null;
    this.#dijkstra = new BucketDijkstra(grid, weights);
    this.#repairs = this.#parts.map(() => []);
    this.#nextToRenew = length;
    this.#place(components);
  }

  get byteLength(): number {
    return this.#distances.byteLength;
  }

  /** How many separate repairs the landmark that is furthest behind has left. */
  get backlog(): number {
    return Math.max(...this.#repairs.map(({ length }) => length));
  }

  /** Sets up `lowerBound` for a search. Returns whether a search in the opposite direction would be guided better. */
  aim(start: number, targets: readonly number[]): boolean {
    const parts = this.#parts;
    const active = this.#active;
    active[2] = active[5] = active[8] = active[11] = -FAR - 1;
    // With these distances, a place that no landmark takes gives no bound above 0.
    active[1] = active[4] = FAR;
    active[7] = active[10] = 0;
    for (let landmark = 0; landmark < parts.length; landmark++) {
      if (this.#repairs[landmark].length > 0) continue;
      const distances = parts[landmark];
      let least = distances[targets[0]];
      let greatest = least;
      for (let index = 1; index < targets.length; index++) {
        least = Math.min(least, distances[targets[index]]);
        greatest = Math.max(greatest, distances[targets[index]]);
      }
      const distance = distances[start];
      if (this.#isSymmetric || landmark % 2 === 0) keepBestTwo(active, 0, landmark, greatest, distance - greatest);
      if (this.#isSymmetric || landmark % 2 === 1) keepBestTwo(active, 6, landmark, least, least - distance);
    }
    // Only a landmark beyond the target shows that a side passage leads the wrong way.
    return active[8] > active[2];
  }

  /** No more than the weight of any path from a cell to a target. `known` is another such bound, at most FAR. */
  lowerBound(cell: number, known: number): number {
    return this.lowerBoundIn(this.#distances, this.#cellCount, cell, known);
  }

  /** The distances of some cells alone. A search among those cells then reads far less memory. */
  copyFor(cells: Int32Array): Int32Array {
    const copy = new Int32Array(cells.length * this.#parts.length);
    this.#parts.forEach((distances, landmark) => {
      for (let index = 0; index < cells.length; index++)
        copy[landmark * cells.length + index] = distances[cells[index]];
    });
    return copy;
  }

  /** `lowerBound` for the cell at `index` in a copy for `count` cells. */
  lowerBoundIn(distances: Int32Array, count: number, index: number, known: number): number {
    const active = this.#active;
    const beyond = max(
      distances[(index + Math.imul(active[0], count)) | 0] - active[1],
      distances[(index + Math.imul(active[3], count)) | 0] - active[4],
    );
    const behind = max(
      active[7] - distances[(index + Math.imul(active[6], count)) | 0],
      active[10] - distances[(index + Math.imul(active[9], count)) | 0],
    );
    return max(known, max(beyond, behind));
  }

  /** Notes that the moves from these cells got cheaper or became legal. No landmark is used until `repair` has seen to it. */
  invalidate(cells: readonly number[]): void {
    this.#parts.forEach((distances, landmark) => {
      for (const cell of cells) if (distances[cell] < FAR) this.#repairs[landmark].push([cell, distances[cell]]);
    });
  }

  /** Has `repair` compute the landmarks again, one at a time. New walls and higher costs leave them valid, but weaker. */
  renew(): void {
    if (this.#nextToRenew === this.#parts.length) this.#nextToRenew = 0;
  }

  /** Expands about this many cells at most, and returns their number. */
  repair(budget: number): number {
    if (this.#nextToRenew < this.#parts.length && this.backlog === 0) this.#reset(this.#nextToRenew++);
    let work = 0;
    // Most repairs are short. Each landmark first gets a share, so that those do not wait for a long one.
    for (const share of [budget / (4 * this.#parts.length), budget]) {
      for (let landmark = 0; landmark < this.#parts.length; landmark++) {
        work += this.#spread(landmark, Math.min(share, budget - work));
      }
    }
    return work;
  }

  #spread(landmark: number, budget: number): number {
    const repairs = this.#repairs[landmark];
    let work = 0;
    for (let frontier = repairs.at(-1); frontier !== undefined && work < budget; frontier = repairs.at(-1)) {
      work += this.#dijkstra.spread(this.#parts[landmark], frontier, landmark % 2 === 0, budget - work);
      if (frontier.length === 0) repairs.pop();
    }
    return work;
  }

  #reset(landmark: number): void {
    const distances = this.#parts[landmark].fill(FAR);
    for (const place of this.#places[landmark]) distances[place] = 0;
    this.#repairs[landmark] = Array.from(this.#places[landmark], (place) => [place, 0]);
  }

  /** Puts each landmark on the cell that is furthest from those before it. Each large component has its own. */
  #place({ seeds, labels }: Components): void {
    const toNearest = new Int32Array(labels.length).fill(FAR);
    let places: Int32Array = Int32Array.from(seeds);
    this.#parts.forEach((distances, landmark) => {
      this.#places.push(places);
      this.#reset(landmark);
      this.#spread(landmark, Infinity);
      places = findFurthest(labels, distances, toNearest, places);
    });
  }
}

/** Lowers `toNearest` by one more landmark's distances, and returns the cell of each large component where it is highest. */
function findFurthest(labels: Int32Array, distances: Int32Array, toNearest: Int32Array, last: Int32Array): Int32Array {
  const furthest = last.slice();
  const longest = new Int32Array(last.length);
  for (let cell = 0; cell < labels.length; cell++) {
    const component = labels[cell] - 1;
    if (component < 0) continue;
    if (distances[cell] < toNearest[cell]) toNearest[cell] = distances[cell];
    if (toNearest[cell] <= longest[component]) continue;
    longest[component] = toNearest[cell];
    furthest[component] = cell;
  }
  return furthest;
}

/** `Math.max` for numbers of up to 31 bits, without a branch that the processor would often mispredict. */
function max(a: number, b: number): number {
  const difference = (b - a) | 0;
  return (a + (difference & ~(difference >> 31))) | 0;
}

function keepBestTwo(active: Int32Array, best: number, landmark: number, distance: number, bound: number): void {
  const second = best + 3;
  if (bound <= active[second + 2]) return;
  const slot = bound > active[best + 2] ? best : second;
  active[second] = active[best];
  active[second + 1] = active[best + 1];
  active[second + 2] = active[best + 2];
  active[slot] = landmark;
  active[slot + 1] = distance;
  active[slot + 2] = bound;
}
