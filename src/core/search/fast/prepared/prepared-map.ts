import { isOpenKnightBoard, OPEN, WALL } from "../../../board/board.js";
import type { Blockers } from "../../../graph/blocked.js";
import type { SquareChange } from "../../../graph/configuration-space.js";
import { compareCosts, entryCosts, maxPathCost } from "../../../graph/cost.js";
import { LowerBound } from "../../../graph/lower-bound.js";
import type { MoveGraph } from "../../../graph/move-graph.js";
import type { Point } from "../../../point.js";
import { noPath, type SearchResult, type Work } from "../../result.js";
import type { RouteQuery } from "../../tree.js";
import { isPlainMap } from "../fast-search.js";
import { searchGraph } from "../graph-a-star.js";
import { createJumpMap, type JumpMapHolder } from "../jump-map.js";
import { Alt } from "./alt.js";
import { FAR, LATER_MOVES } from "./bucket-dijkstra.js";
import { Components } from "./components.js";
import { chooseStepWeights } from "./jps-plus.js";
import { Landmarks } from "./landmarks.js";
import { MoveGrid } from "./move-grid.js";
import { PlainMap } from "./plain-map.js";

/** A longer side would not fit in the jump table's entries, or in 32 bits as a weight. */
const LONGEST_JUMP_SIDE = 2 ** 14;
/** Jumping needs a search for each target. With more targets, one search of the squares is quicker. */
const MOST_JUMP_TARGETS = 24;

/** With more repairs left to do, paints come faster than routes repay them. */
const LONGEST_BACKLOG = 2048;
/** The landmarks are computed again once searches have reached each square this often since a paint made them weaker. */
const RENEWAL_PASSES = 16;

export function canPrepare(graph: MoveGraph): boolean {
  const { map, squareCount } = graph;
  // One-way squares and turn costs only remove moves or add to their cost, so landmarks that ignore them stay valid.
  if (!graph.usesOnly(["oneWay", "turnCost"]) || squareCount > 2 ** 24) return false;
  // A custom move may have no reverse, and an open knight board needs no search.
  return map.movement !== "CUSTOM" && !isOpenKnightBoard(map);
}

/** A map with its connected components and its landmarks. */
export class PreparedMap {
  /** After a paint the answers are still exact, but a new preparation may give them sooner. */
  isPainted = false;
  readonly #grid: MoveGrid;
  readonly #components: Components;
  readonly #landmarks: Landmarks;
  readonly #plain: PlainMap | null = null;
  readonly #work: Work;
  #alt: Alt | undefined;
  /** How many cells a paint may expand to repair the landmarks. Each paint adds about what reading the map costs. */
  #repairBudget: number;
  /** The work that is left until the landmarks are computed again. */
  #untilRenewal = Infinity;

  /** The caller must keep the shared jump map up to date with each paint. Every search adds to `work`. */
  constructor(graph: MoveGraph, shared: JumpMapHolder, work: Work) {
    const { map } = graph;
    this.#work = work;
    this.#grid = new MoveGrid(map);
    this.#components = new Components(this.#grid);
    this.#repairBudget = graph.squareCount / 4;
    const mostSteps = 2 * this.#components.depth;
    const stepWeights = chooseStepWeights(map, mostSteps);
    const canJump =
      isPlainMap(graph) &&
      map.movement !== "KNIGHT" &&
      Math.max(map.width, map.height) <= LONGEST_JUMP_SIDE &&
      stepWeights !== undefined;
    const weights = new Int32Array(2 * LATER_MOVES);
    if (canJump) [weights[OPEN], weights[LATER_MOVES + OPEN]] = stepWeights;
    else weighMoves(graph, mostSteps, weights);
    this.#landmarks = new Landmarks(this.#grid, this.#components, weights);
    if (canJump) this.#plain = new PlainMap(this.#grid, (shared.jumpMap ??= createJumpMap(map)), this.#landmarks, work);
  }

