import type { GraphQLResolveInfo } from "graphql";
import { badInput } from "../../core/errors.js";
import { limitExceeded } from "../../core/limits.js";
import { initialResult } from "../../store/entity.js";
import type { Part } from "../../store/parts.js";
import type { ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { SubscriptionResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { getBoard } from "../load.js";
import { logBoardIds } from "../log-fields.js";
import { watchBoard, type Watch } from "../watch.js";
import { partsFor, chargeBoard } from "./response.js";

/**
 * The events of one subscription. If the board changes faster than the client reads, the client gets only the latest
 * version. This is not a generator, because a waiting generator would keep its last board in memory.
 */
function followBoard(context: RequestContext, id: string, parts: readonly Part[]): AsyncIterable<ReadBoard> {
  const { api, abortSignal } = context;
  const unsent: ReadBoard[] = [];
  let sent: Pick<ReadBoard, "id" | "version" | "state">;
  let watch: Watch | undefined;

  async function start(): Promise<void> {
    abortSignal.throwIfAborted();
    if (api.subscriptions >= api.limits.subscriptions) {
      throw limitExceeded("too many subscriptions are open at once", api.limits.subscriptions, "MAX_SUBSCRIPTIONS");
    }
    api.subscriptions++;
    // The signal also aborts when the subscription ends by itself.
    abortSignal.addEventListener("abort", () => api.subscriptions--);
    const board = await getBoard(context, id, parts);
    abortSignal.throwIfAborted();
    logBoardIds(context, [board]);
    watch = watchBoard(context, board.id);
    unsent.push(board);
  }

  /** Adds nothing to `unsent` if the board has been deleted. */
  async function waitForChange(changes: Watch): Promise<void> {
    context.reservation.resize(0);
    // One notification wakes every subscriber of the board, so they share this read.
    const board = await changes.next(() => api.sharedReads(sent.id, parts));
    if (board?.owner !== context.owner) return;
    if (board.version === sent.version && board.state === sent.state) return waitForChange(changes);
    // The board may have been solved before this read, but the update and the solve are still two events.
    const asWritten = initialResult(board);
    if (board.version !== sent.version && board.state !== asWritten.state) unsent.push({ ...board, ...asWritten });
    unsent.push(board);
  }

  async function next(): Promise<IteratorResult<ReadBoard>> {
    if (unsent.length === 0) await (watch ? waitForChange(watch) : start());
    const board = unsent.shift();
    if (board === undefined) return { done: true, value: undefined };
    sent = { id: board.id, version: board.version, state: board.state };
    return { value: board };
  }

  return { [Symbol.asyncIterator]: () => ({ next }) };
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
