// The landmark heuristic of ALT (Goldberg and Harrelson). By the triangle inequality, a path from v to t costs at least
// d(v, L) - d(t, L), and at least d(L, t) - d(L, v), for any square L. A few such landmarks at the far ends of a map
// give a lower bound that allows for walls and terrain. It stays valid when walls are added or costs rise.
import { BucketDijkstra, FAR } from "./bucket-dijkstra.js";
import type { Components } from "./components.js";
import type { MoveGrid } from "./move-grid.js";

/** Each takes four bytes a square, so a large map has fewer. */
function countLandmarks({ map }: MoveGrid): number {
  const squares = map.width * map.height;
  return squares <= 600_000 ? 16 : squares <= 1_200_000 ? 12 : squares <= 2_400_000 ? 8 : 4;
}

export class Landmarks {
  readonly #count: number;
  /** For each cell, the distance to each even landmark of its component, and from each odd one. */
  readonly #distances: Int32Array;
  /** How far apart in `#distances` two cells are, and two landmarks. */
  readonly #cellSpacing: number;
  readonly #landmarkSpacing: number;
  /** Whether every move weighs the same as its reverse, so that each distance is right in both directions. */
  readonly #isSymmetric: boolean;
  readonly #dijkstra: BucketDijkstra;
  /**
   * A search reads only the four that give the highest bounds at its start: two beyond its targets, and two behind its
   * start. Each has three numbers here: the landmark, the targets' distance, and that bound.
   */
  readonly #active = new Int32Array(12);

  /** A search that jumps reads least memory if each cell's distances are together, and any other if each landmark's are. */
  constructor(
    grid: MoveGrid,
    components: Components,
    readonly weights: Int32Array,
    isForJumps: boolean,
  ) {
    this.#count = countLandmarks(grid);
    this.#distances = new Int32Array(grid.squares.length * this.#count);
    this.#cellSpacing = isForJumps ? this.#count : 1;
    this.#landmarkSpacing = isForJumps ? 1 : grid.squares.length;
    this.#isSymmetric = grid.map.squareCost !== null;
    this.#dijkstra = new BucketDijkstra(grid, weights);
    this.#place(components);
  }

  get byteLength(): number {
    return this.#distances.byteLength;
  }

  /** Sets up `lowerBound` for a search. Returns whether a search in the opposite direction would be guided better. */
  aim(start: number, targets: readonly number[]): boolean {
    const count = this.#count;
    const active = this.#active;
    active[2] = active[5] = active[8] = active[11] = -FAR - 1;
    for (let landmark = 0; landmark < count; landmark++) {
      let least = this.#distance(targets[0], landmark);
      let greatest = least;
      for (let index = 1; index < targets.length; index++) {
        least = Math.min(least, this.#distance(targets[index], landmark));
        greatest = Math.max(greatest, this.#distance(targets[index], landmark));
      }
      const distance = this.#distance(start, landmark);
      if (this.#isSymmetric || landmark % 2 === 0) keepBestTwo(active, 0, landmark, greatest, distance - greatest);
      if (this.#isSymmetric || landmark % 2 === 1) keepBestTwo(active, 6, landmark, least, least - distance);
    }
    // Only a landmark beyond the target shows that a side passage leads the wrong way.
    return active[8] > active[2];
  }

  /** No more than the weight of any path from a cell to a target. `known` is another such bound, at most FAR. */
  lowerBound(cell: number, known: number): number {
    return this.lowerBoundIn(this.#distances, Math.imul(cell, this.#cellSpacing), this.#landmarkSpacing, known);
  }

  /** The distances of some cells, landmark by landmark. A search among those cells then reads far less memory. */
  copyFor(cells: Int32Array): Int32Array {
    const copy = new Int32Array(cells.length * this.#count);
    cells.forEach((cell, index) => {
      for (let landmark = 0; landmark < this.#count; landmark++) {
        copy[landmark * cells.length + index] = this.#distance(cell, landmark);
      }
    });
    return copy;
  }

  /** `lowerBound` for a cell whose distances begin at `first`, and are `spacing` apart. */
  lowerBoundIn(distances: Int32Array, first: number, spacing: number, known: number): number {
    const active = this.#active;
    const beyond = max(
      distances[(first + Math.imul(active[0], spacing)) | 0] - active[1],
      distances[(first + Math.imul(active[3], spacing)) | 0] - active[4],
    );
    const behind = max(
      active[7] - distances[(first + Math.imul(active[6], spacing)) | 0],
      active[10] - distances[(first + Math.imul(active[9], spacing)) | 0],
    );
    return max(known, max(beyond, behind));
  }

  /**
   * Makes the bounds valid again after the moves from these cells got cheaper or became legal. Returns the number of
   * cells that it expanded. It gives up once that is above `budget`, and the landmarks must not be used then.
   */
  repair(cells: readonly number[], budget: number): number {
    let work = 0;
    for (let landmark = 0; landmark < this.#count; landmark++) {
      const table = { values: this.#distances, spacing: this.#cellSpacing, offset: landmark * this.#landmarkSpacing };
      for (const cell of cells) work += this.#dijkstra.spread(table, cell, landmark % 2 === 0, budget - work);
    }
    return work;
  }

  #distance(cell: number, landmark: number): number {
    return this.#distances[(Math.imul(cell, this.#cellSpacing) + Math.imul(landmark, this.#landmarkSpacing)) | 0];
  }

  /** Puts each landmark on the cell that is furthest from those before it. Each large component has its own. */
  #place({ seeds, labels }: Components): void {
    const count = this.#count;
    const distances = this.#distances;
    const values = new Int32Array(labels.length);
    const toNearest = new Int32Array(labels.length).fill(FAR);
    const places = [...seeds];
    for (let landmark = 0; landmark < count; landmark++) {
      values.fill(FAR);
      for (const place of places) {
        values[place] = 0;
        this.#dijkstra.spread({ values, spacing: 1, offset: 0 }, place, landmark % 2 === 0);
      }
      const [spacing, offset] = [this.#cellSpacing, landmark * this.#landmarkSpacing];
      const longest = new Int32Array(places.length);
      for (let cell = 0; cell < values.length; cell++) {
        const distance = (distances[cell * spacing + offset] = values[cell]);
        if (labels[cell] <= 0) continue;
        const nearest = (toNearest[cell] = Math.min(toNearest[cell], distance));
        const component = labels[cell] - 1;
        if (nearest <= longest[component]) continue;
        longest[component] = nearest;
        places[component] = cell;
      }
    }
  }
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
