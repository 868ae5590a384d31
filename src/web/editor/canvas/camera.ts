import type { Size } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";

/** Where the board is on the canvas, in CSS pixels: its upper left corner, and the side of a square. */
export interface Camera extends Point {
  readonly scale: number;
}

/** The squares from `left` and `top` up to, but not including, `right` and `bottom`. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

const MARGIN = 26;
const LARGEST_FIT = 84;
const LARGEST_SCALE = 160;
/** How much of the board panning always leaves in sight. */
const FOOTHOLD = 48;

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}

export function fit(board: Size, canvas: Size): Camera {
  const room = (side: keyof Size): number => Math.max(1, canvas[side] - 2 * MARGIN) / board[side];
  const most = Math.min(room("width"), room("height"), LARGEST_FIT);
  // Whole pixels keep squares the same size.
  const scale = most >= 6 ? Math.floor(most) : most;
  const centre = (side: keyof Size): number => Math.round((canvas[side] - board[side] * scale) / 2);
  return { x: centre("width"), y: centre("height"), scale };
}

export function pan({ x, y, scale }: Camera, by: Point, board: Size, canvas: Size): Camera {
  return {
    x: clamp(x + by.x, FOOTHOLD - board.width * scale, canvas.width - FOOTHOLD),
    y: clamp(y + by.y, FOOTHOLD - board.height * scale, canvas.height - FOOTHOLD),
    scale,
  };
}

/** Keeps what is at the pixel `about` in its place. */
export function zoom(camera: Camera, factor: number, about: Point, board: Size, canvas: Size): Camera {
  const scale = clamp(camera.scale * factor, fit(board, canvas).scale / 2, LARGEST_SCALE);
  const shrink = 1 - scale / camera.scale;
  const shift = { x: (about.x - camera.x) * shrink, y: (about.y - camera.y) * shrink };
  return pan({ ...camera, scale }, shift, board, canvas);
}

/** May be off the board. */
export function squareUnder({ x, y, scale }: Camera, pixel: Point): Point {
  return { x: Math.floor((pixel.x - x) / scale), y: Math.floor((pixel.y - y) / scale) };
}

export function centreOf({ x, y, scale }: Camera, square: Point): Point {
  return { x: x + (square.x + 0.5) * scale, y: y + (square.y + 0.5) * scale };
}

export function visibleArea({ x, y, scale }: Camera, board: Size, canvas: Size): Area {
  return {
    left: clamp(Math.floor(-x / scale), 0, board.width),
    top: clamp(Math.floor(-y / scale), 0, board.height),
    right: clamp(Math.ceil((canvas.width - x) / scale), 0, board.width),
    bottom: clamp(Math.ceil((canvas.height - y) / scale), 0, board.height),
  };
}
