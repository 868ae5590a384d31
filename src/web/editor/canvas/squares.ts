// Fills the squares with their colours.
import { type Board, OPEN, WALL } from "../../../core/board/board.js";
import { hexLayout } from "../../../core/graph/movement.js";
import { isDarkSquare } from "../../../formats/chess.js";
import { legendColours, mix } from "../../../formats/colours.js";
import { type Area, forEachVisible, VISIBLE_FROM } from "../../../formats/marks/frame.js";
import { type Figure, outline, type Shape } from "../../../formats/marks/shapes.js";
import { graphOf } from "../answers/field.js";
import { closes, eventAt } from "../answers/recording.js";
import { pitchOf } from "./camera.js";
import { type CanvasFrame, paint } from "./paint.js";
import type { Overlay } from "./scene.js";
import { packColour, RAMP_LENGTH, rampColours, type Theme } from "./theme.js";

/** A bitmap's edges lie on multiples of this many of its pixels, so that most frames of a pan can reuse it. */
const TILE = 64;
const FRONTIER_PIXELS = 4;
const [NO_TINT, CLOSED, FRONTIER] = [0, 1, 2];

/** All that the colours depend on. */
interface Colouring {
  /** How many levels are drawn as the frontier. Far out, one alone would be too thin to see. */
  readonly frontierDepth: number;
  readonly chequered: boolean;
  readonly hasArrows: boolean;
  readonly board: Board;
  readonly overlay: Overlay | null;
  readonly theme: Theme;
}

interface Bitmap extends Area, Colouring {
  /** How many squares a pixel stands for, each way. */
  readonly stride: number;
}

/**
 * Draws the part in sight as a bitmap, with at most about one pixel for each square. So the time for a frame depends
 * on the size of the canvas, and not of the board.
 */
export function createSquarePainter(
  context: CanvasRenderingContext2D,
): (frame: CanvasFrame, overlay: Overlay | null) => void {
  const canvas = document.createElement("canvas");
  let kept: Bitmap | undefined;
  return (frame, overlay) => {
    const { board, scale, edges } = frame;
    const wanted = planBitmap(frame, overlay);
    const hexes = hexLayout(board.movement);
    if (hexes !== null && scale >= VISIBLE_FROM.hexes) return paint(context, markHexes(frame, wanted));
    if (wanted.right <= wanted.left || wanted.bottom <= wanted.top) return;
    if (kept === undefined || !canReuse(kept, wanted)) {
      const image = paintBitmap(wanted);
      if (canvas.width !== image.width) canvas.width = image.width;
      if (canvas.height !== image.height) canvas.height = image.height;
      canvas.getContext("2d")?.putImageData(image, 0, 0);
      kept = wanted;
    }
    const { left, top, right, bottom } = kept;
    const pitch = pitchOf(board.movement);
    const [across, down] = [scale * pitch.x, scale * pitch.y];
    // Small hexes are drawn half way between the shifted lines and the others.
    const shift = hexes === null ? 0 : scale / 5;
    context.imageSmoothingEnabled = scale * devicePixelRatio < 2;
    context.drawImage(
      canvas,
      edges.left + shift + left * across,
      edges.top + shift + top * down,
      (right - left) * across,
      (bottom - top) * down,
    );
  };
}

function planBitmap({ board, scale, visible, colours: theme }: CanvasFrame, overlay: Overlay | null): Bitmap {
  const stride = Math.max(1, Math.round(1 / scale));
  const tile = TILE * stride;
  return {
    left: Math.floor(visible.left / tile) * tile,
    top: Math.floor(visible.top / tile) * tile,
    right: Math.min(board.width, Math.ceil(visible.right / tile) * tile),
    bottom: Math.min(board.height, Math.ceil(visible.bottom / tile) * tile),
    stride,
    frontierDepth: overlay?.kind === "levels" ? Math.ceil(FRONTIER_PIXELS / scale) : 1,
    chequered: board.movement === "KNIGHT" && scale >= VISIBLE_FROM.chequers,
    hasArrows: scale >= VISIBLE_FROM.arrows,
    board,
    overlay,
    theme,
  };
}

function canReuse(kept: Bitmap, wanted: Bitmap): boolean {
  const keys = ["stride", "frontierDepth", "chequered", "hasArrows", "board", "overlay", "theme"] as const;
  const covers =
    kept.left <= wanted.left && kept.top <= wanted.top && kept.right >= wanted.right && kept.bottom >= wanted.bottom;
  return covers && keys.every((key) => kept[key] === wanted[key]);
}

