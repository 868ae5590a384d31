import { highestBit, lowestBit } from "./wall-bits.js";

/** A set of bits, with the nearest on either side of each word noted, so that finding one never needs a loop. */
export interface Stops {
  readonly bits: Int32Array;
  readonly next: Int32Array;
  readonly previous: Int32Array;
}

export function indexStops(bits: Int32Array): Stops {
  const stops = { bits, next: new Int32Array(bits.length), previous: new Int32Array(bits.length) };
  for (let word = 1; word < bits.length; word++) stops.previous[word] = previousStop(stops, word * 32 - 1);
  for (let word = bits.length - 1; word > 0; word--) stops.next[word - 1] = nextStop(stops, word * 32);
  return stops;
}

/** The first stop at or after a bit. */
export function nextStop({ bits, next }: Stops, bit: number): number {
  const rest = bits[bit >> 5] >> bit;
  return rest === 0 ? next[bit >> 5] : bit + lowestBit(rest);
}

/** The last stop at or before a bit. */
export function previousStop({ bits, previous }: Stops, bit: number): number {
  const rest = bits[bit >> 5] << ~bit;
  return rest === 0 ? previous[bit >> 5] : bit - 31 + highestBit(rest);
}
