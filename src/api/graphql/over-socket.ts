import { randomUUID } from "node:crypto";
import { GraphQLError, validate, type ExecutionArgs, type GraphQLFormattedError, type GraphQLSchema } from "graphql";
import { makeServer, type Server, type SubscribePayload } from "graphql-ws";
import { createContext, createRequestController, type Api, type Trace } from "../context.js";
import { presentError } from "../errors.js";
import { checkVariables } from "./json-limits.js";
import type { QueryChecker } from "./query-limits.js";

/** One WebSocket. */
export interface Connection {
  /** From the upgrade request, which a browser cannot set. */
  readonly authorization: string | undefined;
  readonly operations: Map<string, { readonly trace: Trace; readonly gone: AbortController }>;
  owner?: string;
}

/** Clients put the key at the top of `connectionParams` or, as GraphiQL does, under `headers`, in any letter case. */
function findAuthorization(params: Record<string, unknown> = {}): string | undefined {
  const entries = [...Object.entries(params), ...Object.entries(params.headers ?? {})];
  const value: unknown = entries.find(([name]) => name.toLowerCase() === "authorization")?.[1];
  return typeof value === "string" ? value : undefined;
}

/** The graphql-ws protocol, with the same keys, limits and errors as over HTTP. */
export function createSocketGraphql(api: Api, schema: GraphQLSchema, checkQuery: QueryChecker): Server<Connection> {
  function prepare(
    connection: Connection,
    id: string,
    payload: SubscribePayload,
  ): ExecutionArgs | readonly GraphQLError[] {
    const { owner } = connection;
    if (owner === undefined) throw new Error("graphql-ws ran an operation before it accepted the connection");
    const operation = { trace: { requestId: randomUUID(), key: owner }, gone: createRequestController() };
    connection.operations.set(id, operation);
    api.keyring.countRequest(owner);
    checkVariables(payload.variables, api.limits);
    const document = checkQuery(payload.query);
    const errors = validate(schema, document);
    if (errors.length > 0) return errors;
    const contextValue = createContext(api, owner, operation.trace, operation.gone.signal);
    operation.gone.signal.addEventListener("abort", () => contextValue.reservation.close());
    return { schema, document, contextValue, operationName: payload.operationName, variableValues: payload.variables };
  }

  function present(connection: Connection, id: string, errors: readonly GraphQLError[]): GraphQLFormattedError[] {
    const trace = connection.operations.get(id)?.trace ?? { requestId: randomUUID() };
    return errors.map((error) => presentError(api, trace, error));
  }

  function finish({ operations }: Connection, id: string): void {
    const operation = operations.get(id);
    if (operation) api.log.info(operation.trace, "socket operation");
    operation?.gone.abort();
    operations.delete(id);
  }

  return makeServer<Record<string, unknown>, Connection>({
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
    onNext: ({ extra }, id, _payload, _args, { data, errors }) => ({
      errors: errors && present(extra, id, errors),
      data,
    }),
    onError({ extra }, id, _payload, errors) {
      const presented = present(extra, id, errors);
      finish(extra, id);
      return presented;
    },
    onComplete: ({ extra }, id) => finish(extra, id),
  });
}
