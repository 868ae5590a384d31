// A second canvas over the board, for marks that move. A frame of an animation repaints only this one.
import type { Size } from "../../../core/board/board.js";
import type { Mark } from "../../../formats/marks/shapes.js";
import { type CanvasFrame, paint } from "./paint.js";

export interface MovingMarks {
  /** The marks as they are now. */
  readonly mark: (frame: CanvasFrame) => Mark[];
  /** Calls `onMove` whenever they have moved, until the function that it returns is called. */
  readonly subscribe: (onMove: () => void) => () => void;
}

/** Also gives the canvas a pixel for each of the screen's. */
export function clearCanvas(context: CanvasRenderingContext2D, size: Size): void {
  const { canvas } = context;
  const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size.width, size.height);
}

/** Gives the function to call whenever the board under the layer has been drawn. */
export function createMovingLayer(
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): (frame: CanvasFrame, size: Size, moving: MovingMarks | null) => void {
  const context = canvas.getContext("2d");
  let unsubscribe: (() => void) | undefined;
  signal.addEventListener("abort", () => unsubscribe?.());
  return (frame, size, moving) => {
    unsubscribe?.();
    canvas.hidden = moving === null;
    if (context === null || moving === null) return;
    const draw = (): void => {
      clearCanvas(context, size);
      paint(context, moving.mark(frame));
    };
    unsubscribe = moving.subscribe(draw);
    draw();
  };
}
