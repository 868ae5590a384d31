// Paints marks as SVG elements. The shapes of a figure share an element, to keep the file small.
import type { Point } from "../../core/point.js";
import type { Figure, Label, Mark, Shape } from "../marks/shapes.js";

/** The width of a digit with the gap after it, as a share of the font's size. */
export const ADVANCE = 0.64;

export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

export function paintFigure({ shapes, fill = "none", stroke, width = 1, dash, opacity }: Figure & Mark): string {
  if (shapes.length === 0) return "";
  const style = [
    `fill="${fill}"`,
    stroke && `stroke="${stroke}" stroke-width="${round(width)}"`,
    dash && `stroke-dasharray="${dash.map(round).join(" ")}"`,
    opacity && `opacity="${opacity}"`,
  ];
  return `<path ${style.filter(Boolean).join(" ")} d="${shapes.map(pathData).join("")}"/>\n`;
}

function pathData(shape: Shape): string {
  const list = (points: readonly Point[]): string => points.map(({ x, y }) => `${round(x)} ${round(y)}`).join(" ");
  if ("points" in shape) return `M${list(shape.points)}`;
  if ("control" in shape) return `M${list([shape.from])}Q${list([shape.control, shape.to])}`;
  const { centre, radius, corner } = shape;
  const [r, side] = [round(corner), round(2 * (radius - corner))];
  const start = `M${list([{ x: centre.x - side / 2, y: centre.y - radius }])}`;
  const arc = `a${r} ${r} 0 0 1`;
  if (r === 0) return `${start}h${side}v${side}h-${side}z`;
  if (side === 0) return `${start}${arc} 0 ${2 * r}${arc} 0-${2 * r}z`;
  return `${start}h${side}${arc} ${r} ${r}v${side}${arc}-${r} ${r}h-${side}${arc}-${r}-${r}v-${side}${arc} ${r}-${r}z`;
}

export function fitSize({ text, size, maxWidth = Infinity }: Label): number {
  return Math.min(size, maxWidth / (ADVANCE * text.length));
}

export function paintText(label: Label): string {
  const { text, centre, colour, isBold } = label;
  const size = fitSize(label);
  const place = `x="${round(centre.x)}" y="${round(centre.y + 0.36 * size)}"`;
  return `<text ${place} font-size="${round(size)}"${isBold ? ' font-weight="600"' : ""} fill="${colour}">${text}</text>\n`;
}
