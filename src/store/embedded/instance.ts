import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { PGlite } from "@electric-sql/pglite";
import { pg_freespacemap } from "@electric-sql/pglite/contrib/pg_freespacemap";
import { createPgConfig } from "@electric-sql/pglite/node-postgres";
import pg from "pg";
import { PLANNER_SETTINGS } from "../statement.js";

/** One run of PGlite, from its start until it is closed or crashes. */
export interface Instance {
  readonly client: pg.Client;
  /** Postgres has stopped itself, as it does when it cannot write its write-ahead log (WAL). */
  readonly crashed: boolean;
  close(): Promise<void>;
}

const SETTINGS = ["search_path = public, bullmq", ...PLANNER_SETTINGS];

/** The cluster is created under another name and then renamed, so a first start that is killed leaves no partial one. */
export async function ensureCluster(cluster: string): Promise<void> {
  // Optimising all of Postgres's WebAssembly costs seconds and hundreds of megabytes at each start.
  setFlagsFromString("--liftoff-only");
  if (existsSync(join(cluster, "PG_VERSION"))) return;
  const draft = `${cluster}.new`;
  rmSync(draft, { recursive: true, force: true });
  // WAL files of 1 MB in place of 16 keep the folder small.
  await (await PGlite.create(draft, { initDbStartParams: ["--wal-segsize=1"] })).close();
  renameSync(draft, cluster);
}

export async function startInstance(
  cluster: string,
  onNotification: (channel: string, payload: string) => void,
): Promise<Instance> {
  let crash: string | undefined;
  const lite = new PGlite(cluster, {
    extensions: { pg_freespacemap },
    // A checkpoint then deletes old WAL files. By default it keeps up to 1 GB of them for reuse.
    startParams: [...PGlite.defaultStartParams, "-c", "wal_recycle=off"],
    onStderr(line) {
      crash ??= /^\S+ \S+ \S+ \[\d+\] (?:PANIC|FATAL): +(.*)/.exec(line)?.[1];
      // PGlite would go on running the messages that are queued, in the middle of the statement that crashed.
      if (crash !== undefined) lite.execProtocolStream = () => Promise.resolve([]);
      return false;
    },
  });
  const closeFiles = (): void => (lite.Module.FS as { quit(): void }).quit();
  try {
    await lite.waitReady;
  } catch (error) {
    if (crash === undefined) throw error;
    closeFiles();
    throw new Error(crash, { cause: error });
  }
  lite.onNotification(onNotification);
  const client = new pg.Client(createPgConfig(lite)).on("error", () => undefined);
  await client.connect();
  await client.query(SETTINGS.map((setting) => `SET ${setting}`).join("; "));

  return {
    client,
    get crashed() {
      return crash !== undefined;
    },
    async close() {
      if (crash === undefined) await lite.close();
      else closeFiles();
    },
  };
}
