import type { MoveGraph } from "../../graph/move-graph.js";
import type { Direction } from "../../graph/movement.js";
import type { Point } from "../../point.js";
import { type FlowField, referenceField, referenceMatrix } from "../distances.js";
import { referenceRoute } from "../reference.js";
import type { SearchResult } from "../result.js";
import type { RouteQuery } from "../tree.js";
import { createFinder, type Finder } from "./finder.js";
import { graphAStar, supportsGraphAStar } from "./graph-a-star.js";
import { hasKnightFormula, walkKnight } from "./open-knight.js";

/** A square of the graph's map whose byte has changed. */
export interface SquareChange {
  readonly square: number;
  readonly before: number;
  readonly after: number;
}

/** A query's own walls: the squares as they were given, and the graph that has them. */
export interface Blockers {
  readonly squares: readonly Point[];
  readonly graph: MoveGraph;
}

/** Answers many questions about one graph. Its callers have checked that the agent can stand on every square they give. */
export interface RouteFinder {
  /** There may be no targets, and `blockers` may cover some of them. */
  route(query: RouteQuery, blockers: Blockers | null): SearchResult;
  /** The graph has no turn cost. `blockers` covers no target. */
  distanceField(targets: readonly Point[], maxCost: number | null, blockers: Blockers | null): FlowField;
  /** It calls `afterSearch` after each of its searches, which may stop it by throwing. */
  distanceMatrix(
    from: readonly Point[],
    to: readonly Point[],
    heading: Direction | null,
    afterSearch: () => void,
  ): (number | null)[][];
  prepare(): void;
  /** The old graph is no longer valid: the new one may have the same array of squares, changed in place. */
  repaint(graph: MoveGraph, changes: readonly SquareChange[]): void;
  /** The memory that it holds, not counting the map. */
  byteLength(): number;
}

/** One route, with no preparation. The same graph and query always give the same path. */
export function findRoute(graph: MoveGraph, query: RouteQuery): SearchResult {
  const { start, targets, maxSteps, maxCost } = query;
  if (targets.length === 0) return referenceRoute(graph, query);
  if (graph.usesOnly([])) {
    const board = { ...graph.map, start, targets, maxSteps, maxCost };
    if (targets.length === 1) return createFinder(board)(start, targets[0]);
    return hasKnightFormula(board) ? walkKnight(board, start, targets) : referenceRoute(graph, query);
  }
  return (supportsGraphAStar(graph) ? graphAStar(graph, query) : null) ?? referenceRoute(graph, query);
}

export function createRouteFinder(first: MoveGraph): RouteFinder {
  let graph = first;
  let find: Finder | undefined;
  return {
    route(query, blockers) {
      const { start, targets, maxSteps, maxCost } = query;
      const { map } = graph;
      const isUsual = !blockers && targets.length === 1 && maxSteps === map.maxSteps && maxCost === map.maxCost;
      if (!isUsual || !graph.usesOnly([])) return findRoute(blockers?.graph ?? graph, query);
      return (find ??= createFinder({ ...map, start, targets }))(start, targets[0]);
    },
    distanceField: (targets, maxCost, blockers) => referenceField(blockers?.graph ?? graph, targets, maxCost),
    distanceMatrix: (from, to, heading, afterSearch) => referenceMatrix(graph, from, to, heading, afterSearch),
    prepare() {},
    repaint(next) {
      graph = next;
      find = undefined;
    },
    byteLength: () => 0,
  };
}
