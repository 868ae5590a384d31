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
export function listCellValues(input: NewMap, limits = DEFAULT_BOARD_LIMITS): CellValue[] {
  const palette = makePalette(input.legend, limits.listEntries);
  const { cells = [] } = readGrid(readText, input, palette, { limits, allowsUnknown: true, ignoresEnds: true });
  const values = new Map<string, CellValue>();
  for (const [cell, meaning] of cells) {
    const key = normalizeSymbol(cell);
    if (cell === "" || values.has(key)) continue;
    values.set(key, { symbol: cell, meaning: meaning === undefined ? null : palette.describe(meaning) });
  }
  return [...values.values()];
}
