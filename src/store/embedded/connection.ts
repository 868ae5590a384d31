// PGlite has one connection. TypeORM and BullMQ each expect a pool, so they take turns on it.
import { EventEmitter } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { PgPool } from "bullmq";
import type pg from "pg";
import type { TableName } from "../tables.js";
import { diskFullError, type Disk } from "./disk.js";
import { startInstance, type Instance } from "./instance.js";

const WRITES_ROWS = /\b(?:INSERT INTO|UPDATE) (boards|plans)\b/;
const DELETES_ROWS = /\bDELETE FROM (boards|plans)\b/;

/** Emits "notification" with a channel and a payload, and "restart" when a crash has ended every LISTEN. */
export class SharedConnection extends EventEmitter {
  private instance: Instance | undefined;
  private lastTurn = Promise.resolve();
  private closed = false;

  constructor(
    private readonly cluster: string,
    private readonly disk: Disk,
  ) {
    super();
    this.setMaxListeners(0);
  }

  /** Resolves with the function that ends the turn. */
  async takeTurn(): Promise<() => void> {
    // PGlite answers without I/O, so a series of statements would block the event loop. Yielding before joining the line
    // also lets a worker write its result before BullMQ adds that board's job.
    await nextTurn();
    const previous = this.lastTurn;
    let endTurn!: () => void;
    this.lastTurn = new Promise((resolve) => (endTurn = resolve));
    await previous;
    return endTurn;
  }

  async inTurn<T>(work: (client: pg.Client) => Promise<T>): Promise<T> {
    const endTurn = await this.takeTurn();
    try {
      return await work(await this.connect());
    } finally {
      endTurn();
    }
  }

  /** Only for the holder of the turn. */
  async query(given: string | pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
    const statement = typeof given === "string" ? { text: given, values } : given;
    const client = await this.connect();
    const written = WRITES_ROWS.exec(statement.text)?.[1] as TableName | undefined;
    if (written) await this.disk.admit(client, written, estimateBytes(statement.values));
    const result = await client.query(statement);
    // The deletion is committed, so a failure here must not be reported as its own.
    if (DELETES_ROWS.test(statement.text)) await this.disk.afterDeletion(client).catch(() => undefined);
    return result;
  }

  async close(): Promise<void> {
    const endTurn = await this.takeTurn();
    this.closed = true;
    await this.instance?.close().finally(endTurn);
  }

  /** Starts PGlite, and starts it again after a crash. It then recovers every committed row from its WAL. */
  private async connect(): Promise<pg.Client> {
    if (this.closed) throw new Error("Connection terminated");
    const hasRoom = this.disk.ensureWorkingSpace();
    if (this.instance?.crashed === false) return this.instance.client;
    await this.instance?.close();
    this.instance = undefined;
    if (!hasRoom) throw diskFullError(this.cluster);
    this.instance = await startInstance(this.cluster, (channel, payload) =>
      this.emit("notification", channel, payload),
    );
    this.emit("restart");
    return this.instance.client;
  }
}

/** About how many bytes of a statement's parameters are stored. Large strings are JSON, with their bytes in hex. */
function estimateBytes(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + estimateBytes(item), 0);
  if (typeof value === "string") return value.length / 2;
  return value instanceof Uint8Array ? value.length : 0;
}

/** The parts of a pg.Pool that TypeORM uses. */
export function createBoardsPool(connection: SharedConnection): pg.Pool {
  const client = Object.assign(new EventEmitter(), { query: connection.query.bind(connection) });
  return Object.assign(new EventEmitter(), {
    connect(done: (error: undefined, client: object, release: () => void) => void): void {
      void connection.takeTurn().then((endTurn) => done(undefined, client, endTurn));
    },
    end: (done: () => void) => done(),
  }) as unknown as pg.Pool;
}

/** BullMQ keeps a client to listen on, so here a client takes a turn for each statement. */
export function createQueuePool(connection: SharedConnection): PgPool {
  const query = (text: string, values?: readonly unknown[]): Promise<pg.QueryResult> =>
    connection.inTurn((client) => client.query(text, values as unknown[]));

  function connect(): Promise<object> {
    const client = new EventEmitter().on("error", () => undefined);
    const onNotification = (channel: string, payload: string): boolean =>
      client.emit("notification", { channel, payload });
    // BullMQ then takes a new client, and listens again.
    const onRestart = (): boolean => client.emit("error", new Error("the embedded database has restarted"));
    connection.on("notification", onNotification).on("restart", onRestart);
    const release = (): unknown => connection.off("notification", onNotification).off("restart", onRestart);
    return Promise.resolve(Object.assign(client, { query, release }));
  }
  return Object.assign(new EventEmitter().setMaxListeners(0), {
    query,
    connect,
    end: () => Promise.resolve(),
  }) as PgPool;
}
