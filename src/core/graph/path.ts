import type { Point } from "../point.js";

/** A path in a byte a step: each move's place in the board's `offsets`. The start is kept beside it. */
export type Moves = Uint8Array;

/** The squares of a path, from the one at `offset`, at most `count` of them. */
export function pathOf(start: Point, moves: Moves, offsets: readonly Point[], offset = 0, count = Infinity): Point[] {
  const end = Math.min(moves.length + 1, offset + count);
  const path = new Array<Point>(Math.max(0, end - offset));
  let { x, y } = start;
  for (let step = 0; step < end; step++) {
    if (step > 0) {
      const move = offsets[moves[step - 1]];
      x += move.x;
      y += move.y;
    }
    if (step >= offset) path[step - offset] = { x, y };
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
  for (let step = 0, seen = 0; waypoints.length < count; seen++) {
    if (seen >= offset) waypoints.push({ x, y });
    if (step === moves.length) break;
    const first = step;
    const move = moves[step++];
    while (step < moves.length && moves[step] === move) step++;
    x += offsets[move].x * (step - first);
    y += offsets[move].y * (step - first);
  }
  return waypoints;
}
