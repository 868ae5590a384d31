import { type Board, OPEN } from "../core/board/board.js";
import type { Point } from "../core/point.js";
import { FILES, isDarkSquare } from "./chess.js";
import { COLOURS } from "./colours.js";
import { type Block, findBlocks, shrink } from "./picture/blocks.js";
import { composeScene, GRID_SHADE, type Scene, type Shape } from "./picture/scene.js";

/** About 2 MB of SVG. A board that needs more, which only noise does, is drawn at a lower resolution. */
const MOST_BLOCKS = 250_000;

/** Characters that XML forbids, and controls that do nothing but harm in a title. */
const UNFIT = /[\p{Cc}\p{Surrogate}\ufffe\uffff]/gu;

/** A picture of the board with its path, which may be empty. */
export function drawSvg(board: Board, path: readonly Point[]): string {
  const scene = composeScene(board, path);
  const { width, height, margin, area, pattern } = scene;

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="system-ui, sans-serif" text-anchor="middle">`,
    `<title>${escapeText(board.name ?? `${board.width}×${board.height} board`)}</title>`,
    `<rect width="${width}" height="${height}" fill="${COLOURS.paper}"/>`,
    // Smoothed edges would show seams between the blocks.
    `<g transform="translate(${margin} ${margin})" shape-rendering="crispEdges" fill="none">`,
    `<rect width="${area.width}" height="${area.height}" fill="${scene.colours[OPEN]}"/>`,
    ...(pattern === "chequers" ? [drawChequers(board, scene)] : []),
    ...drawSquares(board, scene),
    ...(pattern === "grid" ? [drawGrid(board, scene)] : []),
    "</g>",
    ...drawCoordinates(board, scene),
    ...scene.shapes.flatMap(drawShape),
    "</svg>\n",
  ].join("\n");
}

function escapeText(text: string): string {
  return text.replace(UNFIT, " ").replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}

/** A dashed line as thick as a square is a row of dark squares. */
function drawChequers(board: Board, { scale, area }: Scene): string {
  const lines = Array.from(
    { length: board.height },
    (_, y) => `M${isDarkSquare(board, 0, y) ? 0 : scale} ${(y + 0.5) * scale}H${area.width}`,
  );
  return `<path stroke="${COLOURS.darkSquare}" stroke-width="${scale}" stroke-dasharray="${scale}" d="${lines.join("")}"/>`;
}

function drawGrid({ width, height }: Board, { scale, area }: Scene): string {
  const across = Array.from({ length: height - 1 }, (_, y) => `M0 ${(y + 1) * scale + 0.5}H${area.width}`);
  const down = Array.from({ length: width - 1 }, (_, x) => `M${(x + 1) * scale + 0.5} 0V${area.height}`);
  return `<path stroke="#000" stroke-opacity="${GRID_SHADE}" d="${across.join("")}${down.join("")}"/>`;
}

function drawSquares({ width, height, squares }: Board, { area, colours }: Scene): string[] {
  if (squares === null) return [];
  let size = { width: Math.min(width, area.width), height: Math.min(height, area.height) };
  for (;;) {
    const blocks = findBlocks(shrink({ width, height, squares }, size), MOST_BLOCKS);
    if (blocks !== null) {
      return [
        `<g transform="scale(${area.width / size.width} ${area.height / size.height})">`,
        ...drawBlocks(blocks, colours),
        "</g>",
      ];
    }
    size = { width: Math.ceil(size.width / 2), height: Math.ceil(size.height / 2) };
  }
}

/** A block is a line as thick as the block is high, which takes half the text of its outline. */
function drawBlocks(blocks: readonly Block[], colours: readonly string[]): string[] {
  const strokes = new Map<string, { steps: string[]; x: number; y: number }>();
  for (const { x, y, width, height, code } of blocks) {
    const style = `stroke="${colours[code]}" stroke-width="${height}"`;
    const pen = strokes.get(style) ?? { steps: [], x: 0, y: 0 };
    pen.steps.push(`m${x - pen.x} ${y + height / 2 - pen.y}h${width}`);
    [pen.x, pen.y] = [x + width, y + height / 2];
    strokes.set(style, pen);
  }
  return Array.from(strokes, ([style, { steps }]) => `<path ${style} d="${steps.join("")}"/>`);
}

/** Files and ranks, as the command names the squares of a chess board. */
function drawCoordinates({ width, height }: Board, { pattern, margin, scale, area }: Scene): string[] {
  if (pattern !== "chequers" || Math.max(width, height) > FILES.length) return [];
  const label = (text: string | number, x: number, y: number): string => `<text x="${x}" y="${y + 4}">${text}</text>`;
  const middle = (place: number): number => margin + (place + 0.5) * scale;
  return [
    `<g font-size="12" fill="${COLOURS.label}">`,
    ...Array.from({ length: width }, (_, x) => label(FILES[x], middle(x), area.height + 1.5 * margin)),
    ...Array.from({ length: height }, (_, y) => label(height - y, margin / 2, middle(y))),
    "</g>",
  ];
}

function drawShape(shape: Shape): string[] {
  if (shape.kind === "line") {
    const points = shape.points.map(({ x, y }) => `${round(x)},${round(y)}`).join(" ");
    const stroke = `stroke="${shape.colour}" stroke-width="${round(shape.width)}" stroke-linecap="round" stroke-linejoin="round"`;
    return [`<polyline fill="none" ${stroke} points="${points}"/>`];
  }
  if (shape.kind === "number") {
    const { centre, size, colour, value } = shape;
    const place = `x="${round(centre.x)}" y="${round(centre.y + 0.36 * size)}"`;
    return [`<text ${place} font-size="${round(size)}" font-weight="600" fill="${colour}">${value}</text>`];
  }
  const r = round(shape.radius);
  const outline = shape.kind === "disc" ? `a${r} ${r} 0 1 0 .01 0z` : `l${r} ${r} -${r} ${r} -${r} -${r}z`;
  const marks = shape.centres.map(({ x, y }) => `M${round(x)} ${round(y - r)}${outline}`);
  return marks.length === 0 ? [] : [`<path fill="${shape.colour}" d="${marks.join("")}"/>`];
}
