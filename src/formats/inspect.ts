// What the command and the editor ask about a grid before it is a complete board.
import type { BoardMap } from "../core/board/board.js";
import type { KnownEnds } from "../core/board/ends.js";
import type { GridFormat, GridWarning, NewMap, NewTerrain } from "../core/board/input.js";
import { makePalette } from "../core/board/legend.js";
import { type ParsedGrid, setUpMap } from "../core/board/validate.js";
import { DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import { readGrid } from "./read/grid.js";

export interface MapPreview extends KnownEnds {
  readonly map: BoardMap;
  readonly warnings: readonly GridWarning[];
  /** The format that was given or recognised. Null if the input has no grid. */
  readonly format: GridFormat | null;
}

export interface CellValue {
  readonly symbol: string;
  /** What it means under the input's legend and options. Null if it has no meaning yet. */
  readonly meaning: Omit<NewTerrain, "symbol"> | null;
}

/** The size, squares and marked ends of the input's grid. The rest of the input is not checked. */
export function parseGrid(input: NewMap, limits = DEFAULT_BOARD_LIMITS): ParsedGrid {
  return readGrid(input.grid, makePalette([], input.legend, limits.listEntries), limits);
}

/** Checks an input that has no `start` or `target` field, and gives the ends that its grid marks, if any. */
export function previewMap(input: NewMap, limits = DEFAULT_BOARD_LIMITS): MapPreview {
  const { map, grid } = setUpMap(input, limits, (palette) => readGrid(input.grid, palette, limits));
  return { map, start: grid?.start ?? null, targets: grid?.targets ?? [], warnings: [], format: null };
}

/** The distinct values in the input's grid, in the order in which they first occur. */
export function listCellValues({ grid }: NewMap): CellValue[] {
  return [...new Set(String(grid).match(/\S/gu))].map((symbol) => ({ symbol, meaning: null }));
}
