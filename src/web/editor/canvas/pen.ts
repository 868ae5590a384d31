import type { Point } from "../../../core/point.js";
import type { Frame } from "./scene.js";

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

export function addSegment({ context }: Frame, from: Point, to: Point): void {
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
}

export function addCircle({ context }: Frame, { x, y }: Point, radius: number): void {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Sets the type for `write`. */
export function chooseFont({ context }: Frame, size: number, colour: string, weight = 500): void {
  context.font = `${weight} ${Math.round(size)}px system-ui, sans-serif`;
  context.fillStyle = colour;
  context.textAlign = "center";
  context.textBaseline = "middle";
}

export function write({ context }: Frame, text: string, { x, y }: Point, width?: number): void {
  context.fillText(text, x, y + 1, width);
}

export function eachVisible({ visible }: Frame, width: number, visit: (point: Point, square: number) => void): void {
  for (let y = visible.top; y < visible.bottom; y++) {
    for (let x = visible.left; x < visible.right; x++) visit({ x, y }, y * width + x);
  }
}

export function isOnCanvas({ size }: Frame, { x, y }: Point, radius: number): boolean {
  return x > -radius && y > -radius && x < size.width + radius && y < size.height + radius;
}
