import { isOpenKnightBoard } from "../../core/board/board.js";
import { checkInside, givenTargets } from "../../core/board/ends.js";
import type { SolveState } from "../../core/board/packed.js";
import { countStatesToSolve } from "../../core/effort.js";
import { badInput, namedError, PathboardError } from "../../core/errors.js";
import { decodePath, decodeWaypoints } from "../../core/graph/path.js";
import type { Point } from "../../core/point.js";
import { canSmooth } from "../../core/queries/index.js";
import type { RouteOptions } from "../../core/router-types.js";
import type { InternalRouter } from "../../core/router.js";
import { spend } from "../budget.js";
import {
  chargePoints,
  checkLists,
  computedField,
  countSquaresToBlock,
  demandFor,
  type FieldContext,
  type FieldRequest,
  type FieldSelection,
  SQUARES_PER_ENTRY,
} from "./field.js";

interface RouteEnds extends RouteOptions {
  readonly start: Point;
  readonly target?: Point | null;
  readonly targets?: readonly Point[] | null;
}

export interface RoutesArgs {
  readonly between: readonly RouteEnds[];
  readonly blocked?: readonly Point[] | null;
  readonly partial: boolean;
}

const LISTS = ["path", "waypoints", "closestPath", "smoothPath"] as const;

export interface RouteResult {
  readonly state: SolveState;
  readonly failure: string | null;
  readonly steps: number | null;
  readonly cost: number | null;
}

export interface RouteLists {
  path: readonly Point[];
  waypoints: readonly Point[];
  closestPath: readonly Point[] | null;
  smoothPath: readonly Point[] | null;
}

/** A list is built only if it is selected. */
export type LazyRoute = RouteResult & { readonly lists: { [Name in keyof RouteLists]: () => RouteLists[Name] } };

/** Most routes visit a small part of the board. If they visit more than this allows for, the deadline limits them. */
const ROUTES_PER_WHOLE_SEARCH = 64;

export const routes = computedField({
  usesPath: false,
  cost(request, { between, blocked }: RoutesArgs) {
    const { stored, selection } = request;
    checkLists(request, { between });
    let effort = between.length * checkLists(request, { blocked });
    for (const { targets, blocked } of between)
      if (targets || blocked) effort += checkLists(request, { targets, blocked });
    const isEachWhole = isOpenKnightBoard(stored) || demandFor(selection, "closestPath").copies > 0;
    const searches = Math.ceil(between.length / (isEachWhole ? 1 : ROUTES_PER_WHOLE_SEARCH));
    effort += searches * countStatesToSolve(stored);
    const copiedSquares = between.reduce((most, ends) => Math.max(most, countCopiedSquares(request, ends, blocked)), 0);
    const isLocal = !isEachWhole && !stored.turnCost;
    return { effort, copiedSquares, isMetered: true, isLocal, fields: between.length * selection.children.length };
  },

  compute(context, { between, blocked, partial }) {
    blocked?.forEach((square, index) => checkInside(context.stored, square, `blocked[${index}]`));
    const buildRoute = routeBuilder(context, context.selection);
    return between.map((ends, index) => {
      const route = buildRoute(tryRoute(context, ends, blocked, partial, index));
      const entries = (ends.targets?.length ?? 0) + (ends.blocked?.length ?? 0) + (blocked?.length ?? 0);
      context.chargeWork((route.steps ?? 0) + entries * SQUARES_PER_ENTRY);
      return route;
    });
  },
});

/** A function that builds a route's selected lists, and charges for them. */
export function routeBuilder(
  context: FieldContext,
  selection: FieldSelection,
): (route: LazyRoute) => RouteResult & RouteLists {
  const selected = LISTS.map((name) => ({ name, ...demandFor(selection, name) })).filter(({ copies }) => copies > 0);
  return ({ lists, ...result }) => {
    const route: RouteResult & RouteLists = { ...result, path: [], waypoints: [], closestPath: null, smoothPath: null };
    for (const demand of selected) {
      // The length of the path is known, so one that is too long is refused before it is built.
      const knownLength = demand.name === "path" && route.steps !== null ? route.steps + 1 : 0;
      chargePoints(context, knownLength, demand);
      const list = lists[demand.name]();
      chargePoints(context, (list?.length ?? 0) - knownLength, demand);
      Object.assign(route, { [demand.name]: list });
    }
    return route;
  };
}

/** The most squares that `within` marks round the targets. The arguments are not checked yet. */
export function countNearSquares(
  { stored }: FieldRequest,
  { targets, within }: Pick<RouteEnds, "targets" | "within">,
): number {
  const { width, height } = stored;
  const reach = Math.min(within ?? 0, width + height);
  return reach > 0 ? Math.min((targets?.length ?? 1) * (2 * reach + 1) ** 2, width * height) : 0;
}

/** The squares that one route marks for its `within` and its blocked squares. */
function countCopiedSquares(request: FieldRequest, ends: RouteEnds, sharedBlocked: RoutesArgs["blocked"]): number {
  const blocked = (ends.blocked?.length ?? 0) + (sharedBlocked?.length ?? 0);
  return countNearSquares(request, ends) + countSquaresToBlock(request, blocked);
}

function tryRoute(
  { router, budget, selection }: FieldContext,
  ends: RouteEnds,
  blocked: RoutesArgs["blocked"],
  partial: boolean,
  index: number,
): LazyRoute {
  try {
    return findRoute(router(), ends, blocked);
  } catch (error) {
    if (!partial || !(error instanceof PathboardError)) throw namedError(`between[${index}]`, error);
    spend(budget, { characters: error.message.length * demandFor(selection, "failure").copies });
    return failedRoute(router(), error.message);
  }
}

function findRoute(router: InternalRouter, ends: RouteEnds, sharedBlocked: RoutesArgs["blocked"]): LazyRoute {
  const { start, target, targets, ...options } = ends;
  const points = givenTargets({ target, targets }, Infinity);
  if (points === null) throw badInput("the route has no target; give target or targets", { field: "target" });
  // The route's own squares come first, so that an error gives their right index.
  if (sharedBlocked) options.blocked = options.blocked?.concat(sharedBlocked) ?? sharedBlocked;

  // The router names a bad square by the form in which it was given.
  const question = router.ask(start, target ?? points, options);
  const { state, moves, cost } = question.search();
  const { map } = router.graph;
  const isSolved = state === "SOLVED";
  const lists = {
    path: () => (isSolved ? decodePath(map, start, moves) : []),
    waypoints: () => (isSolved ? decodeWaypoints(map, start, moves) : []),
    closestPath: () => question.closestPath(),
    smoothPath: () => question.smoothPath(),
  };
  return { state, failure: null, steps: isSolved ? moves.length : null, cost, lists };
}

function failedRoute({ graph }: InternalRouter, failure: string): LazyRoute {
  const smoothPath = (): Point[] | null => (canSmooth(graph) ? [] : null);
  const lists = { path: () => [], waypoints: () => [], closestPath: () => null, smoothPath };
  return { state: "FAILED", failure, steps: null, cost: null, lists };
}
