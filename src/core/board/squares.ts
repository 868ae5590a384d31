import { type Board, FIRST_TERRAIN, OPEN, type Size, squareAt, type Terrain, WALL } from "./board.js";
import { badInput } from "../errors.js";
import type { BoardChange, NewBoard } from "./input.js";
import { type BoardLimits, checkSquareCount } from "../limits.js";
import type { Point } from "../point.js";
import { checkInside } from "./ends.js";
import { checkSymbol, type Palette } from "./legend.js";
import { checkList, checkPoint, describe, isGiven } from "./values.js";

/** A board's squares while it is being set up. Nothing here changes one in place. */
export interface Layout extends Size {
  /** Null stands for all open. */
  readonly squares: Uint8Array | null;
  /** The bytes that occur in `squares`, where that is known without looking. */
  readonly inUse?: readonly number[];
}

/** Keeps the upper left, and crops or pads with open squares. */
export function resize(layout: Layout, { width, height }: Size, squareLimit: number): Layout {
  if (width === layout.width && height === layout.height) return layout;
  const old = layout.squares;
  if (old === null) return { width, height, squares: null };

  checkSquareCount(width, height, squareLimit);
  const squares = new Uint8Array(width * height);
  const keptWidth = Math.min(width, layout.width);
  const keptHeight = Math.min(height, layout.height);
  for (let y = 0; y < keptHeight; y++) {
    for (let x = 0; x < keptWidth; x++) squares[y * width + x] = old[y * layout.width + x];
  }
  return { width, height, squares };
}

/** A board's squares under a palette that may have made some of its terrain open or a wall. */
export function recode(board: Board, palette: Palette): Layout {
  const { width, height, squares } = board;
  const codes = Uint8Array.of(OPEN, WALL, ...board.legend.map(({ symbol }) => palette.codeOf(symbol) ?? OPEN));
  if (squares === null || codes.every((code, old) => code === old)) return { width, height, squares };

  const recoded = new Uint8Array(squares.length);
  for (let index = 0; index < squares.length; index++) recoded[index] = codes[squares[index]];
  return { width, height, squares: recoded };
}

/** Applies `removeWalls`, then `walls` or `addWalls`, then `paint`. */
export function edit(layout: Layout, input: NewBoard & BoardChange, palette: Palette, limits: BoardLimits): Layout {
  const { width, height } = layout;
  let copy: Uint8Array | null = null;
  let edited = layout;

  function put(point: Point, code: number): void {
    if (squareAt(edited, point) === code) return;
    if (copy === null) {
      checkSquareCount(width, height, limits.squares);
      copy = layout.squares === null ? new Uint8Array(width * height) : new Uint8Array(layout.squares);
      edited = { width, height, squares: copy };
    }
    copy[point.y * width + point.x] = code;
  }

  for (const field of ["removeWalls", "walls", "addWalls", "paint"] as const) {
    if (!isGiven(input[field])) continue;
    checkList(input[field], field, limits.listEntries, (entry, name) => {
      const point = checkPoint(entry, name);
      checkInside(layout, point, name);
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
  if (code < 0) throw badInput(`${name}.symbol is ${describe(symbol)}, and must be 0, 1 or a symbol of the legend`);
  return code;
}

/** Drops squares that are all open, and finds the cost that they share. */
export function settle(layout: Layout, legend: readonly Terrain[]): Pick<Board, "squares" | "squareCost"> {
  const { squares } = layout;
  if (squares === null) return { squares, squareCost: 1 };
  if (layout.inUse === undefined && legend.length === 0) {
    return { squares: squares.includes(WALL) ? squares : null, squareCost: 1 };
  }

  const inUse = layout.inUse ?? bytesIn(squares);
  const ground = inUse.filter((code) => code !== WALL);
  const [cost, otherCost] = new Set(ground.map((code) => (code === OPEN ? 1 : legend[code - FIRST_TERRAIN].cost)));
  return {
    squares: inUse.every((code) => code === OPEN) ? null : squares,
    squareCost: otherCost === undefined ? cost : null,
  };
}

function bytesIn(squares: Uint8Array): number[] {
  const seen = new Uint8Array(256);
  for (let index = 0; index < squares.length; index++) seen[squares[index]] = 1;
  return markedBytes(seen);
}

/** The places in a table of 256 flags that are set. */
export function markedBytes(seen: Uint8Array): number[] {
  const marked: number[] = [];
  for (let code = seen.indexOf(1); code >= 0; code = seen.indexOf(1, code + 1)) marked.push(code);
  return marked;
}
