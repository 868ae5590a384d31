// The marks of links and wrapped edges.
import type { Link } from "../../core/board/board.js";
import { wrapsX, wrapsY } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import { isActive } from "../links.js";
import { type Frame, isInView } from "./frame.js";
import {
  along,
  arrowhead,
  clamp,
  cross,
  type Curve,
  disc,
  line,
  type Mark,
  markDots,
  MOST_MARKS,
  type Shape,
  subtract,
  towards,
  withHalo,
} from "./shapes.js";

/** More curves than this would hide the board, so only the links' ends are drawn. */
export const MOST_CURVES = 500;

type DrawnLink = Omit<Link, "cost">;

/**
 * A curve, so that a link does not look like a row of ordinary moves. It is the same in both directions. Its arrowhead
 * is in the middle, where the marks on its ends do not cover it.
 */
export function shapeLink({ scale, pixelOf }: Frame, link: Pick<Link, "from" | "to">): { curve: Curve; head: Shape } {
  const [from, to] = [pixelOf(link.from), pixelOf(link.to)];
  const vector = subtract(to, from);
  const bend = (vector.x || vector.y) > 0 ? -0.3 : 0.3;
  const head = towards(from, to, clamp(0.36 * scale, 10, 20));
  return {
    curve: { from, control: along(from, vector, 0.5, bend), to },
    head: arrowhead(along(along(from, vector, 0.5, bend / 2), head, 0.5), head),
  };
}

/** A point of the curve if both shares are equal, and otherwise the control point of the part between them. */
function blossom({ from, control, to }: Curve, first: number, second: number): Point {
  const [near, far] = [along(from, subtract(control, from), first), along(control, subtract(to, control), first)];
  return along(near, subtract(far, near), second);
}

/** Takes about this length off each end of a link's curve. */
function shorten(curve: Curve, length: number): Curve {
  const { x, y } = subtract(curve.control, curve.from);
  const share = Math.min(0.5, length / (2 * Math.hypot(x, y)));
  const rest = 1 - share;
  return { from: blossom(curve, share, share), control: blossom(curve, share, rest), to: blossom(curve, rest, rest) };
}

/** An inactive link is grey, with a cross in place of any arrowhead. */
export function markLinks(frame: Frame, links: readonly DrawnLink[]): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  const isCrowded = links.length > MOST_CURVES;
  const radius = Math.max(isCrowded ? 1 : 4, 0.4 * scale);
  const width = clamp(0.06 * scale, 1.5, 3);
  const curvesOf = (some: readonly DrawnLink[]): ReturnType<typeof shapeLink>[] =>
    isCrowded ? [] : some.map((link) => shapeLink(frame, link));
  const markAll = (some: readonly DrawnLink[], stroke: string): Mark[] => {
    const ends = some.flatMap(({ from, to }) => [from, to]).filter((end) => isInView(frame, end));
    if (ends.length > MOST_MARKS) return [markDots(frame, ends, stroke)];
    // A curve stops at its rings, because a dash across a number would read as part of it.
    const curves = curvesOf(some).map(({ curve }) => shorten(curve, radius));
    return [
      { shapes: ends.map((end) => disc(pixelOf(end), radius)), stroke, width },
      { shapes: curves, stroke, width, dash: [2 * width, 3 * width] },
    ];
  };
  const active = links.filter((link) => isActive(board, link));
  const inactive = links.filter((link) => !isActive(board, link));
  const crosses = curvesOf(inactive).flatMap(({ curve }) => cross(blossom(curve, 0.5, 0.5), 2.2 * width));
  return [
    ...markAll(inactive, colours.inactive),
    ...withHalo(frame, { shapes: crosses, stroke: colours.label, width }),
    ...markAll(active, colours.rule),
    { shapes: curvesOf(active.filter(({ oneWay }) => oneWay)).map(({ head }) => head), fill: colours.rule },
  ];
}

/** A dashed line just outside each edge that joins the opposite one. */
export function markWrappedEdges({ board, colours, edges, visible, scale, pixelOf }: Frame): Mark {
  // Only the part in view: a whole edge may have tens of thousands of dashes.
  const first = pixelOf({ x: visible.left, y: visible.top });
  const last = pixelOf({ x: visible.right, y: visible.bottom });
  const [left, right] = [first.x - 2 * scale, last.x + scale].map((x) => clamp(x, edges.left, edges.right));
  const [top, bottom] = [first.y - 2 * scale, last.y + scale].map((y) => clamp(y, edges.top, edges.bottom));
  const columns = wrapsX(board.wrap) ? [edges.left - 4, edges.right + 4] : [];
  const rows = wrapsY(board.wrap) ? [edges.top - 4, edges.bottom + 4] : [];
  const shapes = [
    ...columns.map((x) => line({ x, y: top }, { x, y: bottom })),
    ...rows.map((y) => line({ x: left, y }, { x: right, y })),
  ];
  return { shapes, stroke: colours.rule, width: 2, dash: [5, 6] };
}
