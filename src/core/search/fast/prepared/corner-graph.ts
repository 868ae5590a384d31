// A* from corner to corner with the landmark heuristic, for ORTHOGONAL routes on a prepared map without terrain.
import type { Point } from "../../../point.js";
import { noPath, type SearchResult, type Work } from "../../result.js";
import { DOWN, LEFT, RIGHT, solvedBy, UP } from "../fast-search.js";
import { copyInto } from "../nodes.js";
import type { OpenList } from "../open-list.js";
import { borrowScratch, returnScratch } from "../scratch.js";
import { bitOf, isSet, MARGIN_ROWS } from "../wall-bits.js";
import { cornerAt, type CornerMap, listCorners, lookAslant, lookStraight } from "./corners.js";
import type { Landmarks } from "./landmarks.js";
import { writeRun } from "./legs.js";
import type { MoveGrid } from "./move-grid.js";

// A corner is eight numbers in a row, so that it takes one cache line. A link or a parent is the index of the first.
const X = 0;
const Y = 1;
/** 1 while it is in the target's view. */
const IS_LAST = 2;
/** Where its links begin. They end where those of the next corner begin. */
const FIRST_LINK = 3;
/** The number of the last search that reached it. The fields after this one belong to that search. */
const SEARCH = 4;
const STEPS = 5;
/** -1 once it is expanded. */
const HEURISTIC = 6;
const PARENT = 7;
const CORNER = 8;

const NONE = -1;

/** Of two equal estimates, the one nearer the target comes first. It is too small to add up to a step. */
const TIE_BREAK = 2 ** -26;

/** The corners of a map's walls, each linked to those at which a taut path can bend next. */
export class CornerGraph {
  readonly #map: CornerMap;
  readonly #landmarks: Landmarks;
  readonly #corners: Int32Array;
  /** No wall is in the rectangle between linked corners, so a link's length is their Manhattan distance. */
  readonly #links: Int32Array;
  readonly #distances: Int32Array;
  #search = 0;
  #reached = 0;

  constructor(map: CornerMap, grid: MoveGrid, landmarks: Landmarks) {
    this.#map = map;
    this.#landmarks = landmarks;
    const corners = (this.#corners = new Int32Array(CORNER * (map.count + 1)));
    let links: Int32Array = new Int32Array(4 * map.count);
    const cells = new Int32Array(map.count);
    let count = 0;
    listCorners(map).forEach((bit, index) => {
      const point = { x: bit % map.stride, y: Math.floor(bit / map.stride) - MARGIN_ROWS };
      const linked = findLinks(map, bit);
      if (count + linked.length > links.length) links = copyInto(new Int32Array(2 * (count + linked.length)), links);
      for (const other of linked) links[count++] = CORNER * cornerAt(map, other);
      corners[CORNER * index + X] = point.x;
      corners[CORNER * index + Y] = point.y;
      cells[index] = grid.cellAt(point);
      corners[CORNER * (index + 1) + FIRST_LINK] = count;
    });
    this.#links = links.slice(0, count);
    this.#distances = landmarks.copyFor(cells);
  }

  get byteLength(): number {
    // The corner map has nine arrays of one size.
    return (
      this.#corners.byteLength + this.#links.byteLength + this.#distances.byteLength + 9 * this.#map.words.byteLength
    );
  }

  /** As `JpsPlus.search`. A wall must be in the way of both legs between the ends, so that the path bends at a corner. */
  search(from: Point, to: Point, maxCost: number, isReversed: boolean, work: Work): SearchResult {
    const scratch = borrowScratch(0);
    const { open } = scratch;
    const corners = this.#corners;
    if (++this.#search === 2 ** 30) {
      for (let corner = 0; corner < corners.length; corner += CORNER) corners[corner + SEARCH] = 0;
      this.#search = 1;
    }
    this.#reached = 0;
    for (const index of this.#cornersInView(from)) {
      const corner = CORNER * index;
      const steps = Math.abs(corners[corner + X] - from.x) + Math.abs(corners[corner + Y] - from.y);
      this.#relax(open, corner, NONE, steps, NONE, to.x, to.y);
    }
    const lasts = this.#cornersInView(to);
    for (const index of lasts) corners[CORNER * index + IS_LAST] = 1;
    const last = this.#run(open, to.x, to.y, Math.min(maxCost, 2 ** 30) | 0);
    for (const index of lasts) corners[CORNER * index + IS_LAST] = 0;
    work.states += this.#reached;
    returnScratch(scratch, this.#reached);
    // The two ends are in one component, so only the bound can be in the way.
    return last === NONE ? noPath("TOO_FAR") : solvedBy(this.#trace(last, from, to, isReversed));
  }

  /** The last corner of a shortest path, or NONE. */
  #run(open: OpenList, targetX: number, targetY: number, limit: number): number {
    const corners = this.#corners;
    const links = this.#links;
    for (let corner = open.pop(); corner >= 0; corner = open.pop()) {
      const heuristic = corners[corner + HEURISTIC];
      if (heuristic < 0) continue;
      corners[corner + HEURISTIC] = -1;
      const steps = corners[corner + STEPS];
      const estimate = (steps + heuristic) | 0;
      if (estimate > limit) break;
      if (corners[corner + IS_LAST] === 1) return corner;
      const x = corners[corner + X];
      const y = corners[corner + Y];
      for (let link = corners[corner + FIRST_LINK], end = corners[corner + CORNER + FIRST_LINK]; link < end; link++) {
        const next = links[link];
        const stepsThere = (steps + Math.abs(corners[next + X] - x) + Math.abs(corners[next + Y] - y)) | 0;
        this.#relax(open, next, corner, stepsThere, estimate, targetX, targetY);
      }
    }
    return NONE;
  }

  #relax(open: OpenList, corner: number, parent: number, steps: number, estimate: number, x: number, y: number): void {
    const corners = this.#corners;
    if (corners[corner + SEARCH] !== this.#search) {
      const direct = Math.abs(corners[corner + X] - x) + Math.abs(corners[corner + Y] - y);
      corners[corner + SEARCH] = this.#search;
      corners[corner + HEURISTIC] = this.#landmarks.lowerBoundIn(
        this.#distances,
        this.#map.count,
        corner >> 3,
        direct | 0,
      );
      this.#reached++;
    } else if (steps >= corners[corner + STEPS]) return;
    corners[corner + STEPS] = steps;
    corners[corner + PARENT] = parent;
    const heuristic = corners[corner + HEURISTIC];
    if (steps + heuristic === estimate) open.pushTie(corner);
    else open.push(corner, steps + heuristic + heuristic * TIE_BREAK);
  }

