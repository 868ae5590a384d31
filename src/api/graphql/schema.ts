import { readFileSync } from "node:fs";
import { makeExecutableSchema } from "@graphql-tools/schema";
import type { GraphQLSchema } from "graphql";
import type { EncodedProperty } from "../../core/board/packed.js";
import type { StoredBoard } from "../../store/entity.js";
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
  BoardConnection: boardConnectionFields,
  PathConnection: { nodes: resolveList },
  MoveTreeConnection: { nodes: resolveList },
  Route: { path: resolveList, waypoints: resolveList, closestPath: resolveList, smoothPath: resolveList },
  DistanceField: { costs: resolveList, next: resolveList },
} satisfies Resolvers;

/** The custom scalars need no code: a BigInt is resolved to its string, and a Date writes itself as ISO 8601. */
export function createSchema(): GraphQLSchema {
  // This file runs from dist/src/api/graphql.
  const typeDefs = readFileSync(new URL("../../../../schema.graphql", import.meta.url), "utf8");
  return makeExecutableSchema({ typeDefs, resolvers });
}
