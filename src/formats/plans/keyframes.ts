// Where an agent is drawn at each moment. Between two keyframes, its place and its opacity change evenly.
import { type Point, pointAt } from "../../core/point.js";
import { findWrappingMove, isPlainMove } from "../jumps.js";
import type { Frame } from "../marks/frame.js";
import { along, subtract } from "../marks/shapes.js";

export interface Keyframe {
  /** In time steps. Two keyframes with the same time are a jump, during which the agent is not seen. */
  readonly time: number;
  readonly centre: Point;
  readonly opacity: 0 | 1;
}

const NO_MOVE: Point = { x: 0, y: 0 };

export function pointOfSquare({ board: { width } }: Frame, square: number): Point {
  return pointAt(square, width);
}

/** A straight run or a wait has keyframes only at its ends. At a link or a wrapped edge, the agent fades out and in. */
export function* listKeyframes(frame: Frame, path: Int32Array): Generator<Keyframe> {
  const { board, pixelOf } = frame;
  let from = pointOfSquare(frame, path[0]);
  let centre = pixelOf(from);
  let velocity: Point | null = null;
  for (let time = 0; time < path.length - 1; time++) {
    const to = pointOfSquare(frame, path[time + 1]);
    const next = pixelOf(to);
    // An agent that the plan avoids may step to a neighbour by other rules than the board's.
    const slides = (Math.abs(to.x - from.x) <= 1 && Math.abs(to.y - from.y) <= 1) || isPlainMove(board, from, to);
    const move = slides ? subtract(next, centre) : null;
    if (!isSameMove(move, velocity)) yield { time, centre, opacity: 1 };
    if (!slides) {
      const offset = findWrappingMove(board, from, to) ?? NO_MOVE;
      const exit = subtract(pixelOf(along(from, offset, 1)), centre);
      yield { time: time + 0.5, centre: along(centre, exit, 0.5), opacity: 0 };
      yield { time: time + 0.5, centre: along(next, exit, -0.5), opacity: 0 };
    }
    [from, centre, velocity] = [to, next, move];
  }
  yield { time: path.length - 1, centre, opacity: 1 };
}

/** Where an agent is drawn at any time, also between two steps. */
export function poseAt(frame: Frame, path: Int32Array, time: number): { centre: Point; opacity: number } {
  const step = Math.min(Math.floor(time), path.length - 1);
  const share = time - step;
  let before: Keyframe | undefined;
  for (const after of listKeyframes(frame, path.subarray(step, step + 2))) {
    if (before !== undefined && share < after.time) {
      const part = (share - before.time) / (after.time - before.time);
      const centre = along(before.centre, subtract(after.centre, before.centre), part);
      return { centre, opacity: before.opacity + (after.opacity - before.opacity) * part };
    }
    before = after;
  }
  return { centre: frame.pixelOf(pointOfSquare(frame, path[step])), opacity: 1 };
}

function isSameMove(a: Point | null, b: Point | null): boolean {
  return a !== null && b !== null && Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 1e-6;
}
