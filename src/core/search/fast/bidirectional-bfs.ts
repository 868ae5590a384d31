// Breadth-first search from both ends, for ORTHOGONAL in a maze, where the direction of the target is a poor guide.
import { type BoardMap, WALL } from "../../board/board.js";
import type { Moves } from "../../graph/path.js";
import type { Point } from "../../point.js";
import { noPath, type SearchResult, type Work } from "../result.js";
import { borrowScratch, returnScratch, type Scratch } from "./scratch.js";
import { DOWN, LEFT, RIGHT, solvedBy, traceMarks, UP } from "./fast-search.js";

/** A reached square is marked with the bit of its side, plus the move that entered it. */
const FROM_START = 4;
const FROM_TARGET = 8;

interface Side {
  readonly mark: number;
  /** Where the squares of its last step lie in the queue that both sides share. */
  from: number;
  to: number;
  steps: number;
  reached: number;
}

/** Every square costs 1, and the two ends differ. Null if there is a `limit` on the steps and no path within it. */
export function bidirectionalBfs(
  map: BoardMap,
  start: Point,
  target: Point,
  limit: number,
  work: Work,
): SearchResult | null {
  const stride = map.width + 1;
  const length = stride * (map.height + 2);
  const scratch = borrowScratch(length);
  const { marks, numbers: queue } = scratch;
  copyWithMargin(map, marks);
  const [forwards, backwards] = [start, target].map(({ x, y }, place): Side => {
    const mark = place === 0 ? FROM_START : FROM_TARGET;
    marks[(queue[place] = (y + 1) * stride + x)] = mark;
    return { mark, from: place, to: place + 1, steps: 0, reached: 1 };
  });

  let result = limit === Infinity ? noPath("UNREACHABLE") : null;
  while (forwards.steps + backwards.steps < limit) {
    // The side with the smaller frontier goes on. On a tie they alternate, so that an enclosed end is found early.
    const wider = forwards.to - forwards.from - (backwards.to - backwards.from) || forwards.steps - backwards.steps;
    const side = wider <= 0 ? forwards : backwards;
    if (side.from === side.to) break;
    if (!advance(scratch, stride, side, forwards.reached + backwards.reached)) {
      result = solvedBy(join(scratch, stride, forwards, backwards));
      break;
    }
  }
  marks.fill(0, 0, length);
  work.states += forwards.reached + backwards.reached;
  returnScratch(scratch, forwards.reached + backwards.reached);
  return result;
}

/** A row of wall goes above and below, and one square of wall between each row and the next. */
function copyWithMargin({ width, height, squares }: BoardMap, marks: Uint8Array): void {
  const stride = width + 1;
  if (squares !== null) marks.set(squares);
  for (let y = height - 1; y >= 0; y--) {
    marks.copyWithin((y + 1) * stride, y * width, (y + 1) * width);
    marks[(y + 1) * stride + width] = WALL;
  }
  marks.fill(WALL, 0, stride).fill(WALL, (height + 1) * stride, (height + 2) * stride);
}

/** Takes a side one step further, unless that would meet the other. */
function advance({ marks, numbers: queue }: Scratch, stride: number, side: Side, count: number): boolean {
  const { mark, from, to } = side;
  let end = count;
  let met = 0;
  for (let index = from; index < to; index++) {
    const square = queue[index];
    const above = (square - stride) | 0;
    const right = (square + 1) | 0;
    const below = (square + stride) | 0;
    const left = (square - 1) | 0;
    met |= marks[above] | marks[right] | marks[below] | marks[left];
    end = enter(marks, queue, end, above, mark | UP);
    end = enter(marks, queue, end, right, mark | RIGHT);
    end = enter(marks, queue, end, below, mark | DOWN);
    end = enter(marks, queue, end, left, mark | LEFT);
  }
  if ((met & (FROM_START + FROM_TARGET - mark)) !== 0) return false;
  side.from = count;
  side.to = end;
  side.steps++;
  side.reached += end - count;
  return true;
}

/** Marks and queues a square if it is open, without the branch that a processor would often guess wrong in a maze. */
function enter(marks: Uint8Array, queue: Int32Array, end: number, square: number, mark: number): number {
  const old = marks[square];
  const ifOpen = (old - 1) >> 31;
  marks[square] = old | (ifOpen & mark);
  queue[end] = square;
  return (end - ifOpen) | 0;
}

/** The path through a square of the last step forwards that is beside one of the last step backwards. */
function join({ marks, numbers: queue }: Scratch, stride: number, forwards: Side, backwards: Side): Moves {
  const deltas = [-stride, 1, stride, -1];
  const others = new Set(queue.subarray(backwards.from, backwards.to));
  for (let index = forwards.from; ; index++) {
    const square = queue[index];
    const move = deltas.findIndex((delta) => others.has(square + delta));
    if (move < 0) continue;
    const moves = new Uint8Array(forwards.steps + 1 + backwards.steps);
    moves.set(traceMarks(marks, FROM_START, deltas, square, forwards.steps));
    moves[forwards.steps] = move;
    const rest = traceMarks(marks, FROM_TARGET, deltas, square + deltas[move], backwards.steps).reverse();
    for (let step = 0; step < rest.length; step++) moves[forwards.steps + 1 + step] = (rest[step] + 2) % 4;
    return moves;
  }
}
