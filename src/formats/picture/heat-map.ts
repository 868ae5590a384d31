import { OPEN, WALL } from "../../core/board/board.js";
import type { Point } from "../../core/point.js";
import { COLOURS, mix } from "../colours.js";
import type { Label } from "../marks/shapes.js";
import type { Layout } from "./layout.js";
import { round } from "./paint.js";
import type { Colouring } from "./squares.js";

/** From near to far. It gets darker all the way, so it can be read without telling colours apart. */
const RAMP = ["#fff3b0", "#fbbf54", "#ee7b51", "#c8467c", "#7b3a9d"];
const LEVELS = 64;
const FIRST_LEVEL = WALL + 1;
const LEVEL_COLOURS = Array.from({ length: LEVELS }, (_, level) => {
  const position = ((level + 0.5) / LEVELS) * (RAMP.length - 1);
  return mix(RAMP[Math.floor(position)], RAMP[Math.ceil(position)], position % 1);
});

const SCALE_WIDTH = 2 * LEVELS;
/** The size of a square, in pixels, from which it shows its cost. */
export const COSTS_FROM = 30;

export interface HeatMap extends Colouring {
  /** The colour scale, which is drawn under the board. */
  readonly colourScale: string;
  readonly labels: readonly Label[];
}

/** Each square shows its number, unless `path` is null. Those on the path are on a pale band. */
export function drawHeatMap(layout: Layout, distances: Float64Array, path: readonly Point[] | null): HeatMap {
  const { board, scale, margin, area, pixelOf } = layout;
  let farthest = 0;
  for (const cost of distances) if (cost > farthest && cost < Infinity) farthest = cost;

  const codes = new Uint8Array(distances.length);
  const labels: Label[] = [];
  const banded = path === null ? [] : [board.start, ...board.targets, ...path];
  const pale = new Set(banded.map(({ x, y }) => y * board.width + x));
  for (let square = 0; square < codes.length; square++) {
    const cost = distances[square];
    if (cost === Infinity) {
      codes[square] = board.squares?.[square] === WALL ? WALL : OPEN;
      continue;
    }
    const level = Math.min(LEVELS - 1, Math.floor((LEVELS * cost) / (farthest || 1)));
    codes[square] = FIRST_LEVEL + level;
    if (path === null) continue;
    const text = String(round(cost));
    const centre = pixelOf({ x: square % board.width, y: Math.floor(square / board.width) });
    const colour = level > 0.6 * LEVELS && !pale.has(square) ? COLOURS.paper : COLOURS.wall;
    labels.push({ text, centre, size: 0.3 * scale, colour, maxWidth: 0.74 * scale });
  }

  const [left, middle] = [margin + 12, 1.5 * margin + area.height];
  const end = String(round(farthest));
  const endsAt = left + SCALE_WIDTH + 6 + 3.5 * end.length;
  const hasRoom = area.width >= SCALE_WIDTH + 80;
  const bars = LEVEL_COLOURS.map(
    (colour, level) => `<rect x="${left + 2 * level}" y="${middle - 4}" width="2" height="8" fill="${colour}"/>`,
  );
  const label = (text: string, x: number): Label => ({
    text,
    centre: { x, y: middle },
    size: 11,
    colour: COLOURS.label,
  });
  if (hasRoom) labels.push(label("0", margin + 4), label(end, endsAt));
  const colours = [COLOURS.unreached, COLOURS.wall, ...LEVEL_COLOURS];
  return { codes, colours, colourScale: hasRoom ? `${bars.join("")}\n` : "", labels };
}
