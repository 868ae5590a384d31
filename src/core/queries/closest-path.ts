import type { Board } from "../board/board.js";
import { type Geometry, Lattice } from "../graph/geometry.js";
import type { Moves } from "../graph/path.js";
import type { Point } from "../point.js";
import type { ShortestPathTree } from "../search/tree.js";
import type { SearchCache } from "./search-cache.js";

/** A shortest path to the reachable square nearest a target in a straight line, and the cheapest of those on a tie. */
export function findClosestPath(cache: SearchCache): Moves {
  const tree = cache.tree();
  return tree.movesTo(tree.state === "SOLVED" ? tree.ends[0] : findClosestState(tree, cache.board.targets));
}

export function findClosestState(tree: ShortestPathTree, targets: readonly Point[]): number {
  const { graph, order } = tree;
  const { width } = graph.map;
  let [top, bottom] = [Infinity, 0];
  for (let place = 0; place < order.length; place++) {
    const y = Math.floor(graph.squareOf(order[place]) / width);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }

  let closest = order[0];
  let least = Infinity;
  let row = top * width;
  for (const distances of measureRows({ ...graph.map, targets }, top, bottom + 1)) {
    for (let x = 0; x < width; x++) {
      const state = distances[x] > least ? -1 : tree.cheapestAt(row + x);
      if (state < 0) continue;
      if (distances[x] < least || tree.compare(state, closest) < 0) closest = state;
      least = distances[x];
    }
    row += width;
  }
  return closest;
}

/** A lattice column that holds targets. Seen from one row, the squared distance to its nearest target is a parabola. */
interface Column {
  readonly u: number;
  /** The positions of its targets, from the top. */
  readonly vs: number[];
  /** The index in `vs` of the target nearest the current row, and the lowest value of the parabola. */
  nearest: number;
  lowest: number;
  /** Where on the row this column starts to be nearer than those to its left. */
  from: number;
}

/**
 * For each row from `top` to before `end`, the squared straight-line distance from each square to its nearest target,
 * in one reused array. It follows the lower envelope of the columns' parabolas, so many targets take no longer than a few.
 */
export function* measureRows(
  board: Geometry & Pick<Board, "targets">,
  top = 0,
  end = board.height,
): IterableIterator<Float64Array> {
  const lattice = new Lattice(board);
  const columns = groupByColumn(lattice, board.targets);
  const distances = new Float64Array(board.width);
  // Where columns of hexes are shifted, a row of the board lies on two rows of the lattice.
  const stride = lattice.shifted === "columns" ? 2 : 1;
  for (let y = top; y < end; y++) {
    const firsts = stride === 1 ? [0] : [0, 1].sort((a, b) => lattice.v(a, y) - lattice.v(b, y));
    for (const first of firsts) {
      const envelope = lowerEnvelope(lattice, columns, lattice.v(first, y));
      for (let x = first, index = 0; x < board.width; x += stride) {
        const u = lattice.u(x, y);
        while (index + 1 < envelope.length && envelope[index + 1].from <= u) index++;
        distances[x] = lattice.weightU * (u - envelope[index].u) ** 2 + envelope[index].lowest;
      }
    }
    yield distances;
  }
}

/** On a wrapped board, each target has a copy beyond each joined edge. */
function groupByColumn(lattice: Lattice, targets: readonly Point[]): Column[] {
  const copies = (value: number, period: number): number[] =>
    period === Infinity ? [value] : [value - period, value, value + period];
  const columns = new Map<number, Column>();
  for (const { x, y } of targets) {
    for (const u of copies(lattice.u(x, y), lattice.periodU)) {
      const column = columns.get(u) ?? { u, vs: [], nearest: 0, lowest: 0, from: 0 };
      column.vs.push(...copies(lattice.v(x, y), lattice.periodV));
      columns.set(u, column);
    }
  }
  for (const { vs } of columns.values()) vs.sort((a, b) => a - b);
  return [...columns.values()].sort((a, b) => a.u - b.u);
}

/** `v` must not decrease from one call to the next. */
function lowerEnvelope({ weightU, weightV }: Lattice, columns: readonly Column[], v: number): Column[] {
  const envelope: Column[] = [];
  for (const column of columns) {
    const { vs } = column;
    while (column.nearest + 1 < vs.length && vs[column.nearest + 1] - v <= v - vs[column.nearest]) column.nearest++;
    column.lowest = weightV * (vs[column.nearest] - v) ** 2;
    column.from = -Infinity;
    for (let left = envelope.at(-1); left !== undefined; left = envelope.at(-1)) {
      const rise = weightU * (column.u ** 2 - left.u ** 2) + column.lowest - left.lowest;
      const crossing = rise / (2 * weightU * (column.u - left.u));
      if (crossing >= left.from) {
        column.from = Math.floor(crossing) + 1;
        break;
      }
      envelope.pop();
    }
    envelope.push(column);
  }
  return envelope;
}
