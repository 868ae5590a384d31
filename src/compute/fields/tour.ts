import { countTargets } from "../../core/board/packed.js";
import type { MoveGraph } from "../../core/graph/move-graph.js";
import { decodePath, decodeWaypoints } from "../../core/graph/path.js";
import type { Point } from "../../core/point.js";
import { smoothPath } from "../../core/queries/smooth-path.js";
import { estimateTour } from "../../core/tours/estimate.js";
import { checkStopCount } from "../../core/tours/limits.js";
import { joinLegs, type Leg, solveTour } from "../../core/tours/solve-tour.js";
import type { Stop } from "../../core/tours/types.js";
import { spend } from "../budget.js";
import { targetsOf } from "../packing.js";
import {
  chargePoints,
  checkHasEnds,
  checkLists,
  computedField,
  countSquares,
  demandFor,
  wholeSearch,
} from "./field.js";
import { countNearSquares, type LazyRoute, routeBuilder } from "./routes.js";

export interface TourArgs {
  readonly stops?: readonly Exclude<Stop, Point>[] | null;
  readonly start?: Point | null;
  readonly end?: Point | null;
  readonly keepOrder: boolean;
  readonly blocked?: readonly Point[] | null;
}

export const tour = computedField({
  usesPath: false,
  cost(request, { stops, start, keepOrder, blocked }: TourArgs) {
    if (!start) checkHasEnds(request, "start");
    if (!stops) checkHasEnds(request, "stops");
    const stopCount = stops?.length ?? countTargets(request.stored);
    checkStopCount(stopCount);
    let [checking, squares] = [checkLists(request, { blocked }), stops ? 0 : stopCount];
    for (const stop of stops ?? []) {
      checking += checkLists(request, { targets: stop.targets });
      squares += Math.max(stop.targets?.length ?? 1, countNearSquares(request, stop));
    }
    const [boardSquares, boardStates] = [countSquares(request), wholeSearch(request).effort];
    const states = (squares * boardStates) / boardSquares;
    const { effort, bytes } = estimateTour({ stops: stopCount, states, boardStates, keepOrder });
    return {
      effort: checking + effort,
      extraBytes: bytes,
      copiedSquares: blocked?.length ? boardSquares : Math.min(squares, boardSquares),
      isMetered: true,
    };
  },

  compute(context, { stops, start, end, keepOrder, blocked }) {
    const { stored, selection, budget, chargeWork } = context;
    const input = { start: start ?? stored.start, stops: stops ?? targetsOf(stored), end, keepOrder, blocked };
    const { graph, legs, ...found } = solveTour(context.router().view, input, () => chargeWork());

    const copiesOf = (name: string): number => demandFor(selection, name).copies;
    const ofLegs = selection.children.filter(({ name }) => name === "legs").flatMap(({ children }) => children);
    const indexes = found.order.length * copiesOf("order") + found.unreachable.length * copiesOf("unreachable");
    spend(budget, { fields: indexes + legs.length * ofLegs.length });
    chargePoints(context, found.steps === null ? 0 : found.steps + 1, demandFor(selection, "path"));
    const buildRoute = routeBuilder(context, { ...selection, children: ofLegs });
    return {
      ...found,
      legs: legs.map((leg) => buildRoute(routeAlong(graph, leg))),
      path: copiesOf("path") > 0 ? joinLegs(graph, legs) : [],
    };
  },
});

function routeAlong(graph: MoveGraph, { start, moves, cost }: Leg): LazyRoute {
  const path = (): Point[] => decodePath(graph.map, start, moves);
  const lists = {
    path,
    waypoints: () => decodeWaypoints(graph.map, start, moves),
    closestPath: path,
    smoothPath: () => smoothPath(graph, path()),
  };
  return { state: "SOLVED", failure: null, steps: moves.length, cost, lists };
}
