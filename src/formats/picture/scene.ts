import type { BoardMap, Size } from "../../core/board/board.js";
import { centreOf, HEX_PITCH } from "../../core/graph/geometry.js";
import { hexLayout } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";

/** The pixels along the longer side of the board. */
const USUAL_SIDE = 1024;
const LONGEST_SIDE = 2048;
const SHORTEST_SIDE = 8;
const LARGEST_SQUARE = 72;
/** A smaller picture is drawn at this size and scaled down, so that its marks do not cover the board. */
const SMALLEST_DRAWING = 256;

/** The size of a square, in pixels, from which each detail can be seen. */
export const VISIBLE_FROM = { chequers: 4, thinWalls: 4, hexes: 6, gridLines: 10, arrows: 10, numbers: 20, costs: 30 };

/** More targets than this, or more ends of links, are drawn as plain dots. */
export const MOST_MARKS = 5000;

/** From the centre of a hex to a corner, when the centres of neighbours are 1 apart. */
export const HEX_RADIUS = 1 / Math.sqrt(3);

/** Where a board lies in its picture. The picture's size is bounded whatever the board's. */
export interface Scene extends Size {
  readonly board: BoardMap;
  /** The blank edge, and the pixels that the squares fill within it. */
  readonly margin: number;
  readonly area: Size;
  /** The side of a square, or the distance between hexes: whole pixels, or a fraction of one on a huge board. */
  readonly scale: number;
  /** The centre of a square, which may be off the board. */
  readonly pixelOf: (square: Point) => Point;
}

export function composeScene(board: BoardMap, maxSide = Infinity): Scene {
  const shifted = hexLayout(board.movement)?.shifted;
  const [across, left] = measure(board.width, shifted, "rows");
  const [down, top] = measure(board.height, shifted, "columns");

  const side = Math.max(SMALLEST_DRAWING, maxSide);
  const longest = Math.min(LONGEST_SIDE, side);
  const longer = Math.max(across, down);
  const wholePixels = Math.min(LARGEST_SQUARE, Math.ceil(Math.min(USUAL_SIDE, side) / longer));
  const scale = longer > longest ? longest / longer : wholePixels;
  const pixels = (length: number): number => Math.max(SHORTEST_SIDE, Math.round(length * scale));
  const area = { width: pixels(across), height: pixels(down) };
  const margin = scale >= VISIBLE_FROM.numbers ? 24 : 16;

  const pixelOf = (square: Point): Point => {
    const { x, y } = centreOf(board.movement, square);
    return { x: margin + ((x + left) * area.width) / across, y: margin + ((y + top) * area.height) / down };
  };
  return { board, width: area.width + 2 * margin, height: area.height + 2 * margin, margin, area, scale, pixelOf };
}

/** Along one axis: the board's length, and the distance from its edge to the first centre. */
function measure(count: number, shifted: string | undefined, shiftedAlongAxis: string): [number, number] {
  if (shifted === undefined) return [count, 0.5];
  return shifted === shiftedAlongAxis ? [count + 0.5, 0.5] : [(count - 1) * HEX_PITCH + 2 * HEX_RADIUS, HEX_RADIUS];
}

/** The pixels from the centre of a square to that of its neighbour, for the move with this index in `offsets`. */
export function moveVector({ board, pixelOf }: Scene, move: number): Point {
  return between(pixelOf({ x: 0, y: 0 }), pixelOf(board.offsets[move]));
}

export function between(from: Point, to: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

/** The point that lies `forwards` times the vector from `origin`, and `sideways` times its length to the right. */
export function along(origin: Point, { x, y }: Point, forwards: number, sideways = 0): Point {
  return { x: origin.x + x * forwards - y * sideways, y: origin.y + y * forwards + x * sideways };
}

export function withLength({ x, y }: Point, length: number): Point {
  const factor = length / (Math.hypot(x, y) || 1);
  return { x: x * factor, y: y * factor };
}
