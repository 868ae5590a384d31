import type { GraphQLResolveInfo } from "graphql";
import { badInput } from "../../core/errors.js";
import { limitExceeded } from "../../core/limits.js";
import { UNSOLVED } from "../../store/entity.js";
import type { Part, ReadBoard } from "../../store/read.js";
import { traceBoards, type RequestContext } from "../context.js";
import type { SubscriptionResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { getBoard } from "../load.js";
import { watchBoard } from "../watch.js";
import { partsFor, chargeBoard } from "./response.js";

async function* followBoard(context: RequestContext, id: string, parts: readonly Part[]): AsyncGenerator<ReadBoard> {
  const { api } = context;
  if (api.subscriptions >= api.limits.subscriptions) {
    throw limitExceeded("too many subscriptions are open at once", api.limits.subscriptions, "MAX_SUBSCRIPTIONS");
  }
  api.subscriptions++;
  try {
    yield* changesFrom(context, await getBoard(context, id, parts), parts);
  } finally {
    api.subscriptions--;
  }
}

/** If the board changes faster than the client reads, the client gets only the latest version. */
async function* changesFrom(
  context: RequestContext,
  sent: ReadBoard,
  parts: readonly Part[],
): AsyncGenerator<ReadBoard> {
  const { id } = sent;
  traceBoards(context, [sent]);
  const watch = watchBoard(context, id);
  try {
    yield sent;
    for (;;) {
      context.reservation.resize(0);
      // One notification wakes every subscriber of the board, so they share this read.
      const board = await watch.next(() => context.api.sharedReads(id, parts));
      if (board?.owner !== context.owner) return;
      if (board.version === sent.version && board.state === sent.state) continue;
      // The board may have been solved before this read, but the update and the solve are still two events.
      if (board.version !== sent.version && board.state !== "PENDING") yield { ...board, ...UNSOLVED };
      yield (sent = board);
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
      return chargeBoard(context, board, selectionOf(info));
    },
  },
};
