import { type BoardMap, OPEN, WALL } from "../../../board/board.js";
import { copyWithWalls } from "../../../graph/blocked.js";
import type { Point } from "../../../point.js";
import { noPath, type SearchResult, type Work } from "../../result.js";
import { hadlockPath } from "../hadlock.js";
import { flipWall, type JumpMap } from "../jump-map.js";
import { dodgeWalls, findDeadEnds, findTouches, isEnclosed } from "./blocked-paths.js";
import { CornerGraph } from "./corner-graph.js";
import { findCorners } from "./corners.js";
import { JpsPlus, solvedOnPlainMap } from "./jps-plus.js";
import { createJumpTable } from "./jump-table.js";
import type { Landmarks } from "./landmarks.js";
import { tryLeg } from "./legs.js";
import type { MoveGrid } from "./move-grid.js";

/** With more, the jump table or the corner graph would take hundreds of megabytes. */
const MOST_TABLE_SQUARES = 2 ** 22;
const MOST_CORNERS = 2 ** 21;

/** A map of this many squares is copied in about a microsecond. */
const SMALL_MAP = 2 ** 14;

/** On open ground, a path is at most about this many times as long as the distance between its ends. */
const USUAL_DETOUR = 1.25;

/**
 * The searches for a prepared ORTHOGONAL, KING or OCTILE map without terrain. While the map is unchanged, they read
 * a corner graph or a jump table. Under a paint or blocked squares, jump point search scans the map instead.
 */
export class PlainMap {
  readonly #grid: MoveGrid;
  readonly #jumpMap: JumpMap;
  readonly #landmarks: Landmarks;
  readonly #jps: JpsPlus;
  readonly #work: Work;
  /** Under ORTHOGONAL, whether there are so many corners that going from one to the next saves few squares. */
  readonly #isScattered: boolean = false;
  /** Whether Hadlock's algorithm is faster than scanning for jumps. */
  readonly #suitsHadlock: boolean = false;
  #map: BoardMap;
  #corners: CornerGraph | null = null;
  #table: Int16Array | null = null;
  /** Found when a blocked square first touches a path. */
  #deadEnds: Uint8Array | null = null;
  #isPainted = false;

