import { createHash } from "node:crypto";
import type pg from "pg";
import type { DataSource } from "typeorm";
import { createDataSource, type Database } from "./database.js";
import { checkInsert } from "./insert.js";
import { migrateBoards, migrateQueue } from "./migrate.js";
import { codeOf, INSUFFICIENT_PRIVILEGE } from "./outage.js";
import { keepListening } from "./postgres/listen.js";
import { readParameters, type Warn } from "./postgres/parameters.js";
import { closeSilentConnections, createPool, shrinkWhenServerIsFull } from "./postgres/pool.js";
import { isTransactionPooler, useLocalSettings } from "./postgres/pooler.js";
import { negotiateTls, type ClientClass } from "./postgres/tls.js";
import { warnOfMistakes } from "./postgres/warnings.js";
import { PLANNER_SETTINGS } from "./statement.js";

export interface PostgresOptions {
  readonly url: string;
  readonly connections: number;
  /** How long a connection or a statement may take. Null for a command that holds one long transaction. */
  readonly timeoutMs: number | null;
  readonly warn?: Warn;
}

/** Each lane's BullMQ worker holds one to listen on. */
const QUEUE_CONNECTIONS = 7;
const CONNECT_MS = 10_000;
/** How long the server has to report its own timeout before the connection counts as dead. */
const CANCEL_MS = 1000;

/** What the driver and the statements assume, whatever the defaults of the role or the database are. */
const EXPECTED_SETTINGS = [
  "DateStyle = ISO",
  "extra_float_digits = 1",
  "bytea_output = hex",
  "array_nulls = on",
  "default_transaction_isolation = 'read committed'",
];

export async function openPostgres({ url, connections, timeoutMs, warn = ignore }: PostgresOptions): Promise<Database> {
  const connectionTimeoutMillis = timeoutMs ?? CONNECT_MS;
  const { Client, isPooled } = await inspectServer(url, connectionTimeoutMillis, warn);
  // The server enforces the timeout, since a statement that waits for a lock does not notice that its client has left.
  const timeouts = ["statement_timeout", "lock_timeout"].map((name) => `${name} = ${timeoutMs ?? 0}`);
  const settings = [...EXPECTED_SETTINGS, ...timeouts];
  const pool = createPool({ Client, connectionTimeoutMillis, max: connections }, (client) => {
    if (!isPooled) return applySettings(client, [...settings, ...PLANNER_SETTINGS], timeoutMs);
    // A process that freezes before its COMMIT must not keep its row locks.
    const idleTimeout = `idle_in_transaction_session_timeout = ${timeoutMs ?? 0}`;
    return useLocalSettings(client, [...settings, ...PLANNER_SETTINGS, idleTimeout]);
  });
  shrinkWhenServerIsFull(pool, warn);

  const source = await createDataSource(pool).initialize();
  const [{ schema }] = await source.query<{ schema: string | null }[]>("SELECT current_schema() AS schema");
  if (schema === null) throw new Error("its search_path names no schema that exists and that this role may use");
  await migrateBoards(source, warn);
  if (timeoutMs !== null) closeSilentConnections(pool, timeoutMs + Math.min(timeoutMs, CANCEL_MS));

  const queueSchema = queueSchemaFor(schema);
  // A job only wakes a worker, so its commit need not wait for the disk.
  const queueSettings = [...settings, `search_path = ${queueSchema}`, "synchronous_commit = off"];
  const queuePool = createPool({ Client, connectionTimeoutMillis, max: QUEUE_CONNECTIONS }, (client) =>
    applySettings(client, queueSettings, timeoutMs),
  );
  const closing = new AbortController();
  const sessionFeatures: Pick<Database, "openQueue" | "listen"> = {
    async openQueue() {
      await migrateQueue(queuePool, queueSchema);
      return { pool: queuePool, schema: queueSchema };
    },
    listen: (channel, listener) => keepListening(Client, channel, listener, closing.signal),
  };

  return {
    source,
    deploymentId: await identifyDeployment(source),
    ...(isPooled ? {} : sessionFeatures),
    checkHealth: () => checkInsert(source),
    localFault: () => undefined,
    async close() {
      closing.abort();
      await Promise.all([source.destroy(), queuePool.end()]);
    },
  };
}

async function inspectServer(
  url: string,
  connectMs: number,
  warn: Warn,
): Promise<{ Client: ClientClass; isPooled: boolean }> {
  const parameters = {
    fallback_application_name: "pathboard",
    connectionTimeoutMillis: connectMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    ...readParameters(url),
  };
  const { client, Client } = await negotiateTls(parameters, warn);
  try {
    await warnOfMistakes(client, parameters, warn);
    return { Client, isPooled: await isTransactionPooler(client, Client) };
  } finally {
    await client.end();
  }
}

function applySettings(client: pg.ClientBase, settings: readonly string[], timeoutMs: number | null): Promise<unknown> {
  const query = { text: settings.map((text) => `SET ${text}`).join("; "), query_timeout: timeoutMs ?? CONNECT_MS };
  return client.query(query);
}

/** Each deployment's queue has its own schema. BullMQ accepts only plain names. */
function queueSchemaFor(schema: string): string {
  if (schema === "public") return "bullmq";
  return `bullmq_${/^\w{1,56}$/.test(schema) && schema === schema.toLowerCase() ? schema : shortHash(schema)}`;
}

async function identifyDeployment(source: DataSource): Promise<string> {
  const place = await source.query<unknown>("SELECT current_database(), current_schema()");
  // A replica has the identifier of its primary, so a failover does not change it. A host may forbid the function.
  const server = await source.query<unknown>("SELECT system_identifier FROM pg_control_system()").catch((error) => {
    if (codeOf(error) !== INSUFFICIENT_PRIVILEGE) throw error;
  });
  return shortHash(JSON.stringify([server, place]));
}

function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

function ignore(): void {}
