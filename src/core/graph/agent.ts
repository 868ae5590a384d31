// The squares that a large agent covers, and where it fits between the walls.
import { type BoardMap, WALL } from "../board/board.js";
import type { Point } from "../point.js";

export type AgentOnGrid = Pick<BoardMap, "width" | "height" | "squares" | "agentSize" | "agentRadius">;
type Agent = Omit<AgentOnGrid, "squares">;

export function isLargeAgent({ agentSize, agentRadius }: Agent): boolean {
  return (agentSize ?? 1) > 1 || (agentRadius ?? 0) >= 1;
}

/** The largest squared distance between centres that is within the radius. A radius of `Math.sqrt(n)` includes n. */
function squaredReach({ width, height, agentRadius }: Agent): number {
  const radius = Math.min(agentRadius ?? 0, width + height);
  const nearest = Math.round(radius * radius);
  return Math.sqrt(nearest) <= radius ? nearest : nearest - 1;
}

/** An upper bound on the squares of the board that the agent covers. */
export function footprintArea({ width, height, agentSize, agentRadius }: Agent): number {
  const side = agentSize ?? 2 * Math.floor(agentRadius ?? 0) + 1;
  return Math.min(side, width) * Math.min(side, height);
}

/**
 * Calls `visit` for each row of the squares that the agent covers at `at`, with the first and last square's number.
 * With `mirrored`, it visits the positions from which the agent covers `at`.
 */
export function forEachCoveredRow(
  agent: Agent,
  at: Point,
  mirrored: boolean,
  visit: (first: number, last: number) => void,
): void {
  const { width, height, agentSize } = agent;
  const reach = squaredReach(agent);
  const radius = Math.floor(Math.sqrt(reach));
  const before = mirrored ? (agentSize ?? 1) - 1 : 0;
  const after = mirrored ? 0 : (agentSize ?? 1) - 1;
  for (let y = Math.max(0, at.y - radius - before); y <= Math.min(height - 1, at.y + radius + after); y++) {
    const half = agentSize === null ? Math.floor(Math.sqrt(reach - (y - at.y) ** 2)) : 0;
    visit(y * width + Math.max(0, at.x - half - before), y * width + Math.min(width - 1, at.x + half + after));
  }
}

/** Whether the agent can stand on a square that is not a wall itself. */
export function agentFits(map: AgentOnGrid, at: Point): boolean {
  if (!isLargeAgent(map)) return true;
  const { width, height, squares, agentSize } = map;
  let fits = at.x + (agentSize ?? 1) <= width && at.y + (agentSize ?? 1) <= height;
  forEachCoveredRow(map, at, false, (first, last) => (fits &&= !squares?.subarray(first, last + 1).includes(WALL)));
  return fits;
}

/** The squares with a wall wherever the agent cannot stand. The time does not depend on the agent's size. */
export function growWalls(map: AgentOnGrid): Uint8Array | null {
  const { width, height, squares, agentSize } = map;
  if (!isLargeAgent(map) || (squares === null && agentSize === null)) return squares;
  const grown = squares === null ? new Uint8Array(width * height) : new Uint8Array(squares);
  if (agentSize === null) growByDisc(grown, width, height, squaredReach(map));
  else growBySquare(grown, width, height, agentSize);
  return grown;
}

function growBySquare(squares: Uint8Array, width: number, height: number, size: number): void {
  // For each column, how many rows from this one downwards have `size` open squares from that column rightwards.
  const openRows = new Int32Array(width);
  for (let y = height - 1; y >= 0; y--) {
    for (let x = width - 1, run = 0; x >= 0; x--) {
      run = squares[y * width + x] === WALL ? 0 : run + 1;
      openRows[x] = run >= size ? openRows[x] + 1 : 0;
      if (openRows[x] < size) squares[y * width + x] = WALL;
    }
  }
}

/** A wall that is `dy` rows away rules out a span of this row, whose width depends only on `dy`. */
function growByDisc(squares: Uint8Array, width: number, height: number, reach: number): void {
  const outOfReach = Math.min(height, Math.floor(Math.sqrt(reach)) + 1);
  // How many squares the span covers on each side, counting its middle one.
  const spans = Int32Array.from({ length: outOfReach + 1 }, (_, dy) =>
    dy < outOfReach ? Math.min(width, Math.floor(Math.sqrt(reach - dy * dy)) + 1) : 0,
  );
  const rowsToWall = new (outOfReach < 2 ** 16 ? Uint16Array : Int32Array)(squares.length);
  for (let square = 0; square < squares.length; square++) {
    const above = square < width ? outOfReach : rowsToWall[square - width];
    rowsToWall[square] = squares[square] === WALL ? 0 : Math.min(outOfReach, above + 1);
  }
  for (let square = squares.length - width - 1; square >= 0; square--) {
    rowsToWall[square] = Math.min(rowsToWall[square], rowsToWall[square + width] + 1);
  }
  for (let row = 0; row < squares.length; row += width) {
    for (let square = row, left = 0; square < row + width; square++) {
      left = Math.max(left - 1, spans[rowsToWall[square]]);
      if (left > 0) squares[square] = WALL;
    }
    for (let square = row + width - 1, left = 0; square >= row; square--) {
      left = Math.max(left - 1, spans[rowsToWall[square]]);
      if (left > 0) squares[square] = WALL;
    }
  }
}
