import pg from "pg";
import { TOO_MANY_CONNECTIONS, codeOf } from "../outage.js";

const GROW_AGAIN_MS = 10_000;

/** The pool awaits `onConnect`, though its types do not say so. */
export function createPool(config: pg.PoolConfig, onConnect: (client: pg.ClientBase) => unknown): pg.Pool {
  const pool = new pg.Pool({ ...config, idleTimeoutMillis: 60_000, onConnect });
  const ignore = (): void => undefined;
  // A broken connection fails its statement and is replaced. Without a listener, its error would also end the process.
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return pool.setMaxListeners(0);
}

/** For a server that does not answer at all. pg's own `query_timeout` would give the connection to the next request. */
export function closeSilentConnections(pool: pg.Pool, afterMs: number): void {
  const timers = new WeakMap<pg.PoolClient, NodeJS.Timeout>();
  pool.on("acquire", (client) => {
    const close = (): unknown => (client as unknown as pg.Client).connection.stream.destroy();
    timers.set(client, setTimeout(close, afterMs));
  });
  pool.on("release", (_error, client) => clearTimeout(timers.get(client)));
}

/**
 * When the server refuses one more connection, statements wait for those that the pool has, instead of failing. Only the
 * callback form of `connect` is left, which is the one that TypeORM uses.
 */
export function shrinkWhenServerIsFull(pool: pg.Pool, warn: (message: string) => void): void {
  const connectOnce = pool.connect.bind(pool);
  const { max } = pool.options;
  // The pool's own count includes the connections that are about to be refused.
  const open = new Set<pg.PoolClient>();
  pool.on("connect", (client) => open.add(client)).on("remove", (client) => open.delete(client));

  function connect(done: Parameters<pg.Pool["connect"]>[0]): void {
    connectOnce((error, client, release) => {
      if (codeOf(error) !== TOO_MANY_CONNECTIONS || open.size === 0) return done(error, client, release);
      if (pool.options.max === max) {
        warn(
          `the database has too many connections, so this process uses ${open.size} of its ${max} (DATABASE_CONNECTIONS)`,
        );
        setTimeout(() => (pool.options.max = max), GROW_AGAIN_MS).unref();
      }
      pool.options.max = open.size;
      connect(done);
    });
  }
  Object.assign(pool, { connect });
}
