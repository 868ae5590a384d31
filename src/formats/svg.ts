import type { Board } from "../core/board/board.js";
import type { Point } from "../core/point.js";
import { COLOURS } from "./colours.js";
import { listMarks, nameSquares } from "./marks/list.js";
import type { DrawnPath } from "./marks/path.js";
import type { Label, Mark } from "./marks/shapes.js";
import type { PictureOptions } from "./output.js";
import { paintDots } from "./picture/bitmap.js";
import { COSTS_FROM, drawHeatMap, type HeatMap } from "./picture/heat-map.js";
import { layOut, type Layout } from "./picture/layout.js";
import { paintFigure, paintText } from "./picture/paint.js";
import { colourTerrain, drawSquares } from "./picture/squares.js";

/** Characters that XML forbids, and control characters, which do only harm in a title. */
const UNFIT = /[\p{Cc}\p{Surrogate}\ufffe\uffff]/gu;

/** A picture of the board with its path, which may be empty. A renderer that has no font gives `paintLabel`. */
export function drawSvg(
  board: Board,
  path: readonly Point[],
  { smoothPath, stops, distances, maxSide = Infinity }: PictureOptions = {},
  paintLabel?: (label: Label) => string,
): string {
  const layout = layOut(board, maxSide);
  const hasNumbers = distances !== undefined && layout.scale >= COSTS_FROM;
  const heatMap = distances && drawHeatMap(layout, distances, hasNumbers ? path : null);
  const paths: DrawnPath[] = [{ squares: path, colour: smoothPath ? COLOURS.faintPath : COLOURS.path }];
  if (smoothPath) paths.push({ squares: smoothPath, colour: COLOURS.path, style: "smoothed" });
  const marks = [
    ...listMarks(hasNumbers ? { ...layout, middles: "numbers" } : layout, paths, stops),
    ...(heatMap?.labels ?? (paintLabel ? [] : nameSquares(layout, "left"))),
  ];
  return wrapSvg(layout, paintMarks(layout, marks, paintLabel), { heatMap, maxSide });
}

export function paintMarks(layout: Layout, marks: readonly Mark[], paintLabel = paintText): string {
  const paint = (mark: Mark): string => {
    if ("text" in mark) return paintLabel(mark);
    return "dots" in mark ? paintDots(mark, layout) : paintFigure(mark);
  };
  return marks.map(paint).join("");
}

/** The whole file: the board's squares, with `elements` over them. */
export function wrapSvg(
  layout: Layout,
  elements: string,
  { heatMap, maxSide = Infinity }: { readonly heatMap?: HeatMap; readonly maxSide?: number },
): string {
  const { board, width, height } = layout;
  const zoom = Math.min(1, maxSide / Math.max(width, height));
  const size = `width="${Math.max(1, Math.round(width * zoom))}" height="${Math.max(1, Math.round(height * zoom))}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" role="img" font-family="system-ui, sans-serif" text-anchor="middle">\n`,
    `<title>${escapeText(board.name ?? `${board.width}×${board.height} board`)}</title>\n`,
    `<rect width="${width}" height="${height}" fill="${COLOURS.paper}"/>\n`,
    drawSquares(layout, heatMap ?? colourTerrain(layout)),
    heatMap?.colourScale ?? "",
    `<g stroke-linecap="round" stroke-linejoin="round">\n`,
    elements,
    "</g>\n</svg>\n",
  ].join("");
}

function escapeText(text: string): string {
  return text.replace(UNFIT, " ").replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
