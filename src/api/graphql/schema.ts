import { readFileSync } from "node:fs";
import { makeExecutableSchema } from "@graphql-tools/schema";
import { assertObjectType, defaultFieldResolver, type GraphQLSchema } from "graphql";
import type { EncodedProperty } from "../../core/board/packed.js";
import type { StoredBoard } from "../../store/entity.js";
import { checkFormat } from "../../store/format.js";
import type { ReadBoard } from "../../store/read.js";
import type { BoardResolvers, Resolvers } from "../generated.js";
import { computedResolvers, resolveList } from "../resolvers/computed.js";
import { mutations } from "../resolvers/mutation.js";
import { boardConnectionFields, queries } from "../resolvers/query.js";
import { settled } from "../resolvers/settled.js";
import { STORED_FIELDS } from "../resolvers/stored.js";
import { subscriptions } from "../resolvers/subscription.js";

type PlainColumn = Exclude<keyof StoredBoard, EncodedProperty>;

/** A field of `Board` that is neither a plain column nor has a descriptor is a compile error here. */
const boardFields: Required<Omit<BoardResolvers, PlainColumn>> = { ...STORED_FIELDS, ...computedResolvers, settled };

const resolvers = {
  Query: queries,
  Mutation: mutations,
  Subscription: subscriptions,
  Board: boardFields,
  Terrain: { keep: ({ keep }) => keep ?? false },
  BoardConnection: boardConnectionFields,
  PathConnection: { nodes: resolveList },
  MoveTreeConnection: { nodes: resolveList },
  Route: { path: resolveList, waypoints: resolveList, closestPath: resolveList, smoothPath: resolveList },
  Tour: { legs: resolveList, path: resolveList },
  DistanceField: { costs: resolveList, next: resolveList },
} satisfies Resolvers;

/** The fields that are right even if this release does not know all of the board's rules. */
const FIELDS_OF_ANY_FORMAT: readonly (keyof BoardResolvers)[] = [
  ...(["id", "version", "name", "createdAt", "updatedAt", "size", "width", "height", "movement"] as const),
  ...(["state", "failure", "steps", "cost", "settled"] as const),
];

/** Makes every other field of `Board` refuse a board that a newer release has stored. */
function guardFormats(schema: GraphQLSchema): GraphQLSchema {
  for (const field of Object.values(assertObjectType(schema.getType("Board")).getFields())) {
    if (FIELDS_OF_ANY_FORMAT.includes(field.name as keyof BoardResolvers)) continue;
    const { resolve = defaultFieldResolver } = field;
    field.resolve = (board: ReadBoard, args, context, info) => {
      checkFormat(board);
      return resolve(board, args, context, info);
    };
  }
  return schema;
}

/** The custom scalars need no code: a BigInt is resolved to its string, and a Date writes itself as ISO 8601. */
export function createSchema(): GraphQLSchema {
  // This file runs from dist/src/api/graphql.
  const typeDefs = readFileSync(new URL("../../../../schema.graphql", import.meta.url), "utf8");
  return guardFormats(makeExecutableSchema({ typeDefs, resolvers }));
}
