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

/** Call `setStops` for every word of the board's rows, and then `linkStops`. */
export function createStops({ words }: WallBits): Stops {
  return new Int32Array(words.length * 4).fill(-1);
}

export function setStops(stops: Stops, word: number, forwards: number, backwards: number): void {
  stops[word * 4 + FORWARDS] = forwards;
  stops[word * 4 + BACKWARDS] = backwards;
}

export function linkStops(stops: Stops): void {
  const count = stops.length >> 2;
  for (let word = 0, previous = 0; word < count; word++) {
    stops[word * 4 + PREVIOUS] = previous;
    previous = previousStop(stops, word * 32 + 31);
  }
  for (let word = count - 1, next = 0; word >= 0; word--) {
    stops[word * 4 + NEXT] = next;
    next = nextStop(stops, word * 32);
  }
}

/** The first stop at or after a bit. */
export function nextStop(stops: Stops, bit: number): number {
  const entry = (bit >> 5) * 4;
  const bits = stops[entry + FORWARDS] >> bit;
  return bits === 0 ? stops[entry + NEXT] : bit + 31 - Math.clz32(bits ^ ((bits - 1) | 0));
}

/** The last stop at or before a bit. */
export function previousStop(stops: Stops, bit: number): number {
  const entry = (bit >> 5) * 4;
  const bits = stops[entry + BACKWARDS] << ~bit;
  return bits === 0 ? stops[entry + PREVIOUS] : bit - Math.clz32(bits);
}
