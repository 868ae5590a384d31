import { readFileSync } from "node:fs";
import { assertObjectType, buildSchema, type GraphQLSchema } from "graphql";
import type { Resolvers } from "../generated.js";
import { boardFields } from "../resolvers/board.js";
import { computedFields, moveTreeConnectionFields, pathConnectionFields, routeFields } from "../resolvers/computed.js";
import { mutations } from "../resolvers/mutation.js";
import { boardConnectionFields, queries } from "../resolvers/query.js";
import { settled } from "../resolvers/settled.js";
import { subscriptions } from "../resolvers/subscription.js";

const RESOLVERS = {
  Query: queries,
  Mutation: mutations,
  Subscription: subscriptions,
  Board: { ...boardFields, ...computedFields, settled },
  BoardConnection: boardConnectionFields,
  PathConnection: pathConnectionFields,
  MoveTreeConnection: moveTreeConnectionFields,
  Route: routeFields,
} satisfies Resolvers;

/** The custom scalars need no code: a BigInt is resolved to its string, and a Date writes itself as ISO 8601. */
export function createSchema(): GraphQLSchema {
  // This file runs from dist/src/api/graphql.
  const schema = buildSchema(readFileSync(new URL("../../../../schema.graphql", import.meta.url), "utf8"));
  for (const [typeName, resolvers] of Object.entries(RESOLVERS)) {
    const fields = assertObjectType(schema.getType(typeName)).getFields();
    for (const [name, resolver] of Object.entries<object>(resolvers)) {
      Object.assign(fields[name], typeof resolver === "function" ? { resolve: resolver } : resolver);
    }
  }
  return schema;
}
