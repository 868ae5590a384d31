// The fields about the search from the board's own start.
import { countStatesToSolve } from "../../core/effort.js";
import { decodePath, type Moves, packMoves, unpackMoves } from "../../core/graph/path.js";
import type { Point } from "../../core/point.js";
import {
  canSmooth,
  countShortestPaths,
  findClosestPath,
  findStraightestPath,
  listPathsInProgress,
  listSearchSteps,
  listShortestPaths,
  smoothPath as smooth,
} from "../../core/queries/index.js";
import { spend } from "../budget.js";
import { storedPath } from "../packing.js";
import { checkNotNegative, readCursor, writeCursor } from "./arguments.js";
import {
  chargePoints,
  checkHasEnds,
  computedField,
  type Cost,
  type Demand,
  demandFor,
  type FieldContext,
  type FieldRequest,
  take,
  wholeSearch,
} from "./field.js";

function searchFromStart(request: FieldRequest): Cost {
  checkHasEnds(request);
  return wholeSearch(request);
}

function toPath(context: FieldContext, moves: Moves, demand?: Demand): Point[] {
  const board = context.board();
  chargePoints(context, moves.length + 1, demand);
  return decodePath(board, board.start, moves);
}

export const shortestPaths = computedField({
  usesPath: false,
  cost(request, { first }: { first: number; after?: string | null }) {
    checkNotNegative("first", first);
    return searchFromStart(request);
  },
  compute(context, { first, after }) {
    const { stored, selection, search, budget } = context;
    const scope = { field: "shortestPaths", board: stored };
    const previous =
      typeof after === "string" ? unpackMoves(Buffer.from(readCursor(scope, after, /^/), "latin1")) : undefined;
    const page = {
      totalCount: "",
      nodes: [] as Point[][],
      pageInfo: { hasNextPage: false, endCursor: null as string | null },
    };

    const [nodes, pageInfo] = [demandFor(selection, "nodes"), demandFor(selection, "pageInfo")];
    if (nodes.copies + pageInfo.copies > 0) {
      const paths = listShortestPaths(search(), previous);
      let last: Moves | undefined;
      // The paths are charged even if only the cursor is selected, since that limits how many are listed.
      page.nodes = take(paths, first, (moves) => toPath(context, (last = moves), { ...nodes, copies: 1 }));
      const endCursor = last ? writeCursor(scope, Buffer.from(packMoves(last)).toString("latin1")) : null;
      spend(budget, { characters: (endCursor?.length ?? 0) * pageInfo.fields });
      page.pageInfo = { hasNextPage: !paths.next().done, endCursor };
    }
    if (demandFor(selection, "totalCount").copies > 0) page.totalCount = String(countShortestPaths(search()));
    return page;
  },
});

export const straightestPath = computedField({
  usesPath: false,
  cost: searchFromStart,
  compute(context) {
    const moves = findStraightestPath(context.search());
    return moves === null ? [] : toPath(context, moves);
  },
});

export const closestPath = computedField({
  usesPath: false,
  cost: searchFromStart,
  compute: (context) => toPath(context, findClosestPath(context.search())),
});

export const pathsInProgress = computedField({
  usesPath: false,
  cost(request, { first }: { first: number }) {
    checkNotNegative("first", first);
    return searchFromStart(request);
  },
  compute: (context, { first }) =>
    take(listPathsInProgress(context.search()), first, (moves) => toPath(context, moves)),
});

export const searchSteps = computedField({
  usesPath: false,
  cost: searchFromStart,
  compute({ search, budget, selection }) {
    const steps = listSearchSteps(search());
    if (steps === null) return null;
    return take(steps, Infinity, (step) => {
      // A count can have thousands of digits, which is too slow to convert on the event loop.
      const paths = String(step.paths);
      spend(budget, { fields: selection.fields, characters: paths.length });
      return { ...step, paths };
    });
  },
});

export const smoothPath = computedField({
  usesPath: true,
  cost(request) {
    checkHasEnds(request);
    return { effort: countStatesToSolve(request.stored), isSearchFree: true };
  },
  compute(context) {
    const { graph } = context.router();
    const points = canSmooth(graph) ? smooth(graph, storedPath(context.stored)) : null;
    chargePoints(context, points?.length ?? 0);
    return points;
  },
});
