import { postgresBackend, redisBackend, type QueueBackend } from "../jobs/backend.js";
import type { Database } from "../store/database.js";
import { reasonOf } from "../telemetry/log.js";
import type { StorageSettings } from "./settings.js";

export interface OpenOptions {
  /** Lets a statement take any time, for a command that reads or writes every board. */
  readonly noTimeout?: boolean;
  readonly patient?: boolean;
  readonly warn?: (message: string) => void;
}

/** Opens and migrates the database that the settings name. */
export async function openDatabase(storage: StorageSettings, options: OpenOptions = {}): Promise<Database> {
  const patient = options.noTimeout ?? options.patient;
  const { databaseUrl: url, dataDir, connections, timeoutMs } = storage;
  try {
    if (url === undefined) return await (await import("../store/embedded.js")).openEmbedded(dataDir);
    const { openPostgres } = await import("../store/postgres.js");
    return await openPostgres({ url, connections, timeoutMs: patient ? null : timeoutMs });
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
  return redisUrl === undefined
    ? postgresBackend(await database.openQueuePool(), onError)
    : redisBackend(redisUrl, onError);
}

export function describeStorage({ databaseUrl, redisUrl, dataDir }: StorageSettings): string {
  if (databaseUrl === undefined) return dataDir;
  return redisUrl === undefined ? "Postgres" : "Postgres and Redis";
}
