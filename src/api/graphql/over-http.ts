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
import { presentError } from "../errors.js";
import { sendJson, type Exchange } from "../http/exchange.js";
import { readOperation } from "../http/operation.js";
import { checkVariables } from "./json-limits.js";
import type { QueryChecker } from "./query-limits.js";

/** A request this long lets others have a turn between its steps. */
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
    // Errors pass through as they are, to be presented below, where the request is known.
    formatError: (_formatted, error) => error as GraphQLFormattedError,
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  return async (exchange, context) => {
    const { operation, bytes } = await readOperation(exchange, api.limits);
    if (bytes > LONG_REQUEST_BYTES) await nextTurn();
    checkVariables(operation.variables, api.limits);
    checkQuery(operation.query);
    if (bytes > LONG_REQUEST_BYTES) await nextTurn();

    // Told the method, Apollo refuses a mutation by GET.
    const http = { method: exchange.request.method ?? "", headers: new HeaderMap(), search: "", body: undefined };
    const response = await apollo.executeOperation({ ...operation, http }, { contextValue: context });
    if (response.body.kind !== "single") throw new Error("GraphQL answered in parts, which the schema does not offer");
    if (context.abortSignal.aborted) return;
    const { data, errors } = response.body.singleResult;
    const presented = errors?.map((error) => presentError(api, context.trace, error));
    sendJson(exchange.response, response.http.status ?? 200, {
      errors: presented,
      data,
      extensions: context.warnings.length > 0 ? { warnings: context.warnings } : undefined,
    });
  };
}
