// Draws paths, the start and the targets, and the cursor.
import type { Board } from "../../../core/board/board.js";
import { MOVE_DIRECTIONS } from "../../../core/graph/movement.js";
import type { Point } from "../../../core/point.js";
import { findCrossings, hasJumps } from "../../../formats/jumps.js";
import type { Path } from "../service/answers.js";
import { addLinkCurve, drawFootprint, neighbourCentres } from "./board-marks.js";
import { between, centreOf, clamp } from "./camera.js";
import {
  addCircle,
  addLine,
  addOutline,
  chooseFont,
  fill,
  type Frame,
  isOnCanvas,
  type Line,
  NUMBER_SCALE,
  stroke,
  towards,
  write,
} from "./pen.js";

/** With more targets than this, their footprints would hide the board. */
const MOST_FOOTPRINTS = 100;

/** The start and the targets stay large enough to see and to drag, however far out the view is. */
export function endRadius(scale: number): number {
  return Math.max(8, scale * 0.38);
}

/** The side of the brush, in squares. It is one, unless a square is too small to see. */
export function brushSize(scale: number): number {
  return clamp(Math.round(4 / scale), 1, 8);
}

interface PathStyle {
  readonly colour: string;
  readonly isDashed?: boolean;
  /** A hollow path is a wide, pale band, so that numbers can be read on it. */
  readonly isHollow?: boolean;
}

export function drawPath(frame: Frame, board: Board, path: Path, { colour, isDashed, isHollow }: PathStyle): void {
  const { context, camera, theme } = frame;
  const jumps = hasJumps(board);
  const crossings = new Map(findCrossings(board, path).map((crossing) => [crossing.step, crossing]));
  context.beginPath();
  let last: Point | undefined;
  path.forEach((point, index) => {
    const centre = centreOf(camera, point);
    const crossing = crossings.get(index);
    const isNeeded = index === path.length - 1 || crossing !== undefined || crossings.has(index + 1);
    // Far out, most points are within a pixel or two of the one before.
    if (last && !isNeeded && Math.abs(centre.x - last.x) + Math.abs(centre.y - last.y) < 2) return;
    if (crossing?.offset === null) addLinkCurve(frame, crossing.from, crossing.to);
    else if (crossing && last)
      addWrappedMove(
        frame,
        last,
        centreOf(camera, { x: crossing.from.x + crossing.offset.x, y: crossing.from.y + crossing.offset.y }),
        centre,
      );
    else context.lineTo(centre.x, centre.y);
    last = centre;
  });

  const width = clamp(camera.scale * (jumps ? 0.07 : 0.15), 2.5, 8);
  const dash = isDashed ? [width * 0.8, width * 2] : [];
  if (isHollow)
    return strokeHollow(frame, jumps ? path : [], { colour, width: camera.scale * (jumps ? 0.06 : 0.84), dash });
  stroke(frame, { colour: theme.halo, width: width + 2, dash });
  stroke(frame, { colour, width, dash });
  if (jumps && camera.scale >= NUMBER_SCALE / 2) numberMoves(frame, path, colour);
  else if (isDashed && last) drawBadge(frame, last, width * 1.3, colour, "");
}

/** Jumps pass over other squares, so they are given a narrow band, and a disc at each of `stops`. */
function strokeHollow(frame: Frame, stops: Path, line: Line): void {
  const { context, camera, theme } = frame;
  stroke(frame, { ...line, width: line.width + 3 });
  stroke(frame, { colour: theme.band, width: line.width });
  context.beginPath();
  for (const stop of stops) addCircle(frame, centreOf(camera, stop), 0.36 * camera.scale);
  fill(frame, theme.band);
  stroke(frame, { colour: line.colour, width: 1.5 });
}

/** The move goes out towards `beyond`, past the edge, and comes in from the same direction at the opposite edge. */
function addWrappedMove(frame: Frame, from: Point, beyond: Point, to: Point): void {
  const share = 0.7;
  addLine(frame, from, between(from, beyond, share));
  addLine(frame, { x: to.x - (beyond.x - from.x) * share, y: to.y - (beyond.y - from.y) * share }, to);
}

