import { contains, type Size } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { centreOf, clamp, fit, pan, visibleArea, zoom, type Camera } from "./camera.js";
import { createGround } from "./ground.js";
import { drawCursor, drawEnds, drawPath } from "./route-marks.js";
import type { Frame, Scene } from "./scene.js";
import { drawSearchMoves } from "./search-marks.js";
import { drawGrid, drawRulers, drawSquareMarks } from "./square-marks.js";
import { DARK_SCHEME, currentTheme } from "./theme.js";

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

export function createViewport(canvas: HTMLCanvasElement, firstScene: Scene, signal: AbortSignal): Viewport {
  const context = canvas.getContext("2d");
  const drawGround = createGround();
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
    const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, size.width, size.height);
    const visible = visibleArea(camera(), scene.board, size);
    const frame = { context, size, camera: camera(), visible, theme: currentTheme() };
    drawGround(frame, scene);
    drawMarks(frame, scene);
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
      choose(isResized ? null : chosen);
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

function drawMarks(frame: Frame, scene: Scene): void {
  const { board, overlay, path, fallsShort, pointed, trace } = scene;
  drawGrid(frame, board);
  drawRulers(frame, board);
  drawSquareMarks(frame, scene);
  if (overlay?.kind === "search") drawSearchMoves(frame, board, overlay.field, overlay.step);
  frame.context.globalAlpha = scene.isOutOfDate ? 0.3 : 1;
  drawPath(frame, board, path, { colour: frame.theme.path, dashed: fallsShort });
  frame.context.globalAlpha = 1;
  drawPath(frame, board, trace, { colour: frame.theme.ink });
  drawEnds(frame, board, fallsShort ? [] : path);
  if (pointed !== null && contains(board, pointed)) drawCursor(frame, pointed);
}
