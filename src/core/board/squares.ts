import { type Board, FIRST_TERRAIN, OPEN, type Size, squareAt, WALL } from "./board.js";
import { badField } from "../errors.js";
import type { BoardChange, NewBoard } from "./input.js";
import { type BoardLimits, checkSquareCount } from "../limits.js";
import type { Point } from "../point.js";
import { checkInside } from "./ends.js";
import { checkSymbol, type Palette } from "./legend.js";
import type { Terrain } from "./terrain.js";
import { checkList, checkPoint, describe, isGiven } from "./values.js";

/** A board's squares while the board is being built. No function here changes one in place. */
export interface SquareGrid extends Size {
  /** Null stands for all open. */
  readonly squares: Uint8Array | null;
  /** The bytes that occur in `squares`, if they are known without reading it. */
  readonly inUse?: readonly number[];
}

/** Keeps the upper left, and crops or pads with open squares. */
export function resize(grid: SquareGrid, { width, height }: Size, squareLimit: number): SquareGrid {
  if (width === grid.width && height === grid.height) return grid;
  const old = grid.squares;
  if (old === null) return { width, height, squares: null };

  checkSquareCount(width, height, squareLimit);
  const squares = new Uint8Array(width * height);
  const keptWidth = Math.min(width, grid.width);
  const keptHeight = Math.min(height, grid.height);
  for (let y = 0; y < keptHeight; y++) {
    for (let x = 0; x < keptWidth; x++) squares[y * width + x] = old[y * grid.width + x];
  }
  return { width, height, squares };
}

/** A board's squares under a palette that may have made some of its terrain open or a wall. */
export function applyPalette(board: Board, palette: Palette): SquareGrid {
  const { width, height, squares } = board;
  const codes = Uint8Array.of(OPEN, WALL, ...board.legend.map(({ symbol }) => palette.codeOf(symbol) ?? OPEN));
  if (squares === null || codes.every((code, old) => code === old)) return { width, height, squares };

  const recoded = new Uint8Array(squares.length);
  for (let index = 0; index < squares.length; index++) recoded[index] = codes[squares[index]];
  return { width, height, squares: recoded };
}

/** Applies `removeWalls`, then `walls` or `addWalls`, then `paint`. */
export function applyEdits(
  grid: SquareGrid,
  input: NewBoard & BoardChange,
  palette: Palette,
  limits: BoardLimits,
): SquareGrid {
  const { width, height } = grid;
  let copy: Uint8Array | null = null;
  let edited = grid;

  function put(point: Point, code: number): void {
    if (squareAt(edited, point) === code) return;
    if (copy === null) {
      checkSquareCount(width, height, limits.squares);
      copy = grid.squares === null ? new Uint8Array(width * height) : new Uint8Array(grid.squares);
      edited = { width, height, squares: copy };
    }
    copy[point.y * width + point.x] = code;
  }

  for (const field of ["removeWalls", "walls", "addWalls", "paint"] as const) {
    if (!isGiven(input[field])) continue;
    checkList(input[field], field, limits.listEntries, (entry, name) => {
      const point = checkPoint(entry, name);
      checkInside(grid, point, name);
      if (field === "paint") put(point, paintCode((entry as { symbol?: unknown }).symbol, name, palette));
      else if (field !== "removeWalls") put(point, WALL);
      else if (squareAt(edited, point) === WALL) put(point, OPEN);
    });
  }
  return edited;
}

function paintCode(value: unknown, name: string, palette: Palette): number {
  const symbol = checkSymbol(value, `${name}.symbol`);
  const code = palette.codeOf(symbol) ?? ["0", "1"].indexOf(symbol);
  if (code < 0) throw badField(`${name}.symbol`, `is ${describe(symbol)}, and must be 0, 1 or a symbol of the legend`);
  return code;
}

/** A board's `squares`, which are null if all are open, and the cost that they share. */
export function summarize(grid: SquareGrid, legend: readonly Terrain[]): Pick<Board, "squares" | "squareCost"> {
  const { squares } = grid;
  if (squares === null) return { squares, squareCost: 1 };
  if (grid.inUse === undefined && legend.length === 0) {
    return { squares: squares.includes(WALL) ? squares : null, squareCost: 1 };
  }

  const inUse = grid.inUse ?? bytesIn(squares);
  const ground = inUse.filter((code) => code !== WALL);
  const [cost = 1, otherCost] = new Set(ground.map((code) => (code === OPEN ? 1 : legend[code - FIRST_TERRAIN].cost)));
  return {
    squares: inUse.every((code) => code === OPEN) ? null : squares,
    squareCost: otherCost === undefined ? cost : null,
  };
}

export function bytesIn(squares: Uint8Array): number[] {
  const seen = new Uint8Array(256);
  for (let index = 0; index < squares.length; index++) seen[squares[index]] = 1;
  const bytes: number[] = [];
  for (let code = seen.indexOf(1); code >= 0; code = seen.indexOf(1, code + 1)) bytes.push(code);
  return bytes;
}
