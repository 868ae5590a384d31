import type { Size } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { centreOf, clamp, fit, pan, visibleArea, zoom, type Camera } from "./camera.js";
import {
  drawFootprint,
  drawGrid,
  drawLinks,
  drawOneWaySquares,
  drawRulers,
  drawTerrainCosts,
  drawWrappedEdges,
} from "./board-marks.js";
import { createGround } from "./ground.js";
import { drawNumbers, drawOverlayMarks, hasNumbers } from "./overlay-marks.js";
import type { Frame } from "./pen.js";
import { drawCursor, drawEnds, drawPath, drawSmoothedPath } from "./route-marks.js";
import type { Scene } from "./scene.js";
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

function drawMarks(frame: Frame, scene: Scene): void {
  const { board, overlay, path, fallsShort, smoothed, pointed, trace } = scene;
  const { context, theme } = frame;
  const isHollow = hasNumbers(frame, overlay);
  const showsTerrain = !isHollow && overlay?.kind !== "flow";
  drawGrid(frame, board);
  drawRulers(frame, board);
  drawWrappedEdges(frame, board);
  if (showsTerrain) drawTerrainCosts(frame, scene);
  drawOneWaySquares(frame, board, showsTerrain);
  drawLinks(frame, scene);
  if (overlay !== null) drawOverlayMarks(frame, overlay);

  context.globalAlpha = scene.isOutOfDate ? 0.45 : 1;
  drawPath(frame, board, path, { colour: smoothed ? theme.faintPath : theme.path, isDashed: fallsShort, isHollow });
  if (smoothed !== null) drawSmoothedPath(frame, board, smoothed);
  context.globalAlpha = 1;
  drawPath(frame, board, trace, { colour: overlay?.kind === "recording" ? theme.path : theme.ink, isHollow });
  drawEnds(frame, board, fallsShort ? [] : path, isHollow);
  if (overlay !== null && isHollow) drawNumbers(frame, overlay);
  if (pointed === null) return;
  drawFootprint(frame, board, pointed, theme.label);
  drawCursor(frame, pointed);
}
