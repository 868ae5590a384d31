import type { Point } from "../../core/point.js";
import type { Label } from "../marks/shapes.js";
import { ADVANCE, fitSize, paintFigure } from "./paint.js";

/** As a share of the font's size. */
const HEIGHT = 0.64;

/** Part of an ellipse, clockwise on the page from one angle to another, in degrees from the right. */
function arc(x: number, y: number, radiusX: number, radiusY: number, from: number, to: number): Point[] {
  return Array.from({ length: 17 }, (_, step) => {
    const angle = ((from + ((to - from) * step) / 16) * Math.PI) / 180;
    return { x: x + radiusX * Math.cos(angle), y: y + radiusY * Math.sin(angle) };
  });
}

function through(...coordinates: number[]): Point[] {
  return Array.from({ length: coordinates.length / 2 }, (_, index) => ({
    x: coordinates[2 * index],
    y: coordinates[2 * index + 1],
  }));
}

const SIX = [...arc(3.6, 6, 3.6, 6, 290, 180), ...arc(3, 7, 3, 3, 180, -180)];

/** Each character is one stroke of a pen in a box 6 wide and 10 high, so that a PNG needs no font. */
const DIGITS = [
  arc(3, 5, 3, 5, 0, 360),
  through(1, 2, 3.8, 0, 3.8, 10),
  [...arc(3, 2.7, 2.8, 2.7, 190, 395), ...through(0.2, 10, 6, 10)],
  [...arc(2.9, 2.4, 2.6, 2.4, 205, 450), ...arc(2.9, 7.4, 3, 2.6, 270, 515)],
  through(4.6, 10, 4.6, 0, -0.2, 7.2, 6.2, 7.2),
  [...through(5.5, 0, 1, 0), ...arc(2.8, 6.9, 3.1, 3.1, 225, 505)],
  SIX,
  through(0, 0, 6, 0, 2, 10),
  [...arc(3, 2.3, 2.5, 2.3, 90, 450), ...arc(3, 7.3, 3, 2.7, 270, 630)],
  SIX.map(({ x, y }) => ({ x: 6 - x, y: 10 - y })),
];
const GLYPHS: Record<string, readonly Point[]> = {
  ...Object.fromEntries(DIGITS.entries()),
  ".": arc(3, 9.6, 0.4, 0.4, 0, 360),
  S: [...arc(3, 2.5, 2.8, 2.5, 330, 90), ...arc(3, 7.5, 3, 2.5, 270, 510)],
  E: through(6, 0, 0.4, 0, 0.4, 5, 5.2, 5, 0.4, 5, 0.4, 10, 6, 10),
};

/** Paints a label as lines. It may hold only the characters of GLYPHS. */
export function paintGlyphs(label: Label): string {
  const { text, centre, colour, isBold } = label;
  const size = fitSize(label);
  const unit = (HEIGHT * size) / 10;
  const shapes = Array.from(text, (character, place) => {
    const middle = centre.x + (place - (text.length - 1) / 2) * ADVANCE * size;
    return {
      points: GLYPHS[character].map(({ x, y }) => ({ x: middle + (x - 3) * unit, y: centre.y + (y - 5) * unit })),
    };
  });
  return paintFigure({ shapes, stroke: colour, width: (isBold ? 0.13 : 0.1) * size });
}
