import { setMaxListeners } from "node:events";
import type { DataSource } from "typeorm";
import { createBudget, type Budget } from "../compute/budget.js";
import type { Pool } from "../compute/pool.js";
import type { BoardQueue } from "../jobs/queue.js";
import { measureBacklog } from "../store/backlog.js";
import type { ChangeFeed } from "../store/changes.js";
import type { Database } from "../store/database.js";
import { createInserter } from "../store/insert.js";
import { createFinder, createSharedReads, type SharedReads } from "../store/read.js";
import { createScanQueue, type ScanQueue } from "../store/scans.js";
import type { Logger } from "../telemetry/log.js";
import type { Metrics } from "../telemetry/metrics.js";
import { createBacklogGate, type BacklogGate } from "./backlog-gate.js";
import { createPacer, type Pacer } from "./graphql/pace.js";
import { createKeyring, type Keyring } from "./keys.js";
import type { LogFields } from "./log-fields.js";
import { MemoryLimiter, Reservation } from "./memory.js";
import { createColumnCache, type ColumnCache } from "./resolvers/column-cache.js";
import type { ApiSettings, Limits } from "./settings.js";

/** What the API is started with. */
export interface ApiParts {
  readonly database: Database;
  readonly changes: ChangeFeed;
  readonly queue: BoardQueue;
  readonly pool: Pool;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly settings: ApiSettings;
}

/** What all requests share. */
export interface Api extends ApiParts {
  readonly source: DataSource;
  readonly limits: Limits;
  readonly keyring: Keyring;
  readonly backlog: BacklogGate;
  readonly memory: MemoryLimiter;
  readonly insertBoards: ReturnType<typeof createInserter>;
  readonly findBoard: ReturnType<typeof createFinder>;
  readonly sharedReads: SharedReads;
  readonly scans: ScanQueue;
  readonly columns: ColumnCache;
  /** For each board that this process is updating, the last update in its queue. */
  readonly updates: Map<string, Promise<unknown>>;
  /** For each request that waits for a board to be solved, the function that ends its wait. */
  readonly waiters: Set<() => void>;
  subscriptions: number;
  stopping: boolean;
}

export function createApi(parts: ApiParts): Api {
  const { settings, metrics } = parts;
  const { source } = parts.database;
  return {
    ...parts,
    source,
    limits: settings.limits,
    keyring: createKeyring(settings.keys, settings.limits.requestsPerSecond),
    backlog: createBacklogGate(async () => (await measureBacklog(source)).boards, settings.limits.backlog),
    memory: new MemoryLimiter(settings.limits.bytesInFlight, settings.admissionTimeoutMs, metrics),
    insertBoards: createInserter(source),
    findBoard: createFinder(source),
    sharedReads: createSharedReads(source),
    scans: createScanQueue(source),
    columns: createColumnCache(settings.mapCacheBytes),
    updates: new Map(),
    waiters: new Set(),
    subscriptions: 0,
    stopping: false,
  };
}

/** One request, or one subscription. */
export interface RequestContext {
  readonly api: Api;
  readonly owner: string;
  /** Aborts when the client has disconnected, or has cancelled the operation. */
  readonly abortSignal: AbortSignal;
  readonly logFields: LogFields;
  /** Its share of MAX_BYTES_IN_FLIGHT. The code that creates the context must close it. */
  readonly reservation: Reservation;
  /** They are sent as `extensions.warnings`. */
  readonly warnings: Warning[];
  budget: Budget;
  pace: Pacer;
  /** The counts of boards that it has asked for, by filter. */
  readonly counts: Map<string, Promise<number>>;
  /** The change feed's position from before anything was read. Null if the request was handed a board of unknown age. */
  readonly feedPosition: number | null;
  /** How many boards its lists have read so far. */
  listedBoards: number;
}

export interface Warning {
  readonly message: string;
  readonly line?: number | null;
}

export function createRequestController(): AbortController {
  const controller = new AbortController();
  // A request adds a listener for each board that it waits for, which can be thousands.
  setMaxListeners(0, controller.signal);
  return controller;
}

export function createContext(
  api: Api,
  owner: string,
  logFields: LogFields,
  abortSignal: AbortSignal,
  reservation = new Reservation(api.memory, owner),
): RequestContext {
  return {
    api,
    owner,
    logFields,
    abortSignal,
    reservation,
    warnings: [],
    counts: new Map(),
    budget: createBudget(api.limits.budget),
    pace: createPacer(),
    feedPosition: api.changes.position,
    listedBoards: 0,
  };
}
