// The fields of a board that are stored, but not as the plain value of a column.
import type { GraphQLResolveInfo } from "graphql";
import { remaining, spend } from "../../compute/budget.js";
import { checkNotNegative } from "../../compute/fields/arguments.js";
import { geometryOf, linksOf, targetsOf } from "../../compute/packing.js";
import { countLinks, countTargets, type PackedBoard } from "../../core/board/packed.js";
import { decodePath, decodeWaypoints, unpackMoves } from "../../core/graph/path.js";
import type { Point } from "../../core/point.js";
import type { DefinedBoard } from "../../store/entity.js";
import type { Part } from "../../store/parts.js";
import type { ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import { selectionOf } from "../graphql/selection.js";

type Resolver<Args, Value> = (board: ReadBoard, args: Args, context: RequestContext, info: GraphQLResolveInfo) => Value;

/** It is a GraphQL field configuration too, so the schema takes its `resolve`. */
export interface StoredField<Args = never, Value = unknown> {
  /** The large columns that it reads. */
  readonly parts: readonly Part[];
  /** For a list that is charged with the board: how many items it has, and how many of those count as points. */
  readonly count?: (board: DefinedBoard) => { items: number; points: number };
  readonly resolve: Resolver<Args, Value>;
}

/** Reaching a page means decoding the moves before it. That happens on the event loop, so it is charged more. */
const SQUARES_PER_MOVE = 4;

function pointList<Item>(
  parts: readonly Part[],
  count: (board: PackedBoard) => number,
  read: (board: PackedBoard) => readonly Item[],
): StoredField<unknown, readonly Item[]> {
  return {
    parts,
    count: (board) => ({ items: count(board), points: count(board) }),
    resolve: (board, _args, { pace }, info) => pace(read(board), selectionOf(info).fields),
  };
}

function pathPage(decode: typeof decodePath): StoredField<{ offset: number; first?: number | null }, readonly Point[]> {
  return {
    parts: ["moves", "customOffsets"],
    resolve(board, { offset, first }, { budget, pace }, info) {
      checkNotNegative("offset", offset);
      const wanted = checkNotNegative("first", first ?? Infinity);
      if (board.moves === null) return [];
      spend(budget, { squares: board.moves.length * SQUARES_PER_MOVE });
      // One point past the limit is enough to refuse the page.
      const count = Math.min(wanted, remaining(budget, "points") + 1);
      const points = decode(geometryOf(board), board.start, unpackMoves(board.moves), offset, count);
      const { fields } = selectionOf(info);
      spend(budget, { points: points.length, fields: points.length * fields });
      return pace(points, fields);
    },
  };
}

const offsetsOf = (board: PackedBoard): readonly Point[] => geometryOf(board).offsets;

export const STORED_FIELDS = {
  size: { parts: [], resolve: ({ width, height }) => Math.max(width, height) },
  wrap: { parts: [], resolve: ({ wrap }) => wrap ?? "NONE" },
  mapOnly: { parts: [], resolve: ({ mapOnly }) => mapOnly ?? false },
  labels: {
    parts: ["labels"],
    count: ({ labels }) => ({ items: labels?.length ?? 0, points: 0 }),
    resolve: ({ labels }) => labels ?? [],
  },
  legend: {
    parts: ["legend"],
    count: ({ legend }) => ({ items: legend.length, points: 0 }),
    resolve: ({ legend }, _args: unknown, { pace }, info) => pace(legend, selectionOf(info).fields),
  },
  offsets: pointList(["customOffsets"], (board) => offsetsOf(board).length, offsetsOf),
  links: pointList(["links"], countLinks, linksOf),
  targets: pointList(["otherTargets"], countTargets, targetsOf),
  path: pathPage(decodePath),
  waypoints: pathPage(decodeWaypoints),
} satisfies Record<string, StoredField>;
