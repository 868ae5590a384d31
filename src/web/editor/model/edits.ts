import { contains, moveCost, squareAt, WALL, type Board, type Size } from "../../../core/board/board.js";
import type { BoardChange } from "../../../core/board/input.js";
import type { Movement } from "../../../core/graph/movement.js";
import { samePoint, type Point } from "../../../core/point.js";
import { openGrid, OPEN_SYMBOL, symbolOf, WALL_SYMBOL } from "./symbols.js";

// Each function here turns something that the user did into a change, or into null if it would change nothing.

/** A wall, or the cost of a square. */
export type Ink = "wall" | number;
/** The start, or a place in `targets`. */
export type End = "start" | number;

const TERRAIN_SYMBOLS = [..."abcdfhijklmnopqrtuvwxyzABCDFHIJKLMNOPQRTUVWXYZ"];

export function endAt(board: Board, point: Point): End | null {
  if (samePoint(board.start, point)) return "start";
  const index = board.targets.findIndex((target) => samePoint(target, point));
  return index < 0 ? null : index;
}

function isFree(board: Board, point: Point): boolean {
  return contains(board, point) && squareAt(board, point) !== WALL && endAt(board, point) === null;
}

/** A limit in steps is refused where moves differ in cost, so it becomes a limit on the cost. */
function limitByCost({ maxSteps, maxCost }: Board): BoardChange {
  return maxSteps === null ? {} : { maxSteps: null, maxCost: maxCost ?? maxSteps };
}

function symbolFor({ legend }: Board, ink: Ink): string {
  if (ink === "wall") return WALL_SYMBOL;
  if (ink === 1) return OPEN_SYMBOL;
  const symbol =
    legend.find(({ cost }) => cost === ink)?.symbol ??
    TERRAIN_SYMBOLS.find((candidate) => legend.every(({ symbol }) => symbol !== candidate));
  if (symbol === undefined) throw new Error(`this board has ${legend.length} kinds of terrain; use one of their costs`);
  return symbol;
}

export function paintSquares(board: Board, points: readonly Point[], ink: Ink): BoardChange | null {
  const symbol = symbolFor(board, ink);
  const paint = points
    .filter((point) => contains(board, point) && symbolOf(board, squareAt(board, point)) !== symbol)
    .filter((point) => ink !== "wall" || endAt(board, point) === null)
    .map(({ x, y }) => ({ x, y, symbol }));
  if (paint.length === 0) return null;
  if (ink === "wall") return { paint };
  const isNew = ink !== 1 && board.legend.every((terrain) => terrain.symbol !== symbol);
  return {
    paint,
    ...(isNew && { legend: [{ symbol, cost: ink }] }),
    ...(ink !== moveCost(board) && limitByCost(board)),
  };
}

export function moveEnd(board: Board, end: End, to: Point): BoardChange | null {
  if (!isFree(board, to)) return null;
  return end === "start" ? { start: to } : { targets: board.targets.map((at, index) => (index === end ? to : at)) };
}

/** Adds a target, or takes away one that is not the last. */
export function toggleTarget(board: Board, point: Point): BoardChange | null {
  if (isFree(board, point)) return { targets: [...board.targets, point] };
  const targets = board.targets.filter((target) => !samePoint(target, point));
  return targets.length > 0 && targets.length < board.targets.length ? { targets } : null;
}

export function chooseMovement(board: Board, movement: Movement): BoardChange {
  return {
    movement,
    ...(movement === "CUSTOM" && { offsets: board.offsets }),
    ...(movement === "OCTILE" && limitByCost(board)),
  };
}

/** An end that would be cut off moves to the nearest square that remains. */
export function resize(board: Board, { width, height }: Size): BoardChange {
  const inside = ({ x, y }: Point): Point => ({ x: Math.min(x, width - 1), y: Math.min(y, height - 1) });
  const start = inside(board.start);
  const targets = [...new Map(board.targets.map(inside).map((at) => [`${at.x},${at.y}`, at])).values()];
  const removeWalls = [start, ...targets].filter((point) => squareAt(board, point) === WALL);
  const addsOpenSquares = width > board.width || height > board.height;
  return {
    width,
    height,
    start,
    targets,
    removeWalls,
    ...((addsOpenSquares || removeWalls.length > 0) && board.squareCost !== 1 && limitByCost(board)),
  };
}

export function clearSquares(board: Board): BoardChange | null {
  if (board.squares === null) return null;
  return { grid: openGrid(board), start: board.start, targets: board.targets };
}
