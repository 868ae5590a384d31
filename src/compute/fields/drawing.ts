// The fields that show the board as text.
import type { Board } from "../../core/board/board.js";
import type { BoardVersion } from "../../core/board/packed.js";
import { countStates, measureWork, type Workload } from "../../core/effort.js";
import type { Point } from "../../core/point.js";
import { solve } from "../../core/solve.js";
import { writeRows } from "../../formats/rows.js";
import { drawText } from "../../formats/text.js";
import { spend } from "../budget.js";
import { storedPath } from "../packing.js";
import { computedField, countSquares } from "./field.js";

function hasResult({ state }: BoardVersion): boolean {
  return state !== "PENDING" && state !== "FAILED";
}

/** The stored path. A board that has no result is solved here, so that it can be drawn in every state. */
export function pathToDraw(stored: BoardVersion, board: Board): readonly Point[] {
  if (stored.mapOnly) return [];
  return hasResult(stored) ? storedPath(stored) : solve(board).path;
}

export function measureDrawing(stored: BoardVersion): Workload {
  return measureWork(stored, {
    square: stored.width * stored.height,
    state: hasResult(stored) ? 0 : countStates(stored),
  });
}

export const rows = computedField({
  usesPath: false,
  cost(request) {
    if (request.stored.squares === null) return null;
    const squares = countSquares(request);
    return { effort: squares, isSearchFree: true, characters: squares, fields: request.stored.height };
  },
  compute: ({ board }) => writeRows(board()),
});

export const text = computedField({
  usesPath: true,
  cost(request) {
    const [squares, isSearchFree] = [countSquares(request), hasResult(request.stored)];
    return { characters: squares, effort: isSearchFree ? squares : countStates(request.stored), isSearchFree };
  },
  compute({ stored, board, budget }) {
    const drawing = drawText(board(), pathToDraw(stored, board()));
    spend(budget, { characters: Math.max(0, drawing.length - stored.width * stored.height) });
    return drawing;
  },
});
