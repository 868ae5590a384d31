import type { Point } from "../point.js";

export const MOVEMENTS = [
  "ORTHOGONAL",
  "KNIGHT",
  "KING",
  "OCTILE",
  "CUSTOM",
  "HEX_ODD_R",
  "HEX_EVEN_R",
  "HEX_ODD_Q",
  "HEX_EVEN_Q",
] as const;
export type Movement = (typeof MOVEMENTS)[number];

/** When a diagonal step may pass the two squares beside it. */
export const CORNER_RULES = ["BOTH_OPEN", "ONE_OPEN", "IGNORE"] as const;
export type Corners = (typeof CORNER_RULES)[number];

export const DIRECTIONS = ["UP", "RIGHT", "DOWN", "LEFT", "UP_RIGHT", "DOWN_RIGHT", "DOWN_LEFT", "UP_LEFT"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Which edges of the board join the opposite edge. */
export const WRAPS = ["NONE", "HORIZONTAL", "VERTICAL", "BOTH"] as const;
export type Wrap = (typeof WRAPS)[number];

export const MAX_OFFSETS = 64;

function offsets(...pairs: [number, number][]): readonly Point[] {
  return Object.freeze(pairs.map(([x, y]) => Object.freeze({ x, y })));
}

const STRAIGHT = offsets([0, -1], [1, 0], [0, 1], [-1, 0]);
const ALL_ROUND = Object.freeze([...STRAIGHT, ...offsets([1, -1], [1, 1], [-1, 1], [-1, -1])]);

/**
 * The moves from (0, 0). The order is part of the API, and of the stored paths, which name a move by its index here.
 * On hexes, the moves from every second row or column are those of the movement with the other parity.
 */
export const STANDARD_OFFSETS: Readonly<Record<Exclude<Movement, "CUSTOM">, readonly Point[]>> = {
  ORTHOGONAL: STRAIGHT,
  KNIGHT: offsets([1, -2], [-1, -2], [2, 1], [2, -1], [1, 2], [-1, 2], [-2, 1], [-2, -1]),
  KING: ALL_ROUND,
  OCTILE: ALL_ROUND,
  HEX_ODD_R: offsets([0, -1], [1, 0], [0, 1], [-1, 1], [-1, 0], [-1, -1]),
  HEX_EVEN_R: offsets([1, -1], [1, 0], [1, 1], [0, 1], [-1, 0], [0, -1]),
  HEX_ODD_Q: offsets([0, -1], [1, -1], [1, 0], [0, 1], [-1, 0], [-1, -1]),
  HEX_EVEN_Q: offsets([0, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]),
};

const POINTY_TOP: readonly Direction[] = ["UP_RIGHT", "RIGHT", "DOWN_RIGHT", "DOWN_LEFT", "LEFT", "UP_LEFT"];
const FLAT_TOP: readonly Direction[] = ["UP", "UP_RIGHT", "DOWN_RIGHT", "DOWN", "DOWN_LEFT", "UP_LEFT"];

/** The direction of each of a movement's offsets. Jumps have none. */
export const MOVE_DIRECTIONS: Readonly<Record<Movement, readonly Direction[]>> = {
  ORTHOGONAL: DIRECTIONS.slice(0, 4),
  KNIGHT: [],
  KING: DIRECTIONS,
  OCTILE: DIRECTIONS,
  CUSTOM: [],
  HEX_ODD_R: POINTY_TOP,
  HEX_EVEN_R: POINTY_TOP,
  HEX_ODD_Q: FLAT_TOP,
  HEX_EVEN_Q: FLAT_TOP,
};

/** How hexes are arranged: every second row is shifted right by half a hex, or every second column is shifted down. */
export interface HexLayout {
  readonly shifted: "rows" | "columns";
  /** 1 if the odd ones are shifted, and 0 if the even ones are. */
  readonly parity: number;
  /** The moves from an odd row or column. */
  readonly oddOffsets: readonly Point[];
}

const HEX_LAYOUTS: Partial<Record<Movement, HexLayout>> = {
  HEX_ODD_R: { shifted: "rows", parity: 1, oddOffsets: STANDARD_OFFSETS.HEX_EVEN_R },
  HEX_EVEN_R: { shifted: "rows", parity: 0, oddOffsets: STANDARD_OFFSETS.HEX_ODD_R },
  HEX_ODD_Q: { shifted: "columns", parity: 1, oddOffsets: STANDARD_OFFSETS.HEX_EVEN_Q },
  HEX_EVEN_Q: { shifted: "columns", parity: 0, oddOffsets: STANDARD_OFFSETS.HEX_ODD_Q },
};

/** Null for a movement on squares. */
export function hexLayout(movement: Movement): HexLayout | null {
  return HEX_LAYOUTS[movement] ?? null;
}

/** Null for a movement without diagonal steps. */
export function defaultCorners(movement: Movement): Corners | null {
  if (movement === "KING") return "IGNORE";
  return movement === "OCTILE" ? "BOTH_OPEN" : null;
}

/** How many of the two squares beside a diagonal step may be walls. */
export function cornerWalls(corners: Corners | null): number {
  return corners === "BOTH_OPEN" ? 0 : corners === "ONE_OPEN" ? 1 : 2;
}

export function wrapsX(wrap: Wrap): boolean {
  return wrap === "HORIZONTAL" || wrap === "BOTH";
}

export function wrapsY(wrap: Wrap): boolean {
  return wrap === "VERTICAL" || wrap === "BOTH";
}
