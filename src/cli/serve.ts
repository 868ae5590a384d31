import { setTimeout as sleep } from "node:timers/promises";
import { splitUrl } from "../api/http/exchange.js";
import { listen } from "../api/http/listen.js";
import { isLoopback } from "../api/http/origins.js";
import { createProbes } from "../api/http/probes.js";
import { createPool, type Pool } from "../compute/pool.js";
import type { QueueBackend } from "../jobs/backend.js";
import { keepRemovingExpired } from "../jobs/expiry.js";
import type { JobLane } from "../jobs/lanes.js";
import { createJobQueue } from "../jobs/queue.js";
import { startWorker, type Worker } from "../jobs/worker.js";
import { measureBacklog } from "../store/backlog.js";
import { openChangeFeed } from "../store/changes.js";
import type { Database } from "../store/database.js";
import { TABLES } from "../store/tables.js";
import { createLogger, createThrottledWarning, type Logger } from "../telemetry/log.js";
import { createMetrics, type Metrics } from "../telemetry/metrics.js";
import { VERSION } from "../telemetry/version.js";
import { describeStorage, openDatabase, openQueueBackend } from "./connect.js";
import { findIgnoredSettings, readSettings, type Settings } from "./settings.js";

export type Role = "serve" | "api" | "worker";

interface Shared {
  readonly settings: Settings;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly database: Database;
  readonly backend: QueueBackend;
  /** Its threads start only when they are used. */
  readonly apiPool: Pool;
  readonly onQueueError: (error: unknown) => void;
}

interface Running {
  /** Finishes its work, or returns it to the queue. */
  stop(graceMs: number): Promise<void>;
  /** Disconnects from the queue. This may never resolve if the queue is down. */
  leaveQueue(): Promise<void>;
}

// A supervisor waits ten seconds after SIGTERM.
const GRACE_MS = 5000;
const CLOSE_MS = 1000;
const EXIT_BY_MS = 8500;

/** Runs until SIGTERM or SIGINT. */
export async function serve(role: Role): Promise<never> {
  const settings = readSettings(process.env);
  const log = await createLogger(settings.log);
  const signalled = waitForSignal();
  for (const warning of findIgnoredSettings(process.env)) log.warn(warning);

  const database = await openDatabase(settings.storage, { warn: (message) => log.warn(message) });
  const onQueueError = createThrottledWarning(
    log,
    "the queue cannot be used; until it is back, the sweeper finds the PENDING boards and plans",
  );
  const backend = await openQueueBackend(settings.storage, database, onQueueError);
  // One thread more than a worker has, so that one long search does not delay the next, even on a small machine.
  const apiPool = createPool({ threads: settings.worker.threads + 1, deadlineMs: settings.solveTimeoutMs });
  const metrics = createMetrics({
    measureBacklog: (table) => measureBacklog(database.source, TABLES[table]),
    mapCacheBytes: apiPool.cachedBytes,
  });
  const shared = { settings, log, metrics, database, backend, apiPool, onQueueError };

  // The ports come first, so that a busy one is reported before any board is claimed.
  if (role === "worker") await listenForProbes(shared);
  const api = role === "worker" ? undefined : await runApi(shared, (lane) => worker?.wake(lane));
  const worker: Worker | undefined = role === "api" ? undefined : runWorker(shared);
  keepRemovingExpired(database.source, log);
  const running = [api, worker].filter((part) => part !== undefined);
  if (role !== "serve" && settings.storage.databaseUrl === undefined) {
    log.warn(`no other process can share the embedded database; run "pathboard serve", or set DATABASE_URL`);
  }

  log.info({ signal: await signalled }, "stopping");
  await Promise.all(running.map((part) => part.stop(GRACE_MS)));
  await Promise.race([Promise.allSettled(running.map((part) => part.leaveQueue())), sleep(CLOSE_MS)]);
  await Promise.race([database.close().catch(() => undefined), sleep(CLOSE_MS)]);
  process.exit(0);
}

function waitForSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    function onSignal(signal: NodeJS.Signals): void {
      // Any board that is unfinished by then is safe in the database, and its lease will expire.
      setTimeout(() => process.exit(0), EXIT_BY_MS);
      resolve(signal);
    }
    process.on("SIGTERM", onSignal).on("SIGINT", onSignal);
  });
}

async function runApi(
  { settings, log, metrics, database, backend, apiPool, onQueueError }: Shared,
  onEnqueue: (lane: JobLane) => void,
): Promise<Running> {
  // In any other mode, GraphQL runs a slow check for duplicate copies of its package on every value.
  process.env.NODE_ENV ??= "production";
  const { startApi } = await import("../api/server.js");
  // If Postgres has few connections left, notifications need one more than the queue does.
  const changes = await openChangeFeed(database);
  const queue = createJobQueue(backend, onQueueError, onEnqueue);
  const { url, stop } = await startApi({
    database,
    changes,
    queue,
    pool: apiPool,
    log,
    metrics,
    settings: settings.api,
  });
  if (settings.api.keys.length === 0 && !isLoopback(settings.api.host)) {
    log.warn(
      "listening beyond loopback without API_KEYS: anyone who can reach this port can read and change every board",
    );
  }
  log.info(
    { version: VERSION, boardsIn: describeStorage(settings.storage) },
    `Pathboard is at ${url}/ and its editor at ${url}/editor`,
  );
  return { stop, leaveQueue: () => queue.close() };
}

function runWorker({ settings, log, metrics, database, backend }: Shared): Worker {
  const { threads, planThreads } = settings.worker;
  const pool = createPool({ threads, deadlineMs: settings.solveTimeoutMs });
  const planPool = createPool({ threads: planThreads, deadlineMs: settings.solveTimeoutMs });
  const parts = { source: database.source, pool, planPool, log, metrics, settings: settings.worker };
  const worker = startWorker(parts, backend);
  log.info({ version: VERSION, threads, planThreads }, "the worker is ready");
  return worker;
}

async function listenForProbes({ settings, log, metrics, database }: Shared): Promise<void> {
  if (settings.metricsPort === undefined) return;
  const probes = createProbes(database, metrics);
  const { server, url } = await listen(settings.api.host, settings.metricsPort, "METRICS_PORT");
  server.on("request", (request, response) => {
    const probe = probes.get(splitUrl(request.url).path);
    if (probe) void probe(response);
    else response.writeHead(404).end();
  });
  log.info(`metrics are at ${url}/metrics`);
}
