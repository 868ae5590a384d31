import { NO_QUEUE, postgresBackend, redisBackend, type QueueBackend } from "../jobs/backend.js";
import type { Database } from "../store/database.js";
import { reasonOf } from "../telemetry/log.js";
import type { StorageSettings } from "./settings.js";

export interface OpenOptions {
  /** Lets a statement take any time, for a command that reads or writes every board. */
  readonly noTimeout?: boolean;
  /** By default, warnings go to standard error. */
  readonly warn?: (message: string) => void;
}

/** Opens and migrates the database that the settings name. */
export async function openDatabase(storage: StorageSettings, options: OpenOptions = {}): Promise<Database> {
  const { noTimeout = false, warn = (message) => console.error(`warning: ${message}`) } = options;
  const { databaseUrl: url, dataDir, connections, timeoutMs } = storage;
  try {
    if (url === undefined) return await (await import("../store/embedded.js")).openEmbedded(dataDir, warn);
    const { openPostgres } = await import("../store/postgres.js");
    const database = await openPostgres({ url, connections, timeoutMs: noTimeout ? null : timeoutMs, warn });
    if (database.openQueue === undefined && storage.redisUrl === undefined && !noTimeout) {
      warn(
        "DATABASE_URL names a pooler in transaction mode, which cannot carry the queue; " +
          "until REDIS_URL is set, a separate worker finds new boards only every SWEEP_MS",
      );
    }
    return database;
  } catch (error) {
    const what = url === undefined ? `the data folder ${dataDir} (DATA_DIR)` : "the database (DATABASE_URL)";
    throw new Error(`cannot open ${what}: ${reasonOf(error)}`, { cause: error });
  }
}

export async function openQueueBackend(
  { redisUrl }: StorageSettings,
  database: Database,
  onError: (error: unknown) => void,
): Promise<QueueBackend> {
  if (redisUrl !== undefined) return redisBackend(redisUrl, database.deploymentId, onError);
  return database.openQueue === undefined ? NO_QUEUE : postgresBackend(await database.openQueue(), onError);
}

export function describeStorage({ databaseUrl, redisUrl, dataDir }: StorageSettings): string {
  if (databaseUrl === undefined) return dataDir;
  return redisUrl === undefined ? "Postgres" : "Postgres and Redis";
}
