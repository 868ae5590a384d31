import { badInput } from "../../core/errors.js";
import { isRecord } from "../../core/board/values.js";
import { formatCount } from "../../core/limits.js";
import type { RequestContext } from "../context.js";
import { CLIENT_DISCONNECTED } from "../errors.js";
import { checkValueCount, tooManyBytes } from "../graphql/limits.js";
import { bytesToReserve } from "../memory.js";
import { GRAPHQL_RESPONSE_TYPE, withStatus, type Exchange } from "./exchange.js";

export interface Operation {
  /** A persisted query can leave it out. */
  readonly query?: string;
  readonly variables?: Record<string, unknown>;
  readonly operationName?: string;
  /** From `extensions`, and not yet checked. */
  readonly persistedQuery?: unknown;
}

/** Reads a GraphQL request from a POST's JSON body, or from a GET's URL. */
export async function readOperation(
  exchange: Exchange,
  context: RequestContext,
): Promise<{ operation: Operation; bytes: number }> {
  const { request, search, mediaType } = exchange;
  // Malformed extensions are ignored, unless the client asks for GraphQL's own media type.
  const isStrict = mediaType === GRAPHQL_RESPONSE_TYPE;
  if (request.method === "GET") {
    const { variables, extensions, ...rest } = Object.fromEntries(new URLSearchParams(search));
    const body = {
      ...rest,
      variables: variables ? parseJson(variables, "variables") : null,
      extensions: extensions ? parseExtensions(extensions) : null,
    };
    const operation = checkOperation(body, isStrict);
    return { operation, bytes: search.length };
  }
  // A browser lets any web page post the other content types without a CORS preflight.
  if (!/^application\/json\s*(;|$)/i.test(request.headers["content-type"] ?? "")) {
    throw withStatus(415, badInput("the request needs the header Content-Type: application/json"));
  }
  const body = await readBody(exchange, context);
  context.reservation.resize(body.length);
  await context.reservation.reserve(context.api.memory.capEstimate(checkValueCount(body, context.api.limits)));
  const operation = checkOperation(parseJson(body.toString().replace(/^\uFEFF/, ""), "the request's body"), isStrict);
  return { operation, bytes: body.length };
}

/** Until there is memory for the body, the socket is not read, and TCP flow control makes the client wait. */
function readBody({ request, response }: Exchange, { api, reservation }: RequestContext): Promise<Buffer> {
  const { limits, settings } = api;
  return new Promise((resolve, reject) => {
    const declared = Number(request.headers["content-length"] ?? NaN);
    if (declared > limits.requestBytes) throw withStatus(413, tooManyBytes(limits, declared));
    const chunks: Buffer[] = [];
    let bytes = 0;
    let stallTimer: NodeJS.Timeout | undefined;

    function stopReading(): void {
      clearTimeout(stallTimer);
      request.off("data", onData).off("end", onEnd).pause();
      chunks.length = 0;
    }
    function fail(error: Error): void {
      stopReading();
      reject(error);
    }
    function onStalled(): void {
      const message = `the request's body stopped for ${formatCount(settings.stallTimeoutMs)} ms (STALL_TIMEOUT_MS)`;
      response.setHeader("connection", "close");
      fail(withStatus(408, badInput(message)));
    }
    function resume(): void {
      stallTimer = setTimeout(onStalled, settings.stallTimeoutMs);
      request.resume();
    }
    function onData(chunk: Buffer): void {
      stallTimer?.refresh();
      bytes += chunk.length;
      if (bytes > limits.requestBytes) return fail(withStatus(413, tooManyBytes(limits)));
      chunks.push(chunk);
      const needed = declared || bytesToReserve(bytes, limits.requestBytes);
      if (reservation.tryReserve(needed)) return;
      clearTimeout(stallTimer);
      request.pause();
      reservation.reserve(needed).then(resume, fail);
    }
    function onEnd(): void {
      resolve(Buffer.concat(chunks));
      stopReading();
    }
    request.on("data", onData).on("end", onEnd);
    request.on("error", () => fail(CLIENT_DISCONNECTED));
    resume();
  });
}

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badInput(`${what} is not JSON: ${(error as Error).message}`);
  }
}

/** Text that is not JSON stays a string, which `checkOperation` treats as malformed. */
function parseExtensions(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function missingQuery(): Error {
  return badInput('the request needs one object with a "query"; the playground is at /');
}

function checkOperation(body: unknown, isStrict: boolean): Operation {
  if (!isRecord(body)) throw missingQuery();
  const [query, variables, operationName, extensions] = ["query", "variables", "operationName", "extensions"].map(
    (name) => body[name] ?? undefined,
  );
  if (query !== undefined && typeof query !== "string") throw missingQuery();
  if (variables !== undefined && !isRecord(variables)) throw badInput('"variables" must be an object');
  if (isStrict && extensions !== undefined && !isRecord(extensions)) throw badInput('"extensions" must be an object');
  if (operationName !== undefined && typeof operationName !== "string") {
    throw badInput('"operationName" must be a string');
  }
  return {
    query: query || undefined,
    variables,
    operationName: operationName || undefined,
    persistedQuery: isRecord(extensions) ? extensions.persistedQuery : undefined,
  };
}
