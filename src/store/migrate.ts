// A start runs no DDL and takes no lock unless a migration is due.
import { setTimeout as sleep } from "node:timers/promises";
import { LATEST_SCHEMA_VERSION, SchemaMigrationRequiredError, assertSchemaCompatibility, runMigrations } from "bullmq";
import type { PgPool } from "bullmq";
import { MigrationExecutor, type DataSource } from "typeorm";
import { INSUFFICIENT_PRIVILEGE, LOCK_TIMEOUT, UNTRANSLATABLE_CHARACTER, codeOf } from "./outage.js";

const MIGRATION_LOCK = 0x70617468;
/** Longer than the second that autovacuum takes to give up its lock, and shorter than other processes' timeouts. */
const LOCK_WAIT_MS = 1500;
const RETRY_MS = 1500;

export async function migrateBoards(source: DataSource, warn: (message: string) => void): Promise<void> {
  if ((await new MigrationExecutor(source).getPendingMigrations()).length === 0) return;
  for (let tries = 0; ; tries++) {
    try {
      return await runPendingMigrations(source);
    } catch (error) {
      if (codeOf(error) !== LOCK_TIMEOUT) throw explainRefusal(error);
      if (tries === 0) warn("a migration is waiting for another session, such as pg_dump, to release the table boards");
      await sleep(RETRY_MS);
    }
  }
}

function runPendingMigrations(source: DataSource): Promise<void> {
  return source.transaction(async (manager) => {
    await manager.query("SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0");
    // TypeORM takes no lock of its own, so processes that start together would race to create the same tables.
    await manager.query("SELECT pg_advisory_xact_lock($1, hashtext(current_schema()))", [MIGRATION_LOCK]);
    // While DDL waits for its lock, the statements of running processes wait behind it. So it waits only briefly.
    await manager.query(`SET LOCAL lock_timeout = ${LOCK_WAIT_MS}`);
    await new MigrationExecutor(source, manager.queryRunner).executePendingMigrations();
  });
}

/** BullMQ takes its own lock. */
export async function migrateQueue(pool: PgPool, schema: string): Promise<void> {
  const client = await pool.connect();
  try {
    const version = await assertSchemaCompatibility(client, schema).catch((error: unknown) => {
      if (error instanceof SchemaMigrationRequiredError) return 0;
      throw error;
    });
    if (version >= LATEST_SCHEMA_VERSION) return;
    await client.query("SET statement_timeout = 0; SET lock_timeout = 0");
    await runMigrations(client, schema).catch((error: unknown) => Promise.reject(explainRefusal(error)));
  } finally {
    // Closes the connection, which may have lost its timeouts.
    client.release(true);
  }
}

function explainRefusal(error: unknown): Error {
  if (codeOf(error) === UNTRANSLATABLE_CHARACTER) {
    return new Error("the database's encoding is not UTF8, which the queue needs; create it with ENCODING 'UTF8'");
  }
  if (codeOf(error) !== INSUFFICIENT_PRIVILEGE) return error as Error;
  const advice = `run "pathboard migrate" as a role that owns the schema, and grant this one access to its tables`;
  return new Error(`a migration is due, and this role may not run it (${(error as Error).message}); ${advice}`);
}
