import { WALL, type Size } from "../../core/board/board.js";
import type { NewTerrain } from "../../core/board/input.js";
import type { Point } from "../../core/point.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { parseGrid } from "../../formats/inspect.js";

/** A start and a target for a grid that marks none, as a Moving AI map does: far apart, and connected. */
export function supplyMissingEnds(grid: string, legend?: readonly NewTerrain[]): { start?: Point; target?: Point } {
  let drawing: ParsedGrid;
  try {
    drawing = parseGrid({ grid, legend });
  } catch {
    // The service will say what is wrong with it.
    return {};
  }
  const { width, start, targets } = drawing;
  const region = start === null || targets.length === 0 ? largestRegion(drawing) : null;
  if (region === null) return {};
  const pointOf = (square: number): Point => ({ x: square % width, y: Math.floor(square / width) });
  return {
    ...(start === null && { start: pointOf(region.first) }),
    ...(targets.length === 0 && { target: pointOf(region.furthest) }),
  };
}

/** The first square of the largest open region, and the one furthest from it. Null if every square is a wall. */
function largestRegion({ width, height, squares }: Size & Pick<ParsedGrid, "squares">): Region | null {
  const count = width * height;
  if (squares === null) return { first: 0, furthest: count - 1, size: count };
  const closed = squares.map((square) => (square === WALL ? 1 : 0));
  const queue = new Int32Array(count);
  let end = 0;
  const enter = (square: number): void => {
    if (closed[square] !== 0) return;
    closed[square] = 1;
    queue[end++] = square;
  };
  let largest: Region | null = null;
  for (let first = closed.indexOf(0); first >= 0; first = closed.indexOf(0, first)) {
    end = 0;
    enter(first);
    for (let next = 0; next < end; next++) {
      const square = queue[next];
      if (square % width > 0) enter(square - 1);
      if (square % width < width - 1) enter(square + 1);
      if (square >= width) enter(square - width);
      if (square + width < count) enter(square + width);
    }
    if (largest === null || end > largest.size) largest = { first, furthest: queue[end - 1], size: end };
  }
  return largest;
}

interface Region {
  readonly first: number;
  readonly furthest: number;
  readonly size: number;
}
