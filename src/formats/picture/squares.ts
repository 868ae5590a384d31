// Draws the squares themselves: as rectangles, as hexes, or as a bitmap where those would be too many or too small.
import { OPEN, type Size, WALL } from "../../core/board/board.js";
import { hexLayout } from "../../core/graph/movement.js";
import { isDarkSquare } from "../chess.js";
import { COLOURS, legendColours, mix } from "../colours.js";
import { HEX_RADIUS, VISIBLE_FROM } from "../marks/frame.js";
import { drawBitmap } from "./bitmap.js";
import type { Layout } from "./layout.js";
import { round } from "./paint.js";

/** About 800 kB of SVG. Beyond this, a bitmap is smaller. */
const MOST_BLOCKS = 60_000;
/** How much darker a grid line is than the square beneath it. */
const GRID_SHADE = 0.09;

/** The colour of every square. */
export interface Colouring {
  /** An index into `colours` for each square. Null if all are OPEN. */
  readonly codes: Uint8Array | null;
  readonly colours: readonly string[];
}

/** A rectangle of squares with one colour. */
interface Block extends Size {
  readonly x: number;
  readonly y: number;
  readonly code: number;
}

export function colourTerrain({ board, scale }: Layout): Colouring {
  const open = board.movement === "KNIGHT" && scale >= VISIBLE_FROM.chequers ? COLOURS.lightSquare : COLOURS.open;
  const terrain = legendColours(board, open, scale >= VISIBLE_FROM.arrows);
  return { codes: board.squares, colours: [open, COLOURS.wall, ...terrain] };
}

export function drawSquares(layout: Layout, { codes, colours }: Colouring): string {
  const { board, margin, area, scale } = layout;
  if (hexLayout(board.movement) !== null && scale >= VISIBLE_FROM.hexes) return drawHexes(layout, { codes, colours });
  const hasChequers = colours[OPEN] === COLOURS.lightSquare;
  return [
    // Smoothed edges would show seams between the colours.
    `<g transform="translate(${margin} ${margin})" shape-rendering="crispEdges" fill="none">`,
    `<rect width="${area.width}" height="${area.height}" fill="${colours[OPEN]}"/>`,
    ...(hasChequers ? [drawChequers(layout)] : []),
    ...(codes === null ? [] : [drawCodes(layout, codes, colours)]),
    ...(!hasChequers && scale >= VISIBLE_FROM.gridLines ? [drawGridLines(layout)] : []),
    "</g>\n",
  ].join("\n");
}

function drawHexes({ board, scale, pixelOf }: Layout, { codes, colours }: Colouring): string {
  const [half, radius] = [round(scale / 2), round(scale * HEX_RADIUS)];
  const rise = round(radius / 2);
  const outline =
    hexLayout(board.movement)?.shifted === "rows"
      ? `m0-${radius}l${half} ${rise}v${radius}l-${half} ${rise}-${half}-${rise}v-${radius}z`
      : `m-${radius} 0l${rise}-${half}h${radius}l${rise} ${half}-${rise} ${half}h-${radius}z`;
  const outlines = colours.map((): string[] => []);
  for (let square = 0; square < board.width * board.height; square++) {
    const { x, y } = pixelOf({ x: square % board.width, y: Math.floor(square / board.width) });
    outlines[codes?.[square] ?? OPEN].push(`M${round(x)} ${round(y)}${outline}`);
  }
  const paint = (colour: string, code: number): string =>
    `<path fill="${colour}" stroke="${mix(colour, "#000000", 1.5 * GRID_SHADE)}" d="${outlines[code].join("")}"/>\n`;
  return colours.map((colour, code) => (outlines[code].length === 0 ? "" : paint(colour, code))).join("");
}

/** A dashed line as thick as a square is a row of dark squares. */
function drawChequers({ board, scale, area }: Layout): string {
  const lines = Array.from(
    { length: board.height },
    (_, y) => `M${isDarkSquare(board, 0, y) ? 0 : scale} ${(y + 0.5) * scale}H${area.width}`,
  );
  return `<path stroke="${COLOURS.darkSquare}" stroke-width="${scale}" stroke-dasharray="${scale}" d="${lines.join("")}"/>`;
}

function drawGridLines({ board, scale, area }: Layout): string {
  const across = Array.from({ length: board.height - 1 }, (_, y) => `M0 ${(y + 1) * scale + 0.5}H${area.width}`);
  const down = Array.from({ length: board.width - 1 }, (_, x) => `M${(x + 1) * scale + 0.5} 0V${area.height}`);
  return `<path stroke="#000" stroke-opacity="${GRID_SHADE}" d="${across.join("")}${down.join("")}"/>`;
}

function drawCodes({ board, area, scale }: Layout, codes: Uint8Array, colours: readonly string[]): string {
  const blocks = scale < 1 ? null : findBlocks(board, codes);
  if (blocks === null) return drawBitmap(board, area, codes, colours);
  const transform = `scale(${area.width / board.width} ${area.height / board.height})`;
  // Terrain that looks like open floor must not cover the chequers.
  const coloured = blocks.filter(({ code }) => colours[code] !== colours[OPEN]);
  return `<g transform="${transform}">\n${drawBlocks(coloured, colours)}\n</g>`;
}

/** Covers all but the open squares with few rectangles, in reading order. Null if that takes too many. */
function findBlocks({ width, height }: Size, codes: Uint8Array): Block[] | null {
  const blocks: Block[] = [];
  /** For each column, the first row that no block covers yet. */
  const freeFrom = new Uint32Array(width);
  const isRun = (code: number, start: number, length: number): boolean => {
    for (let index = start; index < start + length; index++) if (codes[index] !== code) return false;
    return true;
  };

  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const code = codes[y * width + x];
      if (code === OPEN || freeFrom[x] > y) continue;
      let [right, bottom] = [x + 1, y + 1];
      while (right < width && codes[y * width + right] === code && freeFrom[right] <= y) right++;
      while (bottom < height && isRun(code, bottom * width + x, right - x)) bottom++;
      freeFrom.fill(bottom, x, right);
      if (blocks.push({ x, y, width: right - x, height: bottom - y, code }) > MOST_BLOCKS) return null;
    }
  }
  return blocks;
}

/** One filled path for each colour. A line would be shorter to write, but one thinner than a pixel is drawn pale. */
function drawBlocks(blocks: readonly Block[], colours: readonly string[]): string {
  const paths = new Map<number, { steps: string[]; x: number; y: number }>();
  for (const { x, y, width, height, code } of blocks) {
    const pen = paths.get(code) ?? { steps: [], x: 0, y: 0 };
    pen.steps.push(`m${x - pen.x} ${y - pen.y}h${width}v${height}h-${width}z`);
    [pen.x, pen.y] = [x, y];
    paths.set(code, pen);
  }
  return Array.from(paths, ([code, { steps }]) => {
    // With crisp edges, a wall would vanish if the picture were shown so small that it lay between two pixels.
    const edges = code === WALL ? ' shape-rendering="geometricPrecision"' : "";
    return `<path fill="${colours[code]}"${edges} d="${steps.join("")}"/>`;
  }).join("\n");
}
