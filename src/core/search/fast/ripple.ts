import { type Board, WALL } from "../../board/board.js";
import type { Point } from "../../point.js";
import { FIRST_DIAGONAL, stepLimit } from "../../graph/cost.js";
import { type SearchResult, noPath } from "../result.js";
import { borrowScratch, returnScratch, type Scratch } from "./scratch.js";
import { cutsCorner, solvedBy, traceMarks } from "./steps.js";

/** A reached square is marked with this plus the move that entered it. */
const REACHED = 1;

/**
 * Breadth-first search, where every move costs `cost`. It finds the same path as the plain one, but reads the board in
 * place, so a short route on a large board is quick. Null once it has reached more squares than `budget`.
 */
export function searchByRipple(
  board: Board,
  start: Point,
  target: Point,
  cost: number,
  budget: number,
): SearchResult | null {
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
  for (; marks[end] === 0 && head < tail && steps <= limit && tail <= budget; steps++) {
    const count = spread(board, scratch, head, tail);
    head = tail;
    tail = count;
  }

  let finding = head === tail ? noPath("UNREACHABLE") : steps > limit ? noPath("TOO_FAR") : null;
  if (marks[end] !== 0 && steps <= limit) {
    const deltas = offsets.map(({ x, y }) => y * width + x);
    finding = solvedBy(traceMarks(marks, REACHED, deltas, end, steps), cost);
  }
  for (let index = 0; index < tail; index++) marks[queue[index]] = 0;
  returnScratch(scratch, tail);
  return finding;
}

/** Queues the new squares one move from those between `head` and `tail`, and returns the queue's new end. */
function spread(board: Board, { marks, numbers: queue }: Scratch, head: number, tail: number): number {
  const { width, height, squares, offsets } = board;
  let count = tail;
  for (let index = head; index < tail; index++) {
    const fromX = queue[index] % width;
    const fromY = (queue[index] - fromX) / width;
    for (let move = 0; move < offsets.length; move++) {
      const offset = offsets[move];
      const x = fromX + offset.x;
      const y = fromY + offset.y;
      if (x < 0 || x >= width || y < 0 || y >= height) continue;
      const next = y * width + x;
      if (marks[next] !== 0 || (squares !== null && squares[next] === WALL)) continue;
      if (move >= FIRST_DIAGONAL && cutsCorner(board, fromY * width + x, y * width + fromX)) continue;
      marks[next] = REACHED + move;
      queue[count++] = next;
    }
  }
  return count;
}
