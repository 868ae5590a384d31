import { once } from "node:events";
import { IncomingMessage, createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";

export interface Listening {
  readonly server: Server;
  readonly url: string;
}

const REASONS: Partial<Record<string, string>> = {
  EADDRINUSE: "the port is in use",
  EACCES: "this user may not open that port",
  EADDRNOTAVAIL: "that is not an address of this machine",
  ENOTFOUND: "that host name is unknown",
};

/**
 * Node gives every request with an Upgrade header to the "upgrade" listener, and Node 20 has no option to change that.
 * It decides by this property. Hiding it lets any other offer, such as h2c, be answered over HTTP/1.1.
 */
class UpgradesOnlyToWebSocket extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && (this.method === "CONNECT" || this.headers.upgrade?.toLowerCase() === "websocket");
  }

  set upgrade(value: boolean) {
    this.offersUpgrade = value;
  }
}

/** Opens a port. `portSetting` is what to change if that fails. */
export async function listen(host: string, port: number, portSetting: string): Promise<Listening> {
  // This is longer than the idle timeout of common proxies and clients, so they close first and lose no request.
  const server = createServer({ keepAliveTimeout: 75_000, IncomingMessage: UpgradesOnlyToWebSocket });
  try {
    await once(server.listen({ host, port, backlog: 4096 }), "listening");
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const reason = REASONS[code] ?? message;
    throw new Error(`cannot listen on ${host}:${port}: ${reason}; change ${portSetting} or HOST`, { cause: error });
  }
  const shown = host === "0.0.0.0" || host === "::" ? "localhost" : host.includes(":") ? `[${host}]` : host;
  return { server, url: `http://${shown}:${(server.address() as AddressInfo).port}` };
}
