// The marks of the start and the targets, with the agent's heading and footprint.
import { hasEnds } from "../../core/board/board.js";
import { isLargeAgent } from "../../core/graph/agent.js";
import { MOVE_DIRECTIONS } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import { type Frame, isInView, moveVectors } from "./frame.js";
import {
  along,
  arrowhead,
  type Badge,
  disc,
  type Mark,
  markBadge,
  markDots,
  MOST_MARKS,
  outline,
  type Shape,
  towards,
  withHalo,
} from "./shapes.js";

/** More targets than this would hide the board with their footprints, or far out with their letters. */
const MANY_TARGETS = 100;

/** The start and the targets stay large enough to see and to drag, however small a square is. */
export function endRadius(scale: number): number {
  return Math.max(8, scale * 0.38);
}

export function markEnds(frame: Frame, stops: readonly Point[]): Mark[] {
  const { board, colours } = frame;
  if (!hasEnds(board)) return [];
  const { start, targets } = board;
  return [
    ...markFootprints(frame, targets.length > MANY_TARGETS ? [] : targets, colours.target),
    ...markFootprints(frame, [start], colours.start),
    ...(stops.length > 0 ? numberStops(frame, stops) : markTargets(frame)),
    ...markHeading(frame),
    ...markEnd(frame, start, { text: "S", colour: colours.start }),
  ];
}

function markTargets(frame: Frame): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  const targets = board.targets.filter((target) => isInView(frame, target));
  if (targets.length > MOST_MARKS) return [markDots(frame, targets, colours.target)];
  if (targets.length <= MANY_TARGETS || frame.middles === "numbers") {
    return targets.flatMap((target) => markEnd(frame, target, { text: "E", colour: colours.target, isSquare: true }));
  }
  const shapes = targets.map((target) => ({ centre: pixelOf(target), radius: Math.max(2.5, 0.3 * scale), corner: 0 }));
  return withHalo(frame, { shapes, fill: colours.target });
}

/** Earlier stops lie on top, so a square that is visited twice shows its first number. */
function numberStops(frame: Frame, stops: readonly Point[]): Mark[] {
  const radius = Math.max(endRadius(frame.scale), 4 * String(stops.length).length);
  const badges = stops.map((stop, index) => {
    const badge = { text: String(index + 1), colour: frame.colours.target, isSquare: true };
    return isInView(frame, stop) ? markBadge(frame, frame.pixelOf(stop), radius, badge) : [];
  });
  return badges.reverse().flat();
}

/** Where squares have numbers, the square is outlined, and its badge moves to a corner. */
function markEnd(frame: Frame, square: Point, badge: Badge): Mark[] {
  const { colours, scale, pixelOf } = frame;
  if (frame.middles !== "numbers") return markBadge(frame, pixelOf(square), endRadius(scale), badge);
  return [
    { shapes: [outline(frame, square, scale - 2)], fill: colours.band, stroke: badge.colour, width: 2.5 },
    ...markBadge(frame, along(pixelOf(square), { x: scale, y: scale }, -0.46), Math.max(7, 0.19 * scale), badge),
  ];
}

function markHeading(frame: Frame): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  if (board.heading === null) return [];
  const move = MOVE_DIRECTIONS[board.movement].indexOf(board.heading);
  const ahead = towards({ x: 0, y: 0 }, moveVectors(frame)[move], endRadius(scale));
  const shapes = [arrowhead(along(pixelOf(board.start), ahead, 1.95), ahead, 0.8)];
  return withHalo(frame, { shapes, fill: colours.start });
}

/** The area that a large agent covers when it stands on each of these squares. */
export function markFootprints({ board, scale, pixelOf }: Frame, squares: readonly Point[], colour: string): Mark[] {
  if (!isLargeAgent(board)) return [];
  const { agentSize, agentRadius, width, height } = board;
  const side = agentSize ?? 0;
  const shapes = squares.map(pixelOf).map((centre): Shape => {
    if (agentRadius !== null) return disc(centre, Math.min(agentRadius, width + height) * scale);
    const middle = along(centre, { x: scale, y: scale }, (side - 1) / 2);
    return { centre: middle, radius: (side * scale) / 2, corner: scale / 5 };
  });
  return [
    { shapes, fill: colour, opacity: 0.18 },
    { shapes, stroke: colour, width: 1.5 },
  ];
}
