import type { Board, Size } from "../../core/board/board.js";
import type { Point } from "../../core/point.js";
import { COLOURS } from "../colours.js";
import { extentOf, type Frame, positionOf, VISIBLE_FROM } from "../marks/frame.js";

/** The pixels along the longer side of the board. */
const USUAL_SIDE = 1024;
const LONGEST_SIDE = 2048;
const SHORTEST_SIDE = 8;
const LARGEST_SQUARE = 72;
/** A smaller picture is drawn at this size and scaled down, so that its marks do not cover the board. */
const SMALLEST_DRAWING = 256;

/** Where a board lies in its picture. The picture's size is bounded whatever the board's. */
export interface Layout extends Frame, Size {
  /** The blank edge, and the pixels that the squares fill within it. */
  readonly margin: number;
  readonly area: Size;
}

export function layOut(board: Board, maxSide = Infinity): Layout {
  const extent = extentOf(board);
  const side = Math.max(SMALLEST_DRAWING, maxSide);
  const longest = Math.min(LONGEST_SIDE, side);
  const longer = Math.max(extent.width, extent.height);
  const wholePixels = Math.min(LARGEST_SQUARE, Math.ceil(Math.min(USUAL_SIDE, side) / longer));
  const scale = longer > longest ? longest / longer : wholePixels;
  const pixels = (length: number): number => Math.max(SHORTEST_SIDE, Math.round(length * scale));
  const area = { width: pixels(extent.width), height: pixels(extent.height) };
  const margin = scale >= VISIBLE_FROM.numbers ? 24 : 16;

  const pixelOf = (square: Point): Point => {
    const { x, y } = positionOf(board.movement, square);
    return { x: margin + (x * area.width) / extent.width, y: margin + (y * area.height) / extent.height };
  };
  const edges = { left: margin, top: margin, right: margin + area.width, bottom: margin + area.height };
  const visible = { left: 0, top: 0, right: board.width, bottom: board.height };
  const size = { width: edges.right + margin, height: edges.bottom + margin };
  return { board, colours: COLOURS, scale, pixelOf, edges, visible, margin, area, ...size };
}
