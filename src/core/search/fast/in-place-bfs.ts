import { type BoardMap, moveCost, WALL } from "../../board/board.js";
import { FIRST_DIAGONAL, stepLimit } from "../../graph/cost.js";
import type { MoveGraph } from "../../graph/move-graph.js";
import { noPath, type SearchResult, type Work } from "../result.js";
import type { RouteQuery } from "../tree.js";
import { budgetOf, cutsCorner, type FastSearch, solvedBy, traceMarks } from "./fast-search.js";
import { borrowScratch, returnScratch, type Scratch } from "./scratch.js";

/** A reached square is marked with this plus the move that entered it. */
const REACHED = 1;

/**
 * Breadth-first search that reads the board in place, so that a short route on a large board is quick. It finds the
 * same path as the reference search. It leaves a long route to `paddedBfs`, which is faster for each square.
 */
export const inPlaceBfs: FastSearch = {
  supports: (graph, { targets }) => graph.isSimple && targets.length === 1 && moveCost(graph.map) !== null,
  search,
};

function search({ map }: MoveGraph, query: RouteQuery, work: Work): SearchResult | null {
  const { width, height, offsets } = map;
  const { start } = query;
  const target = query.targets[0];
  const cost = moveCost(map) ?? 1;
  const limit = stepLimit(query, cost);
  const budget = budgetOf(map, 1 / 256);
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
    const count = advance(map, scratch, head, tail);
    head = tail;
    tail = count;
  }

  let result = head === tail ? noPath("UNREACHABLE") : steps > limit ? noPath("TOO_FAR") : null;
  if (marks[end] !== 0 && steps <= limit) {
    const deltas = offsets.map(({ x, y }) => y * width + x);
    result = solvedBy(traceMarks(marks, REACHED, deltas, end, steps), cost);
  }
  for (let index = 0; index < tail; index++) marks[queue[index]] = 0;
  work.states += tail;
  returnScratch(scratch, tail);
  return result;
}

/** Queues the new squares one move from those between `head` and `tail`, and returns the queue's new end. */
function advance(map: BoardMap, { marks, numbers: queue }: Scratch, head: number, tail: number): number {
  const { width, height, squares, offsets } = map;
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
      if (move >= FIRST_DIAGONAL && cutsCorner(map, fromY * width + x, y * width + fromX)) continue;
      marks[next] = REACHED + move;
      queue[count++] = next;
    }
  }
  return count;
}
