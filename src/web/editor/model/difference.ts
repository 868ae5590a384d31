import { OPEN, squareAt, contains, type Board } from "../../../core/board/board.js";
import type { BoardChange, NewSquare } from "../../../core/board/input.js";
import { writeRows } from "../../../formats/rows.js";
import { PAINT_LIMIT } from "./replica.js";
import { openGrid, symbolOf } from "./symbols.js";

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The change that turns one board into another. It names only what differs, so undoing leaves others' work alone. */
export function changeBetween(from: Board, to: Board): BoardChange {
  const rules = ({ movement, corners, offsets }: Board): BoardChange => ({
    movement,
    corners,
    offsets: movement === "CUSTOM" ? offsets : null,
  });
  const fields = (["name", "start", "targets", "maxSteps", "maxCost"] as const)
    .filter((field) => !same(from[field], to[field]))
    .map((field): [string, unknown] => [field, to[field]]);
  return {
    ...Object.fromEntries(fields),
    ...(!same(rules(from), rules(to)) && rules(to)),
    ...changeOfSquares(from, to),
  };
}

function changeOfSquares(from: Board, to: Board): BoardChange {
  const { width, height, legend, start, targets } = to;
  const paint = differingSquares(from, to);
  if (paint === null) return { grid: writeRows(to)?.join("\n") ?? openGrid(to), legend, start, targets };
  const newTerrain = legend.filter((terrain) => !from.legend.some((known) => same(known, terrain)));
  return {
    ...((from.width !== width || from.height !== height) && { width, height }),
    ...(newTerrain.length > 0 && { legend: newTerrain }),
    ...(paint.length > 0 && { paint }),
  };
}

/** Null if there are too many to list. */
function differingSquares(from: Board, to: Board): NewSquare[] | null {
  const paint: NewSquare[] = [];
  if (from.squares === null && to.squares === null) return paint;
  const symbols = (board: Board): string[] =>
    Array.from({ length: board.legend.length + 2 }, (_, square) => symbolOf(board, square));
  const [before, after] = [symbols(from), symbols(to)];
  // Beyond `from`, only a `to` that has squares can differ from the open squares that resizing adds.
  const width = to.squares === null ? Math.min(from.width, to.width) : to.width;
  const height = to.squares === null ? Math.min(from.height, to.height) : to.height;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const symbol = after[squareAt(to, { x, y })];
      if (symbol === before[contains(from, { x, y }) ? squareAt(from, { x, y }) : OPEN]) continue;
      if (paint.push({ x, y, symbol }) > PAINT_LIMIT) return null;
    }
  }
  return paint;
}
