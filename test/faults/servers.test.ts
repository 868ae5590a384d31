import assert from "node:assert/strict";
import { describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { readMetric } from "../support/client.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT } from "../support/samples.js";
import type { Cluster } from "./cluster.js";
import { useDrills } from "./drill.js";

const statusOf = async (url: string) => (await fetch(url)).status;

async function assertQueueWakesWorkersAgain({ workers }: Cluster) {
  for (const { url } of workers) {
    const woken = () => readMetric(url, 'pathboard_claims_total{woken_by="queue"}');
    const before = await woken();
    await eventually("the queue to wake a worker", async () => (await woken()) > before + 3);
  }
}

async function assertUnavailable({ apis, workers }: Cluster) {
  const create = "mutation ($board: NewBoard) { createBoard(board: $board) { id } }";
  const withinSeconds = AbortSignal.timeout(15_000);
  await Promise.all([
    ...apis.map(async (api) => {
      const replies = [
        api.request("{ boards { id } }", {}, withinSeconds),
        api.request(create, { board: KNIGHT }, withinSeconds),
      ];
      for (const { errors } of await Promise.all(replies)) {
        assert.deepEqual(
          [errors?.[0].extensions.code, errors?.[0].message],
          ["UNAVAILABLE", "the database cannot be reached; try again shortly"],
        );
      }
    }),
    ...[...apis, ...workers].map(async ({ url }) => {
      assert.deepEqual([await statusOf(`${url}/readyz`), await statusOf(`${url}/healthz`)], [503, 200]);
    }),
  ]);
}

function drillPostgresCrash(drill: ReturnType<typeof useDrills>) {
  drill("Postgres crashes in the middle of a solve, and comes back", async ({ cluster, startSlowSolve }) => {
    const { id } = await startSlowSolve();
    const waiting = cluster.apis[0].read(id, "settled(timeoutMs: 60000) { state }");
    const watching = cluster.apis[1].subscribe(`subscription { boardChanged(id: ${id}) { state } }`);
    await watching.waitFor(({ boardChanged }) => boardChanged.state === "PENDING");
    await cluster.postgres.crash();
    await assertUnavailable(cluster);
    // Until the solve is done and every lease has run out.
    await sleep(2500);
    await cluster.postgres.start();

    assert.deepEqual(await waiting, { settled: { state: "SOLVED" } });
    await watching.waitFor(({ boardChanged }) => boardChanged.state === "SOLVED");
    await watching.close();
    for (const { url } of cluster.apis) assert.equal(await statusOf(`${url}/readyz`), 200);
    await assertQueueWakesWorkersAgain(cluster);
  });
}

describe("faults of Redis and Postgres", needs("postgres", "redis-server"), () => {
  const drill = useDrills();

  drill("Redis is flushed, again and again", async ({ cluster, traffic }) => {
    const redis = new Redis(cluster.redis.url);
    for (let round = 0; round < 10; round++) await Promise.all([redis.flushall(), traffic.flow(5)]);
    redis.disconnect();
    await assertQueueWakesWorkersAgain(cluster);
  });

  const outages = {
    "is killed, and comes back empty": async ({ redis }: Cluster) => (await redis.stop(), redis.start),
    "leaves its connections open but silent": async ({ redis }: Cluster) => (
      redis.signal("SIGSTOP"),
      () => redis.signal("SIGCONT")
    ),
  };
  for (const [name, begin] of Object.entries(outages)) {
    drill(`Redis ${name}`, async ({ cluster, traffic }) => {
      const end = await begin(cluster);
      await traffic.flow(100);
      assert.equal((await cluster.apis[0].solve(KNIGHT, "steps")).steps, 6);
      assert.equal(await statusOf(`${cluster.apis[0].url}/readyz`), 200);
      assert.deepEqual([traffic.counts.unavailable, traffic.counts.unreachable], [0, 0]);
      await end();
      await assertQueueWakesWorkersAgain(cluster);
    });
  }

  drillPostgresCrash(drill);

  drill("Postgres leaves its connections open but silent", async ({ cluster }) => {
    const thaw = await cluster.postgres.freeze();
    await assertUnavailable(cluster).finally(thaw);
  });
});

describe(
  "faults of Postgres when it holds the queue too, and a board has one attempt",
  needs("postgres", "redis-server"),
  () => {
    // A board would end FAILED if the outage counted as its attempt.
    drillPostgresCrash(useDrills({ MAX_ATTEMPTS: "1", LEASE_MS: "2400" }, { withRedis: false }));
  },
);
