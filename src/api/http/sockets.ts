import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { CloseCode, handleProtocols, type Server } from "graphql-ws";
import { WebSocket, WebSocketServer } from "ws";
import { formatCount } from "../../core/limits.js";
import type { Api } from "../context.js";
import { formatError } from "../errors.js";
import { checkValueCount } from "../graphql/limits.js";
import type { Connection } from "../graphql/over-socket.js";
import { splitUrl } from "./exchange.js";
import { checkCaller } from "./origins.js";
import { GRAPHQL_PATHS } from "./router.js";
import { FlowControl } from "./socket-flow.js";

const GOING_AWAY = 1001;
const TOO_BIG = 1009;

export interface Sockets {
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): void;
}

/** Connects graphql-ws to ws. The adapter in graphql-ws would parse a message before its size is checked. */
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
    // graphql-ws needs the rest of a turn to start or cancel an operation, and the next message may name the same id.
    allowSynchronousEvents: false,
    WebSocket: ExplainingSocket,
  });

  function serve(socket: WebSocket, request: IncomingMessage): void {
    const flow = new FlowControl(api, socket, request.socket, () => connection.owner);
    const connection: Connection = {
      authorization: request.headers.authorization,
      operations: new Map(),
      send: (...parts) => flow.send(parts),
    };

    function receive(message: Buffer, handle: (text: string) => Promise<void>): void {
      try {
        checkValueCount(message, api.limits);
      } catch {
        return socket.close(TOO_BIG, tooBig("JSON values", requestValues, "MAX_REQUEST_VALUES"));
      }
      const reservation = (connection.reservation = flow.takeReservation(message.length));
      handle(message.toString())
        .catch((error: unknown) => {
          api.log.warn({ error }, "a WebSocket message could not be handled");
          socket.close(CloseCode.BadRequest, "Unexpected message");
        })
        .finally(() => reservation.close());
    }

    const onClosed = graphql.opened(
      {
        protocol: socket.protocol,
        send: connection.send,
        close: (code, reason) => socket.close(code, reason?.slice(0, 40)),
        onMessage: (handle) => socket.on("message", (message) => receive(message as Buffer, handle)),
      },
      connection,
    );
    // ws closes the socket itself after an error.
    socket.on("error", () => undefined);
    socket.on("close", (code, reason) => void onClosed(code, reason.toString()));
  }

  return {
    upgrade(request, socket, head) {
      socket.on("error", () => undefined);
      if (!GRAPHQL_PATHS.includes(splitUrl(request.url).path)) return void socket.end("HTTP/1.1 404 Not Found\r\n\r\n");
      try {
        checkCaller(api.settings, request);
      } catch (error) {
        const body = JSON.stringify({ errors: [formatError(api, { requestId: "" }, error)] });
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
