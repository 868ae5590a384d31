import { type BoardMap, squareAt } from "./board/board.js";
import { agentRulesOf, changeProfile, type CodeOf, type NewProfile, symbolsOf } from "./board/profile.js";
import { checkFields, checkList, checkMaxCost, checkWholeNumber, describe, isGiven } from "./board/values.js";
import { EditableMap } from "./editable-map.js";
import { badField, badInput } from "./errors.js";
import type { MoveGraph } from "./graph/move-graph.js";
import { DEFAULT_BOARD_LIMITS } from "./limits.js";
import { MapView } from "./map-view.js";
import type { Point } from "./point.js";
import { growMoveTreeFrom, type MoveTree } from "./queries/move-tree.js";
import { listValidMoves } from "./queries/valid-moves.js";
import { checkBlocked, checkOnMap, checkOpen, checkPoints, checkSearchable, chooseHeading } from "./question.js";
import { type Route, routeOf } from "./route.js";
import { RouteQuestion } from "./route-question.js";
import type { DistanceField, Points, RouteOptions, Router, RouteSearch, TreeOptions } from "./router-types.js";
import { checkRule } from "./search/move-rule.js";
import type { Work } from "./search/result.js";
import type { SlicedSearch } from "./search/sliced-search.js";

/** What the service and the command use besides. The library does not export it. */
export interface InternalRouter extends Router {
  readonly view: MapView;
  readonly graph: MoveGraph;
  /** The searches of this router, and of all that share its map, add to it. */
  readonly work: Work;
  /** Checks what `route` would. The search is made when an answer first needs it. */
  readonly ask: (start: Point, target: Points, options?: RouteOptions) => RouteQuestion;
  readonly growMoveTree: (from: Points, options?: TreeOptions) => MoveTree;
  /** `afterSearch` is called after each search, and may stop the work by throwing. */
  readonly distanceMatrix: (
    from: readonly Point[],
    to: readonly Point[],
    afterSearch?: () => void,
  ) => (number | null)[][];
  readonly withProfile: (profile: NewProfile) => InternalRouter;
  /** The memory that it holds. That of a router made by `withProfile` leaves out the squares that it shares. */
  readonly byteLength: () => number;
}

export interface RouterSettings {
  /** MAX_SQUARES. An open knight board may have more, and then answers only plain routes. */
  readonly squareLimit?: number;
  readonly codeOf?: CodeOf;
}

/** Checks each question about one map, and passes it to the searches. */
export function createRouter(
  map: BoardMap,
  { squareLimit = DEFAULT_BOARD_LIMITS.squares, codeOf }: RouterSettings = {},
): InternalRouter {
  const shared = new EditableMap(map, squareLimit, codeOf);
  return routerOf(new MapView(shared, { rules: agentRulesOf(map), meanings: shared.meanings }, { states: 0 }), true);
}

const internals = new WeakMap<Router, InternalRouter>();

/** Only what the library exports, so that no program comes to rely on the rest. */
export function publicPart(router: InternalRouter): Router {
  const { width, height, route, startRoute, closestPath, smoothPath, moveTree, distanceField } = router;
  const { validMoves, symbolAt, canSee, paint, prepare } = router;
  const exported: Router = {
    ...{ width, height, route, startRoute, closestPath, smoothPath, moveTree, distanceField },
    ...{ validMoves, symbolAt, canSee, paint, prepare },
    distanceMatrix: (from, to) => router.distanceMatrix(from, to),
    withProfile: (profile) => publicPart(router.withProfile(profile)),
  };
  internals.set(exported, router);
  return exported;
}

/** For the library's functions that take a router. They are not its methods, so that a bundle can leave them out. */
export function internalOf(router: Router): InternalRouter {
  const internal = internals.get(router);
  if (internal !== undefined) return internal;
  throw badField("router", `is ${describe(router)}, and must be what createRouter or withProfile returned, not a copy`);
}

