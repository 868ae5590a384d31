// What a painter must be able to draw, and the shapes from which marks are built. Points and lengths are in pixels.
import { hexLayout } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import { type Frame, HEX_RADIUS, isInView } from "./frame.js";

/** A quadratic Bézier curve. */
export interface Curve {
  readonly from: Point;
  readonly control: Point;
  readonly to: Point;
}

export type Shape =
  | { readonly points: readonly Point[] }
  | Curve
  /** A square whose sides are `radius` from its centre. `corner` is the radius of its corners. */
  | { readonly centre: Point; readonly radius: number; readonly corner: number };

/** Shapes of one style. Lines have round ends and joins. */
export interface Figure {
  readonly shapes: readonly Shape[];
  readonly fill?: string;
  readonly stroke?: string;
  readonly width?: number;
  readonly dash?: readonly number[];
}

export interface Label {
  readonly text: string;
  readonly centre: Point;
  readonly size: number;
  readonly colour: string;
  readonly isBold?: boolean;
  readonly maxWidth?: number;
}

/** Small squares, which stand in for shapes that would be too many to draw. */
export interface Dots {
  readonly dots: readonly Point[];
  readonly side: number;
  readonly colour: string;
}

export type Mark = (Figure | Label | Dots) & { readonly opacity?: number };

/** More marks of one kind than this are drawn as dots. */
export const MOST_MARKS = 5000;

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}

/** The vector of this length that points from one point towards another. */
export function towards(from: Point, to: Point, length: number): Point {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const factor = length / (Math.sqrt(x * x + y * y) || 1);
  return { x: x * factor, y: y * factor };
}

export function subtract(to: Point, from: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

/** The point that lies `forwards` times the vector from `origin`, and `sideways` times its length to the right. */
export function along(origin: Point, { x, y }: Point, forwards: number, sideways = 0): Point {
  return { x: origin.x + x * forwards - y * sideways, y: origin.y + y * forwards + x * sideways };
}

/** Whether two points are too close to be told apart. */
export function isBeside(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 2;
}

export function line(...points: Point[]): Shape {
  return { points };
}

export function disc(centre: Point, radius: number): Shape {
  return { centre, radius, corner: radius };
}

export function cross(centre: Point, radius: number): Shape[] {
  const corner = { x: radius, y: radius };
  return [
    line(along(centre, corner, -1), along(centre, corner, 1)),
    line(along(centre, corner, 0, -1), along(centre, corner, 0, 1)),
  ];
}

/** It is `length` times the vector long. Filled, it is a triangle. */
export function arrowhead(tip: Point, vector: Point, length = 1): Shape {
  return line(along(tip, vector, -length, -0.7 * length), tip, along(tip, vector, -length, 0.7 * length));
}

/** An arrowhead as long as the vector, closed so that a halo goes all round it. */
export function triangle(tip: Point, vector: Point): Shape {
  return line(tip, along(tip, vector, -1, -0.7), along(tip, vector, -1, 0.7), tip);
}

const HEX_CORNERS = Array.from({ length: 7 }, (_, corner) => ({
  x: HEX_RADIUS * Math.cos((corner * Math.PI) / 3),
  y: HEX_RADIUS * Math.sin((corner * Math.PI) / 3),
}));

/** The outline of a square, or on a hex board of a hex. */
export function outline({ board, pixelOf }: Frame, square: Point, width: number): Shape {
  const centre = pixelOf(square);
  const shifted = hexLayout(board.movement)?.shifted;
  if (shifted === undefined) return { centre, radius: width / 2, corner: 0 };
  const toCorner = shifted === "rows" ? { x: 0, y: width } : { x: width, y: 0 };
  return { points: HEX_CORNERS.map(({ x, y }) => along(centre, toCorner, x, y)) };
}

/** A rim sets a figure off from whatever is under it. */
export function withHalo({ colours }: Frame, figure: Figure): Figure[] {
  return [{ ...figure, fill: undefined, stroke: colours.halo, width: (figure.width ?? 1) + 2 }, figure];
}

/** A letter or a number on a disc, or with `isSquare` on a rounded square. */
export interface Badge {
  readonly text: string;
  readonly colour: string;
  readonly isSquare?: boolean;
}

export function markBadge(frame: Frame, centre: Point, radius: number, { text, colour, isSquare }: Badge): Mark[] {
  return [
    ...withHalo(frame, { shapes: [{ centre, radius, corner: isSquare ? 0.3 * radius : radius }], fill: colour }),
    { text, centre, size: 1.15 * radius, colour: frame.colours.paper, isBold: true, maxWidth: 1.7 * radius },
  ];
}

export function markDots(frame: Frame, squares: readonly Point[], colour: string): Dots {
  const dots: Point[] = [];
  for (const square of squares) {
    if (!isInView(frame, square)) continue;
    const dot = frame.pixelOf(square);
    if (dots.length === 0 || !isBeside(dot, dots[dots.length - 1])) dots.push(dot);
  }
  return { dots, side: Math.max(3, Math.round(0.6 * frame.scale)), colour };
}
