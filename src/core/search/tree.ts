import type { Board } from "../board/board.js";
import type { MoveGraph } from "../graph/move-graph.js";
import type { Moves } from "../graph/path.js";
import { SquareSet } from "../graph/square-set.js";
import type { Point } from "../point.js";
import type { RouteState } from "./result.js";

/** One question for a search. A Board is one. With no targets, the search covers all that is within the bounds. */
export type RouteQuery = Pick<Board, "start" | "targets" | "heading" | "maxSteps" | "maxCost">;

export interface TreeQuery extends Omit<RouteQuery, "start"> {
  readonly starts: readonly Point[];
  /** Follows the edges backwards, so that the tree holds the paths that lead to `starts`. */
  readonly backwards?: boolean;
}

/** What a search leaves behind. */
export interface SearchRecord {
  readonly state: RouteState;
  /** The states that were reached, cheapest first. It ends with all those that tie for the highest cost. */
  readonly order: Int32Array;
  /** For each state that was reached, 1 more than the state before it, which for a start is itself. Otherwise 0 or less. */
  readonly parents: Int32Array;
  /** The states on targets that tie for the lowest cost, in the order in which they were reached. */
  readonly ends: readonly number[];
}

export function startStates(graph: MoveGraph, { starts, heading }: TreeQuery): Set<number> {
  return new Set(starts.map((start) => graph.stateAt(start, heading)));
}

/** Without those where the agent cannot stand, so that it does not arrive even if it starts there. */
export function targetSquares(graph: MoveGraph, { targets }: Pick<RouteQuery, "targets">): SquareSet {
  return new SquareSet(targets.map((target) => graph.squareAt(target)).filter((square) => graph.isOpen(square)));
}

/** A shortest path to every state that a search reached. Each search says how it keeps the costs. */
export abstract class ShortestPathTree {
  readonly state: RouteState;
  readonly order: Int32Array;
  readonly ends: readonly number[];
  protected readonly parents: Int32Array;
  private steps: Int32Array | undefined;

  constructor(
    readonly graph: MoveGraph,
    record: SearchRecord,
  ) {
    this.state = record.state;
    this.order = record.order;
    this.ends = record.ends;
    this.parents = record.parents;
  }

  abstract costOf(state: number): number;
  /** Below 0 if `a` is cheaper than `b`, and 0 on a tie. */
  abstract compare(a: number, b: number): number;
  /** Whether both states were reached, and an edge of this cost class between them ends a shortest path to `to`. */
  abstract isShortestEdge(from: number, to: number, costClass: number): boolean;

  has(state: number): boolean {
    return this.parents[state] > 0;
  }

  /** -1 for a start. */
  parentOf(state: number): number {
    return this.parents[state] === state + 1 ? -1 : this.parents[state] - 1;
  }

  /** The number of moves in the tree's path to a state. */
  stepsTo(state: number): number {
    return (this.steps ??= this.countSteps())[state];
  }

  /** The tree's path to a state. */
  movesTo(end: number): Moves {
    const states: number[] = [];
    for (let state = end; state >= 0; state = this.parentOf(state)) states.push(state);
    return this.graph.movesAlong(states.reverse());
  }

  /** The cheapest state of a square, or -1 if the square was not reached. */
  cheapestAt(square: number): number {
    if (!this.graph.hasHeadings) return this.has(square) ? square : -1;
    const reached = this.graph.statesOf(square).filter((state) => this.has(state));
    return reached.length === 0 ? -1 : reached.reduce((best, state) => (this.compare(state, best) < 0 ? state : best));
  }

  /** `order` with only the first state of each square. */
  squareOrder(): Int32Array {
    const { graph, order } = this;
    if (!graph.hasHeadings) return order;
    const seen = new Uint8Array(graph.squareCount);
    const firsts = new Int32Array(graph.squareCount);
    let count = 0;
    for (let index = 0; index < order.length; index++) {
      if (seen[graph.squareOf(order[index])]++ === 0) firsts[count++] = order[index];
    }
    return firsts.subarray(0, count);
  }

  private countSteps(): Int32Array {
    const { order } = this;
    const steps = new Int32Array(this.graph.stateCount);
    for (let index = 0; index < order.length; index++) {
      const parent = this.parentOf(order[index]);
      if (parent >= 0) steps[order[index]] = steps[parent] + 1;
    }
    return steps;
  }
}
