import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { PathboardError } from "../core/errors.js";
import { codeOf, describeOutage, isOutage, UNTRANSLATABLE_CHARACTER } from "../store/outage.js";
import type { Logger } from "../telemetry/log.js";
import type { Metrics } from "../telemetry/metrics.js";
import type { LogFields } from "./log-fields.js";

/** GraphQL quotes a bad value in its message, however long it is. */
const MAX_MESSAGE_LENGTH = 1000;

/** The reason with which a request's work is aborted. No client receives it. */
export const CLIENT_DISCONNECTED = new PathboardError("UNAVAILABLE", "the client has disconnected");

export function notFound(noun: string, id: string): PathboardError {
  return new PathboardError("NOT_FOUND", `there is no ${noun} with the id ${JSON.stringify(id.slice(0, 40))}`);
}

/** The error as the client sees it: never with a stack, SQL or an address. Unexpected errors are logged in full. */
export function formatError(
  api: { readonly log: Logger; readonly metrics: Metrics },
  logFields: LogFields,
  error: unknown,
): GraphQLFormattedError {
  const cause = causeOf(error);
  const { message, extensions } = describeError(cause);
  if (extensions.code === "INTERNAL_SERVER_ERROR") {
    api.log.error({ requestId: logFields.requestId, error: cause }, "a request failed");
  }
  api.metrics.errors.inc({ code: extensions.code });
  if (!(logFields.errors ??= []).includes(extensions.code)) logFields.errors.push(extensions.code);

  const { locations, path } = error instanceof GraphQLError ? error : { locations: undefined, path: undefined };
  return { message: shorten(message), locations, path, extensions };
}

/** GraphQL wraps what a resolver throws in an error of its own. */
function causeOf(error: unknown): unknown {
  const original = error instanceof GraphQLError ? error.originalError : undefined;
  return original === undefined || original instanceof GraphQLError ? error : original;
}

type Extensions = { code: string; field?: string; limit?: string };

export function describeError(cause: unknown): { message: string; extensions: Extensions } {
  if (cause instanceof PathboardError) {
    const { message, code, field, limit, position } = cause;
    return { message, extensions: { code, field, limit, ...position } };
  }
  if (isOutage(cause)) {
    return { message: `${describeOutage(cause)}; try again shortly`, extensions: { code: "UNAVAILABLE" } };
  }
  if (codeOf(cause) === UNTRANSLATABLE_CHARACTER) {
    const message = "the database's encoding is not UTF8, and lacks a character of this request";
    return { message, extensions: { code: "BAD_USER_INPUT" } };
  }
  // GraphQL's own errors are about the query's syntax, its fields or its values.
  if (cause instanceof GraphQLError) return { message: cause.message, extensions: { code: "BAD_USER_INPUT" } };
  return { message: "the service failed; its log has the cause", extensions: { code: "INTERNAL_SERVER_ERROR" } };
}

function shorten(message: string): string {
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  return `${message.slice(0, MAX_MESSAGE_LENGTH / 2)} … ${message.slice(-MAX_MESSAGE_LENGTH / 2)}`;
}