function paintBitmap(bitmap: Bitmap): ImageData {
  const { left, top, right, bottom, stride, chequered, board, theme } = bitmap;
  const image = new ImageData(Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride));
  const pixels = new Uint32Array(image.data.buffer);
  const { width, height } = board;
  const light = Uint32Array.from(paletteOf(bitmap, chequered ? theme.lightSquare : theme.open), packColour);
  const dark = chequered ? Uint32Array.from(paletteOf(bitmap, theme.darkSquare), packColour) : light;
  const entryOf = paletteIndexer(bitmap);
  for (let y = top, pixel = 0; y < bottom; y += stride) {
    // Neighbouring pixels sample different places in their blocks, or a maze would come out as all floor or all wall.
    const across = (y / stride) % stride;
    for (let x = left, down = 0; x < right; x += stride, down = down + 1 === stride ? 0 : down + 1) {
      const square = Math.min(y + down, height - 1) * width + Math.min(x + across, width - 1);
      pixels[pixel++] = (isDarkSquare(board, x, y) ? dark : light)[entryOf(square)];
    }
  }
  return image;
}

function markHexes(frame: CanvasFrame, colouring: Colouring): Figure[] {
  const { colours, scale } = frame;
  const palette = paletteOf(colouring, colours.open);
  const entryOf = paletteIndexer(colouring);
  const hexes: Shape[][] = [];
  forEachVisible(frame, (point, square) => (hexes[entryOf(square)] ??= []).push(outline(frame, point, scale)));
  return hexes.flatMap((shapes, entry) => ({ shapes, fill: palette[entry], stroke: colours.gridLine }));
}

/** The colours of the board's own squares, and then those again under each of the overlay's tints. */
function paletteOf({ board, overlay, theme, hasArrows }: Colouring, open: string): string[] {
  const terrain = legendColours(board, open, hasArrows).map((colour) => mix(open, colour, theme.terrainStrength));
  const plain = [open, theme.wall, ...terrain];
  const tints: [colour: string, strength: number][] =
    overlay?.kind === "distance" || overlay?.kind === "flow"
      ? rampColours(theme).map((colour) => [colour, 0.85])
      : [
          [theme.closed, 0.24],
          [theme.frontier, 0.85],
        ];
  const tinted = tints.flatMap(([tint, strength]) =>
    plain.map((colour, code) => (code === WALL ? colour : mix(colour, tint, strength))),
  );
  // Where a large agent does not fit.
  const tooNarrow = plain.map((colour) => mix(colour, theme.wall, 0.14));
  return [...plain, ...tinted, ...tooNarrow];
}

function paletteIndexer({ board, overlay, frontierDepth }: Colouring): (square: number) => number {
  const { squares, legend } = board;
  const grown = graphOf(board).map.squares;
  const tooNarrow = 1 + (overlay?.kind === "distance" || overlay?.kind === "flow" ? RAMP_LENGTH : FRONTIER);
  const tintOf = tinter(overlay, frontierDepth);
  return (square) => {
    const code = squares === null ? OPEN : squares[square];
    if (code === WALL) return WALL;
    return (grown !== null && grown[square] === WALL ? tooNarrow : tintOf(square)) * (legend.length + 2) + code;
  };
}

function tinter(overlay: Overlay | null, frontierDepth: number): (square: number) => number {
  if (overlay === null) return () => NO_TINT;
  if (overlay.kind === "recording") {
    const { recording, step } = overlay;
    return (square) => {
      const event = eventAt(recording, square, step);
      return event < 0 ? NO_TINT : closes(recording, event) ? CLOSED : FRONTIER;
    };
  }
  const { costs, highestCost } = overlay.field;
  if (overlay.kind === "levels") {
    const [last, firstNew] = [
      (overlay.step + 0.5) * overlay.stepCost,
      (overlay.step - frontierDepth + 0.5) * overlay.stepCost,
    ];
    return (square) => (costs[square] > last ? NO_TINT : costs[square] < firstNew ? CLOSED : FRONTIER);
  }
  const shades = overlay.kind !== "reach" && highestCost > 0 ? (RAMP_LENGTH - 1) / highestCost : 0;
  return (square) => (costs[square] === Infinity ? NO_TINT : 1 + ((costs[square] * shades + 0.5) | 0));
}
