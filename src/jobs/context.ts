import type { DataSource } from "typeorm";
import type { Pool } from "../compute/pool.js";
import type { Logger } from "../telemetry/log.js";
import type { Metrics } from "../telemetry/metrics.js";

export interface WorkerSettings {
  /** Batches solved at once in each lane. */
  readonly threads: number;
  readonly maxAttempts: number;
  readonly leaseMs: number;
  readonly sweepMs: number;
}

/** What a worker is started with. */
export interface WorkerParts {
  readonly source: DataSource;
  readonly pool: Pool;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly settings: WorkerSettings;
}

export interface WorkerContext extends WorkerParts {
  /** Aborts when a shutdown can wait no longer, and running work is to be handed back. */
  readonly givingUp: AbortSignal;
  readonly onStoreError: (error: unknown) => void;
}
