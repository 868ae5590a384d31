import { once } from "node:events";
import { createServer, type Server } from "node:http";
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

/** Opens a port. `portSetting` is what to change if that fails. */
export async function listen(host: string, port: number, portSetting: string): Promise<Listening> {
  // Longer than the idle time of the usual proxies and clients, so that they close first and lose no request.
  const server = createServer({ keepAliveTimeout: 75_000 });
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
