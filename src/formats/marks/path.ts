// The marks of a path: its line, the links and wrapped edges that it crosses, and the numbers of its jumps.
import { type Point, samePoint } from "../../core/point.js";
import { type Crossing, findCrossings, hasJumps } from "../jumps.js";
import { endRadius } from "./ends.js";
import { type Frame, isInView, VISIBLE_FROM } from "./frame.js";
import { MOST_CURVES, shapeLink } from "./rules.js";
import {
  along,
  arrowhead,
  clamp,
  disc,
  isBeside,
  line,
  type Mark,
  markBadge,
  markDots,
  type Shape,
  subtract,
  towards,
  withHalo,
} from "./shapes.js";

/** A path that would take more work than this to draw as a line is drawn as dots. */
const MOST_LINE_WORK = 30_000;
const PIXELS_PER_TURN = 20;

export interface DrawnPath {
  readonly squares: readonly Point[];
  readonly colour: string;
  /** A path that falls short is dashed, and ends in a dot. A smoothed path has a dot on each of its squares. */
  readonly style?: "fallsShort" | "smoothed";
  readonly opacity?: number;
}

export function markPath(frame: Frame, { squares, colour, style }: DrawnPath): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  if (squares.length < 2) return [];
  const crossings = style === "smoothed" ? [] : findCrossings(board, squares);
  const turns = listTurns(frame, squares, crossings);
  if (measureWork(turns) > MOST_LINE_WORK) return [markDots(frame, squares, colour)];

  const jumps = hasJumps(board);
  const width = clamp(scale * (jumps ? 0.07 : 0.16), 3, 9);
  const dash = style === "fallsShort" ? [0.8 * width, 2 * width] : undefined;
  const lines = turns.map((points) => ({ points }));
  const { strokes, heads } = shapeCrossings(frame, crossings);
  const discsOn = (stops: readonly Point[], radius: number): Shape[] =>
    stops.filter((stop) => isInView(frame, stop)).map((stop) => disc(pixelOf(stop), radius));

  if (frame.middles === "numbers") {
    // Numbers are read on a pale band. Jumps pass over other squares, so theirs is narrow, with a disc at each stop.
    const band = scale * (jumps ? 0.06 : 0.84);
    // A square between two crossings is on no line, so it gets one of its own.
    const landings = crossings.map(({ to }) => line(pixelOf(to), along(pixelOf(to), { x: 1, y: 0 }, 0.1)));
    const shapes = [...lines, ...landings];
    return [
      { shapes: strokes, stroke: colour, width, dash },
      { shapes: heads, fill: colour },
      { shapes, stroke: colour, width: band + 3, dash },
      { shapes, stroke: colours.band, width: band },
      { shapes: discsOn(jumps ? squares : [], 0.36 * scale), fill: colours.band, stroke: colour, width: 1.5 },
    ];
  }
  const isDotted = style === "smoothed" || (jumps && scale >= VISIBLE_FROM.arrows);
  const dotted = isDotted ? squares : style === "fallsShort" ? squares.slice(-1) : [];
  return [
    ...withHalo(frame, { shapes: [...lines, ...strokes], stroke: colour, width, dash }),
    { shapes: [...heads, ...discsOn(dotted, 1.3 * width)], fill: colour },
  ];
}

/** A path of jumps is hard to follow unless they are numbered. On a target, the number moves to a corner. */
export function numberJumps(frame: Frame, { squares, colour }: DrawnPath): Mark[] {
  const { board, scale, pixelOf } = frame;
  if (!hasJumps(board) || scale < VISIBLE_FROM.numbers || frame.middles === "numbers") return [];
  return squares.flatMap((square, step) => {
    if (step === 0 || !isInView(frame, square)) return [];
    const badge = { text: String(step), colour };
    const isArrival = step === squares.length - 1 && board.targets.some((target) => samePoint(target, square));
    if (!isArrival) return markBadge(frame, pixelOf(square), 0.3 * scale + 1, badge);
    const corner = along(pixelOf(square), { x: 1, y: 1 }, 0.85 * endRadius(scale));
    return markBadge(frame, corner, Math.max(7, 0.18 * scale), badge);
  });
}

/** For each unbroken part of the path in view, the pixels of its ends and of the turns that are far enough apart. */
function listTurns(frame: Frame, path: readonly Point[], crossings: readonly Crossing[]): Point[][] {
  const parts: Point[][] = [];
  let points: Point[] | null = null;
  let direction = { x: 0, y: 0 };
  for (let step = 1, next = 0; step < path.length; step++) {
    const isCrossing = next < crossings.length && crossings[next].step === step;
    if (isCrossing) next++;
    if (isCrossing || !isInView(frame, path[step - 1], path[step])) {
      points = null;
      continue;
    }
    const to = frame.pixelOf(path[step]);
    if (points === null) parts.push((points = [frame.pixelOf(path[step - 1])]));
    const last = points.length - 1;
    const move = subtract(to, points[last]);
    const isStraight = Math.abs(move.x - direction.x) + Math.abs(move.y - direction.y) < 1e-6;
    const canReplaceLast = last > 0 && (isStraight || isBeside(points[last], points[last - 1]));
    points[canReplaceLast ? last : last + 1] = to;
    direction = move;
  }
  return parts;
}

/** Roughly how long these lines take to render, counted in turns. */
function measureWork(lines: readonly (readonly Point[])[]): number {
  let work = 0;
  for (const points of lines) {
    for (let index = 1; index < points.length; index++) {
      const { x, y } = subtract(points[index], points[index - 1]);
      work += 1 + (Math.abs(x) + Math.abs(y)) / PIXELS_PER_TURN;
    }
  }
  return work;
}

/** A link is a curve. A move across a wrapped edge leaves with an arrowhead, and comes in at the other edge. */
function shapeCrossings(frame: Frame, crossings: readonly Crossing[]): { strokes: Shape[]; heads: Shape[] } {
  const { scale, pixelOf } = frame;
  const [strokes, heads]: Shape[][] = [[], []];
  const hasCurves = crossings.filter(({ offset }) => offset === null).length <= MOST_CURVES;
  for (const { from, to, offset } of crossings) {
    if (offset !== null) {
      const [before, after] = [pixelOf(from), pixelOf(to)];
      const beyond = pixelOf({ x: from.x + offset.x, y: from.y + offset.y });
      const exit = reachEdge(frame, before, subtract(beyond, before));
      const head = towards(before, beyond, clamp(0.3 * scale, 9, 15));
      strokes.push(line(before, exit), line(reachEdge(frame, after, subtract(before, beyond)), after));
      heads.push(arrowhead(along(exit, head, 1), head));
    } else if (hasCurves) {
      const { curve, head } = shapeLink(frame, { from, to });
      strokes.push(curve);
      heads.push(head);
    }
  }
  return { strokes, heads };
}

/** Where a move from `centre` meets the edge of the board, or else where it ends. */
function reachEdge({ edges: { left, top, right, bottom } }: Frame, centre: Point, move: Point): Point {
  const share = (position: number, speed: number, low: number, high: number): number =>
    speed === 0 ? 1 : ((speed > 0 ? high : low) - position) / speed;
  return along(centre, move, Math.min(1, share(centre.x, move.x, left, right), share(centre.y, move.y, top, bottom)));
}
