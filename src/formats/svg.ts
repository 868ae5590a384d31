import type { Board } from "../core/board/board.js";
import type { Point } from "../core/point.js";
import { COLOURS } from "./colours.js";
import { listMarks, nameSquares } from "./marks/list.js";
import type { DrawnPath } from "./marks/path.js";
import type { Label, Mark } from "./marks/shapes.js";
import type { PictureOptions } from "./output.js";
import { paintDots } from "./picture/bitmap.js";
import { COSTS_FROM, drawHeatMap } from "./picture/heat-map.js";
import { layOut } from "./picture/layout.js";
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
  const { width, height, scale } = layout;
  const zoom = Math.min(1, maxSide / Math.max(width, height));
  const size = `width="${Math.max(1, Math.round(width * zoom))}" height="${Math.max(1, Math.round(height * zoom))}"`;
  const heatMap = distances && drawHeatMap(layout, distances, path);
  const paths: DrawnPath[] = [{ squares: path, colour: smoothPath ? COLOURS.faintPath : COLOURS.path }];
  if (smoothPath) paths.push({ squares: smoothPath, colour: COLOURS.path, style: "smoothed" });
  const marks = [
    ...listMarks(heatMap && scale >= COSTS_FROM ? { ...layout, middles: "numbers" } : layout, paths, stops),
    ...(heatMap?.labels ?? (paintLabel ? [] : nameSquares(layout, "left"))),
  ];
  const paint = (mark: Mark): string => {
    if ("text" in mark) return (paintLabel ?? paintText)(mark);
    return "dots" in mark ? paintDots(mark, layout) : paintFigure(mark);
  };

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" role="img" font-family="system-ui, sans-serif" text-anchor="middle">\n`,
    `<title>${escapeText(board.name ?? `${board.width}×${board.height} board`)}</title>\n`,
    `<rect width="${width}" height="${height}" fill="${COLOURS.paper}"/>\n`,
    drawSquares(layout, heatMap ?? colourTerrain(layout)),
    heatMap?.colourScale ?? "",
    `<g stroke-linecap="round" stroke-linejoin="round">\n`,
    ...marks.map(paint),
    "</g>\n</svg>\n",
  ].join("");
}

function escapeText(text: string): string {
  return text.replace(UNFIT, " ").replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