  constructor(grid: MoveGrid, jumpMap: JumpMap, landmarks: Landmarks, work: Work) {
    const map = (this.#map = grid.map);
    this.#grid = grid;
    this.#jumpMap = jumpMap;
    this.#landmarks = landmarks;
    this.#work = work;
    this.#jps = new JpsPlus(grid, jumpMap, landmarks);
    if (map.movement === "ORTHOGONAL") {
      const corners = findCorners(map);
      this.#isScattered = corners.count > (map.width * map.height) / 16;
      this.#suitsHadlock = this.#isScattered || map.width * map.height <= SMALL_MAP;
      if (corners.count <= MOST_CORNERS) this.#corners = new CornerGraph(corners, grid, landmarks);
    } else if (map.width * map.height <= MOST_TABLE_SQUARES) this.#table = createJumpTable(grid, jumpMap);
  }

  get byteLength(): number {
    const parts = [this.#jps, this.#corners, this.#table, this.#deadEnds];
    return parts.reduce((sum, part) => sum + (part?.byteLength ?? 0), 0);
  }

  /** Returns false if the searches without preparation are faster on this map once it changes. */
  repaint(map: BoardMap): boolean {
    this.#map = map;
    this.#corners = this.#table = this.#deadEnds = null;
    this.#isPainted = true;
    return !this.#suitsHadlock;
  }

  /** Its results mean what those of `Alt.search` do. The targets are in the start's component. */
  search(start: Point, targets: readonly Point[], maxCost: number, blocked: readonly number[]): SearchResult | null {
    const usual = this.#searchEach(start, targets, maxCost, false);
    if (blocked.length === 0 || usual?.state !== "SOLVED") return usual;
    // More walls make no path shorter, so a path of this cost that avoids them is a shortest one.
    const moves = usual.moves as Uint8Array;
    const { width } = this.#map;
    const touches = findTouches(width, start, moves, blocked);
    if (touches.length === 0) return usual;

    const grid = this.#grid;
    if (targets.length === 1 && !this.#isPainted) {
      const deadEnds = (this.#deadEnds ??= findDeadEnds(grid));
      if (touches.some((touch) => deadEnds[grid.cellOf(touch.blocked)] === 1)) return noPath("UNREACHABLE");
    }
    const { squares } = grid;
    const added: number[] = [];
    for (let index = 0; index < blocked.length; index++) {
      const cell = grid.cellOf(blocked[index]);
      if (squares[cell] !== WALL) added.push(blocked[index]);
      squares[cell] = WALL;
    }
    try {
      if (dodgeWalls(grid, moves, touches)) return usual;
      const open = targets.filter((target) => squares[grid.cellAt(target)] !== WALL);
      if (open.length === 1 && this.#suitsHadlock) {
        const map = { ...this.#map, squares: copyWithWalls(this.#map, blocked) };
        return hadlockPath(map, start, open[0], Math.floor(maxCost), this.#work) ?? noPath("TOO_FAR");
      }
      const cells = open.map((target) => grid.cellAt(target));
      if (isEnclosed(grid, grid.cellAt(start), cells)) return noPath("UNREACHABLE");
      return this.#searchBlocked(start, open, maxCost, added);
    } finally {
      for (let index = 0; index < added.length; index++) squares[grid.cellOf(added[index])] = OPEN;
    }
  }

  /** The grid has walls on the `added` squares, and the jump map does not. */
  #searchBlocked(start: Point, targets: readonly Point[], maxCost: number, added: number[]): SearchResult | null {
    const flipWalls = (): void => {
      for (let index = 0; index < added.length; index++) flipWall(this.#jumpMap, added[index]);
    };
    flipWalls();
    try {
      return this.#searchEach(start, targets, maxCost, true);
    } finally {
      flipWalls();
    }
  }

  #searchEach(start: Point, targets: readonly Point[], maxCost: number, isBlocked: boolean): SearchResult | null {
    if (targets.length === 1) return this.#searchOne(start, targets[0], maxCost, isBlocked);
    // The nearest target is likely to be the cheapest, and its cost then bounds the other searches.
    const distance = ({ x, y }: Point): number => (x - start.x) ** 2 + (y - start.y) ** 2;
    let best: SearchResult | undefined;
    for (const target of targets.toSorted((a, b) => distance(a) - distance(b))) {
      const result = this.#searchOne(start, target, Math.min(maxCost, best?.cost ?? Infinity), isBlocked);
      if (result === null) return null;
      if (best === undefined || (result.cost ?? Infinity) < (best.cost ?? Infinity)) best = result;
    }
    return best ?? noPath("UNREACHABLE");
  }

  #searchOne(start: Point, target: Point, maxCost: number, isBlocked: boolean): SearchResult | null {
    const grid = this.#grid;
    const landmarks = this.#landmarks;
    // Blocked squares are not in the grid's `moves`, which a leg is checked against.
    const leg = isBlocked ? null : (tryLeg(grid, start, target, false) ?? tryLeg(grid, target, start, true));
    if (leg !== null) {
      this.#work.states++;
      const diagonal = Math.min(Math.abs(start.x - target.x), Math.abs(start.y - target.y));
      return solvedOnPlainMap(grid.map, leg, diagonal);
    }

    const [startCell, targetCell] = [grid.cellAt(start), grid.cellAt(target)];
    const isReversed = landmarks.aim(startCell, [targetCell]);
    const distance = Math.abs(start.x - target.x) + Math.abs(start.y - target.y);
    // Among scattered walls, searching the squares is quicker unless the landmarks show a long detour.
    if (this.#isScattered && !isBlocked && landmarks.lowerBound(startCell, 0) < USUAL_DETOUR * distance) {
      return hadlockPath(this.#map, start, target, Math.floor(maxCost), this.#work) ?? noPath("TOO_FAR");
    }
    if (isReversed) landmarks.aim(targetCell, [startCell]);
    const [from, to] = isReversed ? [target, start] : [start, target];
    if (this.#corners !== null && !isBlocked) return this.#corners.search(from, to, maxCost, isReversed, this.#work);
    return this.#jps.search(from, to, maxCost, isReversed, isBlocked ? null : this.#table, this.#work);
  }
}
