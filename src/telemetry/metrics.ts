import type { ServerResponse } from "node:http";
import { Counter, Gauge, Histogram, Registry, collectDefaultMetrics } from "prom-client";
import { VERSION } from "./version.js";

/** What is counted for boards and for plans alike. */
interface JobMetrics {
  readonly outcomes: Counter<"state">;
  readonly retries: Counter;
  readonly claims: Counter<"woken_by">;
  readonly backlog: Gauge;
  readonly backlogAge: Gauge;
}

export interface Metrics {
  readonly requests: Histogram<"route" | "status">;
  readonly errors: Counter<"code">;
  readonly solves: Histogram<"lane">;
  readonly planSolves: Histogram;
  readonly boards: JobMetrics;
  readonly plans: JobMetrics;
  readonly mapCache: Counter<"result">;
  readonly bytesInFlight: Gauge;
  readonly waitingRequests: Gauge;
  /** Answers a Prometheus scrape. */
  send(response: ServerResponse): Promise<void>;
}

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];
const PLAN_SECONDS = [0.1, 0.5, 2.5, 10, 60, 600, 3600];

/** The values that are read at each scrape. */
export interface MetricSources {
  readonly measureBacklog: (table: "boards" | "plans") => Promise<{ count: number; oldestSeconds: number }>;
  readonly mapCacheBytes: () => number;
}

export function createMetrics({ measureBacklog, mapCacheBytes }: MetricSources): Metrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `pathboard_${name}`,
    help,
    registers: [registry],
  });
  const info = new Gauge({ ...named("build_info", "Always 1. Its label names the release."), labelNames: ["version"] });
  info.set({ version: VERSION }, 1);
  const mapCacheSize = new Gauge(named("map_cache_bytes", "Memory of the prepared maps in all threads."));
  let measuring: Promise<unknown> | undefined;

  async function updateBacklog(table: "boards" | "plans"): Promise<void> {
    // The other metrics must still be served while the database is down.
    const { count, oldestSeconds } = await measureBacklog(table).catch(() => ({ count: NaN, oldestSeconds: NaN }));
    metrics[table].backlog.set(count);
    metrics[table].backlogAge.set(oldestSeconds);
  }

  function countJobs(noun: string, prefix: string, finalStates: readonly string[]): JobMetrics {
    const outcomes = new Counter({ ...named(`${prefix}outcomes_total`, "Results written."), labelNames: ["state"] });
    const claims = new Counter({
      ...named(`${prefix}claims_total`, `Claims of ${noun}s by this worker.`),
      labelNames: ["woken_by"],
    });
    for (const state of finalStates) outcomes.inc({ state }, 0);
    for (const waker of ["queue", "sweeper", "api"]) claims.inc({ woken_by: waker }, 0);
    return {
      outcomes,
      claims,
      retries: new Counter(named(`${prefix}retries_total`, `Attempts at a ${noun} after its first.`)),
      backlog: new Gauge(named(`backlog_${noun}s`, `The ${noun}s that are not final.`)),
      backlogAge: new Gauge(named(`${prefix}backlog_age_seconds`, `How long the oldest of those ${noun}s has waited.`)),
    };
  }

  const metrics: Metrics = {
    requests: new Histogram({
      ...named("request_seconds", "Time to answer an HTTP request."),
      labelNames: ["route", "status"],
      buckets: SECONDS,
    }),
    errors: new Counter({ ...named("errors_total", "Errors sent to clients."), labelNames: ["code"] }),
    solves: new Histogram({
      ...named("solve_seconds", "Time to solve a board."),
      labelNames: ["lane"],
      buckets: SECONDS,
    }),
    planSolves: new Histogram({
      ...named("plan_seconds", "Time that a thread spent on a plan."),
      buckets: PLAN_SECONDS,
    }),
    boards: countJobs("board", "", ["SOLVED", "UNREACHABLE", "TOO_FAR", "FAILED"]),
    plans: countJobs("plan", "plan_", ["SOLVED", "UNREACHABLE", "GAVE_UP", "FAILED"]),
    mapCache: new Counter({ ...named("map_cache_total", "Look-ups of prepared maps."), labelNames: ["result"] }),
    bytesInFlight: new Gauge(named("bytes_in_flight", "Bytes reserved by large requests and responses.")),
    waitingRequests: new Gauge(named("waiting_requests", "Requests that wait for room under MAX_BYTES_IN_FLIGHT.")),
    async send(response) {
      // Scrapes that overlap share one count.
      await (measuring ??= Promise.all([updateBacklog("boards"), updateBacklog("plans")]).finally(
        () => (measuring = undefined),
      ));
      mapCacheSize.set(mapCacheBytes());
      const text = await registry.metrics();
      response.writeHead(200, { "content-type": registry.contentType }).end(text);
    },
  };
  startAtZero(metrics);
  return metrics;
}

/** Prometheus sees no increase in a series' first sample, so an alert would miss the first error of each kind. */
function startAtZero({ requests, errors, solves, mapCache }: Metrics): void {
  for (const status of [200, 499, 503]) requests.zero({ route: "graphql", status });
  for (const code of ["INTERNAL_SERVER_ERROR", "UNAVAILABLE", "LIMIT_EXCEEDED"]) errors.inc({ code }, 0);
  for (const lane of ["small", "medium", "large"]) solves.zero({ lane });
  for (const result of ["hit", "miss"]) mapCache.inc({ result }, 0);
}
