import assert from "node:assert/strict";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { CROWD, startImproving } from "../support/crowds.js";
import { eventually } from "../support/processes.js";
import { runSql, startPostgres, startRedis } from "../support/servers.js";
import { startService, startWorker, type Env } from "../support/service.js";
import type { Ledger } from "./ledger.js";
import { SABOTAGE, sabotagedBoard } from "./sabotage.js";

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

/** Two APIs and two workers, started at once on an empty throw-away Postgres, with Redis unless told otherwise. */
export async function startCluster(settings: Env = {}, { withRedis = true } = {}) {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  const databaseUrl = await postgres.createDatabase();
  const env: Env = {
    DATABASE_URL: databaseUrl,
    REDIS_URL: withRedis ? redis.url : "",
    LOG_LEVEL: "debug",
    ...SABOTAGE,
    ...settings,
  };
  const startApi = () => startService({ role: "api", env });
  const [apis, workers] = await Promise.all([
    Promise.all([startApi(), startApi()]),
    Promise.all([startWorker(env), startWorker(env)]),
  ]);
  const sql = (text: string, values?: unknown[]) => runSql(databaseUrl, text, values);

  return {
    postgres,
    redis,
    apis,
    workers,
    sql,

    /** The small lane's queue, found by the keys that the APIs have made for it. */
    async openSmallQueue() {
      const client = new Redis(redis.url);
      const key = await eventually("the queue's keys", async () => (await client.keys("bull:*-small}:*")).at(0));
      client.disconnect();
      return new Queue(key.split(":")[1], { connection: { url: redis.url } });
    },

    /** Replaces each process that has ended, as a supervisor would. */
    async restartEnded() {
      await Promise.all([
        ...apis.map(async ({ child }, index) => child.isRunning() || (apis[index] = await startApi())),
        ...workers.map(async ({ child }, index) => child.isRunning() || (workers[index] = await startWorker(env))),
      ]);
    },

    assertNoneEnded() {
      for (const { child } of [...apis, ...workers]) assert.ok(child.isRunning(), `a process ended:\n${child.stderr}`);
    },

    /** Resolves once a worker holds the board or plan, with that worker. */
    async findSolver(id: string, noun = "board") {
      const claimed = new RegExp(`"${noun}Ids":\\[[^\\]]*"${id}"[^\\n]*"claimed"`);
      return eventually(`a worker to claim ${noun} ${id}`, () =>
        workers.find(({ child }) => claimed.test(child.stdout)),
      );
    },

    async stop() {
      await Promise.all([...apis, ...workers].map(({ child }) => child.kill()));
      await Promise.all([postgres.stop(), redis.stop()]);
    },
  };
}

/** Creates a board that is slow to solve, and resolves while a worker is at it. */
export async function startSlowSolveOn(cluster: Cluster, ledger: Ledger, kind: "slow" | "endlessAndLarge" = "slow") {
  const board = await cluster.apis[0].create(ledger.named(sabotagedBoard(kind)), "id version name");
  ledger.acknowledge(board);
  return { id: board.id as string, worker: await cluster.findSolver(board.id) };
}

/** Creates a plan that is improved for `improveMs`, and resolves once it has paths. */
export async function startLongPlanOn(cluster: Cluster, ledger: Ledger, improveMs?: number) {
  const { id } = await startImproving(cluster.apis[0], improveMs);
  ledger.plans.acknowledge(id, CROWD);
  await ledger.plans.check(cluster.apis[0], id);
  return { id, worker: await cluster.findSolver(id, "plan") };
}
