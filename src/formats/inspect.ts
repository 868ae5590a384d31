// What the command and the editor ask about a grid before it is a complete board.
import type { BoardMap, Size } from "../core/board/board.js";
import type { KnownEnds } from "../core/board/ends.js";
import type { GridFormat, Meaning, NewMap, Warning } from "../core/board/input.js";
import { makePalette, normalizeSymbol } from "../core/board/legend.js";
import { validateMap } from "../core/board/validate.js";
import { DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import { readGrid, type ReadResult } from "./read/grid.js";
import { readText } from "./read/text.js";

export interface MapPreview extends KnownEnds {
  readonly map: BoardMap;
  readonly warnings: readonly Warning[];
  /** The format that was given or recognised. Null if the input has no grid. */
  readonly format: GridFormat | null;
}

export interface CellValue {
  readonly symbol: string;
  /** What it means under the input's legend and options. Null if it has no meaning yet. */
  readonly meaning: Meaning | null;
}

export interface CellValues extends Size {
  readonly values: readonly CellValue[];
  /** For each square, an index into `values`, or NO_VALUE. */
  readonly squares: Uint16Array;
}

export const NO_VALUE = 0xffff;

/** The size of the input's grid. Its ends and the rest of the input are not checked. */
export function measureGrid(input: NewMap, limits = DEFAULT_BOARD_LIMITS): Size {
  return readGrid(readText, input, makePalette(input.legend, limits.listEntries), { limits, ignoresEnds: true });
}

/** Checks an input that has no `start` or `target` field, and gives the ends that its grid marks, if any. */
export function previewMap(input: NewMap, limits = DEFAULT_BOARD_LIMITS): MapPreview {
  let grid: ReadResult | undefined;
  const { map } = validateMap(input, {
    limits,
    readGrid: (palette, ignoresEnds) => (grid = readGrid(readText, input, palette, { limits, ignoresEnds })),
  });
  const { start = null, targets = [], warnings = [], format = null } = grid ?? {};
  return { map, start, targets, warnings, format };
}

/** The distinct values in the input's grid, in the order in which they first occur. An empty cell is not one. */
export function listCellValues(input: NewMap, limits = DEFAULT_BOARD_LIMITS): CellValues {
  const palette = makePalette(input.legend, limits.listEntries);
  const indexOfCell = new Map<string, number>();
  const written: number[] = [];
  const onCell = (cell: string, square: number): void => {
    if (!indexOfCell.has(cell) && indexOfCell.size < NO_VALUE) indexOfCell.set(cell, indexOfCell.size);
    written[square] = indexOfCell.get(cell) ?? NO_VALUE;
  };
  const settings = { limits, allowsUnknown: true, ignoresEnds: true, onCell };
  const { width, height, cells = [] } = readGrid(readText, input, palette, settings);

  const values: CellValue[] = [];
  const indexOfKey = new Map<string, number>();
  const valueOfCell = new Uint16Array(NO_VALUE + 1).fill(NO_VALUE);
  for (const [cell, meaning] of cells) {
    const [key, index] = [normalizeSymbol(cell), indexOfCell.get(cell)];
    if (cell === "" || index === undefined) continue;
    if (!indexOfKey.has(key)) {
      indexOfKey.set(key, values.length);
      values.push({ symbol: cell, meaning: meaning === undefined ? null : palette.describe(meaning) });
    }
    valueOfCell[index] = indexOfKey.get(key) ?? NO_VALUE;
  }
  const squares = new Uint16Array(width * height).map((_, square) => valueOfCell[written[square]]);
  return { width, height, values, squares };
}
