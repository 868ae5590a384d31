// Moves that do not simply lead to the next square. A drawing needs extra marks to show them.
import type { Board, BoardMap } from "../core/board/board.js";
import { offsetsAt } from "../core/graph/geometry.js";
import { wrapsX, wrapsY } from "../core/graph/movement.js";
import type { Point } from "../core/point.js";

/** Whether a move can pass over squares. A path of such moves is hard to follow unless they are numbered. */
export function hasJumps({ offsets }: Board): boolean {
  return offsets.some(({ x, y }) => Math.abs(x) > 1 || Math.abs(y) > 1);
}

/** A move of a path that takes a link or crosses a wrapped edge. */
export interface Crossing {
  /** The move ends at `path[step]`. */
  readonly step: number;
  readonly from: Point;
  readonly to: Point;
  /** The ordinary move that crosses the edge. Null for a link. */
  readonly offset: Point | null;
}

export function findCrossings(board: BoardMap, path: readonly Point[]): Crossing[] {
  const { width, links, wrap } = board;
  if (links.length === 0 && wrap === "NONE") return [];
  const keyOf = (from: Point, to: Point): string => `${from.y * width + from.x} ${to.y * width + to.x}`;
  const linked = new Set(links.flatMap(({ from, to, oneWay }) => [keyOf(from, to), oneWay ? "" : keyOf(to, from)]));

  const crossings: Crossing[] = [];
  for (let step = 1; step < path.length; step++) {
    const [from, to] = [path[step - 1], path[step]];
    if (linked.has(keyOf(from, to))) {
      crossings.push({ step, from, to, offset: null });
      continue;
    }
    const offset = isPlainMove(board, from, to) ? undefined : findWrappingMove(board, from, to);
    if (offset !== undefined) crossings.push({ step, from, to, offset });
  }
  return crossings;
}

/** Whether one of the movement's offsets leads from one square to the other, without crossing an edge. */
export function isPlainMove(board: BoardMap, from: Point, to: Point): boolean {
  return offsetsAt(board, from).some(({ x, y }) => from.x + x === to.x && from.y + y === to.y);
}

/** The offset that leads from one square to the other across the wrapped edges, if there is one. */
export function findWrappingMove(board: BoardMap, from: Point, to: Point): Point | undefined {
  const { width, height, wrap } = board;
  const meets = (gap: number, side: number, wraps: boolean): boolean => (wraps ? gap % side : gap) === 0;
  return offsetsAt(board, from).find(
    ({ x, y }) => meets(from.x + x - to.x, width, wrapsX(wrap)) && meets(from.y + y - to.y, height, wrapsY(wrap)),
  );
}