  #cornersInView({ x, y }: Point): number[] {
    const map = this.#map;
    const seen: number[] = [];
    for (let quarter = 0; quarter < 4; quarter++) {
      lookAslant(map, bitOf(map, x, y), quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1, seen);
    }
    for (let index = 0; index < seen.length; index++) seen[index] = cornerAt(map, seen[index]);
    return seen;
  }

  #trace(last: number, from: Point, to: Point, isReversed: boolean): Uint8Array {
    const corners = this.#corners;
    let { x, y } = to;
    let step = corners[last + STEPS] + Math.abs(corners[last + X] - x) + Math.abs(corners[last + Y] - y);
    const moves = new Uint8Array(step);
    for (let corner = last, isAcross = false; step > 0; corner = corners[Math.max(corner, 0) + PARENT]) {
      const dx = x - (corner === NONE ? from.x : corners[corner + X]);
      const dy = y - (corner === NONE ? from.y : corners[corner + Y]);
      // Both ways round the rectangle are open, so take the one that joins the next leg without a turn.
      if (isAcross) writeRun(moves, (step -= Math.abs(dx)), Math.abs(dx), dx > 0 ? RIGHT : LEFT, isReversed);
      writeRun(moves, (step -= Math.abs(dy)), Math.abs(dy), dy > 0 ? DOWN : UP, isReversed);
      if (!isAcross) writeRun(moves, (step -= Math.abs(dx)), Math.abs(dx), dx > 0 ? RIGHT : LEFT, isReversed);
      isAcross = isAcross ? dy === 0 : dx !== 0;
      x -= dx;
      y -= dy;
    }
    return moves;
  }
}

/** The bits of a corner's neighbours. Each look ends at the next corner in its column, so all together take linear time. */
function findLinks(map: CornerMap, bit: number): number[] {
  const seen: number[] = [];
  lookStraight(map, bit, seen);
  const inLine = seen.length;
  for (const dx of [1, -1]) {
    if (isSet(map.rising.bits, bit)) lookAslant(map, bit, dx, -dx, seen);
    if (isSet(map.falling.bits, bit)) lookAslant(map, bit, dx, dx, seen);
  }
  // Corners in one row or column are joined through those between.
  const isInLine = (other: number): boolean =>
    (bit - other) % map.stride === 0 || Math.floor(bit / map.stride) === Math.floor(other / map.stride);
  return seen.filter((other, index) => index < inLine || !isInLine(other));
}
