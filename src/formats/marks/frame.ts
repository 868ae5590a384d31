// Where a board is drawn, and how large. A position is measured from the board's upper left corner, in units of the
// distance between two neighbouring centres.
import type { Board, Size } from "../../core/board/board.js";
import { centreOf, HEX_PITCH } from "../../core/graph/geometry.js";
import { hexLayout, type Movement } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import type { Colours } from "../colours.js";

/** The size of a square, in pixels, from which each detail can be seen. */
export const VISIBLE_FROM = { chequers: 4, thinWalls: 4, hexes: 6, gridLines: 10, arrows: 10, numbers: 22 };

/** From the centre of a hex to a corner, in units. */
export const HEX_RADIUS = 1 / Math.sqrt(3);

/** How many pixels a mark may reach beyond its square. */
const OVERHANG = 16;

/** From `left` and `top` up to, but not including, `right` and `bottom`. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** All that marks depend on. A picture has one frame, and the editor makes one for each redraw. */
export interface Frame {
  readonly board: Board;
  readonly colours: Colours;
  /** The pixels in a unit. It is a fraction on a huge board. */
  readonly scale: number;
  /** The centre of a square, which may be off the board. */
  readonly pixelOf: (square: Point) => Point;
  /** The board's edges, in pixels. */
  readonly edges: Area;
  /** The squares in view. */
  readonly visible: Area;
  /** What is drawn in the middle of every square, if anything. Marks leave room for it. */
  readonly middles?: "numbers" | "arrows";
}

/** The position of a square's centre. */
export function positionOf(movement: Movement, square: Point): Point {
  const { x, y } = centreOf(movement, square);
  const shifted = hexLayout(movement)?.shifted;
  return { x: x + (shifted === "columns" ? HEX_RADIUS : 0.5), y: y + (shifted === "rows" ? HEX_RADIUS : 0.5) };
}

/** The size of the board, in units. */
export function extentOf({ width, height, movement }: Size & { readonly movement: Movement }): Size {
  const shifted = hexLayout(movement)?.shifted;
  const across = (lines: number): number => (lines - 1) * HEX_PITCH + 2 * HEX_RADIUS;
  if (shifted === "rows") return { width: width + 0.5, height: across(height) };
  return shifted === "columns" ? { width: across(width), height: height + 0.5 } : { width, height };
}

/** For each move, the pixels from the centre of a square to that of its neighbour. */
export function moveVectors({ board, pixelOf }: Frame): Point[] {
  const origin = pixelOf({ x: 0, y: 0 });
  return board.offsets.map(pixelOf).map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y }));
}

export function forEachVisible({ board, visible }: Frame, visit: (point: Point, square: number) => void): void {
  for (let y = visible.top; y < visible.bottom; y++) {
    for (let x = visible.left; x < visible.right; x++) visit({ x, y }, y * board.width + x);
  }
}

/** Whether a mark on a square, or a straight line from it to another, may be in view. */
export function isInView({ visible, scale }: Frame, from: Point, to = from): boolean {
  const slack = 1 + OVERHANG / scale;
  return (
    Math.max(from.x, to.x) >= visible.left - slack &&
    Math.min(from.x, to.x) < visible.right + slack &&
    Math.max(from.y, to.y) >= visible.top - slack &&
    Math.min(from.y, to.y) < visible.bottom + slack
  );
}
