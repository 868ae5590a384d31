// A search, recorded so that any step of it can be shown at once. A step expands one square.
import type { Board } from "../../../core/board/board.js";
import { EdgeList } from "../../../core/graph/move-graph.js";
import { toMoves } from "../../../core/graph/path.js";
import { type Point, pointAt } from "../../../core/point.js";
import { type SearchTrace, type TracedSearch, type TracedSquare, traceSearch } from "../../../core/queries/index.js";
import { graphOf } from "./field.js";

/** Enough for every square of a 512×512 board. */
export const MAX_EXPANSIONS = 300_000;

/**
 * Events are numbered in the order in which they happen. An event either opens a square, or expands and closes it.
 * They are kept in typed arrays, which are much quicker than objects to send from a worker.
 */
export interface Recording extends Pick<SearchTrace, "state" | "isComplete" | "path"> {
  readonly algorithm: TracedSearch;
  /** Of `path`. Null if there is none. */
  readonly cost: number | null;
  readonly hasFractions: boolean;
  readonly squares: Int32Array;
  readonly g: Float64Array;
  readonly h: Float64Array;
  /** The step in which each event happens. Step 0 only opens the start. */
  readonly steps: Int32Array;
  /** The earlier event on the same square, or -1. */
  readonly earlier: Int32Array;
  /** For each square, its last event, or -1. */
  readonly lastEvents: Int32Array;
  /** For each step, the event that expands a square. The events up to the next such event open its neighbours. */
  readonly expansions: Int32Array;
  /** For each step, the sizes of the two sets after it. */
  readonly openCounts: Int32Array;
  readonly closedCounts: Int32Array;
}

export function recordSearch(board: Board, algorithm: TracedSearch): Recording {
  const trace = traceSearch(board, algorithm, MAX_EXPANSIONS);
  const { expansions, ...result } = trace;
  const eventCount = expansions.reduce((count, { opened }) => count + 1 + opened.length, 1);
  const recording: Recording = {
    ...result,
    algorithm,
    cost: costOfTrace(board, algorithm, trace),
    hasFractions: expansions.some(({ g, h }) => !Number.isInteger(g) || !Number.isInteger(h)),
    squares: new Int32Array(eventCount),
    g: new Float64Array(eventCount),
    h: new Float64Array(eventCount),
    steps: new Int32Array(eventCount),
    earlier: new Int32Array(eventCount),
    lastEvents: new Int32Array(board.width * board.height).fill(-1),
    expansions: new Int32Array(expansions.length + 1).fill(-1),
    openCounts: new Int32Array(expansions.length + 1).fill(1),
    closedCounts: new Int32Array(expansions.length + 1),
  };
  let [event, seenCount] = [0, 0];
  const add = ({ square, g, h }: TracedSquare, step: number): void => {
    if (recording.lastEvents[square] < 0) seenCount++;
    recording.squares[event] = square;
    recording.g[event] = g;
    recording.h[event] = h;
    recording.steps[event] = step;
    recording.earlier[event] = recording.lastEvents[square];
    recording.lastEvents[square] = event++;
  };

  const closed = new Set<number>();
  add(expansions[0], 0);
  expansions.forEach((expansion, index) => {
    const step = index + 1;
    recording.expansions[step] = event;
    for (const square of [expansion, ...expansion.opened]) add(square, step);
    recording.closedCounts[step] = closed.add(expansion.square).size;
    recording.openCounts[step] = seenCount - closed.size;
  });
  return recording;
}

export function pointOfEvent({ width }: Board, { squares }: Recording, event: number): Point {
  return pointAt(squares[event], width);
}

export function closes({ expansions, steps }: Recording, event: number): boolean {
  return expansions[steps[event]] === event;
}

/** The event that gives a square's values after this step, or -1. Of a square's headings, it is the cheapest. */
export function eventAt(recording: Recording, square: number, step: number): number {
  const { lastEvents, earlier, steps, g } = recording;
  let cheapest = -1;
  for (let event = lastEvents[square]; event >= 0; event = earlier[event]) {
    if (steps[event] > step) continue;
    if (cheapest < 0 || g[event] < g[cheapest] || (g[event] === g[cheapest] && closes(recording, event))) {
      cheapest = event;
    }
  }
  return cheapest;
}

/** The events of one step: the expansion first, then the squares that it opens. */
export function eventsOf({ steps, expansions }: Recording, step: number): number[] {
  const events: number[] = [];
  for (let event = Math.max(0, expansions[step]); steps[event] === step; event++) events.push(event);
  return events;
}

/** The path from the start by which the search came to the square of an event. */
export function pathToEvent(board: Board, recording: Recording, last: number): Point[] {
  const { g, earlier, steps, expansions } = recording;
  const path: Point[] = [];
  for (let event = last; event >= 0; event = expansions[steps[event]]) {
    path.push(pointOfEvent(board, recording, event));
    const cost = g[event];
    while (closes(recording, event) || g[event] !== cost) event = earlier[event];
  }
  return path.reverse();
}

interface SearchSummary extends Pick<SearchTrace, "state" | "isComplete"> {
  readonly expanded: number;
  /** Of the path that it found. Null if it found none. */
  readonly cost: number | null;
}

export type Comparison = Record<TracedSearch, SearchSummary>;

export function compareSearches(board: Board): Comparison {
  const summarise = (algorithm: TracedSearch): SearchSummary => {
    const trace = traceSearch(board, algorithm, MAX_EXPANSIONS);
    const { expansions, state, isComplete } = trace;
    return { state, isComplete, expanded: expansions.length, cost: costOfTrace(board, algorithm, trace) };
  };
  return { BFS: summarise("BFS"), DIJKSTRA: summarise("DIJKSTRA"), A_STAR: summarise("A_STAR") };
}

function costOfTrace(board: Board, algorithm: TracedSearch, { state, path, expansions }: SearchTrace): number | null {
  if (state !== "SOLVED") return null;
  if (algorithm !== "BFS") return expansions[expansions.length - 1].g;
  // BFS counts steps, so the cost of its path has to be added up.
  const graph = graphOf(board);
  const edges = new EdgeList();
  const moves = path.slice(1).map((to, index) => {
    graph.successors(graph.stateAt(path[index], null), edges);
    return edges.moves[edges.states.findIndex((next) => graph.squareOf(next) === graph.squareAt(to))];
  });
  return graph.follow(graph.stateAt(board.start, board.heading), toMoves(moves))?.cost ?? null;
}
