import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../../store/database.js";
import type { Metrics } from "../../telemetry/metrics.js";

const READY_WITHIN_MS = 2000;

export type Probes = Map<string, (response: ServerResponse) => Promise<void> | void>;

function sendHealth(response: ServerResponse, fault: string | undefined, healthy: string): void {
  const headers = { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" };
  response.writeHead(fault === undefined ? 200 : 503, headers).end(`${fault ?? healthy}\n`);
}

/** The routes for a supervisor and for Prometheus. They reveal no board, so they need no key. */
export function createProbes(database: Database, metrics: Metrics): Probes {
  let checking: Promise<string | undefined> | undefined;

  /** Redis is not checked, because boards are stored and solved without it. */
  async function sendReadiness(response: ServerResponse): Promise<void> {
    // Probes that overlap share one check, so they cannot use up the connections.
    checking ??= database.checkHealth().finally(() => (checking = undefined));
    const late = sleep(READY_WITHIN_MS, "the database cannot be reached", { ref: false });
    sendHealth(response, await Promise.race([checking, late]), "ready");
  }

  const probes: Probes = new Map();
  return probes
    .set("/healthz", (response) => sendHealth(response, database.localFault(), "alive"))
    .set("/readyz", sendReadiness)
    .set("/metrics", (response) => metrics.send(response));
}
