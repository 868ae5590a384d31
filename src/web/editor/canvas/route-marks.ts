import type { Board } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { hasJumps } from "../../../formats/jumps.js";
import type { Path } from "../service/answers.js";
import { centreOf, clamp } from "./camera.js";
import { addCircle, chooseFont, fill, isOnCanvas, stroke, write } from "./pen.js";
import type { Frame } from "./scene.js";
import { NUMBER_SCALE } from "./square-marks.js";

/** The start and the targets stay large enough to see and to grab, however far out the view is. */
export function endRadius(scale: number): number {
  return Math.max(8, scale * 0.38);
}

interface PathStyle {
  readonly colour: string;
  readonly dashed?: boolean;
}

export function drawPath(frame: Frame, board: Board, path: Path, { colour, dashed }: PathStyle): void {
  const { context, camera, theme } = frame;
  const jumps = hasJumps(board);
  const width = clamp(camera.scale * (jumps ? 0.07 : 0.15), 2.5, 8);
  context.beginPath();
  let last: Point | undefined;
  path.forEach((point, index) => {
    const { x, y } = centreOf(camera, point);
    // Far out, most points are within a pixel or two of the one before.
    if (last && index < path.length - 1 && Math.abs(x - last.x) + Math.abs(y - last.y) < 2) return;
    context.lineTo(x, y);
    last = { x, y };
  });
  const dash = dashed ? [width * 0.8, width * 2] : [];
  stroke(frame, { colour: theme.halo, width: width + 2, dash });
  stroke(frame, { colour, width, dash });
  if (jumps && camera.scale >= NUMBER_SCALE / 2) numberMoves(frame, path, colour);
  else if (dashed && last) drawBadge(frame, last, width * 1.3, colour, "");
}

function numberMoves(frame: Frame, path: Path, colour: string): void {
  const { camera } = frame;
  const hasNumbers = camera.scale >= NUMBER_SCALE;
  const radius = camera.scale * (hasNumbers ? 0.3 : 0.2) + 1;
  for (let move = 1; move < path.length; move++) {
    drawBadge(frame, centreOf(camera, path[move]), radius, colour, hasNumbers ? String(move) : "");
  }
}

function drawBadge(frame: Frame, centre: Point, radius: number, colour: string, label: string, square = false): void {
  const { context, theme } = frame;
  if (!isOnCanvas(frame, centre, radius)) return;
  context.beginPath();
  if (square) context.roundRect(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius, radius * 0.35);
  else addCircle(frame, centre, radius);
  stroke(frame, { colour: theme.halo, width: 3 });
  fill(frame, colour);
  chooseFont(frame, radius * 1.15, theme.paper, 700);
  write(frame, label, centre, radius * 1.7);
}

/** A round S, and a square E for each target. The one at which a knight arrives also shows the move's number. */
export function drawEnds(frame: Frame, board: Board, path: Path): void {
  const { start, targets } = board;
  const { camera, theme } = frame;
  const radius = endRadius(camera.scale);
  for (const target of targets) drawBadge(frame, centreOf(camera, target), radius, theme.target, "E", true);
  drawBadge(frame, centreOf(camera, start), radius, theme.start, "S");
  const last = path.at(-1);
  if (hasJumps(board) && camera.scale >= NUMBER_SCALE && last && path.length > 1) {
    const { x, y } = centreOf(camera, last);
    const corner = { x: x + radius * 0.85, y: y + radius * 0.85 };
    drawBadge(frame, corner, Math.max(7, radius * 0.42), theme.path, String(path.length - 1));
  }
}

/** The side of the brush, in squares: one, until a square is too small to see. */
export function brushSize(scale: number): number {
  return clamp(Math.round(4 / scale), 1, 8);
}

export function drawCursor(frame: Frame, square: Point): void {
  const { context, camera, theme } = frame;
  const { x, y } = centreOf(camera, square);
  const side = camera.scale * brushSize(camera.scale) + 1;
  context.beginPath();
  context.rect(x - side / 2, y - side / 2, side, side);
  stroke(frame, { colour: theme.halo, width: 4 });
  stroke(frame, { colour: theme.ink, width: 2 });
}
