import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { DataSource } from "typeorm";
import type { Metrics } from "../../telemetry/metrics.js";

const READY_WITHIN_MS = 2000;

export type Probes = Map<string, (response: ServerResponse) => Promise<void> | void>;

function sendText(response: ServerResponse, status: number, text: string): void {
  response
    .writeHead(status, { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" })
    .end(`${text}\n`);
}

/** The routes for a supervisor and for Prometheus. They show no board, so they need no key. */
export function createProbes(source: DataSource, metrics: Metrics): Probes {
  async function sendReadiness(response: ServerResponse): Promise<void> {
    // Redis is left out: boards are stored and solved without it.
    const answered = source.query("SELECT 1").then(
      () => true,
      () => false,
    );
    const ready = await Promise.race([answered, sleep(READY_WITHIN_MS, false, { ref: false })]);
    sendText(response, ready ? 200 : 503, ready ? "ready" : "the database cannot be reached");
  }

  const probes: Probes = new Map();
  return probes
    .set("/healthz", (response) => sendText(response, 200, "alive"))
    .set("/readyz", sendReadiness)
    .set("/metrics", (response) => metrics.send(response));
}
