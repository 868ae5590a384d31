import type { Point } from "../point.js";
import type { RouteState } from "../route.js";
import { clearsCorners, type Layout, squareOf } from "./layout.js";
import { createMarks, FIRST_MOVE, type Search, START, TAKEN, TARGET } from "./marks.js";

// V8 reads an imported constant afresh at each use, but folds one of the module's own into the loop.
const taken = TAKEN;
const firstMove = FIRST_MOVE;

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
  const { deltas, firstGuarded } = layout;
  let end = tail;
  for (let index = head; index < tail; index++) {
    const square = queue[index];
    let move = 0;
    // Four at a time gives each move a branch of its own, which the processor predicts far better.
    for (; move + 4 <= firstGuarded; move += 4) {
      if (reach(marks, square + deltas[move], move)) queue[end++] = square + deltas[move];
      if (reach(marks, square + deltas[move + 1], move + 1)) queue[end++] = square + deltas[move + 1];
      if (reach(marks, square + deltas[move + 2], move + 2)) queue[end++] = square + deltas[move + 2];
      if (reach(marks, square + deltas[move + 3], move + 3)) queue[end++] = square + deltas[move + 3];
    }
    for (; move < deltas.length; move++) {
      const next = square + deltas[move];
      if ((marks[next] & taken) === 0 && clearsCorners(layout, marks, square, move) && reach(marks, next, move))
        queue[end++] = next;
    }
  }
  return end;
}

const reach = (marks: Uint8Array, square: number, move: number): boolean => {
  if ((marks[square] & taken) !== 0) return false;
  marks[square] |= firstMove + move;
  return true;
};
