import type { IncomingMessage, ServerResponse } from "node:http";
import type { Readable } from "node:stream";
import type { LogFields } from "../log-fields.js";
import { takeTurn } from "../graphql/pace.js";

export const JSON_TYPE = "application/json";
export const GRAPHQL_RESPONSE_TYPE = "application/graphql-response+json";
/** Sent with UNAVAILABLE. */
export const RETRY_AFTER_SECONDS = 2;

/** One HTTP request and its response. */
export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly path: string;
  /** What follows the `?`. */
  readonly search: string;
  /** The media type of a JSON response. */
  readonly mediaType: string;
  readonly logFields: LogFields;
  readonly abortSignal: AbortSignal;
}

export function splitUrl(url = "/"): { path: string; search: string } {
  const mark = url.indexOf("?");
  return mark < 0 ? { path: url, search: "" } : { path: url.slice(0, mark), search: url.slice(mark + 1) };
}

/** GraphQL's own media type, for a client that names it and does not give JSON a higher quality value. */
export function negotiateMediaType(accept = ""): string {
  if (!/graphql-response/i.test(accept)) return JSON_TYPE;
  const qualities = new Map<string, number>();
  for (const range of accept.toLowerCase().split(",")) {
    qualities.set(range.split(";")[0].trim(), Number(/;\s*q=([\d.]+)/.exec(range)?.[1] ?? 1));
  }
  const quality = qualities.get(GRAPHQL_RESPONSE_TYPE) ?? 0;
  return quality > 0 && quality >= (qualities.get(JSON_TYPE) ?? 0) ? GRAPHQL_RESPONSE_TYPE : JSON_TYPE;
}

export function sendJson(response: ServerResponse, status: number, json: string | Buffer, mediaType: string): void {
  response.statusCode = status;
  response.setHeader("content-type", `${mediaType}; charset=utf-8`).setHeader("cache-control", "no-store");
  response.end(json);
}

/**
 * Reads and drops the rest of a refused upload, because a client that is cut off never sees the response. It reads one
 * chunk a turn, since hundreds of uploads at full speed would delay every other request.
 */
export function discardInput(input: Readable): void {
  input.removeAllListeners("data").on("data", () => {
    input.pause();
    void takeTurn().then(() => input.resume());
  });
  input.resume();
}

const statuses = new WeakMap<Error, number>();

/** Gives an error another HTTP status than the usual one for its code. */
export function withStatus(status: number, error: Error): Error {
  statuses.set(error, status);
  return error;
}

const STATUS_OF_CODE: Partial<Record<string, number>> = {
  BAD_USER_INPUT: 400,
  LIMIT_EXCEEDED: 400,
  UNAUTHENTICATED: 401,
  NOT_FOUND: 404,
  UNAVAILABLE: 503,
};

export function statusOf(error: unknown, code: unknown): number {
  return statuses.get(error as Error) ?? STATUS_OF_CODE[String(code)] ?? 500;
}
