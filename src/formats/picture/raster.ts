import { type Board, OPEN, type Size } from "../../core/board/board.js";
import type { Point } from "../../core/point.js";
import { isDarkSquare } from "../chess.js";
import { COLOURS, type Rgb, toRgb } from "../colours.js";
import { rangeOf } from "./blocks.js";
import { strokesOfNumber } from "./digits.js";
import { GRID_SHADE, type Scene, type Shape } from "./scene.js";

/** A long line is painted in pieces, so that the work follows its length and not the box round it. */
const LONGEST_PIECE = 24;

export interface Raster extends Size {
  /** Red, green and blue for each pixel, row by row. */
  readonly pixels: Uint8Array;
}

export function paintScene(board: Board, scene: Scene): Raster {
  const { width, height } = scene;
  const raster = { width, height, pixels: new Uint8Array(3 * width * height).fill(255) };
  paintSquares(raster, board, scene);
  for (const shape of scene.shapes) paintShape(raster, shape);
  return raster;
}

/** Where a pixel stands for several squares, it takes the mean of their colours. */
function paintSquares({ width, pixels }: Raster, board: Board, { margin, area, scale, pattern, colours }: Scene): void {
  const { squares } = board;
  const palette = colours.map(toRgb);
  const dark = toRgb(COLOURS.darkSquare);
  const columns = Array.from({ length: area.width }, (_, x) => rangeOf(x, area.width, board.width));

  for (let y = 0; y < area.height; y++) {
    const [top, bottom] = rangeOf(y, area.height, board.height);
    const isLineRow = y > 0 && y % scale === 0;
    for (let x = 0; x < area.width; x++) {
      const left = columns[x][0];
      const right = columns[x][1];
      const open = pattern === "chequers" && isDarkSquare(board, left, top) ? dark : palette[OPEN];
      const isOnLine = pattern === "grid" && (isLineRow || (x > 0 && x % scale === 0));

      let red = 0;
      let green = 0;
      let blue = 0;
      let count = 0;
      // An open board may have far more squares than there is time to visit.
      for (let row = top; row < (squares === null ? top + 1 : bottom); row++) {
        for (let column = left; column < (squares === null ? left + 1 : right); column++, count++) {
          const code = squares === null ? OPEN : squares[row * board.width + column];
          const colour = code === OPEN ? open : palette[code];
          red += colour[0];
          green += colour[1];
          blue += colour[2];
        }
      }
      const at = 3 * ((y + margin) * width + x + margin);
      const share = (isOnLine ? 1 - GRID_SHADE : 1) / count;
      pixels[at] = red * share + 0.5;
      pixels[at + 1] = green * share + 0.5;
      pixels[at + 2] = blue * share + 0.5;
    }
  }
}

function paintShape(raster: Raster, shape: Shape): void {
  const colour = toRgb(shape.colour);
  if (shape.kind === "line") {
    paintLine(raster, shape.points, shape.width, colour);
  } else if (shape.kind === "number") {
    for (const stroke of strokesOfNumber(shape.value, shape.centre, shape.size)) {
      paintLine(raster, stroke, 0.1 * shape.size, colour);
    }
  } else {
    const { kind, radius } = shape;
    for (const centre of shape.centres) {
      fill(raster, centre, centre, radius, colour, (x, y) =>
        kind === "disc" ? radius - Math.sqrt(x * x + y * y) : (radius - Math.abs(x) - Math.abs(y)) * Math.SQRT1_2,
      );
    }
  }
}

function paintLine(raster: Raster, points: readonly Point[], width: number, colour: Rgb): void {
  for (let index = 1; index < points.length; index++) {
    const [from, to] = [points[index - 1], points[index]];
    const pieces = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / LONGEST_PIECE);
    const [stepX, stepY] = [(to.x - from.x) / pieces, (to.y - from.y) / pieces];
    const depth = (x: number, y: number): number => {
      const along = Math.max(0, Math.min(1, (x * stepX + y * stepY) / (stepX * stepX + stepY * stepY)));
      return width / 2 - Math.sqrt((x - along * stepX) ** 2 + (y - along * stepY) ** 2);
    };
    for (let piece = 0; piece < pieces; piece++) {
      const start = { x: from.x + piece * stepX, y: from.y + piece * stepY };
      fill(raster, start, { x: start.x + stepX, y: start.y + stepY }, width / 2, colour, depth);
    }
  }
}

/**
 * Paints a shape that lies within `reach` of the box from `origin` to `corner`. `depth` says how far inside it a place
 * is, given from the origin, and so how much of a pixel on its edge it covers.
 */
function fill(
  { width, height, pixels }: Raster,
  origin: Point,
  corner: Point,
  reach: number,
  colour: Rgb,
  depth: (x: number, y: number) => number,
): void {
  const left = Math.max(0, Math.floor(Math.min(origin.x, corner.x) - reach));
  const right = Math.min(width, Math.ceil(Math.max(origin.x, corner.x) + reach));
  const top = Math.max(0, Math.floor(Math.min(origin.y, corner.y) - reach));
  const bottom = Math.min(height, Math.ceil(Math.max(origin.y, corner.y) + reach));
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const cover = Math.min(1, depth(x + 0.5 - origin.x, y + 0.5 - origin.y) + 0.5);
      for (let channel = 0, at = 3 * (y * width + x); cover > 0 && channel < 3; channel++, at++) {
        pixels[at] = Math.round(pixels[at] + (colour[channel] - pixels[at]) * cover);
      }
    }
  }
}
