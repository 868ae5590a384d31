import type { PgPool } from "bullmq";
import pg from "pg";
import { DataSource } from "typeorm";
import { MIGRATIONS } from "../../migrations/index.js";
import { BoardEntity } from "./entity.js";

export interface Listener {
  onMessage(payload: string): void;
  /** Called each time listening begins. Messages from before then are lost. */
  onListening(): void;
}

/** An open, migrated database. Only postgres.ts and embedded.ts know which kind it is. */
export interface Database {
  readonly source: DataSource;
  /** Migrates BullMQ's Postgres backend, and gives the connections that it is to use. */
  openQueuePool(): Promise<PgPool>;
  /** Absent behind a pooler in transaction mode, which cannot deliver notifications. */
  readonly listen?: (channel: string, listener: Listener) => Promise<void>;
  /** Why a board cannot be stored now, in words that any client may see. Undefined if it can. */
  checkHealth(): Promise<string | undefined>;
  /** The same without a query, for a fault of the embedded database, which is part of this process. */
  localFault(): string | undefined;
  close(): Promise<void>;
}

/** TypeORM on a pool made here, since PGlite has a single connection that it must share with BullMQ. */
export function createDataSource(pool: pg.Pool): DataSource {
  function Pool(): pg.Pool {
    return pool;
  }
  return new DataSource({
    type: "postgres",
    driver: { ...pg, native: undefined, Pool },
    installExtensions: false,
    entities: [BoardEntity],
    migrations: MIGRATIONS,
    migrationsTableName: "pathboard_migrations",
  });
}
