import { setImmediate as nextTurn } from "node:timers/promises";
import { ApolloServer, HeaderMap } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { GraphQLFormattedError, GraphQLSchema } from "graphql";
import type { Api, RequestContext } from "../context.js";
import { GRAPHQL_RESPONSE_TYPE, JSON_TYPE, RETRY_AFTER_SECONDS, sendJson, type Exchange } from "../http/exchange.js";
import { readOperation } from "../http/operation.js";
import { checkVariables, type QueryChecker } from "./limits.js";
import { PERSISTED_QUERY_NOT_FOUND, createQueryFinder } from "./persisted-queries.js";
import { formatResult, serialize } from "./result.js";

/** A request this long yields to the event loop between its steps. */
const LONG_REQUEST_BYTES = 100_000;

export type HttpGraphql = (exchange: Exchange, context: RequestContext) => Promise<void>;

export async function startHttpGraphql(
  api: Api,
  schema: GraphQLSchema,
  checkQuery: QueryChecker,
): Promise<HttpGraphql> {
  const apollo = new ApolloServer<RequestContext>({
    schema,
    logger: api.log,
    introspection: true,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    includeStacktraceInErrorResponses: false,
    // Errors pass through unchanged. They are formatted below, where the request is known.
    formatError: (_formatted, error) => error as GraphQLFormattedError,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  const findQuery = createQueryFinder();

  return async (exchange, context) => {
    const { request, response, mediaType } = exchange;
    const { operation, bytes } = await readOperation(exchange, context);
    const { variables, operationName } = operation;
    const query = findQuery(context.owner, operation);
    // Clients expect status 200 here, which GraphQL's own media type does not allow without data.
    if (query === undefined) return sendJson(response, 200, JSON.stringify(PERSISTED_QUERY_NOT_FOUND), JSON_TYPE);
    if (bytes > LONG_REQUEST_BYTES) await nextTurn();
    checkVariables(variables, api.limits);
    const document = checkQuery(query);
    if (bytes > LONG_REQUEST_BYTES) await nextTurn();

    // Apollo needs the method to refuse a mutation by GET.
    const http = { method: request.method ?? "", headers: new HeaderMap(), search: "", body: undefined };
    const executed = await apollo.executeOperation(
      { query, variables, operationName, http },
      { contextValue: context },
    );
    if (executed.body.kind !== "single")
      throw new Error("GraphQL returned an incremental result, which the schema does not offer");
    if (context.abortSignal.aborted) return;
    const result = formatResult(context, executed.body.singleResult);
    const status =
      executed.http.status ?? (mediaType === GRAPHQL_RESPONSE_TYPE && result.data === undefined ? 400 : 200);
    if (status === 405) response.setHeader("allow", "POST");
    if (context.logFields.errors?.includes("UNAVAILABLE")) response.setHeader("retry-after", RETRY_AFTER_SECONDS);
    sendJson(response, status, serialize(context, result, { document, operationName }), mediaType);
  };
}
