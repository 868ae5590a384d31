import type { Point } from "../point.js";

export const MOVEMENTS = ["ORTHOGONAL", "KNIGHT", "KING", "OCTILE", "CUSTOM"] as const;
export type Movement = (typeof MOVEMENTS)[number];

/** When a diagonal step may pass the two squares beside it. */
export const CORNER_RULES = ["BOTH_OPEN", "ONE_OPEN", "IGNORE"] as const;
export type Corners = (typeof CORNER_RULES)[number];

export const MAX_OFFSETS = 64;

function offsets(...pairs: [number, number][]): readonly Point[] {
  return Object.freeze(pairs.map(([x, y]) => Object.freeze({ x, y })));
}

const STRAIGHT = offsets([0, -1], [1, 0], [0, 1], [-1, 0]);
const ALL_ROUND = Object.freeze([...STRAIGHT, ...offsets([1, -1], [1, 1], [-1, 1], [-1, -1])]);

/** The order is part of the API, and of the stored paths, which name a move by its place here. */
export const STANDARD_OFFSETS: Readonly<Record<Exclude<Movement, "CUSTOM">, readonly Point[]>> = {
  ORTHOGONAL: STRAIGHT,
  KNIGHT: offsets([1, -2], [-1, -2], [2, 1], [2, -1], [1, 2], [-1, 2], [-2, 1], [-2, -1]),
  KING: ALL_ROUND,
  OCTILE: ALL_ROUND,
};

/** Null for a movement without diagonal steps. */
export function defaultCorners(movement: Movement): Corners | null {
  if (movement === "KING") return "IGNORE";
  return movement === "OCTILE" ? "BOTH_OPEN" : null;
}
