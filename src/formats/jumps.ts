import type { Board } from "../core/board/board.js";

/** Whether a move can pass over squares. A path of such moves is hard to follow unless they are numbered. */
export function hasJumps({ offsets }: Board): boolean {
  return offsets.some(({ x, y }) => Math.abs(x) > 1 || Math.abs(y) > 1);
}
