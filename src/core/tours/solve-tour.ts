import type { MoveGraph } from "../graph/move-graph.js";
import { decodePath, type Moves } from "../graph/path.js";
import type { MapView } from "../map-view.js";
import type { Point } from "../point.js";
import { routeOf } from "../route.js";
import { chooseOrder } from "./choose-order.js";
import { MultiSourceDijkstra, sourceAt } from "./dijkstra.js";
import { findLegs, type Searches } from "./fixed-order.js";
import { Meter, type OnProgress } from "./limits.js";
import { checkTour, type TourQuestion } from "./question.js";
import type { Tour, TourInput } from "./types.js";

export interface Leg {
  readonly start: Point;
  readonly moves: Moves;
  readonly cost: number;
}

/** A tour whose paths are still moves, so that a caller builds only the lists of squares that it needs. */
export interface PackedTour extends Omit<Tour, "legs" | "path"> {
  readonly legs: readonly Leg[];
  /** It has the blocked squares. */
  readonly graph: MoveGraph;
}

export function solveTour(view: MapView, input: TourInput, onProgress?: OnProgress): PackedTour {
  const meter = new Meter(view.work, onProgress);
  const asked = checkTour(view, input, meter);
  const searches = { dijkstra: new MultiSourceDijkstra(asked.graph, view.work), finder: view.finder, meter };
  const question = { ...asked, stops: keepReachable(asked, searches) };
  const { graph, start, stops, end, keepOrder } = question;
  const unreachable = [...stops.keys()].filter((stop) => stops[stop].length === 0);
  if (unreachable.length > 0) return noTour(graph, unreachable);

  const visits = keepOrder
    ? { order: [...stops.keys()], layers: stops, optimal: true }
    : chooseOrder(question, searches);
  const legs = visits && findLegs(question, end ? [...visits.layers, end] : visits.layers, searches);
  if (visits === null || legs === null) return noTour(graph, []);
  return {
    graph,
    state: "SOLVED",
    order: visits.order,
    ...measureLegs(graph, start, legs),
    optimal: visits.optimal,
    unreachable,
  };
}

export function unpackTour({ graph, state, order, legs, ...rest }: PackedTour): Tour {
  const routes = legs.map(({ start, moves, cost }) => routeOf(graph.map, start, { state: "SOLVED", moves, cost }));
  return { state, order, legs: routes, path: joinLegs(graph, legs), ...rest };
}

export function joinLegs({ map }: MoveGraph, legs: readonly Leg[]): Point[] {
  return legs.flatMap(({ start, moves }, index) => decodePath(map, start, moves, index === 0 ? 0 : 1));
}

function noTour(graph: MoveGraph, unreachable: number[]): PackedTour {
  return { graph, state: "UNREACHABLE", order: [], legs: [], steps: null, cost: null, optimal: false, unreachable };
}

/** Each stop's states that can be reached from the start, and from which the end can be. */
function keepReachable({ start, stops, end }: TourQuestion, { dijkstra, meter }: Searches): number[][] {
  const reachedFrom = (sources: readonly number[], states: number[], backwards: boolean): number[] => {
    const { straight } = dijkstra.costsTo(sources.map(sourceAt), states, { backwards });
    meter.report("stops", backwards ? 1 : 0.5);
    return states.filter((_, index) => straight[index] < Infinity);
  };
  const reached = reachedFrom([start], stops.flat(), false);
  const kept = new Set(end ? reachedFrom(end, reached, true) : reached);
  return stops.map((states) => states.filter((state) => kept.has(state)));
}

/** The total is summed exactly, and not from the legs' rounded costs. */
function measureLegs(graph: MoveGraph, start: number, legs: Moves[]): Pick<PackedTour, "legs" | "steps" | "cost"> {
  const follow = (from: number, moves: Moves): { state: number; cost: number } => {
    const end = graph.follow(from, moves);
    if (end === null) throw new Error("A leg of the tour has a move that is not legal");
    return end;
  };
  const whole = new Uint32Array(legs.reduce((steps, moves) => steps + moves.length, 0));
  let [state, steps] = [start, 0];
  const measured = legs.map((moves) => {
    const leg = { start: graph.pointOf(state), moves };
    const end = follow(state, moves);
    whole.set(moves, steps);
    [state, steps] = [end.state, steps + moves.length];
    return { ...leg, cost: end.cost };
  });
  return { legs: measured, steps, cost: follow(start, whole).cost };
}
