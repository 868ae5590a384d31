import { createHash } from "node:crypto";
import { execute, type ExecutionArgs } from "graphql";
import type { SubscribePayload } from "graphql-ws";
import { LRUCache } from "lru-cache";
import { createContext, type RequestContext } from "../context.js";
import { formatResult, serialize } from "./result.js";

type Json = string | Buffer;
type SubscriptionArgs = ExecutionArgs & { readonly contextValue: RequestContext };

/** A board or a plan, as a subscription sends it. */
export interface RowEvent<Row = unknown> {
  readonly row: Row;
  /** Names the row in this state. */
  readonly key: string;
  readonly isFinal: boolean;
}

/** Gives a subscription the function that turns each of its events into JSON. */
export type EventCache = (args: SubscriptionArgs, payload: SubscribePayload) => (event: RowEvent) => Promise<Json>;

const CACHE_LIMITS = { max: 10_000, maxSize: 40_000_000, ttl: 10_000 };

/** An event is executed once for all subscribers that sent the same operation, and they share its bytes. */
export function createEventCache(): EventCache {
  const finished = new LRUCache<string, Json>({ ...CACHE_LIMITS, sizeCalculation: (json) => json.length });
  const running = new Map<string, Promise<Json | undefined>>();

  /** Undefined if the subscriber left, which may have cut the result short. */
  async function run(args: SubscriptionArgs, { row, isFinal }: RowEvent, key: string): Promise<Json | undefined> {
    const { api, owner, logFields, abortSignal, reservation } = args.contextValue;
    // Each event has the limits of one request. Its row may have changed since it was read.
    const context = { ...createContext(api, owner, logFields, abortSignal, reservation), feedPosition: null };
    const result = await execute({ ...args, rootValue: row, contextValue: context });
    if (abortSignal.aborted) return undefined;
    const json = serialize(context, formatResult(context, result), args);
    // An error may be temporary, and the `settled` field of a PENDING board changes when it is solved.
    if (result.errors === undefined && isFinal && !context.readsPlans) finished.set(key, json);
    return json;
  }

  return (args, { query, variables, operationName }) => {
    const { abortSignal, reservation } = args.contextValue;
    const operation = createHash("sha256")
      .update(JSON.stringify([query, variables, operationName]))
      .digest("base64");

    return async (event) => {
      const key = `${event.key}/${operation}`;
      for (;;) {
        abortSignal.throwIfAborted();
        let shared = finished.get(key) ?? running.get(key);
        // Only the subscriber that executes the event holds memory for it.
        if (shared !== undefined) reservation.resize(0);
        else running.set(key, (shared = run(args, event, key).finally(() => running.delete(key))));
        const json = await shared;
        if (json !== undefined) return json;
      }
    };
  };
}
