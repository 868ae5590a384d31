// Closes the margin round a picture of a maze, and finds the gaps in its outer wall.
import { WALL } from "../../core/board/board.js";
import { badField } from "../../core/errors.js";
import { type Point, pointAt } from "../../core/point.js";
import { type Hull, hullOfWalls, isInHull, type Squares } from "./hull.js";

/** Makes every square outside the convex hull of the walls a wall. Returns the hull. */
export function closeMargin(picture: Squares): Hull {
  const { width, height, squares } = picture;
  const hull = hullOfWalls(picture);
  if (hull === null) throw badField("maze", "is given, but no pixel of the image is a wall");
  for (let y = 0; y < height; y++) {
    const row = squares.subarray(y * width, (y + 1) * width);
    row.fill(WALL, 0, hull.first[y]).fill(WALL, hull.last[y] + 1);
  }
  return hull;
}

/** The middle square of each gap, from the upper left. A gap is a run of open squares along the hull's edge. */
export function findGaps({ width, height, squares }: Squares, hull: Hull): Point[] {
  const isInside = (x: number, y: number): boolean => isInHull(hull, x, y);
  const isOpen = (x: number, y: number): boolean => isInside(x, y) && squares[y * width + x] !== WALL;
  const isOnEdge = (x: number, y: number): boolean =>
    isOpen(x, y) && !(isInside(x - 1, y) && isInside(x + 1, y) && isInside(x, y - 1) && isInside(x, y + 1));
  const queue = new Int32Array(squares.length);
  const pointOf = (square: number): Point => pointAt(square, width);

  /** A flood fill, whose result lasts until the next one. A diagonal step must pass an open square and the outside. */
  function flood(start: number, isReached: Uint8Array, canEnter: typeof isOpen): Int32Array {
    let length = 0;
    isReached[(queue[length++] = start)] = 1;
    for (let next = 0; next < length; next++) {
      const { x, y } = pointOf(queue[next]);
      for (let toY = y - 1; toY <= y + 1; toY++) {
        for (let toX = x - 1; toX <= x + 1; toX++) {
          if (isReached[toY * width + toX] !== 0 || !canEnter(toX, toY)) continue;
          const isStraight = toX === x || toY === y;
          const followsEdge = isStraight || (isOpen(toX, y) ? !isInside(x, toY) : isOpen(x, toY) && !isInside(toX, y));
          if (followsEdge) isReached[(queue[length++] = toY * width + toX)] = 1;
        }
      }
    }
    return queue.subarray(0, length);
  }

  const [isInRun, isInRegion] = [new Uint8Array(squares.length), new Uint8Array(squares.length)];
  const gaps: Point[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = hull.first[y]; x <= hull.last[y]; x++) {
      const square = y * width + x;
      if (isInRun[square] === 1 || !isOnEdge(x, y)) continue;
      const run = Array.from(flood(square, isInRun, isOnEdge), pointOf);
      // A round or uneven wall leaves shallow pockets inside the hull. They lead nowhere, and are not gaps.
      const region = isInRegion[square] === 1 ? null : flood(square, isInRegion, isOpen);
      const isShallow = region !== null && region.length <= run.length * Math.max(1, run.length / 2);
      const isPocket =
        isShallow && region.every((each) => isInRun[each] === 1 || !isOnEdge(each % width, Math.floor(each / width)));
      if (!isPocket) gaps.push(middleOf(run));
    }
  }
  return gaps.sort((a, b) => a.x + a.y - b.x - b.y);
}

function middleOf(run: readonly Point[]): Point {
  const mean = (axis: "x" | "y"): number => run.reduce((sum, point) => sum + point[axis], 0) / run.length;
  const [x, y] = [mean("x"), mean("y")];
  const distance = (point: Point): number => Math.hypot(point.x - x, point.y - y);
  return run.reduce((nearest, point) => (distance(point) < distance(nearest) ? point : nearest));
}
