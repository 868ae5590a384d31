import type { MoveGraph } from "../../graph/move-graph.js";
import { referenceRoute } from "../reference.js";
import type { SearchResult, Work } from "../result.js";
import type { RouteQuery } from "../tree.js";
import { aStar } from "./a-star.js";
import type { FastSearch } from "./fast-search.js";
import { graphAStar } from "./graph-a-star.js";
import { hadlock } from "./hadlock.js";
import { inPlaceBfs } from "./in-place-bfs.js";
import { jps } from "./jps.js";
import type { JumpMapHolder } from "./jump-map.js";
import { knightFormula } from "./knight-formula.js";
import { paddedBfs } from "./padded-bfs.js";
import { paddedDijkstra } from "./padded-dijkstra.js";

/**
 * The searches that need no preparation, in the order in which they are tried. The order and each search's budget
 * decide which of several shortest paths `solve` returns, so changing either changes users' results.
 */
export const FAST_SEARCHES: Readonly<Record<string, FastSearch>> = {
  knightFormula,
  hadlock,
  jps,
  inPlaceBfs,
  aStar,
  paddedBfs,
  paddedDijkstra,
  graphAStar,
};

const IN_ORDER = /* @__PURE__ */ Object.values(FAST_SEARCHES);

/** One route, with no preparation. The same graph and query always give the same path. */
export function findRoute(graph: MoveGraph, query: RouteQuery, work: Work, shared?: JumpMapHolder): SearchResult {
  for (const fast of query.targets.length > 0 ? IN_ORDER : []) {
    const result = fast.supports(graph, query) ? fast.search(graph, query, work, shared) : null;
    if (result !== null) return result;
  }
  return referenceRoute(graph, query, work);
}
