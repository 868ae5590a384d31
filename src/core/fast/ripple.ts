import { type Board, WALL } from "../board.js";
import type { Point } from "../point.js";
import { stepLimit } from "../search/cost.js";
import { type Finding, noPath } from "../search/finding.js";
import { borrowScratch, returnScratch, type Scratch } from "./scratch.js";
import { solvedBy, traceMarks } from "./steps.js";

/** A reached square is marked with this plus the move that entered it. */
const REACHED = 1;

/**
 * Breadth-first search, for a movement without a corner rule where every move costs `cost`. It finds the same path as
 * the plain one, but reads the board in place, so a short route on a large board is quick.
 */
export function searchByRipple(board: Board, start: Point, target: Point, cost: number): Finding {
  const { width, height, offsets } = board;
  const limit = stepLimit(board, cost);
  const scratch = borrowScratch(width * height);
  const { marks, numbers: queue } = scratch;
  const end = target.y * width + target.x;
  queue[0] = start.y * width + start.x;
  marks[queue[0]] = REACHED;

  let steps = 0;
  let head = 0;
  let tail = 1;
  // The step past the limit only shows whether there is more to reach.
  for (; marks[end] === 0 && head < tail && steps <= limit; steps++) {
    const count = spread(board, scratch, head, tail);
    head = tail;
    tail = count;
  }

  let finding = noPath(head === tail ? "UNREACHABLE" : "TOO_FAR");
  if (marks[end] !== 0 && steps <= limit) {
    const deltas = offsets.map(({ x, y }) => y * width + x);
    finding = solvedBy(traceMarks(marks, REACHED, deltas, end, steps), cost);
  }
  for (let index = 0; index < tail; index++) marks[queue[index]] = 0;
  returnScratch(scratch, tail);
  return finding;
}

/** Queues the new squares one move from those between `head` and `tail`, and returns the queue's new end. */
function spread({ width, height, squares, offsets }: Board, scratch: Scratch, head: number, tail: number): number {
  const { marks, numbers: queue } = scratch;
  let count = tail;
  for (let index = head; index < tail; index++) {
    const fromX = queue[index] % width;
    const fromY = (queue[index] - fromX) / width;
    for (let move = 0; move < offsets.length; move++) {
      const x = fromX + offsets[move].x;
      const y = fromY + offsets[move].y;
      if (x < 0 || x >= width || y < 0 || y >= height) continue;
      const next = y * width + x;
      if (marks[next] !== 0 || (squares !== null && squares[next] === WALL)) continue;
      marks[next] = REACHED + move;
      queue[count++] = next;
    }
  }
  return count;
}
