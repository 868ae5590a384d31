// A pooler in transaction mode, such as PgBouncer, runs each transaction on any of its server connections. So a setting,
// a prepared statement or a LISTEN would be lost, and would be left behind for another client.
import type pg from "pg";
import type { ClientClass } from "./tls.js";

const PROBE_ROUNDS = 3;

async function backendPid(client: pg.Client): Promise<number> {
  return (await client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid")).rows[0].pid;
}

/** Whether a client is without a server connection of its own. */
export async function isTransactionPooler(first: pg.Client, Client: ClientClass): Promise<boolean> {
  // Postgres tells a new client its process id. A pooler makes one up.
  if ((await backendPid(first)) === (first as { processID?: number }).processID) return false;
  const second = new Client().on("error", () => undefined);
  await second.connect();
  try {
    // In session mode, each of two clients always reaches the same server process, and not the other's.
    const seen = [new Set<number>(), new Set<number>()];
    for (let round = 0; round < PROBE_ROUNDS; round++) {
      for (const index of [0, 0, 1]) seen[index].add(await backendPid([first, second][index]));
    }
    return seen.some(({ size }) => size > 1) || new Set(seen.flatMap((pids) => [...pids])).size === 1;
  } finally {
    await second.end();
  }
}

/**
 * Makes `client` keep no state on the server: every statement is unnamed, and runs in a transaction that begins with
 * `settings`. Only the promise form of `query` is left, which is the one that TypeORM uses.
 */
export function useLocalSettings(client: pg.ClientBase, settings: readonly string[]): void {
  const send = client.query.bind(client) as (query: string | pg.QueryConfig) => Promise<pg.QueryResult>;
  const begin = ["BEGIN ISOLATION LEVEL READ COMMITTED", ...settings.map((text) => `SET LOCAL ${text}`)].join("; ");
  let inTransaction = false;

  async function query(given: string | pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
    const statement = typeof given === "string" ? { text: given, values } : { ...given, name: undefined };
    if (inTransaction) {
      inTransaction = statement.text !== "COMMIT" && statement.text !== "ROLLBACK";
      return send(statement);
    }
    try {
      const begun = await send(begin);
      inTransaction = statement.text === "START TRANSACTION";
      if (inTransaction) return begun;
      const result = await send(statement);
      await send("COMMIT");
      return result;
    } catch (error) {
      await send("ROLLBACK").catch(() => undefined);
      throw error;
    }
  }
  Object.assign(client, { query });
}
