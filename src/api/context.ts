import { setMaxListeners } from "node:events";
import type { DataSource } from "typeorm";
import { createBudget, type Budget } from "../compute/budget.js";
import type { Pool } from "../compute/pool.js";
import type { JobQueue } from "../jobs/queue.js";
import type { ChangeFeed } from "../store/changes.js";
import type { Database } from "../store/database.js";
import { createInserter } from "../store/insert.js";
import type { Part } from "../store/parts.js";
import type { PlanPart } from "../store/plans/entity.js";
import type { ReadBoard, ReadPlan } from "../store/read.js";
import { createScanQueue, type ScanQueue } from "../store/scans.js";
import { BOARDS, PLANS } from "../store/tables.js";
import type { Logger } from "../telemetry/log.js";
import type { Metrics } from "../telemetry/metrics.js";
import { createPacer, type Pacer } from "./graphql/pace.js";
import { createKeyring, type Keyring } from "./keys.js";
import type { LogFields } from "./log-fields.js";
import { MemoryLimiter, Reservation } from "./memory.js";
import { createColumnCache } from "./resolvers/column-cache.js";
import { createRows, type Rows } from "./rows.js";
import type { ApiSettings, Limits } from "./settings.js";

/** What the API is started with. */
export interface ApiParts {
  readonly database: Database;
  readonly changes: ChangeFeed;
  readonly queue: JobQueue;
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
  readonly memory: MemoryLimiter;
  readonly insertBoards: ReturnType<typeof createInserter>;
  readonly boards: Rows<ReadBoard, Part>;
  readonly plans: Rows<ReadPlan, PlanPart>;
  readonly scans: ScanQueue;
  /** For each board that this process is updating, the last update in its queue. */
  readonly updates: Map<string, Promise<unknown>>;
  /** For each request that waits for a board or a plan, the function that ends its wait. */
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
    memory: new MemoryLimiter(settings.limits.bytesInFlight, settings.admissionTimeoutMs, metrics),
    insertBoards: createInserter(source),
    boards: {
      ...createRows<ReadBoard, Part>(source, BOARDS, settings.limits.backlog),
      cache: createColumnCache(settings.mapCacheBytes),
      countPoints: ({ steps }, parts) => (parts.includes("moves") ? (steps ?? 0) : 0),
    },
    plans: {
      ...createRows<ReadPlan, PlanPart>(source, PLANS, settings.limits.backlog),
      countPoints: ({ agentCount }, parts) => (parts.includes("agents") ? 2 * agentCount : 0),
    },
    scans: createScanQueue(source),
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
  /** The counts that it has asked for, by filter. */
  readonly counts: Map<string, Promise<number>>;
  /** The change feed's position from before anything was read. Null if the request was handed a row of unknown age. */
  readonly feedPosition: number | null;
  /** How many rows its lists have read so far. */
  listedRows: number;
  /** Whether it has listed a board's plans, which change while the board does not. */
  readsPlans: boolean;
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
    listedRows: 0,
    readsPlans: false,
  };
}
