import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { PathboardError, badInput } from "../../core/errors.js";
import { createContext, createRequestController, type Api, type RequestContext } from "../context.js";
import { CLIENT_DISCONNECTED, formatError } from "../errors.js";
import type { HttpGraphql } from "../graphql/over-http.js";
import {
  JSON_TYPE,
  RETRY_AFTER_SECONDS,
  discardInput,
  negotiateMediaType,
  sendJson,
  splitUrl,
  statusOf,
  withStatus,
  type Exchange,
} from "./exchange.js";
import { addCorsHeaders, checkCaller } from "./origins.js";
import { createPages } from "./pages.js";
import { isPicturePath, sendPicture } from "./pictures.js";
import { createProbes } from "./probes.js";

export const GRAPHQL_PATHS: readonly string[] = ["/graphql", "/query"];
/** nginx's status for a client that closed first. It is only ever logged. */
const CLIENT_CLOSED = 499;

type Route = "graphql" | "picture" | "probe" | "page";

export function createRouter(api: Api, graphql: HttpGraphql): RequestListener {
  const probes = createProbes(api.database, api.metrics);
  const pages = createPages();

  function routeOf(path: string): Route {
    if (GRAPHQL_PATHS.includes(path)) return "graphql";
    if (probes.has(path)) return "probe";
    return isPicturePath(path) ? "picture" : "page";
  }

  async function handle(route: Route, exchange: Exchange): Promise<void> {
    const { request, response, path } = exchange;
    addCorsHeaders(api.settings, request, response);
    if (route !== "probe") checkCaller(api.settings, request);
    if (request.method === "OPTIONS") return void response.writeHead(204).end();
    checkMethod(exchange, route === "graphql" ? ["GET", "POST"] : ["GET", "HEAD"]);

    if (route === "probe") return probes.get(path)?.(response);
    if (route !== "page") {
      const context = authenticate(api, exchange);
      await (route === "graphql" ? graphql : sendPicture)(exchange, context);
      // From here on, the request holds only the bytes that the client has not read.
      return context.reservation.resize(response.writableLength);
    }
    const missing = `there is nothing at ${JSON.stringify(path)}; GraphQL is at /graphql`;
    pages(request, response, () => sendError(api, exchange, new PathboardError("NOT_FOUND", missing)));
  }

  return (request, response) => {
    const { path, search } = splitUrl(request.url);
    const route = routeOf(path);
    const mediaType = route === "graphql" ? negotiateMediaType(request.headers.accept) : JSON_TYPE;
    const exchange = {
      request,
      response,
      path,
      search,
      mediaType,
      ...observeRequest(api, route, path, request, response),
    };
    void handle(route, exchange)
      .catch((error: unknown) => sendError(api, exchange, error))
      .then(() => closeIfStalled(response, api.settings.stallTimeoutMs));
  };
}

/** Node's socket timeout counts a partly written response as activity, so a slow reader is not affected. */
function closeIfStalled(response: ServerResponse, timeoutMs: number): void {
  if (response.writableFinished || response.destroyed) return;
  response.setTimeout(timeoutMs, () => response.destroy());
  // The connection's next request may wait for longer than this.
  response.prependListener("finish", () => response.socket?.setTimeout(0));
}

/** Gives the request its id, and logs and measures it when it ends. */
function observeRequest(
  api: Api,
  route: Route,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Pick<Exchange, "logFields" | "abortSignal"> {
  const startedAt = performance.now();
  const givenId = String(request.headers["x-request-id"] ?? "");
  const logFields = { requestId: /^[\w.:-]{1,64}$/.test(givenId) ? givenId : randomUUID() };
  const controller = createRequestController();
  response.setHeader("x-request-id", logFields.requestId).setHeader("x-content-type-options", "nosniff");
  if (response.socket === null) closeWithConnection(request, response);
  response.once("close", () => {
    // Node also reports a response as finished when its connection closes before everything is written.
    const wasSent = response.writableFinished && !request.socket.destroyed;
    if (!wasSent) controller.abort(CLIENT_DISCONNECTED);
    const status = wasSent ? response.statusCode : CLIENT_CLOSED;
    const ms = performance.now() - startedAt;
    api.metrics.requests.observe({ route, status }, ms / 1000);
    const level = route === "probe" || route === "page" ? "debug" : "info";
    api.log[level]({ method: request.method, path, status, ms: Math.round(ms * 10) / 10, ...logFields }, "request");
  });
  return { logFields, abortSignal: controller.signal };
}

/** Node does not close a pipelined response whose connection ends before its turn. */
function closeWithConnection({ socket }: IncomingMessage, response: ServerResponse): void {
  const close = (): void => void response.emit("close");
  socket.setMaxListeners(0).once("close", close);
  response.once("socket", () => socket.off("close", close));
}

function checkMethod({ request, response, path }: Exchange, allowed: readonly string[]): void {
  if (allowed.includes(request.method ?? "")) return;
  response.setHeader("allow", allowed.join(", "));
  const hint = GRAPHQL_PATHS.includes(path) ? "" : "; GraphQL is at /graphql";
  throw withStatus(405, badInput(`this path takes ${allowed.join(" or ")}, not ${request.method}${hint}`));
}

function authenticate(api: Api, { request, response, logFields, abortSignal }: Exchange): RequestContext {
  const owner = api.keyring.identify(request.headers.authorization);
  logFields.key = owner;
  try {
    api.keyring.countRequest(owner);
  } catch (error) {
    response.setHeader("retry-after", "1");
    throw withStatus(429, error as Error);
  }
  const context = createContext(api, owner, logFields, abortSignal);
  response.on("close", () => context.reservation.close());
  return context;
}

function sendError(api: Api, { request, response, mediaType, logFields, abortSignal }: Exchange, error: unknown): void {
  if (abortSignal.aborted) return;
  const formatted = formatError(api, logFields, error);
  if (response.headersSent) return void response.destroy();
  discardInput(request);
  const status = statusOf(error, formatted.extensions?.code);
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  if (status === 503) response.setHeader("retry-after", RETRY_AFTER_SECONDS);
  sendJson(response, status, JSON.stringify({ errors: [formatted] }), mediaType);
}
