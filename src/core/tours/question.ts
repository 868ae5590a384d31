import { checkFields, checkFlag, checkList, checkNonNegative, isGiven, isRecord } from "../board/values.js";
import { badField, namedError } from "../errors.js";
import type { Blockers } from "../graph/blocked.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import type { MapView } from "../map-view.js";
import { msg, term } from "../message.js";
import type { Point } from "../point.js";
import { Surroundings } from "../queries/within.js";
import { checkBlocked, checkOnMap, checkOpen, checkSearchable } from "../question.js";
import { checkSquareTotal, checkStateTotal, checkStopCount, type Meter } from "./limits.js";
import type { TourInput } from "./types.js";

export interface TourQuestion {
  /** It has the blocked squares. */
  readonly graph: MoveGraph;
  readonly blockers: Blockers | null;
  readonly start: number;
  /** For each stop, the states in which it can be visited. */
  readonly stops: readonly (readonly number[])[];
  /** The states in which the tour can finish. Null if it finishes at its last stop. */
  readonly end: readonly number[] | null;
  /** Also true if there is only one order. */
  readonly keepOrder: boolean;
}

export function checkTour(view: MapView, input: TourInput, meter: Meter): TourQuestion {
  checkFields(input, "the tour", ["start", "stops", "end", "keepOrder", "blocked"]);
  const { squareLimit } = view.shared;
  checkSearchable(view.graph, squareLimit);
  if (Array.isArray(input.stops)) checkStopCount(input.stops.length);
  const from = checkOpen(view.graph, input.start, "start");
  const to = isGiven(input.end) ? checkOpen(view.graph, input.end, "end") : null;
  const blockers = checkBlocked(view.graph, input.blocked, [from], squareLimit);

  let squareCount = 0;
  const squares = checkList(input.stops, "stops", Infinity, (stop, name) => {
    const points = checkStop(view, stop, name);
    checkSquareTotal((squareCount += points.length));
    meter.report("stops", 0);
    return points;
  });
  const keepOrder = checkFlag(input.keepOrder, "keepOrder") || squares.length === 1;

  const graph = blockers?.copyGraph() ?? view.graph;
  const start = graph.stateAt(from, graph.map.heading);
  const stops = squares.map((points) => statesOn(graph, points, start));
  if (!keepOrder) checkStateTotal(stops.flat().length, graph.hasHeadings);
  return { graph, blockers, start, stops, end: to && statesOn(graph, [to], start), keepOrder };
}

/** The stop's squares. */
function checkStop(view: MapView, stop: unknown, name: string): Point[] {
  const { graph, shared, work } = view;
  if (!isRecord(stop) || "x" in stop || "y" in stop) {
    if (!isRecord(stop) || !isGiven(stop.within)) return [checkOpen(graph, stop, name)];
    throw badField(name, "is a point with within; write it as {target: {x, y}, within}");
  }
  const { target, targets, ...near } = checkFields(stop, name, ["target", "targets", "within", "inSight"]);
  const within = isGiven(near.within) ? checkNonNegative(near.within, `${name}.within`) : null;
  const inSight = checkFlag(near.inSight, `${name}.inSight`);
  if (inSight && within === null) {
    throw badField(`${name}.inSight`, msg`needs ${term("within")}, the distance to see from`);
  }
  if (isGiven(target) === isGiven(targets)) throw badField(name, "must have either target or targets");
  if (Array.isArray(targets)) checkSquareTotal(targets.length);
  const check = (point: unknown, field: string): Point =>
    (within === null ? checkOpen : checkOnMap)(graph, point, field);
  const points = isGiven(target)
    ? [check(target, `${name}.target`)]
    : checkList(targets, `${name}.targets`, Infinity, check);
  if (points.length === 0) throw badField(`${name}.targets`, "is empty, and needs at least one point");
  if (within === null) return points;
  try {
    const sight = inSight ? shared.sight("inSight") : null;
    return new Surroundings(graph, points, within, sight, shared.squareLimit).squares(work);
  } catch (error) {
    throw namedError(name, error);
  }
}

/** The states on these squares, without those that no move leads to. */
function statesOn(graph: MoveGraph, points: readonly Point[], start: number): number[] {
  const edges = new EdgeList();
  return [...new Set(points.map((point) => graph.squareAt(point)))]
    .filter((square) => graph.isOpen(square))
    .flatMap((square) => graph.statesOf(square))
    .filter((state) => state === start || graph.predecessors(state, edges) > 0);
}
