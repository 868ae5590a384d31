import { type Board, contains, squareAt, WALL } from "../board/board.js";
import type { Point } from "../point.js";
import { checkEnd } from "../board/ends.js";

/** The squares one move away, in the order of `offsets`. It reads only those squares, so any size of board will do. */
export function listValidMoves(board: Board, from: Point): Point[] {
  checkEnd(board, from, "from");
  const isOpen = (point: Point): boolean => contains(board, point) && squareAt(board, point) !== WALL;
  const clearsCorners = ({ x, y }: Point): boolean => {
    // For a straight step, the squares "beside" it are its own two ends.
    const sides = [isOpen({ x, y: from.y }), isOpen({ x: from.x, y })];
    if (board.corners === "BOTH_OPEN") return !sides.includes(false);
    return board.corners !== "ONE_OPEN" || sides.includes(true);
  };
  return board.offsets
    .map(({ x, y }) => ({ x: from.x + x, y: from.y + y }))
    .filter((to) => isOpen(to) && clearsCorners(to));
}