  get byteLength(): number {
    const { squares, moves } = this.#grid;
    const parts = [squares, moves, this.#components.labels, this.#landmarks, this.#alt, this.#plain];
    return parts.reduce((sum, part) => sum + (part?.byteLength ?? 0), 0);
  }

  /** Whether its routes restore its speed after a paint. The tables of a plain map need a new preparation. */
  get repairsItself(): boolean {
    return this.#plain === null;
  }

  /**
   * Null leaves the query to the unprepared searches. They tell TOO_FAR from UNREACHABLE where these cannot. It ends
   * before it returns, so it may put the blocked squares into its tables meanwhile.
   */
  route(graph: MoveGraph, query: RouteQuery, blockers: Blockers | null): SearchResult | null {
    const before = this.#work.states;
    const result = this.#route(graph, query, blockers);
    if (!this.isPainted || !this.repairsItself) return result;
    // Each route does a part of the repairs, in proportion to its own work, so that none waits for all of them.
    const reached = this.#work.states - before;
    if ((this.#untilRenewal -= reached) < 0) {
      this.#untilRenewal = Infinity;
      this.#landmarks.renew();
    }
    this.#landmarks.repair(Math.min(2 * reached + 256, graph.squareCount / 8));
    return result;
  }

  #route(graph: MoveGraph, query: RouteQuery, blockers: Blockers | null): SearchResult | null {
    const grid = this.#grid;
    const maxCost = maxPathCost(query, graph.tables.moveCost);
    const component = this.#components.of(grid.cellAt(query.start));
    const targets = query.targets.filter((target) => this.#components.of(grid.cellAt(target)) === component);
    if (targets.length === 0) return maxCost === Infinity ? noPath("UNREACHABLE") : null;
    if (graph.rules.length > 0) return this.#searchGraph(blockers?.graph ?? graph, { ...query, targets });

    const blocked = blockers === null ? [] : blockers.squares;
    if (blocked === null) return null;
    const plain = targets.length <= MOST_JUMP_TARGETS ? this.#plain : null;
    const result =
      plain?.search(query.start, targets, maxCost, blocked) ??
      this.#searchSquares(query.start, targets, maxCost, blocked);
    if (result === null || maxCost === Infinity) return result;
    if (result.cost !== null) return result.cost <= maxCost ? result : noPath("TOO_FAR");
    // Unless walls were added, the components prove that a path exists.
    return blockers === null && !this.isPainted ? noPath("TOO_FAR") : null;
  }

  /** Returns false if the preparation cannot be kept, or is not worth keeping. */
  repaint({ map, squareCount }: MoveGraph, changes: readonly SquareChange[]): boolean {
    const grid = this.#grid;
    const costs = entryCosts(map);
    if (grid.map.squareCost !== null && map.squareCost !== grid.map.squareCost) return false;
    this.isPainted = true;
    if (this.#plain?.repaint(map) === false) return false;
    this.#repairBudget = Math.min(squareCount / 4, this.#repairBudget + squareCount / 256) + 1024;
    for (const { square, before, after } of changes) {
      const cell = grid.cellOf(square);
      grid.set(cell, after);
      if (after === WALL || (before !== WALL && costs[after] >= costs[before])) {
        this.#untilRenewal = Math.min(this.#untilRenewal, RENEWAL_PASSES * squareCount);
        continue;
      }
      // The moves that changed are those of the cell itself, and the diagonal steps between its neighbours.
      const cells = [...grid.neighbours(cell), cell];
      this.#components.join(cells);
      this.#landmarks.invalidate(cells);
      this.#repairBudget -= this.#landmarks.repair(this.#repairBudget);
      if (this.#landmarks.backlog > (this.repairsItself ? LONGEST_BACKLOG : 0)) return false;
    }
    return true;
  }

  /** ALT, with walls on the blocked squares for this search alone. */
  #searchSquares(start: Point, targets: Point[], maxCost: number, blocked: readonly number[]): SearchResult | null {
    const grid = this.#grid;
    const cells = blocked.map((square) => grid.cellOf(square));
    const bytes = cells.map((cell) => grid.squares[cell]);
    try {
      for (const cell of cells) grid.set(cell, WALL);
      const open = targets.map((target) => grid.cellAt(target)).filter((cell) => grid.squares[cell] !== WALL);
      if (open.length === 0) return noPath("UNREACHABLE");
      return (this.#alt ??= new Alt(grid, this.#landmarks)).search(grid.cellAt(start), open, maxCost, this.#work);
    } finally {
      cells.forEach((cell, index) => grid.set(cell, bytes[index]));
    }
  }

  /** A* over the graph's own edges, with the better of its usual heuristic and the landmarks', which is in hundredths. */
  #searchGraph(graph: MoveGraph, query: RouteQuery): SearchResult | null {
    const grid = this.#grid;
    const landmarks = this.#landmarks;
    const usual = new LowerBound(graph, query.targets);
    const cells = query.targets.map((target) => grid.cellAt(target));
    landmarks.aim(grid.cellAt(query.start), cells);
    const heuristic = {
      straight: 0,
      diagonal: 0,
      estimate(x: number, y: number): void {
        const bound = landmarks.lowerBound(grid.cellAt({ x, y }), 0);
        usual.estimate(x, y);
        const isHigher = compareCosts(usual.straight - bound, usual.diagonal) < 0;
        this.straight = isHigher ? bound : usual.straight;
        this.diagonal = isHigher ? 0 : usual.diagonal;
      },
    };
    return searchGraph(graph, query, heuristic, this.#work);
  }
}

/** The landmarks' weights in hundredths of cost, or in a finer unit that loses less when OCTILE's are rounded down. */
function weighMoves({ map, rules }: MoveGraph, mostSteps: number, weights: Int32Array): void {
  const costs = entryCosts(map);
  const diagonal = map.movement === "OCTILE" ? Math.SQRT2 : 1;
  const finest = Math.floor(FAR / (mostSteps * diagonal * Math.max(...costs)));
  const scale = diagonal === 1 || rules.length > 0 ? 1 : Math.max(1, Math.min(finest, 1000));
  costs.forEach((cost, byte) => {
    weights[byte] = cost * scale;
    weights[LATER_MOVES + byte] = cost * scale * diagonal;
  });
}
