import { once } from "node:events";
import { connect, createServer, type AddressInfo } from "node:net";
import WebSocket from "ws";

/** Sends the head of a GraphQL request and `body` on a connection of its own, and reads nothing. */
export function sendWithoutReading(url: string, body: string, headers: Record<string, string | number> = {}) {
  const { hostname, port, host } = new URL(url);
  const all = { host, "content-type": "application/json", "content-length": Buffer.byteLength(body), ...headers };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  const socket = connect(Number(port), hostname).on("error", () => undefined);
  socket.pause().write(`POST /graphql HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
  return socket;
}

/** An accepted graphql-ws connection, without the client library's parsing and retries. */
export async function openSocket(url: string, key?: string) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/graphql`, "graphql-transport-ws");
  await once(socket, "open");
  socket.on("error", () => undefined);
  socket.send(JSON.stringify({ type: "connection_init", payload: { authorization: key && `Bearer ${key}` } }));
  await once(socket, "message");
  let count = 0;
  return Object.assign(socket, {
    subscribe: (query: string, variables?: object) =>
      socket.send(JSON.stringify({ id: String(count++), type: "subscribe", payload: { query, variables } })),
  });
}

/** A TCP proxy in front of Postgres. It counts the statements that return boards, by a column name in their results. */
export async function countBoardReads(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host: url.hostname, noDelay: true });
    server.on("data", (chunk: Buffer) => (counter.reads += chunk.toString("latin1").split("updatedAt\0").length - 1));
    client.on("error", () => server.destroy()).pipe(server);
    server.on("error", () => client.destroy()).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  url.port = String((proxy.address() as AddressInfo).port);
  const counter = { url: url.href, reads: 0 };
  return counter;
}
