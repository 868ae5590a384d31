import { readFileSync } from "node:fs";
import { makeExecutableSchema } from "@graphql-tools/schema";
import { assertObjectType, defaultFieldResolver, type GraphQLSchema } from "graphql";
import type { EncodedProperty } from "../../core/board/packed.js";
import type { StoredBoard } from "../../store/entity.js";
import { checkFormat, type Formatted } from "../../store/format.js";
import type { BoardResolvers, MutationResolvers, PlanResolvers, Resolvers } from "../generated.js";
import { PLAN_KIND, planFields } from "../plans/fields.js";
import { planConnectionFields, plans } from "../plans/list.js";
import { planMutations, planQueries } from "../plans/operations.js";
import { BOARD_KIND } from "../resolvers/board-kind.js";
import { computedResolvers, resolveList } from "../resolvers/computed.js";
import { boardMutations } from "../resolvers/mutation.js";
import { boardConnectionFields, boardQueries, settled } from "../resolvers/query.js";
import { STORED_FIELDS } from "../resolvers/stored.js";
import { subscriptionTo } from "../resolvers/subscription.js";
import { DateTime } from "./date-time.js";

type PlainColumn = Exclude<keyof StoredBoard, EncodedProperty>;

/** A field of `Board` that is neither a plain column nor has a descriptor is a compile error here. */
const boardFields: Required<Omit<BoardResolvers, PlainColumn>> = {
  ...STORED_FIELDS,
  ...computedResolvers,
  settled,
  plans,
};

const resolvers = {
  DateTime,
  Query: { ...boardQueries, ...planQueries },
  Mutation: { ...boardMutations, ...planMutations } satisfies Required<MutationResolvers>,
  Subscription: { boardChanged: subscriptionTo(BOARD_KIND), planChanged: subscriptionTo(PLAN_KIND) },
  Board: boardFields,
  Plan: planFields,
  PlanConnection: planConnectionFields,
  Terrain: { keep: ({ keep }) => keep ?? false },
  BoardConnection: boardConnectionFields,
  PathConnection: { nodes: resolveList },
  MoveTreeConnection: { nodes: resolveList },
  Route: { path: resolveList, waypoints: resolveList, closestPath: resolveList, smoothPath: resolveList },
  Tour: { legs: resolveList, path: resolveList },
  DistanceField: { costs: resolveList, next: resolveList },
} satisfies Resolvers;

/** The fields that are right even if this release does not know the row's format. */
const FIELDS_OF_ANY_FORMAT: { Board: readonly (keyof BoardResolvers)[]; Plan: readonly (keyof PlanResolvers)[] } = {
  Board: [
    ...(["id", "version", "name", "createdAt", "updatedAt", "size", "width", "height", "movement"] as const),
    ...(["state", "failure", "steps", "cost", "settled", "plans", "labels", "expiresAt"] as const),
  ],
  Plan: [
    ...(["id", "boardId", "boardVersion", "createdAt", "updatedAt", "revision"] as const),
    ...(["state", "failure", "sumOfCosts", "makespan", "lowerBound"] as const),
  ],
};

/** Makes every other field refuse a board or a plan that a newer release has stored. */
function guardFormats(schema: GraphQLSchema): GraphQLSchema {
  for (const [type, unguarded] of Object.entries<readonly string[]>(FIELDS_OF_ANY_FORMAT)) {
    const noun = type.toLowerCase();
    for (const field of Object.values(assertObjectType(schema.getType(type)).getFields())) {
      if (unguarded.includes(field.name)) continue;
      const { resolve = defaultFieldResolver } = field;
      field.resolve = (row: Formatted & { id: string }, args, context, info) => {
        checkFormat(row, noun);
        return resolve(row, args, context, info);
      };
    }
  }
  return schema;
}

/** The scalar BigInt needs no code, since it is resolved to its string. */
export function createSchema(): GraphQLSchema {
  // This file runs from dist/src/api/graphql.
  const typeDefs = readFileSync(new URL("../../../../schema.graphql", import.meta.url), "utf8");
  return guardFormats(makeExecutableSchema({ typeDefs, resolvers }));
}
