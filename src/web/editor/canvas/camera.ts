// Converts between squares, positions and pixels.
import type { Board, Size } from "../../../core/board/board.js";
import { HEX_PITCH } from "../../../core/graph/geometry.js";
import { hexLayout, type Movement } from "../../../core/graph/movement.js";
import type { Point } from "../../../core/point.js";
import { type Area, extentOf, positionOf } from "../../../formats/marks/frame.js";
import { clamp } from "../../../formats/marks/shapes.js";

/** Where the board is on the canvas, in CSS pixels: its upper left corner, and the length of one unit. */
export interface Camera extends Point {
  readonly scale: number;
  readonly movement: Movement;
}

type BoardShape = Pick<Board, "width" | "height" | "movement">;

const MARGIN = 26;
const LARGEST_FIT = 84;
const LARGEST_SCALE = 160;
/** How much of the board always stays in sight while panning. */
const LEAST_VISIBLE = 48;

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** `share` is 0 at `from` and 1 at `to`. */
export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The distance from one column to the next, and from one row to the next. */
export function pitchOf(movement: Movement): Point {
  const shifted = hexLayout(movement)?.shifted;
  return { x: shifted === "columns" ? HEX_PITCH : 1, y: shifted === "rows" ? HEX_PITCH : 1 };
}

/** The square may be off the board. */
export function squareAtPosition(movement: Movement, position: Point): Point {
  const pitch = pitchOf(movement);
  const guess = { x: Math.floor(position.x / pitch.x), y: Math.floor(position.y / pitch.y) };
  if (hexLayout(movement) === null) return guess;
  // A hex is the set of positions that are nearer to its centre than to any other.
  const candidates = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => ({ x: guess.x + dx, y: guess.y + dy })));
  const distanceTo = (square: Point): number => distance(positionOf(movement, square), position);
  return candidates.reduce((nearest, square) => (distanceTo(square) < distanceTo(nearest) ? square : nearest));
}

export function fit(board: BoardShape, canvas: Size): Camera {
  const extent = extentOf(board);
  const room = (side: keyof Size): number => Math.max(1, canvas[side] - 2 * MARGIN) / extent[side];
  const most = Math.min(room("width"), room("height"), LARGEST_FIT);
  // Whole pixels keep all squares the same size.
  const scale = most >= 6 ? Math.floor(most) : most;
  const centre = (side: keyof Size): number => Math.round((canvas[side] - extent[side] * scale) / 2);
  return { x: centre("width"), y: centre("height"), scale, movement: board.movement };
}

export function pan(camera: Camera, by: Point, board: BoardShape, canvas: Size): Camera {
  const { width, height } = extentOf(board);
  return {
    ...camera,
    x: clamp(camera.x + by.x, LEAST_VISIBLE - width * camera.scale, canvas.width - LEAST_VISIBLE),
    y: clamp(camera.y + by.y, LEAST_VISIBLE - height * camera.scale, canvas.height - LEAST_VISIBLE),
  };
}

/** Keeps what is at the pixel `about` in its place. */
export function zoom(camera: Camera, factor: number, about: Point, board: BoardShape, canvas: Size): Camera {
  const scale = clamp(camera.scale * factor, fit(board, canvas).scale / 2, LARGEST_SCALE);
  const shrink = 1 - scale / camera.scale;
  const shift = { x: (about.x - camera.x) * shrink, y: (about.y - camera.y) * shrink };
  return pan({ ...camera, scale }, shift, board, canvas);
}

export function positionUnder({ x, y, scale }: Camera, pixel: Point): Point {
  return { x: (pixel.x - x) / scale, y: (pixel.y - y) / scale };
}

/** The pixel at a square's centre. */
export function centreOf({ x, y, scale, movement }: Camera, square: Point): Point {
  const position = positionOf(movement, square);
  return { x: x + position.x * scale, y: y + position.y * scale };
}

export function visibleArea({ x, y, scale, movement }: Camera, board: Size, canvas: Size): Area {
  const pitch = pitchOf(movement);
  // A hex reaches into the next row and column.
  const overlap = hexLayout(movement) === null ? 0 : 1;
  return {
    left: clamp(Math.floor(-x / scale / pitch.x) - overlap, 0, board.width),
    top: clamp(Math.floor(-y / scale / pitch.y) - overlap, 0, board.height),
    right: clamp(Math.ceil((canvas.width - x) / scale / pitch.x), 0, board.width),
    bottom: clamp(Math.ceil((canvas.height - y) / scale / pitch.y), 0, board.height),
  };
}
