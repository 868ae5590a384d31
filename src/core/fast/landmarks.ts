// Two squares are at least as far apart as their distances from any third differ. With a few such landmarks at the far
// ends of a map, that bound allows for the walls, and A* strays little from the shortest path.
import type { CornerMap } from "./corners.js";
import { cornerAt } from "./corners.js";
import { isSet } from "./wall-bits.js";

export interface Landmarks {
  /** For each area. */
  readonly count: number;
  /** From each corner to each landmark of its area, corner by corner. */
  readonly distances: Int32Array;
  /** A number for each corner, shared by all those that can reach it. */
  readonly areas: Int32Array;
}

/** A search among fewer corners than this is quick anyway. Their distances stay 0, which bounds nothing. */
const FEWEST_CORNERS = 16;

/** In `Flood.steps`. Walls hold -1. */
const DRY = 0;

interface Flood {
  readonly stride: number;
  /** For each square, one more than its distance from where the flood began. */
  readonly steps: Int32Array;
  readonly queue: Int32Array;
  length: number;
}

/** `bits` are the places of the corners. */
export function placeLandmarks(map: CornerMap, bits: Int32Array, count: number): Landmarks {
  const { words, stride } = map;
  const steps = new Int32Array(words.length * 32);
  for (let bit = 0; bit < steps.length; bit++) steps[bit] = -Number(isSet(words, bit));
  const flood: Flood = { stride, steps, queue: new Int32Array(steps.length), length: 0 };
  const distances = new Int32Array(bits.length * count);
  const areas = new Int32Array(bits.length).fill(-1);

  for (let seed = 0; seed < bits.length; seed++) {
    if (areas[seed] !== -1) continue;
    floodFrom(flood, bits[seed]);
    const corners = floodedCorners(flood, map);
    for (const corner of corners) areas[corner] = seed;
    if (corners.length >= FEWEST_CORNERS) measureArea(flood, bits, corners, { count, distances, areas });
  }
  return { count, distances, areas };
}

/** Puts each landmark on the corner furthest from those before. `corners` begin with the nearest to the area's seed. */
function measureArea(
  flood: Flood,
  bits: Int32Array,
  corners: readonly number[],
  { count, distances }: Landmarks,
): void {
  const toNearest = new Int32Array(corners.length).fill(flood.steps.length);
  for (let landmark = 0, furthest = corners.length - 1; landmark < count; landmark++) {
    floodFrom(flood, bits[corners[furthest]]);
    for (let place = 0, longest = 0; place < corners.length; place++) {
      const distance = flood.steps[bits[corners[place]]] - 1;
      distances[corners[place] * count + landmark] = distance;
      toNearest[place] = Math.min(toNearest[place], distance);
      if (toNearest[place] <= longest) continue;
      longest = toNearest[place];
      furthest = place;
    }
  }
}

function floodFrom(flood: Flood, source: number): void {
  const { stride, steps, queue } = flood;
  for (let index = 0, { length } = flood; index < length; index++) steps[queue[index]] = DRY;
  let length = 0;
  steps[(queue[length++] = source)] = 1;
  for (let index = 0; index < length; index++) {
    const bit = queue[index];
    const next = steps[bit] + 1;
    if (steps[bit - 1] === DRY) steps[(queue[length++] = bit - 1)] = next;
    if (steps[bit + 1] === DRY) steps[(queue[length++] = bit + 1)] = next;
    if (steps[bit - stride] === DRY) steps[(queue[length++] = bit - stride)] = next;
    if (steps[bit + stride] === DRY) steps[(queue[length++] = bit + stride)] = next;
  }
  flood.length = length;
}

function floodedCorners({ queue, length }: Flood, map: CornerMap): number[] {
  const corners: number[] = [];
  for (let index = 0; index < length; index++) {
    if (isSet(map.corners, queue[index])) corners.push(cornerAt(map, queue[index]));
  }
  return corners;
}
