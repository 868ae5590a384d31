// Draws a path and the board's ends.
import type { Board } from "../../core/board/board.js";
import { MOVE_DIRECTIONS } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import { COLOURS } from "../colours.js";
import { findCrossings, hasJumps } from "../jumps.js";
import { drawDots } from "./bitmap.js";
import {
  arrowheadOutline,
  dashedStroke,
  diamondOutline,
  discOutline,
  fill,
  type Label,
  lineOutline,
  stroke,
} from "./elements.js";
import { curveArrowhead, linkCurve, MOST_CURVES } from "./rules.js";
import { along, between, MOST_MARKS, moveVector, type Scene, VISIBLE_FROM, withLength } from "./scene.js";

/** A path that would take more work than this to draw as a line is drawn as dots. */
const MOST_LINE_WORK = 60_000;
const PIXELS_PER_TURN = 20;

function isNumbered({ scale }: Scene, board: Board): boolean {
  return hasJumps(board) && scale >= VISIBLE_FROM.numbers;
}

/** A link is a dashed curve. A move across a wrapped edge leaves with an arrowhead, and comes in at the other edge. */
export function drawPath(scene: Scene, board: Board, path: readonly Point[], colour: string, isThin: boolean): string {
  if (path.length < 2) return "";
  const { scale, pixelOf } = scene;
  const width = Math.max(3, scale * (isThin || isNumbered(scene, board) ? 0.08 : 0.2));
  const crossings = findCrossings(board, path);
  const firsts = [0, ...crossings.map(({ step }) => step)];
  const parts = firsts.map((first, index) => turningPoints(scene, path.slice(first, firsts[index + 1])));
  if (measureWork(parts) > MOST_LINE_WORK) return drawDots(scene, path, colour);

  const lines = parts.map(lineOutline);
  const [curves, arrowheads]: string[][] = [[], []];
  const hasCurves = crossings.filter(({ offset }) => offset === null).length <= MOST_CURVES;
  for (const { from, to, offset } of crossings) {
    if (offset !== null) {
      const vector = between(pixelOf(from), pixelOf({ x: from.x + offset.x, y: from.y + offset.y }));
      const exit = reachEdge(scene, pixelOf(from), vector, 1);
      const entry = reachEdge(scene, pixelOf(to), vector, -1);
      const head = Math.min(Math.max(9, 1.5 * width), scene.margin - 2);
      lines.push(lineOutline([pixelOf(from), exit]), lineOutline([entry, pixelOf(to)]));
      arrowheads.push(arrowheadOutline(along(exit, withLength(vector, head), 1), vector, head));
    } else if (hasCurves) {
      const curve = linkCurve(scene, from, to);
      curves.push(lineOutline(curve));
      arrowheads.push(curveArrowhead(scene, curve));
    }
  }
  return (
    stroke(lines, colour, width) + dashedStroke(curves, colour, Math.max(2, 0.4 * width)) + fill(arrowheads, colour)
  );
}

/** Roughly how long these lines take to render, counted in turns. */
function measureWork(lines: readonly (readonly Point[])[]): number {
  let work = 0;
  for (const points of lines) {
    for (let index = 1; index < points.length; index++) {
      const { x, y } = between(points[index - 1], points[index]);
      work += 1 + (Math.abs(x) + Math.abs(y)) / PIXELS_PER_TURN;
    }
  }
  return work;
}

/** Where a move from `centre` meets the edge of the board, or else where it ends. With `sign` -1 it is traced back. */
function reachEdge({ width, height, margin }: Scene, centre: Point, vector: Point, sign: 1 | -1): Point {
  const share = (position: number, speed: number, length: number): number =>
    speed === 0 ? 1 : ((speed > 0 ? length - margin : margin) - position) / speed;
  const toEdge = Math.min(1, share(centre.x, sign * vector.x, width), share(centre.y, sign * vector.y, height));
  return along(centre, vector, sign * toEdge);
}

/** The pixels of the ends and the turns. A turn that is too near the one before to be seen is left out. */
function turningPoints({ pixelOf }: Scene, path: readonly Point[]): Point[] {
  const points = [pixelOf(path[0])];
  let [before, here] = [points[0], pixelOf(path[1] ?? path[0])];
  for (let step = 2; step < path.length; step++) {
    const after = pixelOf(path[step]);
    const isTurn = Math.abs(before.x + after.x - 2 * here.x) + Math.abs(before.y + after.y - 2 * here.y) > 1e-9;
    const last = points[points.length - 1];
    if (isTurn && Math.abs(here.x - last.x) + Math.abs(here.y - last.y) >= 2) points.push(here);
    [before, here] = [here, after];
  }
  points.push(here);
  return points;
}

export function drawSmoothPath({ scale, pixelOf }: Scene, path: readonly Point[]): string {
  return stroke(path.length < 2 ? [] : [lineOutline(path.map(pixelOf))], COLOURS.path, Math.max(3, 0.12 * scale));
}

/** The start, the targets, the heading, and a disc for the number of each jump. */
export function drawEnds(scene: Scene, board: Board, path: readonly Point[]): string {
  const { scale, pixelOf } = scene;
  const rim = ` stroke="${COLOURS.paper}" stroke-width="${Math.max(3, Math.round(0.08 * scale))}" paint-order="stroke"`;
  const stops = isNumbered(scene, board) ? path.slice(1, -1) : [];
  const discs = stops.map((square) => discOutline(pixelOf(square), 0.29 * scale));
  const targetRadius = Math.max(board.targets.length > 100 ? 3 : 10, 0.41 * scale);
  const diamondOf = (target: Point): string => diamondOutline(pixelOf(target), targetRadius);
  const targets =
    board.targets.length > MOST_MARKS
      ? drawDots(scene, board.targets, COLOURS.target)
      : fill(board.targets.map(diamondOf), COLOURS.target, rim);

  const radius = Math.max(8, 0.31 * scale);
  const start = [discOutline(pixelOf(board.start), radius)];
  const heading: string[] = [];
  if (board.heading !== null) {
    const vector = withLength(moveVector(scene, MOVE_DIRECTIONS[board.movement].indexOf(board.heading)), radius);
    heading.push(arrowheadOutline(along(pixelOf(board.start), vector, 0.75), vector, 1.15 * radius));
  }
  return fill(discs, COLOURS.path, rim) + targets + fill(start, COLOURS.start, rim) + fill(heading, COLOURS.paper);
}

export function numberJumps(scene: Scene, board: Board, path: readonly Point[]): Label[] {
  if (!isNumbered(scene, board) || path.length < 2) return [];
  return path.map((square, step) => {
    const text = String(step);
    const size = scene.scale * Math.min(0.36, 0.62 / text.length);
    return { text, centre: scene.pixelOf(square), size, colour: COLOURS.paper, isBold: true };
  });
}
