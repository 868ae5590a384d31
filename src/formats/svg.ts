import type { Board } from "../core/board/board.js";
import type { Point } from "../core/point.js";
import { FILES } from "./chess.js";
import { COLOURS } from "./colours.js";
import type { PictureOptions } from "./output.js";
import { type Label, round } from "./picture/elements.js";
import { drawHeatMap } from "./picture/heat-map.js";
import { drawEnds, drawPath, drawSmoothPath, numberJumps } from "./picture/path.js";
import { drawFootprint, drawLinks, drawOneWaySquares, drawWrappedEdges } from "./picture/rules.js";
import { composeScene, type Scene } from "./picture/scene.js";
import { colourTerrain, drawSquares, isChequered } from "./picture/squares.js";

/** Characters that XML forbids, and control characters, which do only harm in a title. */
const UNFIT = /[\p{Cc}\p{Surrogate}\ufffe\uffff]/gu;

/** A picture of the board with its path, which may be empty. */
export function drawSvg(board: Board, path: readonly Point[], options: PictureOptions = {}): string {
  return composeSvg(board, path, options, (labels, scene) =>
    [...labels, ...(options.distances ? [] : nameSquares(scene))].map(drawText).join(""),
  );
}

/** The one drawing behind both SVG and PNG. They differ only in how they draw text. */
export function composeSvg(
  board: Board,
  path: readonly Point[],
  { smoothPath, distances, maxSide = Infinity }: PictureOptions,
  drawLabels: (labels: readonly Label[], scene: Scene) => string,
): string {
  const scene = composeScene(board, maxSide);
  const { width, height } = scene;
  const zoom = Math.min(1, maxSide / Math.max(width, height));
  const size = `width="${Math.max(1, Math.round(width * zoom))}" height="${Math.max(1, Math.round(height * zoom))}"`;
  const heatMap = distances && drawHeatMap(scene, distances);
  const end = path.at(-1);

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" role="img" font-family="system-ui, sans-serif" text-anchor="middle">\n`,
    `<title>${escapeText(board.name ?? `${board.width}×${board.height} board`)}</title>\n`,
    `<rect width="${width}" height="${height}" fill="${COLOURS.paper}"/>\n`,
    drawSquares(scene, heatMap ?? colourTerrain(scene)),
    heatMap?.colourScale ?? "",
    `<g stroke-linecap="round" stroke-linejoin="round">\n`,
    drawWrappedEdges(scene),
    drawFootprint(scene, board.start, COLOURS.start),
    end === undefined ? "" : drawFootprint(scene, end, COLOURS.target),
    drawLinks(scene),
    drawPath(scene, board, path, smoothPath ? COLOURS.faintPath : COLOURS.path, heatMap !== undefined),
    drawSmoothPath(scene, smoothPath ?? []),
    drawOneWaySquares(scene),
    drawEnds(scene, board, heatMap ? [] : path),
    drawLabels(heatMap?.labels ?? numberJumps(scene, board, path), scene),
    "</g>\n</svg>\n",
  ].join("");
}

function escapeText(text: string): string {
  return text.replace(UNFIT, " ").replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function drawText({ text, centre, size, colour, isBold }: Label): string {
  const place = `x="${round(centre.x)}" y="${round(centre.y + 0.36 * size)}"`;
  return `<text ${place} font-size="${round(size)}"${isBold ? ' font-weight="600"' : ""} fill="${colour}">${text}</text>\n`;
}

/** Files and ranks, as the command names the squares of a chess board. */
function nameSquares({ board, margin, scale, height, pixelOf }: Scene): Label[] {
  if (!isChequered(board, scale) || Math.max(board.width, board.height) > FILES.length) return [];
  const label = (text: string, x: number, y: number): Label => ({
    text,
    centre: { x, y },
    size: 12,
    colour: COLOURS.label,
  });
  return [
    ...Array.from({ length: board.width }, (_, x) => label(FILES[x], pixelOf({ x, y: 0 }).x, height - margin / 2)),
    ...Array.from({ length: board.height }, (_, y) =>
      label(String(board.height - y), margin / 2, pixelOf({ x: 0, y }).y),
    ),
  ];
}
