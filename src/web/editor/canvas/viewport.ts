import type { Size } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { extentOf, VISIBLE_FROM } from "../../../formats/marks/frame.js";
import { listMarks } from "../../../formats/marks/list.js";
import type { DrawnPath } from "../../../formats/marks/path.js";
import { markLinks } from "../../../formats/marks/rules.js";
import { clamp, type Mark } from "../../../formats/marks/shapes.js";
import { drawGrid, markCursor, markRulers, markTerrainCosts } from "./board-marks.js";
import { type Camera, centreOf, fit, pan, visibleArea, zoom } from "./camera.js";
import { clearCanvas, createMovingLayer } from "./moving-layer.js";
import { markNumbers, markOverlay } from "./overlay-marks.js";
import { type CanvasFrame, paint } from "./paint.js";
import type { Scene } from "./scene.js";
import { createSquarePainter } from "./squares.js";
import { currentTheme, DARK_SCHEME } from "./theme.js";

/** A canvas and its camera. It redraws at most once a frame, and panning and zooming never pass through React. */
export interface Viewport {
  camera(): Camera;
  show(scene: Scene): void;
  fit(): void;
  pan(by: Point): void;
  /** About this pixel, or the middle of the canvas. */
  zoom(factor: number, about?: Point): void;
  /** Pans just enough to bring a square into sight. */
  reveal(square: Point): void;
}

export function createViewport(
  canvas: HTMLCanvasElement,
  movingCanvas: HTMLCanvasElement,
  firstScene: Scene,
  signal: AbortSignal,
): Viewport {
  const context = canvas.getContext("2d");
  const paintSquares = context && createSquarePainter(context);
  const drawMoving = createMovingLayer(movingCanvas, signal);
  const measure = (): Size => ({ width: canvas.clientWidth, height: canvas.clientHeight });
  let scene = firstScene;
  let size = measure();
  /** Null while the camera follows the sizes of the board and the canvas. */
  let chosen: Camera | null = null;
  let requested = 0;
  const camera = (): Camera => chosen ?? fit(scene.board, size);

  function draw(): void {
    cancelAnimationFrame(requested);
    requested = 0;
    if (context === null) return;
    clearCanvas(context, size);
    const frame = frameOf(scene, camera(), size);
    paintSquares?.(frame, scene.overlay);
    drawGrid(context, frame);
    paint(context, markScene(frame, scene));
    drawMoving(frame, size, scene.moving);
  }

  function redraw(): void {
    requested ||= requestAnimationFrame(draw);
  }

  function choose(next: Camera | null): void {
    chosen = next;
    redraw();
  }

  const observer = new ResizeObserver(() => {
    size = measure();
    draw();
  });
  observer.observe(canvas);
  DARK_SCHEME.addEventListener("change", redraw, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    cancelAnimationFrame(requested);
  });

  return {
    camera,
    show(next) {
      const isResized = next.board.width !== scene.board.width || next.board.height !== scene.board.height;
      scene = next;
      choose(isResized || chosen === null ? null : { ...chosen, movement: next.board.movement });
    },
    fit: () => choose(null),
    pan: (by) => choose(pan(camera(), by, scene.board, size)),
    zoom(factor, about = { x: size.width / 2, y: size.height / 2 }) {
      choose(zoom(camera(), factor, about, scene.board, size));
    },
    reveal(square) {
      if (chosen === null) return;
      const { x, y } = centreOf(chosen, square);
      const inset = Math.max(24, chosen.scale);
      const by = { x: clamp(x, inset, size.width - inset) - x, y: clamp(y, inset, size.height - inset) - y };
      choose(pan(chosen, by, scene.board, size));
    },
  };
}

function frameOf({ board, overlay }: Scene, camera: Camera, canvas: Size): CanvasFrame {
  const { x, y, scale } = camera;
  const { width, height } = extentOf(board);
  const hasNumbers = (overlay?.kind === "distance" || overlay?.kind === "recording") && scale >= VISIBLE_FROM.numbers;
  return {
    board,
    colours: currentTheme(),
    scale,
    pixelOf: (square) => centreOf(camera, square),
    edges: { left: x, top: y, right: x + width * scale, bottom: y + height * scale },
    visible: visibleArea(camera, board, canvas),
    middles: hasNumbers ? "numbers" : overlay?.kind === "flow" ? "arrows" : undefined,
  };
}

function markScene(frame: CanvasFrame, scene: Scene): Mark[] {
  const { overlay, path, fallsShort, smoothed, pointed, trace, linkStart } = scene;
  const { colours } = frame;
  const opacity = scene.outOfDate === null ? 1 : 0.45;
  const paths: DrawnPath[] = [
    {
      squares: path,
      colour: smoothed ? colours.faintPath : colours.path,
      style: fallsShort ? "fallsShort" : undefined,
      opacity,
    },
    { squares: smoothed ?? [], colour: colours.path, style: "smoothed", opacity },
    { squares: trace, colour: overlay?.kind === "recording" ? colours.path : colours.ink },
  ];
  return [
    ...markRulers(frame),
    ...markTerrainCosts(frame, scene),
    ...(overlay ? markOverlay(frame, overlay) : []),
    ...(linkStart ? markLinks(frame, [{ from: linkStart, to: pointed ?? linkStart, oneWay: false }]) : []),
    ...scene.markUnder(frame),
    ...listMarks(frame, paths, scene.stops),
    ...scene.markOver(frame),
    ...(overlay && frame.middles === "numbers" ? markNumbers(frame, overlay) : []),
    ...(pointed ? markCursor(frame, pointed) : []),
  ];
}
