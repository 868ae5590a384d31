import { contains, type Board, hasEnds } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { endRadius } from "../../../formats/marks/ends.js";
import { showsEnds, useEditor, type View } from "../model/state.js";
import { brushSize } from "./board-marks.js";
import { type Camera, centreOf, distance, positionUnder, squareAtPosition } from "./camera.js";
import { beginDrag, type Drag, endAtPosition } from "./tools.js";
import type { Viewport } from "./viewport.js";

/** How far a finger moves before it draws. Until then, a second finger can still turn it into a pan. */
const TOUCH_SLOP = 8;
const WHEEL_LINE = 30;
/** A finger cannot hover, so in the views that describe each square a tap only points. */
const POINTING_VIEWS: readonly View[] = ["distance", "flow", "search"];

function squareUnder(camera: Camera, pixel: Point): Point {
  return squareAtPosition(camera.movement, positionUnder(camera, pixel));
}

/** The square of the start or target under a pixel. Far out, its badge is larger than its square. */
function endUnder(board: Board, camera: Camera, pixel: Point): Point | null {
  if (!showsEnds(useEditor.getState())) return null;
  const isNear = (end: Point): boolean => distance(centreOf(camera, end), pixel) <= endRadius(camera.scale);
  const ends = hasEnds(board) ? [board.start, ...board.targets] : [];
  return endAtPosition(board, positionUnder(camera, pixel)) ?? ends.find(isNear) ?? null;
}

/** One finger or the left button uses the tool. Two fingers, or another button, pan; a pinch or the wheel zooms. */
export function listenToPointers(
  canvas: HTMLCanvasElement,
  viewport: Viewport,
  onPoint: (square: Point | null) => void,
  signal: AbortSignal,
): void {
  const pressed = new Map<number, Point>();
  /** Where a finger touched the board, until it starts to draw. */
  let touched: Point | null = null;
  let drag: Drag | null = null;

  function pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function pointAt(pixel: Point): void {
    const { board } = useEditor.getState();
    const square = squareUnder(viewport.camera(), pixel);
    onPoint(board !== null && contains(board, square) ? square : null);
    canvas.classList.toggle("over-end", board !== null && endUnder(board, viewport.camera(), pixel) !== null);
  }

  /** If this starts no drag, moving the pointer pans. */
  function applyTool(pixel: Point): void {
    const { board } = useEditor.getState();
    const camera = viewport.camera();
    touched = null;
    drag =
      board && beginDrag(board, positionUnder(camera, pixel), endUnder(board, camera, pixel), brushSize(camera.scale));
  }

  function endDrag(): void {
    drag?.finish?.();
    drag = touched = null;
  }

  function onDown(event: PointerEvent): void {
    const pixel = pixelOf(event);
    // Before the tool is used, so that a field still being edited, such as the terrain's cost, is committed.
    canvas.focus({ preventScroll: true, focusVisible: false });
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    // A press points anew, since another agent may have come to the same square.
    onPoint(null);
    pointAt(pixel);
    if (pressed.size > 1) endDrag();
    else if (event.pointerType === "touch") touched = pixel;
    else if (event.button === 0 && !event.shiftKey) applyTool(pixel);
  }

  function onMove(event: PointerEvent): void {
    const pixel = pixelOf(event);
    const before = pressed.get(event.pointerId);
    if (before === undefined) return pointAt(pixel);
    pressed.set(event.pointerId, pixel);
    if (touched !== null && distance(touched, pixel) < TOUCH_SLOP) return;
    if (touched !== null) applyTool(touched);
    if (drag !== null) {
      drag.moveTo(positionUnder(viewport.camera(), pixel));
      return pointAt(pixel);
    }
    const other = [...pressed.values()].find((finger) => finger !== pixel);
    // Zooming about the other finger, then moving by what is left over, keeps the board under both.
    const factor = other ? distance(other, pixel) / Math.max(1, distance(other, before)) : 1;
    const about = other ?? before;
    if (other) viewport.zoom(factor, other);
    const share = other ? 0.5 : 1;
    const left = (axis: keyof Point): number => pixel[axis] - about[axis] - (before[axis] - about[axis]) * factor;
    viewport.pan({ x: left("x") * share, y: left("y") * share });
  }

  function onUp(event: PointerEvent): void {
    const isTap = event.type === "pointerup" && !POINTING_VIEWS.includes(useEditor.getState().view);
    if (touched !== null && isTap) applyTool(touched);
    pressed.delete(event.pointerId);
    endDrag();
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
    viewport.zoom(Math.exp(-pixels / (event.ctrlKey ? 150 : 500)), pixelOf(event));
    pointAt(pixelOf(event));
  }

  canvas.addEventListener("pointerdown", onDown, { signal });
  canvas.addEventListener("pointermove", onMove, { signal });
  canvas.addEventListener("pointerup", onUp, { signal });
  canvas.addEventListener("pointercancel", onUp, { signal });
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || onPoint(null), { signal });
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
