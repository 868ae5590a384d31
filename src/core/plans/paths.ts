import { type Point, pointAt } from "../point.js";

/** Each path has a square, numbered row by row, for each time step from 0 to its agent's last arrival. */
export type Paths = readonly Int32Array[];

export function sumOfCosts(paths: Paths): number {
  return paths.reduce((sum, path) => sum + path.length - 1, 0);
}

export function makespan(paths: Paths): number {
  return paths.reduce((latest, path) => Math.max(latest, path.length - 1), 0);
}

/** An agent stays on the last square of its path. */
export function squareAtTime(path: Int32Array, time: number): number {
  return path[Math.min(time, path.length - 1)];
}

export function pointsOf(squares: Int32Array, width: number): Point[] {
  const points = new Array<Point>(squares.length);
  for (let time = 0; time < squares.length; time++) points[time] = pointAt(squares[time], width);
  return points;
}
