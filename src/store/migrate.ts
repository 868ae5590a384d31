import { runMigrations, type PgPool } from "bullmq";
import { MigrationExecutor, type DataSource } from "typeorm";

const MIGRATION_LOCK = 0x70617468;

/** TypeORM takes no lock of its own, so processes that start together would race to create the same tables. */
export async function migrateBoards(source: DataSource): Promise<void> {
  const runner = source.createQueryRunner();
  try {
    await runner.query("SELECT pg_advisory_lock($1)", [MIGRATION_LOCK]);
    await new MigrationExecutor(source, runner).executePendingMigrations();
    await runner.query("SELECT pg_advisory_unlock($1)", [MIGRATION_LOCK]);
  } finally {
    await runner.release();
  }
}

/** BullMQ takes its own lock. */
export async function migrateQueue(pool: PgPool): Promise<void> {
  const client = await pool.connect();
  try {
    await runMigrations(client);
  } finally {
    client.release();
  }
}
