import {
  countShortestPaths,
  findClosestPath,
  findStraightestPath,
  growMoveTree,
  listPathsInProgress,
  listSearchSteps,
  listShortestPaths,
  listValidMoves,
  type MoveTreeNode,
  type SearchStep,
  type Survey,
} from "../core/queries/index.js";
import type { Board } from "../core/board/board.js";
import { badInput, namedError } from "../core/errors.js";
import { decodePath, type Moves } from "../core/graph/path.js";
import type { Point } from "../core/point.js";
import type { Route } from "../core/route.js";
import { createRouter } from "../core/router.js";
import { solve } from "../core/solve.js";
import { writeRows } from "../formats/rows.js";
import { drawText } from "../formats/text.js";
import { spend, type Budget } from "./budget.js";

/** What a question is answered with. */
export interface Inquiry {
  readonly board: Board;
  /** Shared by all the questions about this board. */
  readonly survey: Survey;
  readonly budget: Budget;
  /** How many fields the client selects on each item of the answer. */
  readonly fieldsPerItem: number;
}

export interface PathPage {
  readonly totalCount: bigint | null;
  readonly nodes: Point[][];
  readonly hasNextPage: boolean;
  readonly last: Moves | null;
}

export interface RouteEnds {
  readonly start: Point;
  readonly target?: Point | null;
}

/** How often a list of points is selected, under any alias, and how many fields that makes for each point. */
export interface ListDemand {
  readonly copies: number;
  readonly fieldsPerItem: number;
}

function spendPoints({ budget, fieldsPerItem }: Inquiry, points: number): void {
  spend(budget, { points, fields: points * fieldsPerItem });
}

function spendOnList(budget: Budget, { copies, fieldsPerItem }: ListDemand, length: number): void {
  spend(budget, { points: length * copies, fields: length * fieldsPerItem });
}

function findRoute(router: ReturnType<typeof createRouter>, { start, target }: RouteEnds, index: number): Route {
  try {
    if (!target) throw badInput("target is missing");
    return router.route(start, target);
  } catch (error) {
    throw namedError(`between[${index}]`, error);
  }
}

function toPath(inquiry: Inquiry, moves: Moves): Point[] {
  spendPoints(inquiry, moves.length + 1);
  return decodePath(inquiry.board, inquiry.board.start, moves);
}

function take<T, U>(items: Iterator<T>, count: number, convert: (item: T) => U): U[] {
  const taken: U[] = [];
  while (taken.length < count) {
    const item = items.next();
    if (item.done) break;
    taken.push(convert(item.value));
  }
  return taken;
}

/** The computed fields of a board. Each spends from the request's budget before it builds what it would send. */
export const QUESTIONS = {
  rows({ board, budget }: Inquiry): string[] | null {
    spend(budget, { characters: board.width * board.height, fields: board.height });
    return writeRows(board);
  },

  text({ board, budget }: Inquiry): string {
    const squares = board.width * board.height;
    spend(budget, { characters: squares });
    const text = drawText(board, solve(board).path);
    spend(budget, { characters: Math.max(0, text.length - squares) });
    return text;
  },

  /** `first` is null when only the count is wanted. */
  shortestPaths(inquiry: Inquiry, args: { first: number | null; after?: Moves; counted: boolean }): PathPage {
    let last: Moves | null = null;
    let nodes: Point[][] = [];
    let hasNextPage = false;
    if (args.first !== null) {
      const paths = listShortestPaths(inquiry.survey, args.after);
      nodes = take(paths, args.first, (moves) => toPath(inquiry, (last = moves.slice())));
      hasNextPage = !paths.next().done;
    }
    return { nodes, hasNextPage, last, totalCount: args.counted ? countShortestPaths(inquiry.survey) : null };
  },

  straightestPath(inquiry: Inquiry): Point[] {
    const moves = findStraightestPath(inquiry.survey);
    return moves === null ? [] : toPath(inquiry, moves);
  },

  closestPath(inquiry: Inquiry): Point[] {
    return toPath(inquiry, findClosestPath(inquiry.survey));
  },

  pathsInProgress(inquiry: Inquiry, { first }: { first: number }): Point[][] {
    return take(listPathsInProgress(inquiry.survey), first, (moves) => toPath(inquiry, moves));
  },

  searchSteps({ survey, budget, fieldsPerItem }: Inquiry): (Omit<SearchStep, "paths"> & { paths: string })[] | null {
    const steps = listSearchSteps(survey);
    if (steps === null) return null;
    return take(steps, Infinity, (step) => {
      // Writing out a count of thousands of digits is work for this thread.
      const paths = String(step.paths);
      spend(budget, { fields: fieldsPerItem, characters: paths.length });
      return { ...step, paths };
    });
  },

  moveTree(
    { survey, budget, fieldsPerItem }: Inquiry,
    args: { maxSteps?: number | null; maxCost?: number | null; offset: number; first: number; pointsPerNode: number },
  ): { totalCount: number; nodes: MoveTreeNode[] } {
    const tree = growMoveTree(survey, { maxSteps: args.maxSteps, maxCost: args.maxCost });
    const count = Math.max(0, Math.min(args.first, tree.totalCount - args.offset));
    spend(budget, { points: count * args.pointsPerNode, fields: count * fieldsPerItem });
    return { totalCount: tree.totalCount, nodes: take(tree.nodes(args.offset), count, (node) => node) };
  },

  validMoves(inquiry: Inquiry, { from }: { from: Point }): Point[] {
    const moves = listValidMoves(inquiry.board, from);
    spendPoints(inquiry, moves.length);
    return moves;
  },

  /** Only the lists that are selected are built. */
  routes(
    { board, budget }: Inquiry,
    args: { between: readonly RouteEnds[]; path: ListDemand; waypoints: ListDemand },
  ): Route[] {
    const router = createRouter(board);
    return args.between.map((ends, index) => {
      const route = findRoute(router, ends, index);
      const { state, steps, cost } = route;
      spendOnList(budget, args.path, steps === null ? 0 : steps + 1);
      const waypoints = args.waypoints.copies > 0 ? route.waypoints : [];
      spendOnList(budget, args.waypoints, waypoints.length);
      return { state, steps, cost, path: args.path.copies > 0 ? route.path : [], waypoints };
    });
  },
};

export type QuestionName = keyof typeof QUESTIONS;
export type QuestionArgs<N extends QuestionName> = Parameters<(typeof QUESTIONS)[N]>[1];
export type Answer<N extends QuestionName> = ReturnType<(typeof QUESTIONS)[N]>;
