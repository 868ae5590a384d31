import type { Point } from "./point.js";

/** A path in a byte a step: each move's place in the board's `offsets`. The start is kept beside it. */
export type Moves = Uint8Array;

/** The squares of a path, from the one at `offset`, at most `count` of them. */
export function pathOf(start: Point, moves: Moves, offsets: readonly Point[], offset = 0, count = Infinity): Point[] {
  const path: Point[] = [];
  const end = Math.min(moves.length + 1, offset + count);
  let { x, y } = start;
  for (let step = 0; step < end; step++) {
    if (step > 0) {
      x += offsets[moves[step - 1]].x;
      y += offsets[moves[step - 1]].y;
    }
    if (step >= offset) path.push({ x, y });
  }
  return path;
}

/** The ends and the turns of a path, paged as in `pathOf`. A turn is a square left by another move than entered it. */
export function waypointsOf(
  start: Point,
  moves: Moves,
  offsets: readonly Point[],
  offset = 0,
  count = Infinity,
): Point[] {
  const waypoints: Point[] = [];
  let { x, y } = start;
  for (let step = 0, seen = 0; step <= moves.length && waypoints.length < count; step++) {
    const isLast = step === moves.length;
    if ((step === 0 || isLast || moves[step] !== moves[step - 1]) && seen++ >= offset) waypoints.push({ x, y });
    if (isLast) break;
    x += offsets[moves[step]].x;
    y += offsets[moves[step]].y;
  }
  return waypoints;
}
