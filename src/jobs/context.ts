import type { DataSource } from "typeorm";
import type { Pool } from "../compute/pool.js";
import type { Logger } from "../telemetry/log.js";
import type { Metrics } from "../telemetry/metrics.js";

export interface WorkerSettings {
  /** How many batches of one owner are solved at once in each lane of boards. */
  readonly threads: number;
  /** The same for plans. */
  readonly planThreads: number;
  /** How long a plan is improved before it makes way for an owner who has no thread. */
  readonly planTurnMs: number;
  readonly planMegabytes: number;
  readonly maxAttempts: number;
  readonly leaseMs: number;
  readonly sweepMs: number;
}

export interface WorkerParts {
  readonly source: DataSource;
  readonly pool: Pool;
  readonly planPool: Pool;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly settings: WorkerSettings;
}

export interface WorkerContext extends WorkerParts {
  /** Aborts when a shutdown can wait no longer, and running solves must release their claims. */
  readonly shutdown: AbortSignal;
  readonly onStoreError: (error: unknown) => void;
}
