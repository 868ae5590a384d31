// Where squares and hexes lie, and how far apart they are. Walls and costs play no part here.
import type { BoardMap } from "../board/board.js";
import type { Point } from "../point.js";
import { hexLayout, type Movement, wrapsX, wrapsY } from "./movement.js";

export type Geometry = Pick<BoardMap, "width" | "height" | "movement" | "offsets" | "wrap">;

/**
 * Whole-number coordinates for the centres of squares or hexes, so that distances compare exactly. On hexes these are
 * "doubled coordinates": the axis along which hexes are shifted counts half hexes.
 */
export class Lattice {
  /** The squared distance between two centres is in proportion to `weightU × du² + weightV × dv²`. */
  readonly weightU: number;
  readonly weightV: number;
  /** The length of a wrapped axis, and Infinity for any other. */
  readonly periodU: number;
  readonly periodV: number;
  readonly shifted: "rows" | "columns" | null;
  private readonly parity: number;

  constructor({ width, height, movement, wrap }: Omit<Geometry, "offsets">) {
    const hexes = hexLayout(movement);
    this.shifted = hexes?.shifted ?? null;
    this.parity = hexes?.parity ?? 0;
    this.weightU = this.shifted === "columns" ? 3 : 1;
    this.weightV = this.shifted === "rows" ? 3 : 1;
    this.periodU = wrapsX(wrap) ? this.u(width, 0) - this.u(0, 0) : Infinity;
    this.periodV = wrapsY(wrap) ? this.v(0, height) - this.v(0, 0) : Infinity;
  }

  u(x: number, y: number): number {
    return this.shifted === "rows" ? 2 * x + ((y & 1) === this.parity ? 1 : 0) : x;
  }

  v(x: number, y: number): number {
    return this.shifted === "columns" ? 2 * y + ((x & 1) === this.parity ? 1 : 0) : y;
  }

  /** The steps across open hexes between two centres that are this far apart on each axis. */
  hexSteps(du: number, dv: number): number {
    return Math.max(this.shifted === "rows" ? dv : du, (du + dv + 1) >> 1);
  }

  /** Between centres, or on hexes in steps. It is measured the shorter way round a wrapped board. */
  distance(a: Point, b: Point): number {
    const across = Math.abs(this.u(a.x, a.y) - this.u(b.x, b.y));
    const down = Math.abs(this.v(a.x, a.y) - this.v(b.x, b.y));
    const du = Math.min(across, this.periodU - across);
    const dv = Math.min(down, this.periodV - down);
    return this.shifted === null ? Math.sqrt(du * du + dv * dv) : this.hexSteps(du, dv);
  }
}

/** The distance between two rows of pointy-top hexes whose centres are 1 apart. */
export const HEX_PITCH = Math.sqrt(3) / 2;

/** Where a square or hex is drawn. Neighbouring centres are 1 apart, and that of an unshifted (0, 0) is at (0, 0). */
export function centreOf(movement: Movement, { x, y }: Point): Point {
  const hexes = hexLayout(movement);
  if (hexes === null) return { x, y };
  if (hexes.shifted === "rows") return { x: x + ((y & 1) === hexes.parity ? 0.5 : 0), y: y * HEX_PITCH };
  return { x: x * HEX_PITCH, y: y + ((x & 1) === hexes.parity ? 0.5 : 0) };
}

/** The moves from one square, in the order of `offsets`. They vary from square to square only on hexes. */
export function offsetsAt(
  { movement, offsets }: Pick<Geometry, "movement" | "offsets">,
  from: Point,
): readonly Point[] {
  const hexes = hexLayout(movement);
  return hexes !== null && ((hexes.shifted === "rows" ? from.y : from.x) & 1) === 1 ? hexes.oddOffsets : offsets;
}
