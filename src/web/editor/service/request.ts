import { create } from "zustand";
import { PathboardError, type ErrorCode } from "../../../core/errors.js";
import { ENDPOINT } from "../../shared/endpoint.js";
import { authorizationHeader, readKey, saveKey } from "../../shared/key.js";

export type Connection = "fine" | "away" | "key needed" | "key refused";
export const useConnection = create<Connection>(() => "fine");

export const RETRY_MS = 1000;
const SILENCE_MS = 60_000;
/** The `Date` header has whole seconds, and a server may reuse it for another second. */
const DATE_PRECISION_MS = 2000;
const TOO_LARGE = {
  message: "that is more than the service takes in one request",
  extensions: { code: "LIMIT_EXCEEDED" },
} as const;
/** The reply that asks us to slow down. */
const TOO_MANY: Reply<never> = {};

interface Reply<Data> {
  readonly data?: Data;
  readonly errors?: {
    message: string;
    extensions?: { code?: ErrorCode | "INTERNAL_SERVER_ERROR"; line?: number; column?: number } & Pick<
      PathboardError,
      "field" | "limit"
    >;
  }[];
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

let lastAnswerAt = 0;

/** Whether this time had come at the service's last answer. The service's clock decides, since the browser's may be wrong. */
export function hasPassed(time: string | null): boolean {
  return time !== null && Date.parse(time) < lastAnswerAt + DATE_PRECISION_MS;
}

/** `crypto.randomUUID` is missing on a page that is served over plain HTTP. */
export function newRequestId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function offerKey(key: string): void {
  saveKey(key);
  useConnection.setState("fine");
}

/**
 * Sends a request, and sends it again for as long as the service is away or needs a key. So it may arrive twice, and
 * must be safe to repeat. Throws a PathboardError if it is refused, and a plain Error if the service failed.
 */
export async function request<Data>(query: string, variables: object, signal?: AbortSignal): Promise<Data> {
  for (;;) {
    const data = await requestOnce<Data>(query, variables, signal);
    if (data !== null) return data;
  }
}

/** As `request`, but the service carries it out at most once. Gives null, after a pause, if it is not known whether it did. */
export async function requestOnce<Data>(query: string, variables: object, signal?: AbortSignal): Promise<Data | null> {
  const body = JSON.stringify({ query, variables });
  for (;;) {
    const key = readKey();
    const reply = await post<Data>(body, key, signal);
    signal?.throwIfAborted();
    const error = reply?.errors?.[0];
    const { code, line, column, field, limit } = error?.extensions ?? {};
    if (reply === null || reply === TOO_MANY || code === "UNAVAILABLE") {
      useConnection.setState("away");
      await pause(RETRY_MS);
      if (reply !== TOO_MANY) return null;
    } else if (code === "UNAUTHENTICATED") {
      if (key === readKey()) await askForKey(key === "" ? "key needed" : "key refused");
    } else {
      if (useConnection.getState() === "away") useConnection.setState("fine");
      if (error === undefined) return reply.data as Data;
      if (code === undefined || code === "INTERNAL_SERVER_ERROR") throw new Error(error.message);
      throw new PathboardError(code, error.message, {
        field,
        limit,
        position: line === undefined ? undefined : { line, column },
      });
    }
  }
}

/** Null when no GraphQL answer came. */
async function post<Data>(body: string, key: string, signal?: AbortSignal): Promise<Reply<Data> | null> {
  try {
    const response = await fetch(ENDPOINT, {
      method: "POST",
      headers: { "content-type": "application/json", ...authorizationHeader(key) },
      body,
      signal: AbortSignal.any([AbortSignal.timeout(SILENCE_MS), ...(signal ? [signal] : [])]),
    });
    lastAnswerAt = Date.parse(response.headers.get("date") ?? "");
    if (response.status === 429) return TOO_MANY;
    if (response.status === 413) return { errors: [TOO_LARGE] };
    const reply = (await response.json()) as Reply<Data>;
    return "data" in reply || "errors" in reply ? reply : null;
  } catch {
    return null;
  }
}

function askForKey(reason: Connection): Promise<void> {
  useConnection.setState(reason);
  return new Promise((resolve) => {
    const stop = useConnection.subscribe((connection) => {
      if (connection !== "fine") return;
      stop();
      resolve();
    });
  });
}
