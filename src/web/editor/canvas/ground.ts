import { OPEN, WALL, type Board } from "../../../core/board/board.js";
import { isDarkSquare } from "../../../formats/chess.js";
import { UNREACHED } from "../answers/field.js";
import type { Area } from "./camera.js";
import type { Frame, Overlay, Scene } from "./scene.js";
import { mix } from "../../../formats/colours.js";
import { groundColours, pixelOf, RAMP_LENGTH, rampColours, type Theme } from "./theme.js";

/** Below this many pixels a square, a chess board's pattern is only noise. */
const CHEQUERED_SCALE = 4;
/** A bitmap's edges lie on multiples of this many of its pixels, so that most frames of a pan can keep it. */
const TILE = 64;
const FRONTIER_PIXELS = 4;

interface Bitmap extends Area {
  /** How many squares a pixel stands for, each way. */
  readonly stride: number;
  /** How many steps are drawn as the frontier: far out, one alone would be too thin to see. */
  readonly frontierDepth: number;
  readonly chequered: boolean;
  readonly board: Board;
  readonly overlay: Overlay | null;
  readonly theme: Theme;
}

/**
 * Draws the squares as a bitmap of the part in sight, with about a pixel a square at most. So a frame's cost depends
 * on the size of the canvas, and not of the board.
 */
export function createGround(): (frame: Frame, scene: Scene) => void {
  const canvas = document.createElement("canvas");
  let kept: Bitmap | undefined;
  return (frame, scene) => {
    const { context, camera } = frame;
    const wanted = planBitmap(frame, scene);
    if (wanted.right <= wanted.left || wanted.bottom <= wanted.top) return;
    if (kept === undefined || !serves(kept, wanted)) {
      const image = paintBitmap(wanted);
      if (canvas.width !== image.width) canvas.width = image.width;
      if (canvas.height !== image.height) canvas.height = image.height;
      canvas.getContext("2d")?.putImageData(image, 0, 0);
      kept = wanted;
    }
    const { left, top, right, bottom } = kept;
    const { x, y, scale } = camera;
    context.imageSmoothingEnabled = scale * devicePixelRatio < 2;
    context.drawImage(canvas, x + left * scale, y + top * scale, (right - left) * scale, (bottom - top) * scale);
  };
}

function planBitmap({ camera, visible, theme }: Frame, { board, overlay }: Scene): Bitmap {
  const stride = Math.max(1, Math.round(1 / camera.scale));
  const tile = TILE * stride;
  return {
    left: Math.floor(visible.left / tile) * tile,
    top: Math.floor(visible.top / tile) * tile,
    right: Math.min(board.width, Math.ceil(visible.right / tile) * tile),
    bottom: Math.min(board.height, Math.ceil(visible.bottom / tile) * tile),
    stride,
    frontierDepth: overlay?.kind === "search" ? Math.ceil(FRONTIER_PIXELS / camera.scale) : 1,
    chequered: board.movement === "KNIGHT" && camera.scale >= CHEQUERED_SCALE,
    board,
    overlay,
    theme,
  };
}

function serves(kept: Bitmap, wanted: Bitmap): boolean {
  return (
    (["stride", "frontierDepth", "chequered", "board", "overlay", "theme"] as const).every(
      (key) => kept[key] === wanted[key],
    ) &&
    kept.left <= wanted.left &&
    kept.top <= wanted.top &&
    kept.right >= wanted.right &&
    kept.bottom >= wanted.bottom
  );
}

/** A square's colour is its ground's, under one of an overlay's tints. Tint 0 is none. */
function paintBitmap(bitmap: Bitmap): ImageData {
  const { left, top, right, bottom, stride, chequered, board, overlay, theme } = bitmap;
  const image = new ImageData(Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride));
  const pixels = new Uint32Array(image.data.buffer);
  const { width, height, squares } = board;
  const light = paletteOf(groundColours(board, theme, chequered ? theme.lightSquare : theme.open), overlay, theme);
  const dark = chequered ? paletteOf(groundColours(board, theme, theme.darkSquare), overlay, theme) : light;
  const grounds = board.legend.length + 2;
  const tintOf = tinter(overlay, bitmap.frontierDepth);
  for (let y = top, pixel = 0; y < bottom; y += stride) {
    // Neighbouring pixels sample different places in their blocks, or a maze would come out as all floor or all wall.
    const across = (y / stride) % stride;
    for (let x = left, down = 0; x < right; x += stride, down = down + 1 === stride ? 0 : down + 1) {
      const square = Math.min(y + down, height - 1) * width + Math.min(x + across, width - 1);
      const palette = isDarkSquare(board, x, y) ? dark : light;
      pixels[pixel++] = palette[tintOf(square) * grounds + (squares === null ? OPEN : squares[square])];
    }
  }
  return image;
}

function paletteOf(grounds: readonly string[], overlay: Overlay | null, theme: Theme): Uint32Array {
  const tints: [colour: string, strength: number][] =
    overlay?.kind === "distance"
      ? rampColours(theme).map((colour) => [colour, 0.85])
      : [
          [theme.reached, 0.24],
          [theme.frontier, 0.85],
        ];
  const tinted = tints.flatMap(([tint, strength]) =>
    grounds.map((ground, code) => (code === WALL ? ground : mix(ground, tint, strength))),
  );
  return Uint32Array.from([...grounds, ...tinted], pixelOf);
}

function tinter(overlay: Overlay | null, frontierDepth: number): (square: number) => number {
  if (overlay === null) return () => 0;
  const { steps, costs, highestCost } = overlay.field;
  if (overlay.kind === "search") {
    const { step } = overlay;
    const newest = step - frontierDepth + 1;
    return (square) => (steps[square] === UNREACHED || steps[square] > step ? 0 : steps[square] < newest ? 1 : 2);
  }
  const shades = overlay.kind === "distance" && highestCost > 0 ? (RAMP_LENGTH - 1) / highestCost : 0;
  return (square) => (steps[square] === UNREACHED ? 0 : 1 + ((costs[square] * shades + 0.5) | 0));
}
