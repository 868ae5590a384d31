import { EventEmitter } from "node:events";
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { PGlite } from "@electric-sql/pglite";
import { createPgConfig } from "@electric-sql/pglite/node-postgres";
import type { PgPool } from "bullmq";
import pg from "pg";
import { createDataSource, type Database } from "./database.js";
import { lockFolder } from "./folder-lock.js";
import { checkInsert } from "./insert.js";
import { migrateBoards, migrateQueue } from "./migrate.js";
import { PLANNER_SETTINGS } from "./statement.js";

const TIDY_MS = 60_000;

/** PGlite in a folder, holding both the boards and BullMQ's queue. */
export async function openEmbedded(folder: string): Promise<Database> {
  const unlock = lockFolder(folder);
  // Optimising all of Postgres's WebAssembly costs seconds and hundreds of megabytes at each start.
  setFlagsFromString("--liftoff-only");
  const lite = await PGlite.create(await ensureCluster(folder));
  // PGlite is one connection, so everything borrows it in turn.
  const pool = new YieldingPool({ ...createPgConfig(lite), max: 1, idleTimeoutMillis: 0 });
  await pool.query(`SET search_path = public, bullmq; ${PLANNER_SETTINGS}`);
  const source = await createDataSource(pool).initialize();
  await migrateBoards(source);
  const tidying = keepTidy(pool);

  return {
    source,
    async openQueuePool() {
      await migrateQueue(pool);
      return asQueuePool(pool, lite);
    },
    async listen(channel, listener) {
      lite.onNotification((heard, payload) => heard === channel && listener.onMessage(payload));
      await pool.query(`LISTEN ${channel}`);
      listener.onListening();
    },
    checkHealth: () => checkInsert(source),
    localFault: () => undefined,
    async close() {
      clearInterval(tidying);
      await source.destroy();
      await lite.close();
      unlock();
    },
  };
}

/** The cluster is made aside and then moved in, so that a first start that is killed leaves no half of one. */
async function ensureCluster(folder: string): Promise<string> {
  const cluster = join(folder, "postgres");
  if (existsSync(cluster)) return cluster;
  const draft = join(folder, "postgres.new");
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  renameSync(draft, cluster);
  return cluster;
}

type OnConnected = Parameters<pg.Pool["connect"]>[0];

/** PGlite answers without I/O, so a chain of statements would starve the event loop unless each lets it turn first. */
class YieldingPool extends pg.Pool {
  override connect(): Promise<pg.PoolClient>;
  override connect(callback: OnConnected): void;
  override connect(callback?: OnConnected): Promise<pg.PoolClient> | void {
    if (callback === undefined) return nextTurn().then(() => super.connect());
    setImmediate(() => super.connect(callback));
  }
}

/** BullMQ keeps a connection to listen on. Here that is an emitter, which borrows the real one for each statement. */
function asQueuePool(pool: pg.Pool, lite: PGlite): PgPool {
  const query = (text: string, values?: readonly unknown[]): Promise<pg.QueryResult> =>
    pool.query(text, values as unknown[]);
  return Object.assign(new EventEmitter().setMaxListeners(0), {
    query,
    end: () => Promise.resolve(),
    connect() {
      const client = new EventEmitter();
      const release = lite.onNotification((channel, payload) => client.emit("notification", { channel, payload }));
      return Promise.resolve(Object.assign(client, { query, release }));
    },
  }) as PgPool;
}

/** PGlite has no autovacuum and no checkpointer. */
function keepTidy(pool: pg.Pool): NodeJS.Timeout {
  async function tidy(): Promise<void> {
    await pool.query("VACUUM");
    await pool.query("CHECKPOINT");
  }
  // A round that fails is made good by the next.
  return setInterval(() => void tidy().catch(() => undefined), TIDY_MS).unref();
}
