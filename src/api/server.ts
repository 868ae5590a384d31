import { once } from "node:events";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { createApi, type ApiParts } from "./context.js";
import { startHttpGraphql } from "./graphql/over-http.js";
import { createSocketGraphql } from "./graphql/over-socket.js";
import { createQueryChecker } from "./graphql/limits.js";
import { createSchema } from "./graphql/schema.js";
import { listen } from "./http/listen.js";
import { createRouter } from "./http/router.js";
import { createSockets } from "./http/sockets.js";

export interface ApiServer {
  readonly url: string;
  /** Accepts no new request, and closes the connections of those that are still running after `graceMs`. */
  readonly stop: (graceMs: number) => Promise<void>;
}

export async function startApi(parts: ApiParts): Promise<ApiServer> {
  const api = createApi(parts);
  const schema = createSchema();
  const checkQuery = createQueryChecker(api.limits);
  const router = createRouter(api, await startHttpGraphql(api, schema, checkQuery));
  const sockets = createSockets(api, createSocketGraphql(api, schema, checkQuery));

  const { server, url } = await listen(api.settings.host, api.settings.port, "PORT");
  server.on("request", (request, response) => {
    if (api.stopping) response.setHeader("connection", "close");
    router(request, response);
  });
  const connections = new Set<Socket>();
  server.on("connection", (socket) => connections.add(socket.once("close", () => connections.delete(socket))));
  server.on("upgrade", (request, socket, head) => sockets.upgrade(request, socket, head));

  return {
    url,
    async stop(graceMs) {
      api.stopping = true;
      const closed = once(server.close(), "close");
      for (const endWait of api.waiters) endWait();
      sockets.close();
      const closingIdle = setInterval(() => {
        // A connection whose request ends after the close would otherwise be kept alive.
        server.closeIdleConnections();
        // Browsers open connections in advance. Node does not count those as idle, and would wait for them.
        for (const socket of connections) if (socket.bytesRead === 0) socket.destroy();
      }, 50);
      await Promise.race([closed, sleep(graceMs, undefined, { ref: false })]);
      clearInterval(closingIdle);
      server.closeAllConnections();
    },
  };
}
