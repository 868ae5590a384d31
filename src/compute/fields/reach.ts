// The fields about which squares can be reached, and at what cost.
import { contains, type Size } from "../../core/board/board.js";
import { isGiven } from "../../core/board/values.js";
import { badField } from "../../core/errors.js";
import { formatPoint, type Point } from "../../core/point.js";
import { spend } from "../budget.js";
import { targetsOf } from "../packing.js";
import { checkNotNegative, readCursor, writeCursor } from "./arguments.js";
import {
  chargePoints,
  checkHasEnds,
  checkLists,
  computedField,
  countSquares,
  countSquaresToBlock,
  demandFor,
  take,
  wholeSearch,
} from "./field.js";

type Points = readonly Point[];
type Region = Point & Size;

export const validMoves = computedField({
  usesPath: false,
  cost: () => ({ effort: 1, isMetered: true }),
  compute(context, { from }: { from: Point }) {
    const moves = context.router().validMoves(from);
    chargePoints(context, moves.length);
    return moves;
  },
});

export interface MoveTreeArgs {
  readonly from?: Points | null;
  readonly blocked?: Points | null;
  readonly maxSteps?: number | null;
  readonly maxCost?: number | null;
  readonly first: number;
  readonly after?: string | null;
}

export const moveTree = computedField({
  usesPath: false,
  cost(request, { from, blocked, maxSteps, maxCost, first }: MoveTreeArgs) {
    checkNotNegative("first", first);
    if (!from) checkHasEnds(request, "from");
    const effort = Math.max(wholeSearch(request).effort, checkLists(request, { from, blocked }));
    const copiedSquares = countSquaresToBlock(request, blocked?.length ?? 0);
    return { effort, copiedSquares, isMetered: true, isLocal: isGiven(maxSteps ?? maxCost) };
  },
  compute({ stored, router, selection, budget }, { from, blocked, maxSteps, maxCost, first, after }) {
    const scope = { field: "moveTree", board: stored };
    const offset = typeof after === "string" ? Number(readCursor(scope, after, /^\d{1,10}$/)) : 0;
    const tree = router().growMoveTree(from ?? stored.start, { blocked, maxSteps, maxCost });
    const end = Math.min(offset + first, tree.totalCount);

    const nodes = selection.children.filter(({ name }) => name === "nodes");
    const count = nodes.length > 0 ? Math.max(0, end - offset) : 0;
    const pointsPerNode = nodes.flatMap(({ children }) => children).filter(({ fields }) => fields > 0).length;
    spend(budget, { points: count * Math.max(1, pointsPerNode), fields: count * demandFor(selection, "nodes").fields });
    return {
      totalCount: tree.totalCount,
      nodes: take(tree.nodes(offset), count, (node) => node),
      pageInfo: {
        hasNextPage: end < tree.totalCount,
        endCursor: end > offset ? writeCursor(scope, String(end)) : null,
      },
    };
  },
});

export const distanceMatrix = computedField({
  usesPath: false,
  cost: (request, { from, to }: { from: Points; to: Points }) => ({
    effort: checkLists(request, { from, to }) + from.length * wholeSearch(request).effort,
    isMetered: true,
    fields: from.length * to.length,
    advice: "give fewer squares in from or to, and ask for the matrix in parts",
  }),
  compute: ({ router, chargeWork }, { from, to }) => router().distanceMatrix(from, to, chargeWork),
});

export interface DistanceFieldArgs {
  readonly to?: Points | null;
  readonly blocked?: Points | null;
  readonly maxCost?: number | null;
  readonly region?: Region | null;
}

export const distanceField = computedField({
  usesPath: false,
  cost(request, { to, blocked, region }: DistanceFieldArgs) {
    if (!to) checkHasEnds(request, "to");
    const effort = countSquares(request) + checkLists(request, { to, blocked });
    const { width, height } = checkRegion(region, request.stored);
    const [costs, next] = [demandFor(request.selection, "costs"), demandFor(request.selection, "next")];
    return {
      effort,
      copiedSquares: countSquaresToBlock(request, blocked?.length ?? 0),
      points: width * height * next.copies,
      fields: width * height * (costs.copies + next.fields),
      advice: region ? "give a smaller region" : "ask for a part of the field with region",
    };
  },
  compute({ stored, router, selection }, { to, blocked, maxCost, region }) {
    const field = router().distanceField(to ?? targetsOf(stored), { blocked, maxCost });
    const { x, y, width, height } = checkRegion(region, stored);
    const readRows = <T>(name: string, read: (square: Point) => T): T[][] =>
      Array.from({ length: demandFor(selection, name).copies > 0 ? height : 0 }, (_, row) =>
        Array.from({ length: width }, (_, column) => read({ x: x + column, y: y + row })),
      );
    return { costs: readRows("costs", field.cost), next: readRows("next", field.next) };
  },
});

/** Without a region, it is the whole board. */
function checkRegion(region: Region | null | undefined, board: Size): Region {
  if (!region) return { x: 0, y: 0, width: board.width, height: board.height };
  const { x, y, width, height } = region;
  const found = `is ${width}×${height} squares at ${formatPoint(region)}`;
  if (width < 1 || height < 1) throw badField("region", `${found}, and needs a width and a height of 1 or more`);
  if (!contains(board, region) || !contains(board, { x: x + width - 1, y: y + height - 1 })) {
    throw badField("region", `${found}, and must lie on the ${board.width}×${board.height} board`);
  }
  return region;
}
