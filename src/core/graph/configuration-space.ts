// A large agent moves as a one-square agent does on another map, with a square for each of its positions.
import { type BoardMap, WALL } from "../board/board.js";
import { isOneWay } from "../board/terrain.js";
import { growWalls, isLargeAgent } from "./agent.js";
import { ThinWalls } from "./thin-walls.js";

export interface ConfigurationSpace {
  /** It has a wall wherever the agent cannot stand. */
  readonly map: BoardMap;
  /**
   * For each position of a square agent, a bit for each move that may leave all of its squares, and from ENTRY_BITS on
   * for each that may enter them. Null where one square decides.
   */
  readonly directions: Uint16Array | null;
}

export const ENTRY_BITS = 8;

/** A square whose byte has changed. */
export interface SquareChange {
  readonly square: number;
  readonly before: number;
  readonly after: number;
}

/** Their indexes in `offsets`. */
const RIGHT = 1;
const DOWN = 2;

export function configurationSpace(map: BoardMap): ConfigurationSpace {
  if (!isLargeAgent(map)) return { map, directions: null };
  const squares = growWalls(map);
  const grown = { ...map, squares, agentSize: null, agentRadius: null };
  const { width, height, agentSize } = map;
  if (agentSize === null || squares === null || !map.legend.some(isOneWay)) return { map: grown, directions: null };

  const thinWalls = new ThinWalls(map);
  const { exits, entries } = thinWalls.tables;
  const bits = new Uint16Array(squares.length);
  for (const move of [RIGHT, DOWN]) {
    for (let y = 0, square = 0; y < height; y++) {
      for (let x = 0; x < width; x++) bits[square++] = Number(!thinWalls.isAt(x, y, move));
    }
    // A thin wall at the agent's own edge is beside it, not under it.
    erode(bits, width, agentSize - Number(move === RIGHT), agentSize - Number(move === DOWN));
    for (let square = 0; square < bits.length; square++) if (bits[square] === 0) squares[square] = WALL;
  }
  for (let square = 0; square < bits.length; square++) {
    const byte = map.squares?.[square] ?? 0;
    bits[square] = exits[byte] | (entries[byte] << ENTRY_BITS);
  }
  erode(bits, width, agentSize, agentSize);
  return { map: grown, directions: bits };
}

/** Keeps a bit only if it is set in the whole rectangle that begins there. One that passes the map's edge gets any value. */
function erode(bits: Uint16Array, width: number, across: number, down: number): void {
  for (const [length, stride] of [
    [across, 1],
    [down, width],
  ]) {
    for (let done = 1; done < length; done *= 2) {
      const shift = Math.min(done, length - done) * stride;
      for (let index = 0; index + shift < bits.length; index++) bits[index] &= bits[index + shift];
    }
  }
}

/**
 * The space of `map`, which differs from that of `old` only in the `painted` squares, and how its squares have changed.
 * It changes the arrays of a large agent's old space in place.
 */
export function repaintSpace(
  old: ConfigurationSpace,
  map: BoardMap,
  painted: readonly SquareChange[],
): { space: ConfigurationSpace; changes: readonly SquareChange[] } {
  if (!isLargeAgent(map)) return { space: { map, directions: null }, changes: painted };
  const { width, height } = map;
  const squares = map.squares ?? new Uint8Array(width * height);
  const grown = old.map.squares ?? new Uint8Array(width * height);
  // Whether a side is a thin wall depends on the squares round it.
  const agentReach = (map.agentSize ?? Math.ceil(map.agentRadius ?? 0)) + (old.directions === null ? 0 : 2);
  const isLocal = painted.length * (4 * agentReach + 1) ** 2 < squares.length;
  const reach = isLocal ? agentReach : width + height;
  const within = (distance: number, middle: number, side: number): [first: number, end: number] => [
    Math.max(0, middle - distance),
    Math.min(side, middle + distance + 1),
  ];
  const changes: SquareChange[] = [];
  for (const { square: centre } of isLocal ? painted : painted.slice(0, 1)) {
    // A square affects the positions within `reach` of it, and those depend on the squares within twice that.
    const [x, y] = [centre % width, Math.floor(centre / width)];
    const [[left, right], [top, bottom]] = [within(2 * reach, x, width), within(2 * reach, y, height)];
    const part = new Uint8Array((right - left) * (bottom - top));
    for (let row = top; row < bottom; row++) {
      part.set(squares.subarray(row * width + left, row * width + right), (row - top) * (right - left));
    }
    const local = configurationSpace({ ...map, width: right - left, height: bottom - top, squares: part });
    const regrown = local.map.squares ?? part;
    const [[firstX, endX], [firstY, endY]] = [within(reach, x, width), within(reach, y, height)];
    for (let row = firstY; row < endY; row++) {
      for (let column = firstX; column < endX; column++) {
        const square = row * width + column;
        const index = (row - top) * (right - left) + column - left;
        if (regrown[index] !== grown[square]) changes.push({ square, before: grown[square], after: regrown[index] });
        grown[square] = regrown[index];
        if (old.directions && local.directions) old.directions[square] = local.directions[index];
      }
    }
  }
  return { space: { ...old, map: { ...old.map, squares: grown, squareCost: map.squareCost } }, changes };
}
