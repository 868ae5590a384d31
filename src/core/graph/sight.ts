// Line of sight between the centres of squares or hexes. All of its arithmetic is on whole numbers.
import { type BoardMap, contains, squareAt, WALL } from "../board/board.js";
import type { Point } from "../point.js";
import { Lattice, offsetsAt } from "./geometry.js";
import { hexLayout, STANDARD_OFFSETS } from "./movement.js";
import { Shadows } from "./shadows.js";
import { ThinWalls } from "./thin-walls.js";

/** A square's or hex's corners, clockwise. The move with a corner's index crosses the side that begins there. */
interface Shape {
  readonly cornersU: readonly number[];
  readonly cornersV: readonly number[];
  /** Lattice coordinates are multiplied by these, so that corners have whole coordinates too. */
  readonly scaleU: number;
  readonly scaleV: number;
}

const SHAPES: Record<"squares" | "rows" | "columns", Shape> = {
  squares: { cornersU: [-1, 1, 1, -1], cornersV: [-1, -1, 1, 1], scaleU: 2, scaleV: 2 },
  rows: { cornersU: [0, 1, 1, 0, -1, -1], cornersV: [-2, -1, 1, 2, 1, -1], scaleU: 1, scaleV: 3 },
  columns: { cornersU: [-1, 1, 2, 1, -1, -2], cornersV: [-1, -1, 0, 1, 1, 0], scaleU: 3, scaleV: 1 },
};

/** A ring's shadows are used from this many rings further out. Nearer than that, a wall may be behind the square. */
const SHADOW_DELAY = 2;

/** The map does not wrap. */
export class Sight {
  readonly #map: BoardMap;
  readonly #lattice: Lattice;
  readonly #shape: Shape;
  readonly #thinWalls: ThinWalls;

  constructor(map: BoardMap) {
    this.#map = hexLayout(map.movement) === null ? { ...map, offsets: STANDARD_OFFSETS.ORTHOGONAL } : map;
    this.#lattice = new Lattice(map);
    this.#shape = SHAPES[this.#lattice.shifted ?? "squares"];
    this.#thinWalls = new ThinWalls(map);
  }

  /** Whether the line between two centres touches no other wall, not even at a corner, and crosses no thin wall. */
  canSee(from: Point, to: Point): boolean {
    return this.#isClear(from, to, -1);
  }

  /**
   * Visits each square up to `reach` rows and columns from `centre` that is wanted and can see it. This is shadow
   * casting, ring by ring, so the time grows with the area and not with the length of all the lines.
   */
  forEachVisible(centre: Point, reach: number, isWanted: (at: Point) => boolean, visit: (at: Point) => void): void {
    const { width, height } = this.#map;
    const lastRing = Math.min(reach, Math.max(centre.x, centre.y, width - 1 - centre.x, height - 1 - centre.y));
    const shadows = new Shadows();
    for (let ring = 0; ring <= lastRing && !shadows.isFull; ring++) {
      this.#forEachInRing(centre, ring - SHADOW_DELAY, (at) => this.#castShadow(centre, at, shadows));
      shadows.merge();
      this.#forEachInRing(centre, ring, (at) => {
        if (!isWanted(at) || shadows.covers(this.#du(centre, at), this.#dv(centre, at))) return;
        if (this.#isClear(at, centre, ring - 2 * SHADOW_DELAY)) visit(at);
      });
    }
  }

  /** A line through a corner must be clear when moved a little to either side. It is followed as far as `lastRing` round `to`. */
  #isClear(from: Point, to: Point, lastRing: number): boolean {
    return this.#walk(from, to, lastRing, 0.5) && this.#walk(from, to, lastRing, -0.5);
  }

  #walk(from: Point, to: Point, lastRing: number, shift: number): boolean {
    const { cornersU, cornersV } = this.#shape;
    const du = this.#du(from, to);
    const dv = this.#dv(from, to);
    let { x, y } = from;
    // Cross products say how far to the right of the line the square's centre lies, and each corner from there.
    for (let right = shift; Math.max(Math.abs(x - to.x), Math.abs(y - to.y)) > Math.max(0, lastRing);) {
      let side = cornersU.length - 1;
      let first = du * cornersV[side] - dv * cornersU[side];
      let second = du * cornersV[0] - dv * cornersU[0];
      while (right + first > 0 || right + second < 0) {
        side--;
        second = first;
        first = du * cornersV[side] - dv * cornersU[side];
      }
      if (this.#thinWalls.isAt(x, y, side)) return false;
      const step = offsetsAt(this.#map, { x, y })[side];
      x += step.x;
      y += step.y;
      right += first + second;
      if ((x !== to.x || y !== to.y) && this.#isWall({ x, y })) return false;
    }
    return true;
  }

  #castShadow(centre: Point, at: Point, shadows: Shadows): void {
    const { cornersU, cornersV } = this.#shape;
    const du = this.#du(centre, at);
    const dv = this.#dv(centre, at);
    const isWall = (du !== 0 || dv !== 0) && this.#isWall(at);
    for (let side = 0; side < cornersU.length; side++) {
      if (!isWall && !this.#thinWalls.isAt(at.x, at.y, side)) continue;
      const next = (side + 1) % cornersU.length;
      shadows.add(du + cornersU[side], dv + cornersV[side], du + cornersU[next], dv + cornersV[next]);
    }
  }

  #forEachInRing({ x, y }: Point, ring: number, visit: (at: Point) => void): void {
    const { width, height } = this.#map;
    for (let row = Math.max(0, y - ring); row <= Math.min(height - 1, y + ring); row++) {
      if (Math.abs(row - y) === ring) {
        const last = Math.min(width - 1, x + ring);
        for (let column = Math.max(0, x - ring); column <= last; column++) visit({ x: column, y: row });
      } else if (x - ring >= 0 || x + ring < width) {
        if (x - ring >= 0) visit({ x: x - ring, y: row });
        if (x + ring < width) visit({ x: x + ring, y: row });
      } else {
        row = y + ring - 1;
      }
    }
  }

  /** A line along the edge of a board of hexes leaves it between them. */
  #isWall(at: Point): boolean {
    return contains(this.#map, at) && squareAt(this.#map, at) === WALL;
  }

  #du(from: Point, to: Point): number {
    return (this.#lattice.u(to.x, to.y) - this.#lattice.u(from.x, from.y)) * this.#shape.scaleU;
  }

  #dv(from: Point, to: Point): number {
    return (this.#lattice.v(to.x, to.y) - this.#lattice.v(from.x, from.y)) * this.#shape.scaleV;
  }
}
