import type { GraphQLResolveInfo } from "graphql";
import { remaining, spend } from "../../compute/budget.js";
import { geometryOf, linksOf, targetsOf } from "../../compute/packing.js";
import { decodePath, decodeWaypoints, unpackMoves } from "../../core/graph/path.js";
import type { Point } from "../../core/point.js";
import type { ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { BoardResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { checkNotNegative } from "./arguments.js";

/** Reaching a page walks the moves before it, on the event loop, where time is dearer than in a thread. */
const SQUARES_PER_MOVE = 4;

function pageOfPath(
  list: typeof decodePath,
  board: ReadBoard,
  { offset, first }: { offset: number; first?: number | null },
  context: RequestContext,
  info: GraphQLResolveInfo,
): readonly Point[] {
  checkNotNegative("offset", offset);
  const wanted = checkNotNegative("first", first ?? Infinity);
  if (board.moves === null) return [];
  spend(context.budget, { squares: board.moves.length * SQUARES_PER_MOVE });
  // One point too many is enough to refuse.
  const count = Math.min(wanted, remaining(context.budget, "points") + 1);
  const points = list(geometryOf(board), board.start, unpackMoves(board.moves), offset, count);
  const { fields } = selectionOf(info);
  spend(context.budget, { points: points.length, fields: points.length * fields });
  return context.pace(points, fields);
}

/** The stored fields that are not plain columns. */
export const boardFields: BoardResolvers = {
  size: ({ width, height }) => Math.max(width, height),
  legend: ({ legend }, _args, { pace }, info) => pace(legend, selectionOf(info).fields),
  offsets: (board, _args, { pace }, info) => pace(geometryOf(board).offsets, selectionOf(info).fields),
  wrap: ({ wrap }) => wrap ?? "NONE",
  links: (board, _args, { pace }, info) => pace(linksOf(board), selectionOf(info).fields),
  targets: (board, _args, { pace }, info) => pace(targetsOf(board), selectionOf(info).fields),
  path: (board, args, context, info) => pageOfPath(decodePath, board, args, context, info),
  waypoints: (board, args, context, info) => pageOfPath(decodeWaypoints, board, args, context, info),
};
