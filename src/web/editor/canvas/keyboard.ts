import { type Board, contains } from "../../../core/board/board.js";
import { offsetsAt } from "../../../core/graph/geometry.js";
import { type Direction, DIRECTIONS, MOVE_DIRECTIONS, STANDARD_OFFSETS } from "../../../core/graph/movement.js";
import type { Point } from "../../../core/point.js";
import { positionOf } from "../../../formats/marks/frame.js";
import { clamp } from "../../../formats/marks/shapes.js";
import { moveStart, moveTarget } from "../model/edits.js";
import { edit } from "../model/history.js";
import { showsEnds, useEditor } from "../model/state.js";
import { beginDrag, type Drag, endAtPosition } from "./tools.js";
import type { Viewport } from "./viewport.js";

const MOVE_KEYS: Partial<Record<string, Direction>> = {
  ArrowUp: "UP",
  ArrowRight: "RIGHT",
  ArrowDown: "DOWN",
  ArrowLeft: "LEFT",
  Home: "UP_LEFT",
  PageUp: "UP_RIGHT",
  End: "DOWN_LEFT",
  PageDown: "DOWN_RIGHT",
};
const PRESS_KEYS = [" ", "Enter"];
const LONG_STRIDE = 10;

export interface Cursor {
  /** The square that was last pointed at, even if the pointer has left the board since. */
  get(): Point | null;
  set(square: Point | null): void;
}

/** The arrows move a cursor. Space or Enter is its button, and drags while it is held down. */
export function listenToKeys(canvas: HTMLCanvasElement, viewport: Viewport, cursor: Cursor, signal: AbortSignal): void {
  let drag: Drag | null = null;

  function release(): void {
    drag?.finish?.();
    drag = null;
  }

  function cursorOn(board: Board): Point {
    const pointed = cursor.get();
    return pointed !== null && contains(board, pointed) ? pointed : board.start;
  }

  function step(board: Board, direction: Direction): void {
    const from = cursorOn(board);
    const move = MOVE_DIRECTIONS[board.movement].indexOf(direction);
    const by = move < 0 ? STANDARD_OFFSETS.KING[DIRECTIONS.indexOf(direction)] : offsetsAt(board, from)[move];
    const to = { x: clamp(from.x + by.x, 0, board.width - 1), y: clamp(from.y + by.y, 0, board.height - 1) };
    cursor.set(to);
    viewport.reveal(to);
    drag?.moveTo(positionOf(board.movement, to));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { board } = useEditor.getState();
    if (board === null || event.ctrlKey || event.metaKey || event.altKey) return;
    const at = cursorOn(board);
    const direction = MOVE_KEYS[event.key];
    if (direction) {
      for (let steps = event.shiftKey ? LONG_STRIDE : 1; steps > 0; steps--) step(board, direction);
    } else if (PRESS_KEYS.includes(event.key)) {
      // In fast typing, a key goes down before the one before it has come up. It is still a new press.
      if (!event.repeat) release();
      cursor.set(at);
      const position = positionOf(board.movement, at);
      drag ??= beginDrag(board, position, endAtPosition(board, position), 1);
    } else if (!showsEnds(useEditor.getState())) {
      return;
    } else if (event.key.toLowerCase() === "s") {
      edit((draft) => moveStart(draft, at));
    } else if (event.key.toLowerCase() === "e") {
      edit((draft) => moveTarget(draft, draft.board.targets[0], at));
    } else {
      return;
    }
    event.preventDefault();
  }

  function onFocus(): void {
    const { board } = useEditor.getState();
    if (board === null || !canvas.matches(":focus-visible")) return;
    cursor.set(cursorOn(board));
    viewport.reveal(cursorOn(board));
  }

  canvas.addEventListener("keydown", onKeyDown, { signal });
  canvas.addEventListener("keyup", (event) => PRESS_KEYS.includes(event.key) && release(), { signal });
  canvas.addEventListener("focus", onFocus, { signal });
  canvas.addEventListener("blur", release, { signal });
}
