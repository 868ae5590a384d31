// Two squares are at least as far apart as their distances from any third differ. With a few such landmarks at the far
// ends of a map, that bound allows for the walls, and A* strays little from the shortest path.
import { cornerAt, type CornerMap } from "./corners.js";
import { isSet, lowestBit } from "./wall-bits.js";

export interface Landmarks {
  /** For each area. */
  readonly count: number;
  /** From each corner to each landmark of its area, corner by corner. */
  readonly distances: Int32Array;
  /** A number for each corner, shared by all those that can reach it. */
  readonly areas: Int32Array;
}

/** A search among fewer corners than this is quick anyway. Their distances stay 0, which bounds nothing. */
const FEWEST_CORNERS = 100;

/** No flood rises this high. */
const WALL_LEVEL = 2 ** 30;

/** Breadth-first searches that each start above all those before, so that nothing needs clearing between them. */
interface Flood {
  readonly stride: number;
  /** For each square, `base` plus its distance from the source, if the last flood reached it. */
  readonly levels: Int32Array;
  /** The squares that it reached, nearest first. */
  readonly queue: Int32Array;
  length: number;
  base: number;
}

/** `bits` are the places of the corners. */
export function placeLandmarks(map: CornerMap, bits: Int32Array, count: number): Landmarks {
  const levels = raiseWalls(map.words);
  const flood: Flood = { stride: map.stride, levels, queue: new Int32Array(levels.length), length: 0, base: 1 };
  const landmarks = {
    count,
    distances: new Int32Array(bits.length * count),
    areas: new Int32Array(bits.length).fill(-1),
  };
  for (let seed = 0; seed < bits.length; seed++) {
    if (landmarks.areas[seed] !== -1) continue;
    floodFrom(flood, bits[seed]);
    const corners = floodedCorners(flood, map);
    for (const corner of corners) landmarks.areas[corner] = seed;
    if (corners.length >= FEWEST_CORNERS) measureArea(flood, bits, corners, landmarks);
  }
  return landmarks;
}

function raiseWalls(words: Int32Array): Int32Array {
  const levels = new Int32Array(words.length * 32);
  for (let word = 0; word < words.length; word++) {
    for (let walls = words[word]; walls !== 0; walls &= walls - 1) levels[word * 32 + lowestBit(walls)] = WALL_LEVEL;
  }
  return levels;
}

/** Puts each landmark on the corner furthest from those before. `corners` end with the furthest from the area's seed. */
function measureArea(
  flood: Flood,
  bits: Int32Array,
  corners: readonly number[],
  { count, distances }: Landmarks,
): void {
  const toNearest = new Int32Array(corners.length).fill(WALL_LEVEL);
  for (let landmark = 0, furthest = corners.length - 1; landmark < count; landmark++) {
    floodFrom(flood, bits[corners[furthest]]);
    for (let place = 0, longest = 0; place < corners.length; place++) {
      const distance = flood.levels[bits[corners[place]]] - flood.base;
      distances[corners[place] * count + landmark] = distance;
      toNearest[place] = Math.min(toNearest[place], distance);
      if (toNearest[place] <= longest) continue;
      longest = toNearest[place];
      furthest = place;
    }
  }
}

function floodFrom(flood: Flood, source: number): void {
  flood.base += flood.length;
  flood.levels[source] = flood.base;
  flood.queue[0] = source;
  flood.length = spread(flood.levels, flood.queue, flood.stride, flood.base);
}

function spread(levels: Int32Array, queue: Int32Array, stride: number, base: number): number {
  let length = 1;
  for (let index = 0; index < length; index++) {
    const bit = queue[index];
    const level = levels[bit] + 1;
    if (levels[bit - 1] < base) levels[(queue[length++] = bit - 1)] = level;
    if (levels[bit + 1] < base) levels[(queue[length++] = bit + 1)] = level;
    if (levels[bit - stride] < base) levels[(queue[length++] = bit - stride)] = level;
    if (levels[bit + stride] < base) levels[(queue[length++] = bit + stride)] = level;
  }
  return length;
}

function floodedCorners({ queue, length }: Flood, map: CornerMap): number[] {
  const corners: number[] = [];
  for (let index = 0; index < length; index++) {
    if (isSet(map.corners, queue[index])) corners.push(cornerAt(map, queue[index]));
  }
  return corners;
}
