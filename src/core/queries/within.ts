import { Lattice } from "../graph/geometry.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import type { Sight } from "../graph/sight.js";
import { formatCount, limitExceeded } from "../limits.js";
import { msg, term } from "../message.js";
import type { Point } from "../point.js";
import type { Work } from "../search/result.js";

/** An end takes about as much memory in a search as this many squares do. */
const SQUARES_PER_END = 16;
const FEWEST_ENDS = 2 ** 16;

/** The squares within a distance of any target that, if there is a `sight`, can also see that target. */
export class Surroundings {
  readonly #lattice: Lattice;
  /** For each row that has such squares, 1 for each of them. */
  readonly #rows = new Map<number, Uint8Array>();

  constructor(
    private readonly graph: MoveGraph,
    private readonly targets: readonly Point[],
    private readonly within: number,
    private readonly sight: Sight | null,
    private readonly squareLimit: number,
  ) {
    this.#lattice = new Lattice(graph.map);
  }

  /** Where a route from `start` can first reach them: the start, or else those that can be entered from outside. */
  entrances(start: Point, work: Work): Point[] {
    const { graph, sight } = this;
    const isNear = (target: Point): boolean => this.#lattice.distance(start, target) <= this.within;
    if (this.targets.some((target) => isNear(target) && (sight?.canSee(start, target) ?? true))) return [start];

    const edges = new EdgeList();
    const hasEntrance = (state: number): boolean => {
      for (let index = graph.predecessors(state, edges) - 1; index >= 0; index--) {
        if (!this.#has(graph.pointOf(edges.states[index]))) return true;
      }
      return false;
    };
    return this.squares(work, (square) => graph.statesOf(square).some(hasEntrance));
  }

  /** Those on which the agent can stand. */
  squares(work: Work, isWanted: (square: number) => boolean = () => true): Point[] {
    const { graph, squareLimit } = this;
    const mostEnds = Math.max(FEWEST_ENDS, Math.floor(squareLimit / SQUARES_PER_END));
    const ends: Point[] = [];
    this.#mark(work);
    for (const [y, row] of this.#rows) {
      for (let x = row.indexOf(1); x >= 0; x = row.indexOf(1, x + 1)) {
        const square = y * graph.map.width + x;
        if (graph.isOpen(square) && isWanted(square) && ends.push({ x, y }) > mostEnds) {
          this.#refuse("has too many squares on which the route may end", mostEnds);
        }
      }
    }
    return ends;
  }

  #has({ x, y }: Point): boolean {
    return this.#rows.get(y)?.[x] === 1;
  }

  #mark(work: Work): void {
    const { targets, within, sight } = this;
    const { width, height } = this.graph.map;
    const reach = Math.floor(within);
    const area = targets.length * Math.min(width, 2 * reach + 1) * Math.min(height, 2 * reach + 1);
    if (area > this.squareLimit) this.#refuse(`covers up to ${formatCount(area)} squares`, this.squareLimit);
    work.states += area;

    const rowAt = (y: number): Uint8Array => {
      const row = this.#rows.get(y) ?? new Uint8Array(width);
      this.#rows.set(y, row);
      return row;
    };
    for (const target of targets) {
      const isNear = (at: Point): boolean => this.#lattice.distance(at, target) <= within;
      if (sight !== null) {
        sight.forEachVisible(target, reach, isNear, ({ x, y }) => (rowAt(y)[x] = 1));
        continue;
      }
      const columns = rangeAround(target.x, reach, width);
      for (const y of rangeAround(target.y, reach, height)) {
        const row = rowAt(y);
        for (const x of columns) if (isNear({ x, y })) row[x] = 1;
      }
    }
  }

  #refuse(problem: string, limit: number): never {
    const found = msg`${term("within")} ${this.within} of the targets ${problem}`;
    throw limitExceeded(found, limit, "MAX_SQUARES", "give fewer targets or a smaller distance", "within");
  }
}

/** The coordinates up to `reach` from `centre`, continued round the board's edge. */
function rangeAround(centre: number, reach: number, side: number): number[] {
  const length = Math.min(side, 2 * reach + 1);
  return Array.from({ length }, (_, index) => (centre - (length >> 1) + index + side) % side);
}
