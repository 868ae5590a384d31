import type { Amounts } from "../compute/budget.js";
import type { BoardLimits } from "../core/limits.js";
import type { PlanLimits } from "../core/plans/limits.js";

export interface Limits {
  readonly board: BoardLimits;
  readonly plan: PlanLimits;
  /** What one request may spend. */
  readonly budget: Amounts;
  readonly requestBytes: number;
  readonly bytesInFlight: number;
  readonly requestValues: number;
  readonly queryTokens: number;
  readonly queryFields: number;
  readonly depth: number;
  readonly aliases: number;
  readonly batch: number;
  readonly boards: number;
  readonly waiters: number;
  readonly subscriptions: number;
  readonly requestsPerSecond: number;
  readonly backlog: number;
}

export interface ApiKey {
  readonly name: string;
  readonly secret: string;
}

export interface ApiSettings {
  readonly host: string;
  readonly port: number;
  readonly keys: readonly ApiKey[];
  readonly corsOrigins: readonly string[];
  readonly allowedHosts: readonly string[];
  /** For each thread. */
  readonly mapCacheBytes: number;
  /** How long a request may wait for room under `limits.bytesInFlight`. */
  readonly admissionTimeoutMs: number;
  /** How long a client may send or read nothing in the middle of a message. */
  readonly stallTimeoutMs: number;
  readonly limits: Limits;
}
