// The convex hull of a board's walls, which tells a picture of a maze from the margin round it.
import { type Size, WALL } from "../../core/board/board.js";
import { type Message, msg, option } from "../../core/message.js";
import type { Point } from "../../core/point.js";

export interface Squares extends Size {
  readonly squares: Uint8Array;
}

/** For each row, the first and the last column inside the hull. In a row outside it, `first` is after `last`. */
export interface Hull {
  readonly first: Int32Array;
  readonly last: Int32Array;
}

/** The hull of the walls' centres. Null if there is no wall. */
export function hullOfWalls({ width, height, squares }: Squares): Hull | null {
  // The right side is mirrored, so that one function finds both.
  const [left, right] = [new Int32Array(height).fill(width), new Int32Array(height).fill(width)];
  for (let y = 0; y < height; y++) {
    const row = squares.subarray(y * width, (y + 1) * width);
    const x = row.indexOf(WALL);
    if (x >= 0) [left[y], right[y]] = [x, width - 1 - row.lastIndexOf(WALL)];
  }
  if (left.every((x) => x === width)) return null;
  return { first: convexSide(left, width), last: convexSide(right, width).map((x) => width - 1 - x) };
}

/** Andrew's monotone chain. Changes each row's first wall, or `none`, to its first column inside the hull. */
function convexSide(side: Int32Array, none: number): Int32Array {
  const corners: number[] = [];
  const xAt = (y: number, above: number, below: number): number =>
    side[above] + ((side[below] - side[above]) * (y - above)) / (below - above);
  side.forEach((x, y) => {
    if (x === none) return;
    while (corners.length >= 2) {
      const [above, middle] = [corners[corners.length - 2], corners[corners.length - 1]];
      if (side[middle] < xAt(middle, above, y)) break;
      corners.pop();
    }
    corners.push(y);
  });
  for (let corner = 1; corner < corners.length; corner++) {
    const [above, below] = [corners[corner - 1], corners[corner]];
    for (let y = above + 1; y < below; y++) side[y] = Math.ceil(xAt(y, above, below));
  }
  return side;
}

export function isInHull({ first, last }: Hull, x: number, y: number): boolean {
  return x >= first[y] && x <= last[y];
}

/** The warning for a path on an image that was read without `maze`, or null. */
export function warnOfMargin(
  board: Size & { readonly squares: Uint8Array | null },
  path: readonly Point[],
): Message | null {
  const { width, height, squares } = board;
  const hull = squares && hullOfWalls({ width, height, squares });
  if (hull === null || path.every(({ x, y }) => isInHull(hull, x, y))) return null;
  return msg`the path goes round the outside of the walls; if the image is a maze with a margin, give ${option("maze", true)}`;
}
