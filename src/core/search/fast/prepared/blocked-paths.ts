// What can be done cheaply for a path of a prepared map when blocked squares are in its way.
import { WALL } from "../../../board/board.js";
import type { Point } from "../../../point.js";
import type { PaddedGrid } from "../padded-grid.js";
import { borrowScratch, returnScratch } from "../scratch.js";
import { across, downward } from "./legs.js";
import type { MoveGrid } from "./move-grid.js";

const LOW_BITS = 2 ** 15 - 1;
/** By the low bits of a square's number, 1 if it may be blocked. All 0 between uses. It fits in the processor's cache. */
const filter = /* @__PURE__ */ new Uint8Array(LOW_BITS + 1);

const LONGEST_SCANNED_LIST = 256;

/** A step that enters a blocked square or passes its corner. */
export interface Touch {
  readonly step: number;
  /** The square from which the step is made. */
  readonly from: number;
  readonly blocked: number;
}

/** It does not read the map, which would be slower. */
export function findTouches(width: number, start: Point, moves: Uint8Array, blocked: readonly number[]): Touch[] {
  for (let index = 0; index < blocked.length; index++) filter[blocked[index] & LOW_BITS] = 1;
  const set = blocked.length > LONGEST_SCANNED_LIST ? new Set(blocked) : null;
  const touches: Touch[] = [];
  for (let step = 0, from = (start.y * width + start.x) | 0; step < moves.length;) {
    const move = moves[step];
    const dx = across(move);
    const dy = Math.imul(downward(move), width);
    for (; step < moves.length && moves[step] === move; step++, from = (from + dx + dy) | 0) {
      let found = filter[(from + dx + dy) & LOW_BITS];
      if (move >= 4) found |= filter[(from + dx) & LOW_BITS] | filter[(from + dy) & LOW_BITS];
      if (found === 0) continue;
      for (const square of move >= 4 ? [from + dx + dy, from + dx, from + dy] : [from + dx + dy]) {
        if (set?.has(square) ?? blocked.includes(square)) touches.push({ step, from, blocked: square });
      }
    }
  }
  for (let index = 0; index < blocked.length; index++) filter[blocked[index] & LOW_BITS] = 0;
  return touches;
}

const SHIFTS = [1, -1, 2, -2, 3, -3, 4, -4];

/**
 * Makes a path legal by changing only the order of its moves, which keeps its cost. A straight part with a wall in the way
 * is shifted sideways, by swapping it with a few of the moves after or before it. False if that is not enough.
 */
export function dodgeWalls(grid: PaddedGrid, moves: Uint8Array, touches: readonly Touch[]): boolean {
  const { deltas } = grid;
  // Under the corner rule, a path must leave its line one step earlier, and return to it one step later.
  const margin = grid.firstCornerMove < deltas.length ? 1 : 0;
  const last = touches[touches.length - 1].step;
  for (let step = touches[0].step, cell = grid.cellOf(touches[0].from); step <= last;) {
    if (grid.allows(cell, moves[step])) {
      cell += deltas[moves[step++]];
      continue;
    }
    const hit = step;
    let first = hit;
    let end = hit;
    while (first > 0 && moves[first - 1] === moves[hit]) first--;
    while (end < moves.length && moves[end] === moves[hit]) end++;
    for (let attempt = 0; step === hit; attempt++) {
      if (attempt === SHIFTS.length) return false;
      const shift = SHIFTS[attempt];
      const low = shift > 0 ? Math.max(first, hit - margin) : first + shift;
      const high = shift > 0 ? end + shift : Math.min(end, hit + 2 + margin);
      if (low < 0 || high > moves.length) continue;
      let from = cell;
      for (let back = low; back < hit; back++) from -= deltas[moves[back]];
      const to = swapIfLegal(grid, from, moves, low, shift > 0 ? end : first, high);
      if (to < 0) continue;
      step = high;
      cell = to;
    }
  }
  return true;
}

/** Swaps the moves from `low` to `middle` with those from there to `high`. Returns the cell where they end, or -1. */
function swapIfLegal(
  grid: PaddedGrid,
  from: number,
  moves: Uint8Array,
  low: number,
  middle: number,
  high: number,
): number {
  let cell = from;
  for (let step = middle, left = high - low; left > 0; left--, step = step + 1 === high ? low : step + 1) {
    if (!grid.allows(cell, moves[step])) return -1;
    cell += grid.deltas[moves[step]];
  }
  const earlier = moves.slice(low, middle);
  moves.copyWithin(low, middle, high).set(earlier, high - earlier.length);
  return cell;
}

/**
 * Dead-end filling: 1 for each cell that is removed when cells with a single neighbour are removed again and again.
 * No cycle passes through such a cell, so a path that does has no way round it. In a perfect maze, that is every cell.
 */
export function findDeadEnds({ moves, deltas }: MoveGrid): Uint8Array {
  const isRemoved = new Uint8Array(moves.length);
  for (let first = 0; first < moves.length; first++) {
    for (let cell = first, count = 0, next = 0; moves[cell] !== 0 && isRemoved[cell] === 0; cell = next, count = 0) {
      for (let left = moves[cell]; left !== 0 && count < 2; left &= left - 1) {
        const neighbour = cell + deltas[31 - Math.clz32(left & -left)];
        if (isRemoved[neighbour] === 1) continue;
        next = neighbour;
        count++;
      }
      if (count > 1) break;
      isRemoved[cell] = 1;
      if (count === 0) break;
    }
  }
  return isRemoved;
}

/** Enough to find an end that blocked squares surround. */
const MOST_FILLED = 40;

/**
 * Whether the start, or the targets, are enclosed by walls. It fills outwards from both sides in turn, and says false when
 * they meet or have more than a few cells. Without it, a search would have to cover all that the start can reach.
 */
export function isEnclosed(grid: PaddedGrid, start: number, targets: readonly number[]): boolean {
  const { squares, deltas, firstCornerMove } = grid;
  const scratch = borrowScratch(squares.length);
  const { marks, numbers: queue } = scratch;
  const wall = WALL;
  let tail = 0;
  marks[(queue[tail++] = start)] = 1;
  for (const target of targets) if (marks[target] === 0) marks[(queue[tail++] = target)] = 2;
  // How many cells each side has in the queue.
  const waiting = [0, 1, tail - 1];
  let hasMet = targets.includes(start);
  for (let head = 0; !hasMet && waiting[1] > 0 && waiting[2] > 0 && tail <= MOST_FILLED; head++) {
    const cell = queue[head];
    const side = marks[cell];
    const before = tail;
    // A diagonal step that the corner rule restricts reaches nothing that two straight steps do not.
    for (let move = 0; move < firstCornerMove; move++) {
      const next = (cell + deltas[move]) | 0;
      if (squares[next] === wall || marks[next] === side) continue;
      if (marks[next] !== 0) hasMet = true;
      else marks[(queue[tail++] = next)] = side;
    }
    waiting[side] += tail - before - 1;
  }
  for (let index = 0; index < tail; index++) marks[queue[index]] = 0;
  returnScratch(scratch, tail);
  return !hasMet && (waiting[1] === 0 || waiting[2] === 0);
}
