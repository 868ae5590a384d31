import { checkStepBound } from "./board/rules.js";
import { checkFields, checkFlag, checkMaxCost, checkNonNegative, checkWholeNumber, isGiven } from "./board/values.js";
import { badField } from "./errors.js";
import type { Blockers } from "./graph/blocked.js";
import type { Heuristic } from "./graph/lower-bound.js";
import type { MoveGraph } from "./graph/move-graph.js";
import { decodePath } from "./graph/path.js";
import type { MapView } from "./map-view.js";
import { msg, term } from "./message.js";
import type { Point } from "./point.js";
import { findClosestState } from "./queries/closest-path.js";
import { canSmooth, smoothPath } from "./queries/smooth-path.js";
import { Surroundings } from "./queries/within.js";
import { checkBlocked, checkOnMap, checkOpen, checkPoints, checkSearchable, chooseHeading } from "./question.js";
import { type Route, routeOf } from "./route.js";
import type { Points, RouteOptions } from "./router-types.js";
import { budgetOf } from "./search/fast/fast-search.js";
import { checkRule, type MoveRule, type RuleState } from "./search/move-rule.js";
import { treeFrom } from "./search/reference.js";
import type { SearchResult } from "./search/result.js";
import { SlicedSearch } from "./search/sliced-search.js";
import type { RouteQuery } from "./search/tree.js";
import { TrueDistance } from "./search/true-distance.js";

const PATH_OPTIONS = ["blocked", "heading", "maxSteps", "maxCost", "within", "inSight"];
const ROUTE_OPTIONS = [...PATH_OPTIONS, "rule"];

/** What a question is for decides what it accepts. Only a closest path may lead towards a wall without `within`. */
export type Purpose = "route" | "closestPath" | "smoothPath";

/** A checked question about one route, with every answer that follows from its one search. It is valid until a paint. */
export class RouteQuestion {
  /** Its targets are the squares on which the route may end. */
  readonly query: RouteQuery;
  /** As they were given. */
  readonly targets: readonly Point[];
  readonly #view: MapView;
  readonly #blockers: Blockers | null;
  readonly #rule: MoveRule<RuleState> | null;
  #result: SearchResult | undefined;

  constructor(view: MapView, purpose: Purpose, from: Point, to: Points, options: RouteOptions = {}) {
    checkFields(options, "options", purpose === "route" ? ROUTE_OPTIONS : PATH_OPTIONS);
    const { graph, shared } = view;
    const { map } = graph;
    const start = checkOpen(graph, from, "start");
    const within = isGiven(options.within) ? checkNonNegative(options.within, "within") : null;
    const inSight = checkFlag(options.inSight, "inSight");
    if (inSight && within === null) throw badField("inSight", msg`needs ${term("within")}, the distance to see from`);
    const checkTarget = within === null && purpose !== "closestPath" ? checkOpen : checkOnMap;
    const targets = checkPoints(graph, to, Array.isArray(to) ? "targets" : "target", checkTarget);
    const heading = chooseHeading(graph, options.heading);
    const maxSteps = isGiven(options.maxSteps) ? checkWholeNumber(options.maxSteps, "maxSteps", 0) : map.maxSteps;
    const maxCost = isGiven(options.maxCost) ? checkMaxCost(options.maxCost) : map.maxCost;
    if (graph.tables.moveCost === null) checkStepBound(map, maxSteps);
    const rule = isGiven(options.rule) ? checkRule(options.rule) : null;
    if (within !== null || rule !== null) checkSearchable(graph, shared.squareLimit);
    this.#blockers = checkBlocked(graph, options.blocked, [start], shared.squareLimit);

    let ends = checkTarget === checkOpen ? targets : targets.filter((target) => graph.isOpen(graph.squareAt(target)));
    if (within !== null) {
      const near = new Surroundings(
        graph,
        targets,
        within,
        inSight ? shared.sight("inSight") : null,
        shared.squareLimit,
      );
      // A route that may not end where it first comes near has to go on.
      ends = rule?.canEnd ? near.squares(view.work) : near.entrances(start, view.work);
    }
    this.query = { start, targets: ends, heading, maxSteps, maxCost };
    this.targets = targets;
    this.#view = view;
    this.#rule = rule;
  }

  /** The graph with the blocked squares. */
  get graph(): MoveGraph {
    return this.#blockers?.graph ?? this.#view.graph;
  }

  search(): SearchResult {
    return (this.#result ??= this.#search());
  }

  route(): Route {
    return routeOf(this.#view.graph.map, this.query.start, this.search());
  }

  startSearch(heuristic?: Heuristic): SlicedSearch {
    const { query, graph } = this;
    checkSearchable(graph, this.#view.shared.squareLimit);
    return new SlicedSearch(graph, { ...query, starts: [query.start] }, this.#rule, this.#view.work, heuristic);
  }

  closestPath(): Point[] {
    const { query } = this;
    const { graph, shared, work } = this.#view;
    const result = query.targets.length > 0 ? this.search() : null;
    if (result?.state === "SOLVED") return decodePath(graph.map, query.start, result.moves);
    checkSearchable(graph, shared.squareLimit);
    const tree = treeFrom(this.graph, { ...query, targets: [] }, work);
    return decodePath(graph.map, query.start, tree.movesTo(findClosestState(tree, this.targets)));
  }

  smoothPath(): Point[] | null {
    return canSmooth(this.graph) ? smoothPath(this.graph, this.route().path) : null;
  }

  #search(): SearchResult {
    const { query } = this;
    const { finder, graph, work } = this.#view;
    if (this.#rule === null) return finder.route(query, this.#blockers);
    // A short route needs no search of the whole map. For a long one, that search repays itself many times.
    const result = this.startSearch().run(budgetOf(graph.map, 1 / 8));
    return result ?? this.startSearch(new TrueDistance(this.graph, query.targets, work)).finish();
  }
}
