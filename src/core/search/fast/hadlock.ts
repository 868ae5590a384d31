// Hadlock's algorithm: A* for ORTHOGONAL. A step towards the target keeps the estimate, and any other step (a detour)
// adds 2. So it needs no heap: each round takes one more detour, and then goes towards the target as far as it can.
import { type BoardMap, OPEN, WALL } from "../../board/board.js";
import { stepLimit } from "../../graph/cost.js";
import type { Point } from "../../point.js";
import { noPath, type SearchResult, type Work } from "../result.js";
import { bidirectionalBfs } from "./bidirectional-bfs.js";
import { DOWN, type FastSearch, isPlainMap, LEFT, RIGHT, solvedBy, traceMarks, UP } from "./fast-search.js";
import { borrowScratch, returnScratch } from "./scratch.js";

/** A reached square is marked with this plus the move that entered it. */
const REACHED = WALL + 1;
// V8 reads an imported constant again at each use, but compiles one of the module's own into the loop.
const FREE = OPEN;
const BY_UP = REACHED + UP;
const BY_RIGHT = REACHED + RIGHT;
const BY_DOWN = REACHED + DOWN;
const BY_LEFT = REACHED + LEFT;

/** Rows are copied this many squares at a time, or more. */
const COPY_SQUARES = 2 ** 14;

interface Search {
  /** The board's squares between two rows of wall. Only the rows from `top` to before `bottom` have been copied. */
  readonly marks: Uint8Array;
  /** The squares reached, round by round, and at the array's far end a stack of those still to expand. */
  readonly reached: Int32Array;
  readonly width: number;
  readonly end: number;
  top: number;
  bottom: number;
}

export const hadlock: FastSearch = {
  supports: (graph, { targets }) => graph.map.movement === "ORTHOGONAL" && targets.length === 1 && isPlainMap(graph),
  search: ({ map }, query, work) => hadlockPath(map, query.start, query.targets[0], stepLimit(query, 1), work),
};

/** Null if there is a `limit` on the steps and no path within it, since it cannot tell TOO_FAR from UNREACHABLE. */
export function hadlockPath(
  map: BoardMap,
  start: Point,
  target: Point,
  limit: number,
  work: Work,
): SearchResult | null {
  const { width, height } = map;
  const direct = Math.abs(start.x - target.x) + Math.abs(start.y - target.y);
  if (direct > limit) return null;

  const scratch = borrowScratch(width * (height + 2) + width + height);
  const { marks, numbers: reached } = scratch;
  const end = (target.y + 1) * width + target.x;
  const top = Math.min(start.y, target.y) + 1;
  const bottom = Math.max(start.y, target.y) + 2;
  const search: Search = { marks, reached, width, end, top, bottom: top };
  coverRows(map, search, top, bottom);
  reached[0] = (start.y + 1) * width + start.x;
  marks[reached[0]] = REACHED;

  let detours = 0;
  let isMaze = false;
  let from = 0;
  let to = stepTowards(search, 0, 1);
  while (marks[end] === OPEN && from < to && direct + 2 * ++detours <= limit) {
    isMaze = looksLikeMaze(map, detours, to);
    if (isMaze) break;
    coverRows(map, search, top - detours, bottom + detours);
    const count = stepTowards(search, to, stepAway(search, from, to));
    from = to;
    to = count;
  }

  let result = from === to ? noPath("UNREACHABLE") : null;
  if (marks[end] !== OPEN) {
    result = solvedBy(traceMarks(marks, REACHED, [-width, 1, width, -1], end, direct + 2 * detours));
  }
  marks.fill(0, search.top * width, search.bottom * width);
  work.states += to;
  returnScratch(scratch, to);
  return isMaze ? bidirectionalBfs(map, start, target, limit, work) : result;
}

/** True after many rounds of few squares each, once a copy of the whole board would add little to the work done. */
function looksLikeMaze({ width, height }: BoardMap, rounds: number, reached: number): boolean {
  return rounds > 32 && reached < 24 * rounds && reached > (width * height) / 256;
}

/** Copies any missing rows from `top` to before `bottom`. A short search therefore copies little of a large board. */
function coverRows(map: BoardMap, search: Search, top: number, bottom: number): void {
  const spare = Math.ceil(COPY_SQUARES / map.width);
  const rows = map.height + 2;
  if (Math.max(top, 0) < search.top) {
    const first = Math.max(top - spare, 0);
    copyRows(map, search.marks, first, search.top);
    search.top = first;
  }
  if (Math.min(bottom, rows) > search.bottom) {
    const end = Math.min(bottom + spare, rows);
    copyRows(map, search.marks, search.bottom, end);
    search.bottom = end;
  }
}

function copyRows({ width, height, squares }: BoardMap, marks: Uint8Array, top: number, bottom: number): void {
  const first = Math.max(top, 1);
  if (squares !== null) marks.set(squares.subarray((first - 1) * width, (bottom - 1) * width), first * width);
  if (top === 0) marks.fill(WALL, 0, width);
  if (bottom === height + 2) marks.fill(WALL, (height + 1) * width, bottom * width);
}

/** Takes a detour from each square of the last round: its free neighbours are all further away. Returns the count. */
function stepAway({ marks, reached, width }: Search, from: number, to: number): number {
  let count = to;
  for (let index = from; index < to; index++) {
    const square = reached[index];
    const right = (square + 1) | 0;
    const left = (square - 1) | 0;
    const below = (square + width) | 0;
    const above = (square - width) | 0;
    if (marks[right] === FREE && right % width !== 0) marks[(reached[count++] = right)] = BY_RIGHT;
    if (marks[left] === FREE && square % width !== 0) marks[(reached[count++] = left)] = BY_LEFT;
    if (marks[below] === FREE) marks[(reached[count++] = below)] = BY_DOWN;
    if (marks[above] === FREE) marks[(reached[count++] = above)] = BY_UP;
  }
  return count;
}

/** Goes towards the target from each of these squares, depth first so as to stop there soon. Returns the count. */
function stepTowards(search: Search, from: number, to: number): number {
  const { marks, reached } = search;
  // `| 0` and `>>> 0` let V8 skip its checks for overflow and for negative zero.
  const width = search.width | 0;
  const end = search.end | 0;
  const endX = (end % width) | 0;
  const endRow = (end - endX) | 0;
  const belowEnd = (endRow + width) | 0;
  const emptyStack = reached.length | 0;
  let count = to | 0;
  for (let index = (to - 1) | 0; index >= from; index = (index - 1) | 0) {
    for (let square = reached[index], stack = emptyStack; ;) {
      const x = ((square >>> 0) % (width >>> 0)) | 0;
      const across = x < endX ? 1 : -1;
      const byAcross = x < endX ? BY_RIGHT : BY_LEFT;
      const last = (square + endX - x) | 0;
      const down = square < endRow ? width : square >= belowEnd ? -width | 0 : 0;
      const byDown = down > 0 ? BY_DOWN : BY_UP;
      // Along the row as far as the target's column, leaving the squares of the next row for later.
      for (;;) {
        const next = (square + down) | 0;
        if (marks[next] === FREE) {
          marks[next] = byDown;
          reached[count] = next;
          count = (count + 1) | 0;
          stack = (stack - 1) | 0;
          reached[stack] = next;
        }
        if (square === last) {
          if (down === 0) return count;
          break;
        }
        square = (square + across) | 0;
        if (marks[square] !== FREE) break;
        marks[square] = byAcross;
        reached[count] = square;
        count = (count + 1) | 0;
      }
      if (stack === emptyStack) break;
      square = reached[stack];
      stack = (stack + 1) | 0;
    }
  }
  return count;
}
