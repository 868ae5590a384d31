import { existsSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const POLICY = [
  "default-src 'self'",
  "script-src 'self'",
  // GraphiQL's code editor writes its own styles.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

export type Pages = (request: IncomingMessage, response: ServerResponse, onMissing: () => void) => void;

/** The playground, the editor and their assets. */
export function createPages(): Pages {
  // This file runs from dist/src/api/http.
  const folder = fileURLToPath(new URL("../../../web", import.meta.url));
  if (!existsSync(folder)) return (_request, _response, onMissing) => onMissing();
  return sirv(folder, {
    dev: true,
    etag: true,
    setHeaders(response, path) {
      response.setHeader("content-security-policy", POLICY);
      // An asset's name contains a hash of its content.
      response.setHeader("cache-control", path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache");
    },
  });
}
