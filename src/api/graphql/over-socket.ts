import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  GraphQLError,
  OperationTypeNode,
  createSourceEventStream,
  execute,
  getOperationAST,
  validate,
  type ExecutionArgs,
  type GraphQLSchema,
} from "graphql";
import { makeServer, type Server, type SubscribePayload } from "graphql-ws";
import { createContext, createRequestController, type Api, type RequestContext } from "../context.js";
import { CLIENT_DISCONNECTED, formatError } from "../errors.js";
import type { Reservation } from "../memory.js";
import { createEventCache, type RowEvent } from "./event-cache.js";
import { checkVariables, type QueryChecker } from "./limits.js";
import { formatResult, serialize } from "./result.js";

/** One WebSocket. */
export interface Connection {
  /** From the upgrade request, which a browser cannot set. */
  readonly authorization: string | undefined;
  readonly operations: Map<string, { readonly context: RequestContext; readonly controller: AbortController }>;
  owner?: string;
  /** Holds the message that is being handled. An operation takes it over. */
  reservation?: Reservation;
  /** Sends the parts as one message, and resolves when it has been written. */
  readonly send: (...parts: (string | Buffer)[]) => Promise<void>;
}

interface OperationArgs extends ExecutionArgs {
  readonly contextValue: RequestContext;
  readonly controller: AbortController;
  readonly payload: SubscribePayload;
  readonly sendNext: (json: string | Buffer) => Promise<void>;
}

/** Clients put the key at the top of `connectionParams` or, as GraphiQL does, under `headers`, in any letter case. */
function findAuthorization(params: Record<string, unknown> = {}): string | undefined {
  const entries = [...Object.entries(params), ...Object.entries(params.headers ?? {})];
  const value: unknown = entries.find(([name]) => name.toLowerCase() === "authorization")?.[1];
  return typeof value === "string" ? value : undefined;
}

/**
 * graphql-ws would write the JSON of each result itself, once for each subscriber. So it gets an empty stream, which
 * ends or fails when the operation does, and `run` sends the results.
 */
function asEmptyStream(run: (args: OperationArgs) => Promise<void>) {
  return (given: ExecutionArgs): AsyncIterableIterator<never> => {
    const args = given as OperationArgs;
    const { controller } = args;
    const end = { done: true, value: undefined } as const;
    return {
      [Symbol.asyncIterator]() {
        return this;
      },
      async next() {
        // A cancelled operation ends at once, because the client's next message may use its id again.
        await Promise.race([once(controller.signal, "abort"), run(args)]).catch((error: unknown) => {
          if (!controller.signal.aborted) throw error;
        });
        return end;
      },
      // The client has sent "complete", or has closed the socket.
      return() {
        controller.abort(CLIENT_DISCONNECTED);
        return Promise.resolve(end);
      },
    };
  };
}

/** The graphql-ws protocol, with the same keys, limits and errors as over HTTP. */
export function createSocketGraphql(api: Api, schema: GraphQLSchema, checkQuery: QueryChecker): Server<Connection> {
  const eventCache = createEventCache();

  function prepare(
    connection: Connection,
    id: string,
    payload: SubscribePayload,
  ): OperationArgs | readonly GraphQLError[] {
    const { owner } = connection;
    if (owner === undefined) throw new Error("graphql-ws ran an operation before it accepted the connection");
    const { operationName, variables: variableValues } = payload;
    api.keyring.countRequest(owner);
    checkVariables(variableValues, api.limits);
    const document = checkQuery(payload.query);
    const errors = validate(schema, document);
    if (errors.length > 0) return errors;

    // A subscription keeps its message for as long as it runs, and reserves memory for each event separately.
    const isSubscription = getOperationAST(document, operationName)?.operation === OperationTypeNode.SUBSCRIPTION;
    const reservation = isSubscription ? undefined : connection.reservation;
    const controller = createRequestController();
    const context = createContext(api, owner, { requestId: randomUUID(), key: owner }, controller.signal, reservation);
    controller.signal.addEventListener("abort", () => context.reservation.close());
    connection.operations.set(id, { context, controller });
    const head = `{"id":${JSON.stringify(id)},"type":"next","payload":`;
    async function sendNext(json: string | Buffer): Promise<void> {
      if (!controller.signal.aborted) await connection.send(head, json, "}");
    }
    return { schema, document, contextValue: context, controller, operationName, variableValues, payload, sendNext };
  }

  async function runOnce(args: OperationArgs): Promise<void> {
    const context = args.contextValue;
    const result = await execute(args);
    if (!context.abortSignal.aborted) await args.sendNext(serialize(context, formatResult(context, result), args));
  }

  async function runSubscription(args: OperationArgs): Promise<void> {
    const context = args.contextValue;
    const events = await createSourceEventStream(args);
    if (!(Symbol.asyncIterator in events)) return args.sendNext(JSON.stringify(formatResult(context, events)));
    const executeEvent = eventCache(args, args.payload);
    const rows = (events as AsyncIterable<RowEvent>)[Symbol.asyncIterator]();
    // A "for await" loop would keep the last row in memory while it waits for the next.
    async function sendEvent(): Promise<boolean> {
      const next = await rows.next();
      if (!next.done) await args.sendNext(await executeEvent(next.value));
      return !next.done;
    }
    while (await sendEvent());
  }

  /** `logFields` is for an operation that was refused before it started. */
  function finish({ operations }: Connection, id: string, logFields = operations.get(id)?.context.logFields): void {
    operations.get(id)?.controller.abort(CLIENT_DISCONNECTED);
    operations.delete(id);
    if (logFields) api.log.info(logFields, "socket operation");
  }

  return makeServer<Record<string, unknown>, Connection>({
    connectionInitWaitTimeout: api.settings.stallTimeoutMs,
    execute: asEmptyStream(runOnce),
    subscribe: asEmptyStream(runSubscription),
    onConnect({ extra, connectionParams }) {
      try {
        extra.owner = api.keyring.identify(findAuthorization(connectionParams) ?? extra.authorization);
        return true;
      } catch {
        api.metrics.errors.inc({ code: "UNAUTHENTICATED" });
        return false;
      }
    },
    onSubscribe({ extra }, id, payload) {
      try {
        return prepare(extra, id, payload);
      } catch (error) {
        return [error instanceof GraphQLError ? error : new GraphQLError("refused", { originalError: error as Error })];
      }
    },
    onError({ extra }, id, _payload, errors) {
      const logFields = extra.operations.get(id)?.context.logFields ?? { requestId: randomUUID(), key: extra.owner };
      const formatted = errors.map((error) => formatError(api, logFields, error));
      finish(extra, id, logFields);
      return formatted;
    },
    onComplete: ({ extra }, id) => finish(extra, id),
  });
}
