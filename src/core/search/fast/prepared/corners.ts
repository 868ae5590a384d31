// Pulled taut, a shortest ORTHOGONAL path bends only at corners: open squares that touch a wall by a point alone. It
// passes one with the wall at its upper left or lower right on a rising slant, like /, and any other on a falling one.
import type { BoardMap } from "../../../board/board.js";
import {
  bitsAfter,
  bitsBefore,
  highestBit,
  isSet,
  lowestBit,
  MARGIN_ROWS,
  packWalls,
  type WallBits,
} from "../wall-bits.js";

export interface CornerMap extends WallBits {
  readonly count: number;
  /** A bit a square, set for a corner. */
  readonly corners: Int32Array;
  /** The corners before each word. They are numbered row by row. */
  readonly before: Int32Array;
  /** The walls, and the corners of one slant. */
  readonly rising: Stops;
  readonly falling: Stops;
}

export function findCorners(map: BoardMap): CornerMap {
  const { words, stride } = packWalls(map);
  const rowWords = stride >> 5;
  const corners = new Int32Array(words.length);
  const before = new Int32Array(words.length);
  const rising = words.slice();
  const falling = words.slice();
  let count = 0;
  for (let word = MARGIN_ROWS * rowWords, end = words.length - word; word < end; word++) {
    const rises = touching(words, word, -rowWords, bitsBefore) | touching(words, word, rowWords, bitsAfter);
    const falls = touching(words, word, -rowWords, bitsAfter) | touching(words, word, rowWords, bitsBefore);
    rising[word] |= rises;
    falling[word] |= falls;
    corners[word] = rises | falls;
    before[word] = count;
    count += countBits(corners[word]);
  }
  return { words, stride, count, corners, before, rising: indexStops(rising), falling: indexStops(falling) };
}

/** The open squares of a word that have a wall on one diagonal, and none on the two sides next to it. */
function touching(words: Int32Array, word: number, toRow: number, beside: typeof bitsBefore): number {
  return beside(words, word + toRow) & ~(words[word + toRow] | words[word] | beside(words, word));
}

function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The number of the corner at a bit. */
export function cornerAt({ corners, before }: CornerMap, bit: number): number {
  return before[bit >> 5] + countBits(corners[bit >> 5] & ~(-1 << bit));
}

/** The bits of all the corners, in the order of their numbers. */
export function listCorners({ corners, count }: CornerMap): Int32Array {
  const bits = new Int32Array(count);
  for (let word = 0, corner = 0; word < corners.length; word++) {
    for (let left = corners[word]; left !== 0; left &= left - 1) bits[corner++] = word * 32 + lowestBit(left);
  }
  return bits;
}

/**
 * Adds to `seen` the bits of the corners that a taut path can bend at next, going one way across and one way down.
 * They have that slant, and the rectangle between holds no wall and no other such corner.
 */
export function lookAslant(map: CornerMap, from: number, dx: number, dy: number, seen: number[]): void {
  const { words, stride } = map;
  const stops = dx === dy ? map.falling : map.rising;
  for (let row = from, view = stride; view > 0; row += dy * stride) {
    const first = row === from ? row + dx : row;
    const stop = dx > 0 ? nextStop(stops, first) : previousStop(stops, first);
    const distance = (stop - row) * dx;
    if (distance >= view) continue;
    view = distance;
    if (!isSet(words, stop)) seen.push(stop);
  }
}

/** Adds to `seen` the bit of the first corner in each straight line, unless a wall comes before it. */
export function lookStraight(map: CornerMap, from: number, seen: number[]): void {
  const { words, stride, corners, rising, falling } = map;
  const lookAlongColumn = (step: number): number => {
    let bit = from + step;
    while (!isSet(words, bit) && !isSet(corners, bit)) bit += step;
    return bit;
  };
  const left = Math.max(previousStop(rising, from - 1), previousStop(falling, from - 1));
  const right = Math.min(nextStop(rising, from + 1), nextStop(falling, from + 1));
  for (const stop of [left, right, lookAlongColumn(-stride), lookAlongColumn(stride)]) {
    if (isSet(corners, stop)) seen.push(stop);
  }
}

/** A set of bits, with the nearest on either side of each word noted, so that finding one never needs a loop. */
interface Stops {
  readonly bits: Int32Array;
  readonly next: Int32Array;
  readonly previous: Int32Array;
}

function indexStops(bits: Int32Array): Stops {
  const stops = { bits, next: new Int32Array(bits.length), previous: new Int32Array(bits.length) };
  for (let word = 1; word < bits.length; word++) stops.previous[word] = previousStop(stops, word * 32 - 1);
  for (let word = bits.length - 1; word > 0; word--) stops.next[word - 1] = nextStop(stops, word * 32);
  return stops;
}

/** The first stop at or after a bit. */
function nextStop({ bits, next }: Stops, bit: number): number {
  const rest = bits[bit >> 5] >> bit;
  return rest === 0 ? next[bit >> 5] : bit + lowestBit(rest);
}

/** The last stop at or before a bit. */
function previousStop({ bits, previous }: Stops, bit: number): number {
  const rest = bits[bit >> 5] << ~bit;
  return rest === 0 ? previous[bit >> 5] : bit - 31 + highestBit(rest);
}
