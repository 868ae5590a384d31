import { setTimeout as sleep } from "node:timers/promises";
import type { Listener } from "../database.js";
import type { ClientClass } from "./tls.js";

const PING_MS = 5000;
const RETRY_MS = 500;

/** Listens on a connection of its own, and on a new one whenever that breaks. Resolves after the first try. */
export function keepListening(
  Client: ClientClass,
  channel: string,
  listener: Listener,
  closing: AbortSignal,
): Promise<void> {
  async function listenUntilBroken(onListening: () => void): Promise<void> {
    const client = new Client({ query_timeout: PING_MS });
    const broken = new AbortController();
    const stop = (): void => broken.abort();
    closing.addEventListener("abort", stop);
    client.on("error", stop).on("notification", ({ payload }) => listener.onMessage(payload ?? ""));
    try {
      await client.connect();
      await client.query(`LISTEN ${channel}`);
      listener.onListening();
      onListening();
      // A connection that no longer answers raises no error until it is used.
      for (;;) {
        await sleep(PING_MS, undefined, { signal: broken.signal });
        await client.query("SELECT 1");
      }
    } catch {
      client.end().catch(stop);
    } finally {
      closing.removeEventListener("abort", stop);
    }
  }

  async function listenUntilClosed(onTried: () => void): Promise<void> {
    while (!closing.aborted) {
      await listenUntilBroken(onTried);
      onTried();
      await sleep(RETRY_MS, undefined, { ref: false });
    }
  }

  return new Promise((resolve) => void listenUntilClosed(resolve));
}
