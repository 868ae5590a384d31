import type { WallBits } from "./wall-bits.js";

/**
 * The squares at which a run along a row ends, laid out as the walls are. For each word it holds the bits that stop a
 * run forwards, the first such bit after the word, and the same two for a run backwards. So no run needs a loop.
 */
export type Stops = Int32Array;

const FORWARDS = 0;
const NEXT = 1;
const BACKWARDS = 2;
const PREVIOUS = 3;

/** Call `setStops` for the word before the first row and for every word of the rows, and then `linkStops`. */
export function createStops({ words }: WallBits): Stops {
  return new Int32Array(words.length * 4);
}

export function setStops(stops: Stops, word: number, forwards: number, backwards: number): void {
  stops[(word << 2) | FORWARDS] = forwards;
  stops[(word << 2) | BACKWARDS] = backwards;
}

export function linkStops(stops: Stops): void {
  for (let up = 0, down = stops.length - 4, previous = 0, next = 0; down >= 0; up += 4, down -= 4) {
    stops[up | PREVIOUS] = previous;
    stops[down | NEXT] = next;
    const backwards = stops[up | BACKWARDS];
    const forwards = stops[down | FORWARDS];
    if (backwards !== 0) previous = (up << 3) | highestBit(backwards);
    if (forwards !== 0) next = (down << 3) | lowestBit(forwards);
  }
}

/** The first stop at or after a bit. */
export function nextStop(stops: Stops, bit: number): number {
  const entry = (bit >> 5) << 2;
  const bits = stops[entry | FORWARDS] >> bit;
  return bits === 0 ? stops[entry | NEXT] : bit + lowestBit(bits);
}

/** The last stop at or before a bit. */
export function previousStop(stops: Stops, bit: number): number {
  const entry = (bit >> 5) << 2;
  const bits = stops[entry | BACKWARDS] << ~bit;
  return bits === 0 ? stops[entry | PREVIOUS] : bit - Math.clz32(bits);
}

const highestBit = (bits: number): number => 31 - Math.clz32(bits);
const lowestBit = (bits: number): number => highestBit(bits ^ (bits - 1));
