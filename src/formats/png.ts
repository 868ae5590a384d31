import { PNG } from "pngjs";
import type { Board } from "../core/board/board.js";
import type { Point } from "../core/point.js";
import { paintScene } from "./picture/raster.js";
import { composeScene } from "./picture/scene.js";

const RGB = 2;
/** Most rows of pixels repeat the one above. Naming a filter also spares pngjs from trying all five. */
const FILTER_UP = 2;

/** A picture of the board with its path, which may be empty. It is at most 2,080 pixels a side. */
export function drawPng(board: Board, path: readonly Point[]): Uint8Array {
  const { width, height, pixels } = paintScene(board, composeScene(board, path));
  // The writer needs only these fields, and a real PNG object would take memory for another copy.
  const image = { width, height, data: Buffer.from(pixels.buffer) } as PNG;
  const options = { inputHasAlpha: false, filterType: FILTER_UP, deflateLevel: 5, deflateStrategy: 0 };
  // A small Buffer shares its memory with others, which must not travel to another thread with it.
  return new Uint8Array(PNG.sync.write(image, { ...options, colorType: RGB, inputColorType: RGB }));
}
