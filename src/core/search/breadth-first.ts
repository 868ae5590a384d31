import type { Point } from "../point.js";
import type { RouteState } from "../route.js";
import { clearsCorners, type Layout, squareOf } from "./layout.js";
import { createMarks, FIRST_MOVE, type Search, START, TAKEN, TARGET } from "./marks.js";

/** Whether a search's `order` holds every square reached, or only its last step, which takes far less memory. */
export type Memory = "EVERY_STEP" | "LAST_STEP";

/**
 * Searches a step at a time, to the end of the first step that reaches a target. Squares are reached in the order of
 * their paths, so each is reached by its first shortest path in the order of `offsets`.
 */
export function searchBreadthFirst(layout: Layout, targets: readonly Point[], maxSteps: number, keep: Memory): Search {
  const { width, height, start } = layout.board;
  const marks = createMarks(layout, targets);
  const queue = new Int32Array(width * height);
  queue[0] = squareOf(layout, start);
  marks[queue[0]] |= START;

  let state: RouteState = "SOLVED";
  let head = 0;
  let tail = 1;
  for (let step = 0; !holdsTarget(marks, queue, head, tail); step++) {
    const end = advance(layout, marks, queue, head, tail);
    if (end === tail || step === maxSteps) {
      // A step past the bound only shows that there is more to reach, and is taken back.
      for (let index = tail; index < end; index++) marks[queue[index]] &= TARGET;
      state = end === tail ? "UNREACHABLE" : "TOO_FAR";
      break;
    }
    head = tail;
    tail = end;
    if (keep === "LAST_STEP" && head > 4096) {
      queue.copyWithin(0, head, tail);
      tail -= head;
      head = 0;
    }
  }
  return { layout, state, marks, order: queue.subarray(keep === "LAST_STEP" ? head : 0, tail) };
}

function holdsTarget(marks: Uint8Array, queue: Int32Array, head: number, tail: number): boolean {
  for (let index = head; index < tail; index++) if (marks[queue[index]] >= TARGET) return true;
  return false;
}

/** Queues the new squares one move from those between `head` and `tail`, and returns the queue's new end. */
function advance(layout: Layout, marks: Uint8Array, queue: Int32Array, head: number, tail: number): number {
  const { deltas } = layout;
  let end = tail;
  for (let index = head; index < tail; index++) {
    const square = queue[index];
    for (let move = 0; move < deltas.length; move++) {
      const next = square + deltas[move];
      if ((marks[next] & TAKEN) !== 0 || !clearsCorners(layout, marks, square, move)) continue;
      marks[next] |= FIRST_MOVE + move;
      queue[end++] = next;
    }
  }
  return end;
}
