import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { CloseCode, handleProtocols, type Server } from "graphql-ws";
import { WebSocket, WebSocketServer } from "ws";
import { formatCount } from "../../core/limits.js";
import type { Api } from "../context.js";
import { CLIENT_GONE, presentError } from "../errors.js";
import { checkValueCount } from "../graphql/json-limits.js";
import type { Connection } from "../graphql/over-socket.js";
import { splitUrl } from "./exchange.js";
import { checkCaller } from "./origins.js";
import { GRAPHQL_PATHS } from "./router.js";

const GOING_AWAY = 1001;
const TOO_BIG = 1009;
const PING_MS = 15_000;
const LONGEST_COMPLETE_MESSAGE = 1000;

export interface Sockets {
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): void;
}

/** Carries graphql-ws over WebSockets. Its own adapter would parse a message before its size is checked. */
export function createSockets(api: Api, graphql: Server<Connection>): Sockets {
  const { requestBytes, requestValues } = api.limits;
  const tooBig = (what: string, limit: number, setting: string): string =>
    `LIMIT_EXCEEDED: a message may have ${formatCount(limit)} ${what} (${setting})`;

  /** ws gives no reason when it closes on a message past `maxPayload`. */
  class ExplainingSocket extends WebSocket {
    override close(code?: number, reason?: string | Buffer): void {
      super.close(code, reason ?? (code === TOO_BIG ? tooBig("bytes", requestBytes, "MAX_REQUEST_BYTES") : undefined));
    }
  }
  const server = new WebSocketServer({
    noServer: true,
    maxPayload: requestBytes,
    handleProtocols,
    WebSocket: ExplainingSocket,
  });

  function serve(socket: WebSocket, request: IncomingMessage): void {
    const connection: Connection = { authorization: request.headers.authorization, operations: new Map() };
    function receive(message: Buffer, handle: (text: string) => Promise<void>): void {
      try {
        checkValueCount(message, api.limits);
      } catch {
        return socket.close(TOO_BIG, tooBig("JSON values", requestValues, "MAX_REQUEST_VALUES"));
      }
      const text = message.toString();
      handle(text).catch((error: unknown) => {
        api.log.warn({ error }, "a WebSocket message could not be handled");
        socket.close(CloseCode.BadRequest, "Unexpected message");
      });
      connection.operations.get(idCompletedBy(text))?.gone.abort(CLIENT_GONE);
    }

    const onClosed = graphql.opened(
      {
        protocol: socket.protocol,
        // Waiting for the write slows a subscription to its client's pace. A write that fails is followed by a close.
        send: (text) => new Promise((resolve) => socket.send(text, () => resolve())),
        close: (code, reason) => socket.close(code, reason?.slice(0, 40)),
        onMessage: (handle) => socket.on("message", (message) => receive(message as Buffer, handle)),
      },
      connection,
    );
    // ws closes the socket after an error of its own accord.
    socket.on("error", () => undefined);
    socket.on("close", (code, reason) => {
      for (const { gone } of connection.operations.values()) gone.abort(CLIENT_GONE);
      void onClosed(code, reason.toString());
    });
    dropWhenSilent(socket);
  }

  return {
    upgrade(request, socket, head) {
      socket.on("error", () => undefined);
      if (!GRAPHQL_PATHS.includes(splitUrl(request.url).path)) return void socket.end("HTTP/1.1 404 Not Found\r\n\r\n");
      try {
        checkCaller(api.settings, request);
      } catch (error) {
        const body = JSON.stringify({ errors: [presentError(api, { requestId: "" }, error)] });
        return void socket.end(
          `HTTP/1.1 403 Forbidden\r\ncontent-type: application/json\r\nconnection: close\r\n\r\n${body}`,
        );
      }
      server.handleUpgrade(request, socket, head, serve);
    },
    close() {
      server.close();
      for (const socket of server.clients) socket.close(GOING_AWAY, "The service is stopping");
    },
  };
}

/** graphql-ws does not say when a client ends an operation that is waiting or computing, so its message is read here too. */
function idCompletedBy(text: string): string {
  if (text.length > LONGEST_COMPLETE_MESSAGE || !text.includes('"complete"')) return "";
  try {
    const { type, id } = JSON.parse(text) as { type?: unknown; id?: unknown };
    return type === "complete" ? String(id) : "";
  } catch {
    return "";
  }
}

function dropWhenSilent(socket: WebSocket): void {
  let answered = true;
  const pinging = setInterval(() => {
    if (!answered) return socket.terminate();
    answered = false;
    socket.ping();
  }, PING_MS);
  socket.on("pong", () => (answered = true)).on("close", () => clearInterval(pinging));
}
