// The cheapest way through stops in a given order: a shortest path through layers, with a search from each to the next.
import type { Moves } from "../graph/path.js";
import type { RouteFinder } from "../search/fast/route-finder.js";
import { type MultiSourceDijkstra, type Source, sourceAt } from "./dijkstra.js";
import { checkStepTotal, type Meter } from "./limits.js";
import type { TourQuestion } from "./question.js";

export interface Searches {
  readonly dijkstra: MultiSourceDijkstra;
  readonly finder: RouteFinder;
  readonly meter: Meter;
}

/** The moves of a leg to some state of each layer in turn, or null if there is no such way. */
export function findLegs(
  question: TourQuestion,
  layers: readonly (readonly number[])[],
  searches: Searches,
): Moves[] | null {
  const { dijkstra, meter } = searches;
  // Forwards: where each leg may begin, and what it costs to get there. A layer of one state leaves nothing to choose.
  const sources = [[sourceAt(question.start)]];
  for (const [index, states] of layers.slice(0, -1).entries()) {
    const costs = states.length > 1 ? dijkstra.costsTo(sources[index], states) : { straight: [0], diagonal: [0] };
    const reached = states.map((state, at) => ({ state, straight: costs.straight[at], diagonal: costs.diagonal[at] }));
    sources.push(reached.filter(({ straight }) => straight < Infinity));
    meter.report("legs", index / (2 * layers.length));
  }

  // Backwards: each leg ends where the next one begins.
  const legs: Moves[] = [];
  for (let index = layers.length - 1, ends = layers[index], steps = 0; index >= 0; index--) {
    const leg = findLeg(question, sources[index], ends, searches);
    if (leg === null) return null;
    legs.push(leg.moves);
    checkStepTotal((steps += leg.moves.length));
    meter.work.states += leg.moves.length;
    ends = [leg.from];
    meter.report("legs", 1 - index / (2 * layers.length));
  }
  return legs.reverse();
}

function findLeg(
  { graph, blockers }: TourQuestion,
  sources: readonly Source[],
  ends: readonly number[],
  { dijkstra, finder }: Searches,
): { from: number; moves: Moves } | null {
  if (sources.length !== 1 || graph.hasHeadings) {
    const path = dijkstra.pathTo(sources, ends);
    return path && { from: path[0], moves: graph.movesAlong(path) };
  }
  const from = sources[0].state;
  const targets = ends.map((state) => graph.pointOf(state));
  const query = { start: graph.pointOf(from), targets, heading: null, maxSteps: null, maxCost: null };
  const { state, moves } = finder.route(query, blockers);
  return state === "SOLVED" ? { from, moves } : null;
}
