// The SVG elements from which pictures are made. Shapes of one style share an element, to keep the file small.
import type { Point } from "../../core/point.js";
import { along, withLength } from "./scene.js";

/** Text is kept apart from the other elements, because PNG has no font and must draw it as lines. */
export interface Label {
  readonly text: string;
  readonly centre: Point;
  readonly size: number;
  readonly colour: string;
  readonly isBold?: boolean;
}

export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

/** Each function that returns an outline gives a piece of the `d` attribute of an SVG path. */
export function lineOutline(points: readonly Point[]): string {
  return `M${points.map(({ x, y }) => `${round(x)} ${round(y)}`).join(" ")}`;
}

export function discOutline({ x, y }: Point, radius: number): string {
  const r = round(radius);
  return `M${round(x)} ${round(y - r)}a${r} ${r} 0 1 0 0 ${2 * r}a${r} ${r} 0 1 0 0 -${2 * r}z`;
}

export function diamondOutline({ x, y }: Point, radius: number): string {
  const r = round(radius);
  return `M${round(x)} ${round(y - r)}l${r} ${r} -${r} ${r} -${r} -${r}z`;
}

export function arrowheadOutline(tip: Point, direction: Point, length: number): string {
  const vector = withLength(direction, length);
  return lineOutline([along(tip, vector, -1, -0.6), tip, along(tip, vector, -1, 0.6)]);
}

export function fill(outlines: readonly string[], colour: string, attributes = ""): string {
  return outlines.length === 0 ? "" : `<path fill="${colour}"${attributes} d="${outlines.join("")}"/>\n`;
}

export function stroke(outlines: readonly string[], colour: string, width: number, attributes = ""): string {
  return fill(outlines, "none", ` stroke="${colour}" stroke-width="${round(width)}"${attributes}`);
}

export function dashedStroke(outlines: readonly string[], colour: string, width: number): string {
  return stroke(
    outlines,
    colour,
    width,
    ` stroke-linecap="butt" stroke-dasharray="${round(3 * width)} ${round(2 * width)}"`,
  );
}
