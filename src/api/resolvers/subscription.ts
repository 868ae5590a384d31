import type { GraphQLResolveInfo } from "graphql";
import { badInput } from "../../core/errors.js";
import { limitExceeded } from "../../core/limits.js";
import { isFinal } from "../../store/tables.js";
import type { RequestContext } from "../context.js";
import type { RowEvent } from "../graphql/event-cache.js";
import { selectionOf } from "../graphql/selection.js";
import { getRow } from "../load.js";
import type { ReadJob } from "../rows.js";
import { watchRow, type Watch } from "../watch.js";
import type { Kind } from "./kind.js";

/**
 * The events of one subscription. If the row changes faster than the client reads, the client gets only the latest
 * state. This is not a generator, because a waiting generator would keep its last row in memory.
 */
function follow<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  kind: Kind<Row, P>,
  id: string,
  parts: readonly P[],
): AsyncIterable<RowEvent<Row>> {
  const { api, abortSignal } = context;
  const rows = kind.rowsOf(api);
  const unsent: Row[] = [];
  let sent: { id: string; version?: number; stamp: string };
  let hasEnded = false;
  let watch: Watch | undefined;

  async function start(): Promise<void> {
    abortSignal.throwIfAborted();
    if (api.subscriptions >= api.limits.subscriptions) {
      throw limitExceeded("too many subscriptions are open at once", api.limits.subscriptions, "MAX_SUBSCRIPTIONS");
    }
    api.subscriptions++;
    // The signal also aborts when the subscription ends by itself.
    abortSignal.addEventListener("abort", () => api.subscriptions--);
    const row = await getRow(context, rows, id, parts);
    abortSignal.throwIfAborted();
    kind.log(context, [row]);
    watch = watchRow(context, rows.table, row);
    unsent.push(row);
  }

  /** Adds nothing to `unsent` if the row has been deleted, or has expired. */
  async function waitForChange(changes: Watch): Promise<void> {
    context.reservation.resize(0);
    // One notification wakes every subscriber of the row, so they share this read.
    const row = await changes.next(() => rows.findShared(sent.id, parts));
    if (row?.owner !== context.owner) return;
    if (kind.stampOf(row) === sent.stamp) return waitForChange(changes);
    const missed = kind.missedEvent?.(row, sent.version);
    if (missed) unsent.push(missed);
    unsent.push(row);
  }

  async function next(): Promise<IteratorResult<RowEvent<Row>>> {
    if (unsent.length === 0 && !hasEnded) await (watch ? waitForChange(watch) : start());
    const row = unsent.shift();
    if (row === undefined) return { done: true, value: undefined };
    sent = { id: row.id, version: row.version, stamp: kind.stampOf(row) };
    const final = isFinal(rows.table, row);
    hasEnded = final && !kind.canBeUpdated;
    return { value: { row, key: `${row.id}/${sent.stamp}`, isFinal: final } };
  }

  return { [Symbol.asyncIterator]: () => ({ next }) };
}

interface Subscription<Row> {
  subscribe(
    root: unknown,
    args: { id: string },
    context: RequestContext,
    info: GraphQLResolveInfo,
  ): AsyncIterable<RowEvent<Row>>;
  resolve(row: Row | undefined, args: unknown, context: RequestContext, info: GraphQLResolveInfo): Row;
}

/** `boardChanged` or `planChanged`. */
export function subscriptionTo<Row extends ReadJob<P>, P extends string>(kind: Kind<Row, P>): Subscription<Row> {
  return {
    subscribe: (_root, { id }, context, info) => follow(context, kind, id, kind.partsFor([selectionOf(info)])),
    resolve(row, _args, context, info) {
      if (row === undefined) throw badInput("a subscription needs a WebSocket (graphql-ws), at this same address");
      kind.charge(context, [row], selectionOf(info));
      return row;
    },
  };
}
