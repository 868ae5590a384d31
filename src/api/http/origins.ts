import type { IncomingMessage, ServerResponse } from "node:http";
import { PathboardError } from "../../core/errors.js";
import type { ApiSettings } from "../settings.js";
import { withStatus } from "./exchange.js";

export function isLoopback(host: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[?::1\]?|\[?::ffff:127(\.\d+){3}\]?)$/i.test(host);
}

function forbidden(message: string): Error {
  return withStatus(403, new PathboardError("UNAUTHENTICATED", message));
}

function isNamedOrigin({ corsOrigins }: ApiSettings, origin: string | undefined): origin is string {
  return origin !== undefined && corsOrigins.includes(origin);
}

/**
 * Without keys, any web page that the user opens could call the service, so the caller's origin is checked.
 * With keys this is not needed, because such a page has no key to send.
 */
export function checkCaller(settings: ApiSettings, { headers }: IncomingMessage): void {
  if (settings.keys.length > 0) return;
  const { host = "localhost", origin } = headers;

  // In DNS rebinding, a page's own host name resolves to 127.0.0.1. Only the Host header shows the difference.
  const hostName = host.replace(/:\d+$/, "").toLowerCase();
  const checksHost = isLoopback(settings.host) || settings.allowedHosts.length > 0;
  if (checksHost && !isLoopback(hostName) && !settings.allowedHosts.includes(hostName)) {
    throw forbidden(`the host ${JSON.stringify(hostName)} is not allowed; add it to ALLOWED_HOSTS, or set API_KEYS`);
  }

  if (isNamedOrigin(settings, origin)) return;
  // An image or a frame sends no Origin. A link that the user follows is allowed.
  const isEmbedded = headers["sec-fetch-site"] === "cross-site" && headers["sec-fetch-dest"] !== "document";
  if (origin === undefined ? isEmbedded : origin !== `http://${host}` && origin !== `https://${host}`) {
    const page = origin === undefined ? "another site" : JSON.stringify(origin);
    throw forbidden(`a page from ${page} may not use this service; add its origin to CORS_ORIGINS`);
  }
}

export function addCorsHeaders(settings: ApiSettings, request: IncomingMessage, response: ServerResponse): void {
  if (settings.corsOrigins.length === 0) return;
  response.setHeader("vary", "Origin");
  if (!isNamedOrigin(settings, request.headers.origin)) return;
  response.setHeader("access-control-allow-origin", request.headers.origin);
  response.setHeader("access-control-expose-headers", "x-request-id, retry-after");
  if (request.method !== "OPTIONS") return;
  response.setHeader("access-control-allow-methods", "GET, POST");
  response.setHeader("access-control-allow-headers", request.headers["access-control-request-headers"] ?? "");
  response.setHeader("access-control-max-age", "600");
}