/** Straight lines between some of a path's squares, with a dot on each. */
export function drawSmoothedPath(frame: Frame, board: Board, path: Path): void {
  const { camera, theme } = frame;
  drawPath(frame, board, path, { colour: theme.path });
  for (const point of path)
    drawBadge(frame, centreOf(camera, point), clamp(camera.scale * 0.16, 2.5, 8), theme.path, "");
}

function numberMoves(frame: Frame, path: Path, colour: string): void {
  const { camera } = frame;
  const hasNumbers = camera.scale >= NUMBER_SCALE;
  const radius = camera.scale * (hasNumbers ? 0.3 : 0.2) + 1;
  for (let move = 1; move < path.length; move++) {
    drawBadge(frame, centreOf(camera, path[move]), radius, colour, hasNumbers ? String(move) : "");
  }
}

function drawBadge(frame: Frame, centre: Point, radius: number, colour: string, label: string): void {
  const { context, theme } = frame;
  if (!isOnCanvas(frame, centre, radius)) return;
  context.beginPath();
  if (label === "E") context.roundRect(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius, radius * 0.35);
  else addCircle(frame, centre, radius);
  stroke(frame, { colour: theme.halo, width: 3 });
  fill(frame, colour);
  chooseFont(frame, radius * 1.15, theme.paper, 700);
  write(frame, label, centre, radius * 1.7);
}

/** A round S, and a square E for each target. If they are hollow, the letter is on a corner and the middle is free. */
export function drawEnds(frame: Frame, board: Board, path: Path, isHollow: boolean): void {
  const { start, targets, heading } = board;
  const { context, camera, theme } = frame;
  const { scale } = camera;
  const radius = endRadius(scale);
  const drawEnd = (square: Point, colour: string, label: string): void => {
    const centre = centreOf(camera, square);
    if (targets.length <= MOST_FOOTPRINTS) drawFootprint(frame, board, square, colour);
    if (!isHollow) return drawBadge(frame, centre, radius, colour, label);
    context.beginPath();
    addOutline(frame, centre, scale - 2);
    fill(frame, theme.band);
    stroke(frame, { colour, width: 2.5 });
    drawBadge(
      frame,
      { x: centre.x - 0.46 * scale, y: centre.y - 0.46 * scale },
      Math.max(7, 0.19 * scale),
      colour,
      label,
    );
  };
  for (const target of targets) drawEnd(target, theme.target, "E");
  if (heading !== null) {
    const ahead = neighbourCentres(frame, board, start)[MOVE_DIRECTIONS[board.movement].indexOf(heading)];
    const at = (forwards: number, sideways = 0): Point =>
      towards(centreOf(camera, start), ahead, forwards * radius, sideways * radius);
    context.beginPath();
    addLine(frame, at(1.15, -0.55), at(1.85), at(1.15, 0.55), at(1.15, -0.55));
    stroke(frame, { colour: theme.halo, width: 3 });
    fill(frame, theme.start);
  }
  drawEnd(start, theme.start, "S");

  // The target at which a knight arrives also shows the move's number.
  const last = path.at(-1);
  if (hasJumps(board) && !isHollow && scale >= NUMBER_SCALE && last && path.length > 1) {
    const { x, y } = centreOf(camera, last);
    drawBadge(
      frame,
      { x: x + radius * 0.85, y: y + radius * 0.85 },
      Math.max(7, radius * 0.42),
      theme.path,
      String(path.length - 1),
    );
  }
}

export function drawCursor(frame: Frame, square: Point): void {
  const { context, camera, theme } = frame;
  context.beginPath();
  addOutline(frame, centreOf(camera, square), camera.scale * brushSize(camera.scale) + 1);
  stroke(frame, { colour: theme.halo, width: 4 });
  stroke(frame, { colour: theme.ink, width: 2 });
}
