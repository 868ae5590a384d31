import type { PgPool } from "bullmq";
import pg from "pg";
import { AbstractLogger, DataSource } from "typeorm";
import { MIGRATIONS } from "../../migrations/index.js";
import { BoardEntity } from "./entity.js";
import { PlanEntity } from "./plans/entity.js";

export interface Listener {
  onMessage(payload: string): void;
  /** Called each time listening begins. Messages from before then are lost. */
  onListening(): void;
}

/** Where BullMQ keeps its jobs when there is no Redis. */
export interface QueueTables {
  readonly pool: PgPool;
  readonly schema: string;
}

/** An open, migrated database. Only postgres.ts and embedded.ts know which kind it is. */
export interface Database {
  readonly source: DataSource;
  /** Distinguishes this deployment from others that share its Redis. */
  readonly deploymentId: string;
  /** Migrates BullMQ's Postgres backend. Absent behind a pooler in transaction mode, since BullMQ needs a session. */
  readonly openQueue?: () => Promise<QueueTables>;
  /** Absent behind a pooler in transaction mode, which cannot deliver notifications. */
  readonly listen?: (channel: string, listener: Listener) => Promise<void>;
  /** Why a board cannot be stored now, in words that any client may see. Undefined if it can. */
  checkHealth(): Promise<string | undefined>;
  /** The same without a query, for a fault of the embedded database, which is part of this process. */
  localFault(): string | undefined;
  close(): Promise<void>;
}

/** TypeORM's default logger prints a failed migration to standard output, in the middle of a log or an export. */
class SilentLogger extends AbstractLogger {
  protected writeLog(): void {}
}

/** TypeORM on a pool made here, since PGlite has a single connection that it must share with BullMQ. */
export function createDataSource(pool: pg.Pool): DataSource {
  function Pool(): pg.Pool {
    return pool;
  }
  return new DataSource({
    type: "postgres",
    driver: { ...pg, native: undefined, Pool },
    logger: new SilentLogger(),
    installExtensions: false,
    entities: [BoardEntity, PlanEntity],
    migrations: MIGRATIONS,
    migrationsTableName: "pathboard_migrations",
  });
}
