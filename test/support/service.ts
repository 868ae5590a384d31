import { cpSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect } from "./client.js";
import { scratchFolder, startProcess } from "./processes.js";
import { needs } from "./programs.js";
import { startPostgres, startRedis } from "./servers.js";

export type Env = Record<string, string>;

export const MAIN = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));

/** A data folder for one test. Creating a cluster takes seconds, so it copies the empty one of scripts/test.js, if any. */
export function emptyDataFolder() {
  const folder = scratchFolder();
  if (process.env.EMPTY_CLUSTER) cpSync(process.env.EMPTY_CLUSTER, join(folder, "postgres"), { recursive: true });
  return folder;
}

/** Runs the build whose command is `main`. */
export function commandsOf(main: string) {
  /** It gets only the settings in `env`, so that it cannot use one of this machine's own servers. */
  function runPathboard(args: string[], env: Env = {}) {
    return startProcess(process.execPath, [main, ...args], { env: { PATH: process.env.PATH, PORT: "0", ...env } });
  }

  /** `serve` or `api` on a free port. Unless `env` names a database, it gets a new embedded one. */
  async function startService({ env = {}, role = "serve" }: { env?: Env; role?: "serve" | "api" } = {}) {
    const DATA_DIR = env.DATABASE_URL || env.DATA_DIR ? scratchFolder() : emptyDataFolder();
    const child = runPathboard([role], { DATA_DIR, ...env });
    const [, url] = await child.waitFor(/Pathboard is at (\S+)\/ /);
    return { ...connect(url), child, stop: () => child.kill("SIGTERM") };
  }

  async function startWorker(env: Env) {
    const child = runPathboard(["worker"], { METRICS_PORT: "0", ...env });
    await child.waitFor(/the worker is ready/);
    const [, url] = await child.waitFor(/metrics are at (\S+)\/metrics/);
    return { url, child, stop: () => child.kill("SIGTERM") };
  }

  return { runPathboard, startService, startWorker };
}

export const { runPathboard, startService, startWorker } = commandsOf(MAIN);
export type Service = Awaited<ReturnType<typeof startService>>;

/** The three ways to run. `prepare` gives the settings for an empty store. */
export const SET_UPS = [
  {
    name: "embedded",
    options: () => needs(),
    prepare: async () => ({ env: { DATA_DIR: emptyDataFolder() } as Env, stop: async () => {} }),
  },
  {
    name: "Postgres",
    options: () => needs("postgres"),
    async prepare() {
      const postgres = await startPostgres();
      return {
        env: { DATABASE_URL: await postgres.createDatabase() } as Env,
        stop: async () => void (await postgres.stop()),
      };
    },
  },
  {
    name: "Postgres and Redis",
    options: () => needs("postgres", "redis-server"),
    async prepare() {
      const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
      const env: Env = { DATABASE_URL: await postgres.createDatabase(), REDIS_URL: redis.url };
      return { env, stop: async () => void (await Promise.all([postgres.stop(), redis.stop()])) };
    },
  },
];
