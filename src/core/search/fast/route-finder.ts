import type { Blockers } from "../../graph/blocked.js";
import type { SquareChange } from "../../graph/configuration-space.js";
import type { MoveGraph } from "../../graph/move-graph.js";
import type { Direction } from "../../graph/movement.js";
import type { Point } from "../../point.js";
import { type FlowField, referenceField, referenceMatrix } from "../distances.js";
import { noPath, type SearchResult, type Work } from "../result.js";
import type { RouteQuery } from "../tree.js";
import { paddedCosts, paddedField } from "./distances.js";
import { isPlainMap } from "./fast-search.js";
import { findRoute } from "./find-route.js";
import { graphAStar } from "./graph-a-star.js";
import { flipWall, type JumpMapHolder } from "./jump-map.js";
import { knightFormula } from "./knight-formula.js";
import { canPrepare, PreparedMap } from "./prepared/prepared-map.js";

/** Preparing a map takes about as long as searches with a heap take to reach each of its squares this many times. */
const PREPARATION_PASSES = 2;
/** A search without a heap reaches about this many squares in the time that one with a heap reaches one. */
const SQUARES_PER_NODE = 24;

/** After this many routes without a paint, a map of ordinary size is prepared even if the routes were short. */
const MANY_ROUTES = 256;
const ORDINARY_SQUARES = 2 ** 21;

/** Copying this many squares takes less time than A* over the graph's edges takes for each step of its path. */
const SQUARES_PER_STEP = 4096;

/**
 * Answers many questions about one graph, and prepares it once that saves time. It decides by counting work and never
 * by the clock, so the same calls always give the same paths. The agent can stand on every square that it is given.
 */
export class RouteFinder {
  readonly #work: Work;
  #graph: MoveGraph;
  #shared: JumpMapHolder = {};
  #prepared: PreparedMap | null = null;
  /** The states reached since the last preparation, by searches that a new one would have made faster. */
  #avoidableWork = 0;
  #routes = 0;
  #preparations = 0;

  /** Every search adds to `work`. */
  constructor(graph: MoveGraph, work: Work) {
    this.#work = work;
    this.#graph = graph;
  }

