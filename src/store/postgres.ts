import pg from "pg";
import { createDataSource, type Database } from "./database.js";
import { checkInsert } from "./insert.js";
import { keepListening } from "./listen.js";
import { migrateBoards, migrateQueue } from "./migrate.js";
import { PLANNER_SETTINGS } from "./statement.js";

export interface PostgresOptions {
  readonly url: string;
  readonly connections: number;
  /** How long a connection or a statement may take. Null for a command that holds one long transaction. */
  readonly timeoutMs: number | null;
}

/** Each lane's BullMQ worker holds one to listen on. */
const QUEUE_CONNECTIONS = 6;

export async function openPostgres({ url, connections, timeoutMs }: PostgresOptions): Promise<Database> {
  const config: pg.ClientConfig = {
    connectionString: url,
    fallback_application_name: "pathboard",
    connectionTimeoutMillis: timeoutMs ?? 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  const pool = createPool({ ...config, max: connections }, PLANNER_SETTINGS);
  // A job only wakes a worker, so it is not worth a wait for the disk.
  const queueSettings = "SET search_path = bullmq; SET synchronous_commit = off";
  const queuePool = createPool({ ...config, max: QUEUE_CONNECTIONS }, queueSettings);
  const closing = new AbortController();

  const source = await createDataSource(pool).initialize();
  await migrateBoards(source);
  if (timeoutMs !== null) cutOverdueConnections(pool, timeoutMs);

  return {
    source,
    async openQueuePool() {
      await migrateQueue(queuePool);
      return queuePool;
    },
    listen: (channel, listener) => keepListening(config, channel, listener, closing.signal),
    checkHealth: () => checkInsert(source),
    localFault: () => undefined,
    async close() {
      closing.abort();
      await Promise.all([source.destroy(), queuePool.end()]);
    },
  };
}

function createPool(config: pg.PoolConfig, settings: string): pg.Pool {
  // The pool awaits this, though its types do not say so.
  const onConnect = (client: pg.ClientBase): unknown => {
    const timed = { text: settings, query_timeout: config.connectionTimeoutMillis };
    return client.query(timed);
  };
  const pool = new pg.Pool({ ...config, idleTimeoutMillis: 60_000, onConnect });
  // A broken connection fails the statement that uses it, and is replaced. Unheard, it would also end the process.
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return pool.setMaxListeners(0);
}

/** pg's own `query_timeout` would hand a silent connection to the next request. */
function cutOverdueConnections(pool: pg.Pool, timeoutMs: number): void {
  const timers = new WeakMap<pg.PoolClient, NodeJS.Timeout>();
  pool.on("acquire", (client) => {
    const cut = (): unknown => (client as unknown as pg.Client).connection.stream.destroy();
    timers.set(client, setTimeout(cut, timeoutMs));
  });
  pool.on("release", (_error, client) => clearTimeout(timers.get(client)));
}

function ignore(): void {}
