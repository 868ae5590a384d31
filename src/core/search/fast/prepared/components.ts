import { WALL } from "../../../board/board.js";
import type { MoveGrid } from "./move-grid.js";

/** A search among fewer cells than this is quick without landmarks. */
const LARGE = 64;

/** The connected components of a grid. A wall that is added later does not split one, so a component may be too large. */
export class Components {
  /** For each large component, a cell at its edge. */
  readonly seeds: number[] = [];
  /** For each cell, its component before any merging: 1 more than the index in `seeds`, below 0 if small, 0 for a wall. */
  readonly labels: Int32Array;
  /** No two cells of a component were more than twice this many moves apart. */
  depth = 1;
  /** A disjoint-set forest of the labels that `join` has merged. */
  readonly #parents = new Map<number, number>();
  #lastSmall = 0;

  constructor(grid: MoveGrid) {
    const { squares } = grid;
    const labels = (this.labels = new Int32Array(squares.length));
    const queue = new Int32Array(squares.length);
    for (let cell = 0; cell < squares.length; cell++) {
      if (labels[cell] === 0 && squares[cell] !== WALL) this.#fill(grid, cell, queue);
    }
  }

  /** Two cells with different results have no path between them. */
  of(cell: number): number {
    const parents = this.#parents;
    let label = this.labels[cell];
    if (parents.size === 0) return label;
    for (let parent = parents.get(label); parent !== undefined; parent = parents.get(label)) label = parent;
    return label;
  }

  /** Merges the components of cells that have become connected. */
  join(cells: readonly number[]): void {
    const labels = cells.map((cell) => this.of(cell)).filter((label) => label !== 0);
    const root = labels.length > 0 ? Math.max(...labels) : --this.#lastSmall;
    for (const label of labels) if (label !== root) this.#parents.set(label, root);
    for (const cell of cells) this.labels[cell] = root;
  }

  #fill({ moves, deltas }: MoveGrid, first: number, queue: Int32Array): void {
    const { labels } = this;
    const label = this.seeds.length + 1;
    labels[(queue[0] = first)] = label;
    let size = 1;
    let depth = 0;
    for (let head = 0; head < size; depth++) {
      for (const end = size; head < end; head++) {
        const cell = queue[head];
        for (let left = moves[cell]; left !== 0; left &= left - 1) {
          const next = cell + deltas[31 - Math.clz32(left & -left)];
          if (labels[next] === 0) labels[(queue[size++] = next)] = label;
        }
      }
    }
    this.depth = Math.max(this.depth, depth);
    if (size >= LARGE) this.seeds.push(queue[size - 1]);
    else for (let index = 0, small = --this.#lastSmall; index < size; index++) labels[queue[index]] = small;
  }
}
