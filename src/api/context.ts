import { setMaxListeners } from "node:events";
import type { DataSource } from "typeorm";
import { createBudget, type Budget } from "../compute/budget.js";
import type { Pool } from "../compute/pool.js";
import type { BoardQueue } from "../jobs/queue.js";
import type { ChangeFeed } from "../store/changes.js";
import { createInserter } from "../store/insert.js";
import { createFinder } from "../store/read.js";
import type { Logger } from "../telemetry/log.js";
import type { Metrics } from "../telemetry/metrics.js";
import { createBacklogGate, type BacklogGate } from "./backlog-gate.js";
import type { Asker } from "./graphql/ask.js";
import { createPacer, type Pacer } from "./graphql/pace.js";
import { createKeyring, type Keyring } from "./keys.js";
import type { ApiSettings, Limits } from "./settings.js";

/** What the API is started with. */
export interface ApiParts {
  readonly source: DataSource;
  readonly changes: ChangeFeed;
  readonly queue: BoardQueue;
  readonly pool: Pool;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly settings: ApiSettings;
}

/** What all requests share. */
export interface Api extends ApiParts {
  readonly limits: Limits;
  readonly keyring: Keyring;
  readonly backlog: BacklogGate;
  readonly insertBoards: ReturnType<typeof createInserter>;
  readonly findBoard: ReturnType<typeof createFinder>;
  /** For each board that is being updated here, the last update in its line. */
  readonly updates: Map<string, Promise<unknown>>;
  /** For each `settled` that waits, the function that ends its wait. */
  readonly waiters: Set<() => void>;
  subscriptions: number;
  stopping: boolean;
}

export function createApi(parts: ApiParts): Api {
  const { source, settings } = parts;
  return {
    ...parts,
    limits: settings.limits,
    keyring: createKeyring(settings.keys, settings.limits.requestsPerSecond),
    backlog: createBacklogGate(source, settings.limits.backlog),
    insertBoards: createInserter(source),
    findBoard: createFinder(source),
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
  /** Aborts when the client has gone. */
  readonly gone: AbortSignal;
  readonly trace: Trace;
  budget: Budget;
  pace: Pacer;
  ask?: Asker;
  /** The counts of boards that it has asked for, by state. */
  readonly counts: Map<string | undefined, Promise<number>>;
  /** The change feed's position from before anything was read. */
  readAt: number;
}

/** What the request's log line says of it. */
export interface Trace {
  readonly requestId: string;
  key?: string;
  /** The boards that it changed or named. */
  boardIds?: string[];
  errors?: string[];
}

export function createGoneController(): AbortController {
  const controller = new AbortController();
  // Each `settled` of a request listens.
  setMaxListeners(0, controller.signal);
  return controller;
}

export function createContext(api: Api, owner: string, trace: Trace, gone: AbortSignal): RequestContext {
  return { api, owner, trace, gone, counts: new Map(), ...freshStart(api) };
}

/** Each event of a subscription starts afresh, as a request does. */
export function freshStart(api: Api): Pick<RequestContext, "budget" | "pace" | "readAt"> {
  return { budget: createBudget(api.limits.budget), pace: createPacer(), readAt: api.changes.position };
}

export function traceBoards({ trace }: RequestContext, boards: readonly { id: string }[]): void {
  const ids = (trace.boardIds ??= []);
  for (const { id } of boards) ids.push(id);
}
