import assert from "node:assert/strict";
import { PathboardError } from "../../src/core/errors.js";
import { DEFAULT_BOARD_LIMITS } from "../../src/core/limits.js";
import { makePalette } from "../../src/core/board/legend.js";
import { parseLegend } from "../../src/formats/parse-options.js";
import { readGrid } from "../../src/formats/read/grid.js";
import { readText } from "../../src/formats/read/text.js";

export const SEEDED = { seed: 20261225 };

/** What a grid holds, as rows of 0, 1, S, E and legend symbols with "/" between them. */
export function read(grid, legend?, limits = DEFAULT_BOARD_LIMITS) {
  return readInput({ grid, legend }, limits);
}

/** As `read`, for an input with options. Its legend may be text. */
export function readInput(input, limits = DEFAULT_BOARD_LIMITS) {
  const palette = makePalette(withLegend(input).legend, limits.listEntries);
  const { width, height, squares, start, targets } = readGrid(readText, input, palette, { limits });
  const cells = Array.from(squares ?? [], (code) => (code < 2 ? String(code) : palette.legend[code - 2].symbol));
  for (const { x, y } of targets) cells[y * width + x] = "E";
  if (start) cells[start.y * width + start.x] = "S";
  return Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width).join("")).join("/");
}

export function withLegend(input) {
  return typeof input.legend === "string" ? { ...input, legend: parseLegend(input.legend) } : input;
}

/** What `read` gives, or null if the grid is refused as bad input. */
export function readOrRefuse(grid, legend?) {
  try {
    return read(grid, legend);
  } catch (error) {
    if (error instanceof PathboardError && error.code === "BAD_USER_INPUT") return null;
    throw error;
  }
}

export function refuses(action, message, code = "BAD_USER_INPUT") {
  assert.throws(action, { name: "PathboardError", code, message });
}

export function costs(bySymbol) {
  return Object.entries(bySymbol).map(([symbol, cost]) =>
    cost === "wall" ? { symbol, wall: true } : { symbol, cost },
  );
}
