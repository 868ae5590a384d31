// Checks for the parts that a router's questions have in common.
import type { Size } from "./board/board.js";
import { checkEnd, checkInside } from "./board/ends.js";
import { checkHeading } from "./board/rules.js";
import { checkList, checkPoint, isGiven } from "./board/values.js";
import { badField } from "./errors.js";
import { type Blockers, blockSquares } from "./graph/blocked.js";
import type { MoveGraph } from "./graph/move-graph.js";
import type { Direction } from "./graph/movement.js";
import { checkSquareCount } from "./limits.js";
import type { Point } from "./point.js";

export type PointCheck = (graph: MoveGraph, value: unknown, name: string) => Point;

export const checkOpen: PointCheck = ({ source, map }, value, name) => checkEnd(source, value, name, map.squares);

export function checkOnMap({ map }: { readonly map: Size }, value: unknown, name: string): Point {
  const point = checkPoint(value, name);
  checkInside(map, point, name);
  return point;
}

/** One point or a list of them, as a list that is not empty. */
export function checkPoints(graph: MoveGraph, value: unknown, name: string, check: PointCheck): Point[] {
  if (!Array.isArray(value)) return [check(graph, value, name)];
  if (value.length === 0) throw badField(name, "is empty, and needs at least one point");
  return checkList(value, name, Infinity, (entry, entryName) => check(graph, entry, entryName));
}

/** An open knight board may have more squares than the limit, and then answers only plain routes. */
export function checkSearchable({ map }: { readonly map: Size }, squareLimit: number): void {
  checkSquareCount(map.width, map.height, squareLimit);
}

export function chooseHeading({ map }: MoveGraph, heading: unknown): Direction | null {
  return isGiven(heading) ? checkHeading(heading, map.movement) : map.heading;
}

export function checkBlocked(
  graph: MoveGraph,
  blocked: unknown,
  starts: readonly Point[],
  squareLimit: number,
): Blockers | null {
  if (!isGiven(blocked)) return null;
  // The check that names the entry at fault takes longer than a prepared route, so it runs only when one is.
  const squares =
    findSquares(graph.map, blocked) ??
    checkList(blocked, "blocked", Infinity, (entry, name) => graph.squareAt(checkOnMap(graph, entry, name)));
  if (squares.length > 0) checkSearchable(graph, squareLimit);
  return blockSquares(
    graph,
    squares,
    starts.map((start) => graph.squareAt(start)),
  );
}

/** The numbers of a list's squares. Null unless it is a list of points on the board. */
function findSquares({ width, height }: Size, points: unknown): number[] | null {
  if (!Array.isArray(points)) return null;
  const squares = new Array<number>(points.length);
  for (let index = 0; index < points.length; index++) {
    const { x, y } = (points[index] ?? {}) as Partial<Record<"x" | "y", unknown>>;
    if (typeof x !== "number" || typeof y !== "number" || x >>> 0 !== x || y >>> 0 !== y) return null;
    if (x >= width || y >= height) return null;
    squares[index] = (y * width + x) | 0;
  }
  return squares;
}
