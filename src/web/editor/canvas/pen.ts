// The drawing operations that the rest of this folder uses. All points here are pixels.
import type { Size } from "../../../core/board/board.js";
import { hexLayout } from "../../../core/graph/movement.js";
import type { Point } from "../../../core/point.js";
import { type Area, type Camera, distance, HEX_RADIUS } from "./camera.js";
import type { Theme } from "./theme.js";

/** The scales from which lines and patterns, and then numbers, are large enough to see. */
export const DETAIL_SCALE = 10;
export const NUMBER_SCALE = 22;

/** What a scene is drawn with. */
export interface Frame {
  readonly context: CanvasRenderingContext2D;
  readonly size: Size;
  readonly camera: Camera;
  readonly visible: Area;
  readonly theme: Theme;
}

export interface Line {
  readonly colour: string;
  readonly width: number;
  readonly dash?: number[];
}

/** Strokes the context's current path. */
export function stroke({ context }: Frame, { colour, width, dash = [] }: Line): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineCap = context.lineJoin = "round";
  context.setLineDash(dash);
  context.stroke();
}

export function fill({ context }: Frame, colour: string): void {
  context.fillStyle = colour;
  context.fill();
}

/** The point that is `forwards` pixels from `from` in the direction of `to`, and `sideways` pixels to the right. */
export function towards(from: Point, to: Point, forwards: number, sideways = 0): Point {
  const length = distance(from, to);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return { x: from.x + dx * forwards - dy * sideways, y: from.y + dy * forwards + dx * sideways };
}

export function addLine({ context }: Frame, first: Point, ...rest: Point[]): void {
  context.moveTo(first.x, first.y);
  for (const { x, y } of rest) context.lineTo(x, y);
}

/** An open arrowhead at `tip`, pointing away from `tail`. */
export function addArrowhead(frame: Frame, tail: Point, tip: Point, size: number): void {
  addLine(frame, towards(tip, tail, size, 0.8 * size), tip, towards(tip, tail, size, -0.8 * size));
}

export function addArrow(frame: Frame, tail: Point, tip: Point, headSize: number): void {
  addLine(frame, tail, tip);
  addArrowhead(frame, tail, tip, headSize);
}

export function addCircle({ context }: Frame, { x, y }: Point, radius: number): void {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

const HEX_CORNERS = Array.from({ length: 7 }, (_, corner) => ({
  x: HEX_RADIUS * Math.cos((corner * Math.PI) / 3),
  y: HEX_RADIUS * Math.sin((corner * Math.PI) / 3),
}));

/** The outline of a square, or on a hex board of a hex. */
export function addOutline({ context, camera }: Frame, { x, y }: Point, width = camera.scale): void {
  const shifted = hexLayout(camera.movement)?.shifted;
  if (shifted === undefined) return context.rect(x - width / 2, y - width / 2, width, width);
  HEX_CORNERS.forEach((corner, index) => {
    const [dx, dy] = shifted === "rows" ? [corner.y, corner.x] : [corner.x, corner.y];
    context[index === 0 ? "moveTo" : "lineTo"](x + dx * width, y + dy * width);
  });
}

/** Sets the font for `write`. */
export function chooseFont({ context }: Frame, size: number, colour: string, weight = 500): void {
  context.font = `${weight} ${Math.round(size)}px system-ui, sans-serif`;
  context.fillStyle = colour;
  context.textAlign = "center";
  context.textBaseline = "middle";
}

export function write({ context }: Frame, text: string, { x, y }: Point, width?: number): void {
  context.fillText(text, x, y + 1, width);
}

export function forEachVisible({ visible }: Frame, width: number, visit: (point: Point, square: number) => void): void {
  for (let y = visible.top; y < visible.bottom; y++) {
    for (let x = visible.left; x < visible.right; x++) visit({ x, y }, y * width + x);
  }
}

export function isOnCanvas({ size }: Frame, { x, y }: Point, radius: number): boolean {
  return x > -radius && y > -radius && x < size.width + radius && y < size.height + radius;
}
