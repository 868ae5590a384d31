import { badInput, type ErrorCode, PathboardError } from "../../core/errors.js";
import { badFlag, type Flags } from "./flags.js";
import { printable, reasonFor } from "./reasons.js";

export interface Service {
  readonly endpoint: URL;
  readonly key: string | undefined;
}

interface Reply<T> {
  readonly data?: T | null;
  readonly errors?: readonly { readonly message?: unknown; readonly extensions?: { readonly code?: ErrorCode } }[];
}

/** A request can have both: a board may be stored although the wait for its path is refused. */
export interface Outcome<T> {
  readonly data: T | null;
  readonly refusal: PathboardError | null;
}

const REQUEST_TIMEOUT_MS = 120_000;

/** The service that the flags name, if any. */
export function findService({ server, key: keyFlag }: Flags): Service | null {
  if (server === undefined) {
    if (keyFlag !== undefined) throw badInput("--key applies only with --server");
    return null;
  }
  const endpoint = URL.parse(server.includes("://") ? server : `http://${server}`);
  if (endpoint?.username || endpoint?.password) throw badInput("--server may not hold a password; use --key");
  if (endpoint === null || !["http:", "https:"].includes(endpoint.protocol)) {
    throw badFlag("--server", server, "a URL such as http://127.0.0.1:8080");
  }
  const path = endpoint.pathname.replace(/\/+$/, "");
  endpoint.pathname = /\/(graphql|query)$/.test(path) ? path : `${path}/graphql`;

  const key = (keyFlag ?? process.env.PATHBOARD_KEY)?.trim() || undefined;
  if (key !== undefined && /[^ -~]/.test(key)) throw badInput("the key may hold only printable ASCII characters");
  return { endpoint, key };
}

export async function ask<T>({ endpoint, key }: Service, query: string, variables: object): Promise<Outcome<T>> {
  let response: Response;
  try {
    response = await fetch(endpoint, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key !== undefined && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ query, variables }),
      // A redirect would carry the board somewhere that the user did not name.
      redirect: "manual",
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
  } catch (error) {
    const reason = reasonFor((error as Error).cause ?? error) || "connection failed";
    const message = `cannot reach ${endpoint.href}: ${printable(reason)}`;
    return { data: null, refusal: new PathboardError("UNAVAILABLE", message) };
  }

  const reply = (await response.json().catch(() => null)) as Reply<T> | null;
  const data = reply?.data ?? null;
  const error = reply?.errors?.[0];
  if (typeof error?.message !== "string") {
    return { data, refusal: data === null ? notPathboard(endpoint, `HTTP ${response.status}`) : null };
  }
  const code = error.extensions?.code ?? "UNAVAILABLE";
  const problem = key === undefined ? "needs a key" : "does not accept this key";
  const message =
    code === "UNAUTHENTICATED"
      ? `the service ${problem}; give one with --key or PATHBOARD_KEY`
      : `the service says: ${printable(error.message)}`;
  return { data, refusal: new PathboardError(code, message) };
}

export function notPathboard(endpoint: URL, found: string): PathboardError {
  return new PathboardError("UNAVAILABLE", `${endpoint.href} did not answer as a Pathboard service does (${found})`);
}