  /** There may be no targets, and `blockers` may cover some of them. */
  route(query: RouteQuery, blockers: Blockers | null): SearchResult {
    const isCurrent = this.#prepared?.isPainted === false;
    if (!isCurrent && this.#isPreparationDue()) this.prepare();
    const before = this.#work.states;
    const result = this.#prepared?.route(this.#graph, query, blockers) ?? this.#routeUnprepared(query, blockers);
    // A map that repairs itself would gain only the new components, which show that a target is sealed off.
    const isAvoidable = this.#prepared?.repairsItself ? result.state === "UNREACHABLE" && blockers === null : true;
    if (!isCurrent && isAvoidable) this.#avoidableWork += this.#work.states - before;
    return result;
  }

  /** The graph has no turn cost. `blockers` may cover targets. */
  distanceField(targets: readonly Point[], maxCost: number | null, blockers: Blockers | null): FlowField {
    const listed = blockers === null ? [] : blockers.squares;
    if (this.#graph.isSimple && listed !== null)
      return paddedField(this.#graph.map, targets, maxCost, listed, this.#work);
    const graph = blockers?.graph ?? this.#graph;
    if (graph.isSimple) return paddedField(graph.map, targets, maxCost, [], this.#work);
    return referenceField(graph, openAmong(graph, targets), maxCost, this.#work);
  }

  /** It calls `afterSearch` after each of its searches, which may stop it by throwing. */
  distanceMatrix(
    from: readonly Point[],
    to: readonly Point[],
    heading: Direction | null,
    afterSearch: () => void,
  ): (number | null)[][] {
    const graph = this.#graph;
    if (!graph.isSimple) return referenceMatrix(graph, from, to, heading, afterSearch, this.#work);
    const backwards = to.length < from.length;
    const [sources, others] = backwards ? [to, from] : [from, to];
    // Sixteen landmarks take less time than as many runs of Dijkstra's algorithm with exact costs.
    if (graph.map.movement === "OCTILE" && isPlainMap(graph) && sources.length >= 16) this.prepare();

    // Each row is found by separate routes until they prove to be more work than one search of the whole map.
    let usesRoutes = others.length <= 2 || this.#prepared !== null;
    const mostWork = graph.squareCount / (graph.tables.moveCost === null ? 2 : SQUARES_PER_NODE);
    const rows = sources.map((source) => {
      const row: (number | null)[] = [];
      for (const before = this.#work.states; usesRoutes && row.length < others.length;) {
        const [start, target] = backwards ? [others[row.length], source] : [source, others[row.length]];
        row.push(this.route({ start, targets: [target], heading, maxSteps: null, maxCost: null }, null).cost);
        afterSearch();
        usesRoutes = this.#work.states - before + row.length <= mostWork;
      }
      if (row.length === others.length) return row;
      const costs = paddedCosts(graph.map, source, others, backwards, this.#work);
      afterSearch();
      return costs;
    });
    return backwards ? from.map((_, index) => rows.map((row) => row[index])) : rows;
  }

  prepare(): void {
    if (this.#prepared?.isPainted === false || !canPrepare(this.#graph)) return;
    // The old tables can be freed before the new ones are made.
    this.#prepared = null;
    this.#prepared = new PreparedMap(this.#graph, this.#shared, this.#work);
    this.#preparations++;
    this.#avoidableWork = 0;
  }

  /** The old graph is no longer valid: the new one may have the same array of squares, changed in place. */
  repaint(graph: MoveGraph, changes: readonly SquareChange[]): void {
    const { jumpMap } = this.#shared;
    if (!isPlainMap(graph)) this.#shared = {};
    else if (jumpMap) for (const { square } of changes) flipWall(jumpMap, square);
    if (this.#prepared?.repaint(graph, changes) === false) this.#prepared = null;
    this.#graph = graph;
    this.#routes = 0;
  }

  /** The memory that it holds, not counting the map. */
  byteLength(): number {
    const { jumpMap } = this.#shared;
    const bits = jumpMap ? jumpMap.rows.words.byteLength + jumpMap.columns.words.byteLength : 0;
    return bits + (this.#prepared?.byteLength ?? 0);
  }

  #isPreparationDue(): boolean {
    const { squareCount, tables, map } = this.#graph;
    // A map that is painted often is prepared less and less often, so that it does not keep pausing.
    const backOff = 4 ** this.#preparations;
    const isMany = ++this.#routes >= MANY_ROUTES * backOff && squareCount <= ORDINARY_SQUARES;
    if (isMany && !this.#prepared?.repairsItself) return true;
    const usesHeap = tables.moveCost === null || map.movement === "KING" || this.#prepared !== null;
    return this.#avoidableWork > squareCount * PREPARATION_PASSES * (usesHeap ? 1 : SQUARES_PER_NODE) * backOff;
  }

  #routeUnprepared(query: RouteQuery, blockers: Blockers | null): SearchResult {
    const { start, targets } = query;
    const base = this.#graph;
    const work = this.#work;
    const graph = blockers?.graph ?? base;
    // With a bound, only a search can tell TOO_FAR from UNREACHABLE.
    const isUnbounded = query.maxSteps === null && query.maxCost === null;
    if (isUnbounded && openAmong(graph, targets).length === 0) return noPath("UNREACHABLE");
    if (!base.isSimple || targets.length === 0) return findRoute(graph, query, work);
    if (targets.length === 1 && blockers === null) return findRoute(graph, query, work, this.#shared);

    // The fastest searches for these queries need a copy of the whole map, which only a long route repays.
    const steps = targets.reduce((least, { x, y }) => Math.min(least, Math.hypot(x - start.x, y - start.y)), Infinity);
    if (graph.squareCount > SQUARES_PER_STEP * (steps + 1) && !knightFormula.supports(graph, query)) {
      return graphAStar.search(graph, query, work) ?? findRoute(graph, query, work);
    }
    return findRoute(blockers?.copyGraph() ?? graph, { ...query, targets: openAmong(graph, targets) }, work);
  }
}

function openAmong(graph: MoveGraph, points: readonly Point[]): Point[] {
  return points.filter((point) => graph.isOpen(graph.squareAt(point)));
}
