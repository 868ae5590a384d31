import assert from "node:assert/strict";
import { after, before, describe, it, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { readMetric } from "../support/client.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, openBoard } from "../support/samples.js";
import { runSql, startPostgres, startRedis, type Postgres } from "../support/servers.js";
import { runPathboard, startService, type Env, type Service } from "../support/service.js";

const DOCUMENTED_RULES = "resetkeys ~bull:* +@all -@dangerous +info";
const QUIET_MS = 2000;
/** A busy loop makes thousands in that time. */
const MAX_TRIES = 60;

describe("a queue whose server refuses it", { ...needs("postgres", "redis-server"), concurrency: 2 }, () => {
  let postgres: Postgres;
  before(async () => (postgres = await startPostgres()));
  after(() => postgres?.stop());

  async function serve(test: TestContext, env: Env) {
    const service = await startService({ env });
    test.after(() => service.child.kill());
    return service;
  }

  /** `countTries` gives the number of commands or connections that the server has seen. */
  async function assertWorksWithoutQueue(service: Service, cause: RegExp, countTries: () => Promise<number>) {
    await service.child.waitFor(new RegExp(`"reason":"[^\\n]*${cause.source}[^\\n]*the queue cannot be used`));
    assert.equal((await fetch(`${service.url}/healthz`)).status, 200);
    const solved = await Promise.all([8, 200, 1100].map((side) => service.solve(openBoard(side), "steps")));
    assert.deepEqual(solved, [{ steps: 14 }, { steps: 398 }, { steps: 2198 }]);
    const [triesBefore, startedAt] = [await countTries(), performance.now()];
    await sleep(QUIET_MS);
    const tries = (((await countTries()) - triesBefore) * QUIET_MS) / (performance.now() - startedAt);
    assert.ok(tries < MAX_TRIES, `it tried ${tries} times`);
  }

  /** The boards come from another process, since `serve` wakes its own worker directly. */
  async function assertWorkerRecovers(test: TestContext, { url }: Service, env: Env) {
    const api = await startService({ role: "api", env });
    test.after(() => api.child.kill());
    await eventually("the queue to wake the worker", async () => {
      await api.solve(KNIGHT, "id");
      return readMetric(url, 'pathboard_claims_total{woken_by="queue"}');
    });
  }

  const USERS = {
    "may not run INFO": { rules: "~* +@all -@dangerous", cause: /NOPERM.*'info'/ },
    "may not use the queue's keys": { rules: "~other:* +@all", cause: /NOPERM.*key/ },
    "may not wait for a job": { rules: "~* +@all -@blocking", cause: /NOPERM.*'bzpopmin'/ },
  };
  for (const [name, { rules, cause }] of Object.entries(USERS)) {
    for (const kind of name.includes("INFO") ? ["redis", "redis+sentinel"] : ["redis"]) {
      it(`solves boards while its ${kind}:// user ${name}, and uses the queue once it may`, async (test) => {
        const redis = await startRedis([`user app on >secret ${rules}`]);
        const sentinel = await startRedis([`sentinel monitor boards 127.0.0.1 ${redis.port} 1`]);
        const admin = new Redis(redis.url);
        test.after(() => (admin.disconnect(), Promise.all([redis.stop(), sentinel.stop()])));
        const REDIS_URL = `${kind}://app:secret@127.0.0.1:${kind === "redis" ? redis.port : `${sentinel.port}/boards`}`;
        const env = { DATABASE_URL: await postgres.createDatabase(), REDIS_URL };
        const [service, stopped] = await Promise.all([serve(test, env), serve(test, env)]);
        await stopped.child.waitFor(/the queue cannot be used/);
        assert.equal(await stopped.stop(), 0);

        const countRefusals = async () => Number(/total_error_replies:(\d+)/.exec(await admin.info("stats"))?.[1]);
        await assertWorksWithoutQueue(service, cause, countRefusals);
        await admin.call("ACL", "SETUSER", "app", ...DOCUMENTED_RULES.split(" "));
        await assertWorkerRecovers(test, service, env);
        const countJobs = async () => Number(await admin.get((await admin.keys("bull:*-medium}:id"))[0] ?? ""));
        const jobsBefore = await countJobs();
        await service.solve(openBoard(200), "id");
        await eventually("its API to add jobs", async () => (await countJobs()) > jobsBefore);
      });
    }
  }

  it("solves boards while Postgres has only 3 connections for it, and uses the queue once it has more", async (test) => {
    const url = await postgres.createDatabase();
    assert.equal(await runPathboard(["migrate"], { DATABASE_URL: url }).exited, 0);
    await runSql(url, "CREATE ROLE app LOGIN CONNECTION LIMIT 3 IN ROLE pg_read_all_data, pg_write_all_data");
    const service = await serve(test, { DATABASE_URL: url.replace("//test@", "//app@") });
    const countRefusals = async () => postgres.log().split("too many connections").length;
    await assertWorksWithoutQueue(service, /too many connections/, countRefusals);
    await runSql(url, "ALTER ROLE app CONNECTION LIMIT -1");
    await assertWorkerRecovers(test, service, { DATABASE_URL: url });
    assert.equal(await service.stop(), 0);
  });
});
