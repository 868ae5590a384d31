import { contains, type Board } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { endAt, moveEnd } from "../model/edits.js";
import { edit } from "../model/history.js";
import { useEditor } from "../model/state.js";
import { clamp } from "./camera.js";
import { beginDrag, type Drag } from "./tools.js";
import type { Viewport } from "./viewport.js";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
};
const PRESS_KEYS = [" ", "Enter"];
const LONG_STRIDE = 10;

export interface Cursor {
  get(): Point | null;
  set(square: Point): void;
}

/** The arrows move a cursor, and Space or Enter is its button: held down, it drags. */
export function listenToKeys(canvas: HTMLCanvasElement, viewport: Viewport, cursor: Cursor, signal: AbortSignal): void {
  let drag: Drag | null = null;

  function release(): void {
    drag?.finish();
    drag = null;
  }

  function move(board: Board, from: Point, by: Point, stride: number): void {
    const x = clamp(from.x + by.x * stride, 0, board.width - 1);
    const y = clamp(from.y + by.y * stride, 0, board.height - 1);
    cursor.set({ x, y });
    viewport.reveal({ x, y });
    drag?.moveTo({ x, y });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { board, tool } = useEditor.getState();
    if (board === null || event.ctrlKey || event.metaKey || event.altKey) return;
    const pointed = cursor.get();
    const at = pointed !== null && contains(board, pointed) ? pointed : board.start;
    const arrow = ARROWS[event.key];
    if (arrow) {
      move(board, at, arrow, event.shiftKey ? LONG_STRIDE : 1);
    } else if (PRESS_KEYS.includes(event.key)) {
      cursor.set(at);
      if (tool !== "pan" || endAt(board, at) !== null) drag ??= beginDrag(board, at, endAt(board, at), 1);
    } else if (event.key.toLowerCase() === "s") {
      edit((current) => moveEnd(current, "start", at));
    } else if (event.key.toLowerCase() === "e") {
      edit((current) => moveEnd(current, 0, at));
    } else {
      return;
    }
    event.preventDefault();
  }

  canvas.addEventListener("keydown", onKeyDown, { signal });
  canvas.addEventListener("keyup", (event) => PRESS_KEYS.includes(event.key) && release(), { signal });
  canvas.addEventListener("blur", release, { signal });
}