function routerOf(view: MapView, ownsMap: boolean): InternalRouter {
  const { shared, work } = view;
  const { squareLimit } = shared;
  let symbols: string[] | undefined;
  return {
    width: shared.map.width,
    height: shared.map.height,
    view,
    get graph() {
      return view.graph;
    },
    work,
    ask: (start, target, options) => new RouteQuestion(view, "route", start, target, options),
    route: (start, target, options) => new RouteQuestion(view, "route", start, target, options).route(),
    startRoute: (start, target, options) => startRoute(view, start, target, options),
    closestPath: (start, target, options) =>
      new RouteQuestion(view, "closestPath", start, target, options).closestPath(),
    smoothPath: (start, target, options) => new RouteQuestion(view, "smoothPath", start, target, options).smoothPath(),
    growMoveTree: (from, options) => growMoveTree(view, from, options),
    moveTree: (from, options) => growMoveTree(view, from, options).nodes(),
    distanceField: (to, options) => findDistanceField(view, to, options),
    validMoves: (from) => listValidMoves(view.graph.source, from, view.graph),
    symbolAt: (square) =>
      (symbols ??= symbolsOf(shared.map))[squareAt(shared.map, checkOnMap(shared, square, "square"))],
    canSee: (from, to) => shared.sight("canSee").canSee(checkOnMap(shared, from, "from"), checkOnMap(shared, to, "to")),

    distanceMatrix(from, to, afterSearch = () => undefined) {
      const { graph, finder } = view;
      checkSearchable(graph, squareLimit);
      const starts = checkList(from, "from", Infinity, (entry, name) => checkOpen(graph, entry, name));
      const ends = checkList(to, "to", Infinity, (entry, name) => checkOpen(graph, entry, name));
      return finder.distanceMatrix(starts, ends, graph.map.heading, afterSearch);
    },

    withProfile(input) {
      const profile = changeProfile(shared.map, view.profile, input, squareLimit, shared.codeOf);
      return routerOf(new MapView(shared, profile, work), false);
    },

    paint(squares) {
      checkSearchable(shared, squareLimit);
      shared.paint(squares);
      view.catchUp();
    },

    prepare: () => view.finder.prepare(),
    byteLength: () => view.byteLength() + (ownsMap ? (shared.map.squares?.length ?? 0) : 0),
  };
}

function startRoute(view: MapView, from: Point, to: Points, given: RouteOptions = {}): RouteSearch {
  const first = new RouteQuestion(view, "route", from, to, given);
  // Copies, since the caller may go on to change its points.
  const { start } = first.query;
  const options = { ...given, blocked: given.blocked?.map(({ x, y }) => ({ x, y })) };
  let search: SlicedSearch | null = first.startSearch();
  let { version } = view.shared;
  let route: Route | null = null;
  return {
    run(states) {
      if (states !== Infinity) checkWholeNumber(states, "states", 0);
      if (route !== null) return route;
      const kept = version === view.shared.version ? search : null;
      // If the rule throws, the search is dropped, and starts again on the next call.
      search = null;
      version = view.shared.version;
      const current = kept ?? new RouteQuestion(view, "route", start, first.targets, options).startSearch();
      const result = current.run(states);
      if (result === null) search = current;
      else route = routeOf(current.graph.map, start, result);
      return route;
    },
  };
}

function growMoveTree({ graph, shared, work }: MapView, from: Points, options: TreeOptions = {}): MoveTree {
  checkFields(options, "options", ["blocked", "heading", "maxSteps", "maxCost", "rule"]);
  checkSearchable(graph, shared.squareLimit);
  const starts = checkPoints(graph, from, "from", checkOpen);
  const blockers = checkBlocked(graph, options.blocked, starts, shared.squareLimit);
  const rule = isGiven(options.rule) ? checkRule(options.rule) : null;
  const { maxSteps, maxCost } = options;
  const heading = chooseHeading(graph, options.heading);
  return growMoveTreeFrom(blockers?.graph ?? graph, { starts, heading, maxSteps, maxCost, rule }, work);
}

function findDistanceField(
  { graph, finder, shared }: MapView,
  to: Points,
  options: Pick<RouteOptions, "blocked" | "maxCost"> = {},
): DistanceField {
  checkFields(options, "options", ["blocked", "maxCost"]);
  if (graph.hasHeadings) {
    const cause = "since a square's cost depends on the heading";
    throw badInput(`there is no distance field under a turn cost, ${cause}; remove turnCost`, { field: "turnCost" });
  }
  checkSearchable(graph, shared.squareLimit);
  const targets = checkPoints(graph, to, "to", checkOpen);
  const maxCost = isGiven(options.maxCost) ? checkMaxCost(options.maxCost) : null;
  const field = finder.distanceField(targets, maxCost, checkBlocked(graph, options.blocked, [], shared.squareLimit));
  return {
    costs: field.costs,
    cost(from) {
      const cost = field.costs[graph.squareAt(checkOnMap(graph, from, "from"))];
      return cost === Infinity ? null : cost;
    },
    next(from) {
      const next = field.next(graph.squareAt(checkOnMap(graph, from, "from")));
      return next < 0 ? null : graph.pointOf(next);
    },
  };
}
