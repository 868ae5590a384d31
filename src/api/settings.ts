import type { Amounts } from "../compute/budget.js";
import type { BoardLimits } from "../core/limits.js";

export interface Limits {
  readonly board: BoardLimits;
  /** What one request may spend. */
  readonly budget: Amounts;
  readonly requestBytes: number;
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
  readonly limits: Limits;
}
