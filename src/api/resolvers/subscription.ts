import type { GraphQLResolveInfo } from "graphql";
import { createBudget } from "../../compute/budget.js";
import { badInput } from "../../core/errors.js";
import { limitExceeded } from "../../core/limits.js";
import { UNSOLVED } from "../../store/entity.js";
import type { Part, ReadBoard } from "../../store/read.js";
import { traceBoards, type RequestContext } from "../context.js";
import type { SubscriptionResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { findBoard, getBoard } from "../load.js";
import { watchBoard } from "../watch.js";
import { partsFor, showBoard } from "./show.js";

async function* followBoard(context: RequestContext, id: string, parts: readonly Part[]): AsyncGenerator<ReadBoard> {
  const { api } = context;
  if (api.subscriptions >= api.limits.subscriptions) {
    throw limitExceeded("too many subscriptions are open at once", api.limits.subscriptions, "MAX_SUBSCRIPTIONS");
  }
  api.subscriptions++;
  try {
    const board = await getBoard(context, id, parts);
    traceBoards(context, [board]);
    yield* changesFrom(context, board, parts);
  } catch (error) {
    if (!context.abortSignal.aborted) throw error;
  } finally {
    api.subscriptions--;
  }
}

/** Changes that come faster than the client reads are told as the last of them. */
async function* changesFrom(
  context: RequestContext,
  first: ReadBoard,
  parts: readonly Part[],
): AsyncGenerator<ReadBoard> {
  const watch = watchBoard(context, first.id);
  try {
    let told = first;
    yield told;
    for (;;) {
      const board = await watch.next(() =>
        findBoard(Object.assign(context, { budget: createBudget(context.api.limits.budget) }), first.id, parts),
      );
      if (board === undefined) return;
      if (board.version === told.version && board.state === told.state) continue;
      if (board.version !== told.version && board.state !== "PENDING") {
        // The solve beat this reading, but the update and the solve are still two events.
        yield { ...board, ...UNSOLVED };
        context.budget = createBudget(context.api.limits.budget);
      }
      yield (told = board);
    }
  } finally {
    watch.close();
  }
}

export const subscriptions: SubscriptionResolvers = {
  boardChanged: {
    subscribe: (_root, { id }, context, info) => followBoard(context, id, partsFor([selectionOf(info)])),
    resolve(board: ReadBoard | undefined, _args: unknown, context: RequestContext, info: GraphQLResolveInfo) {
      if (board === undefined) throw badInput("a subscription needs a WebSocket (graphql-ws), at this same address");
      return showBoard(context, board, selectionOf(info));
    },
  },
};
