import type { IncomingMessage, ServerResponse } from "node:http";
import type { Trace } from "../context.js";

/** One HTTP request and its response. */
export interface Exchange {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly path: string;
  /** What follows the `?`. */
  readonly search: string;
  readonly trace: Trace;
  readonly abortSignal: AbortSignal;
}

export function splitUrl(url = "/"): { path: string; search: string } {
  const mark = url.indexOf("?");
  return mark < 0 ? { path: url, search: "" } : { path: url.slice(0, mark), search: url.slice(mark + 1) };
}

export function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.statusCode = status;
  response.setHeader("content-type", "application/json; charset=utf-8").setHeader("cache-control", "no-store");
  response.end(JSON.stringify(value));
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
