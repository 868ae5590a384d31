import assert from "node:assert/strict";
import { after, before, describe, it, type TestContext } from "node:test";
import { Redis as RedisClient } from "ioredis";
import pg from "pg";
import { openPostgres } from "../../src/store/postgres.js";
import { readMetric } from "../support/client.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, MAZE, openBoard } from "../support/samples.js";
import { runSql, startPgBouncer, startPostgres, startRedis, type Postgres } from "../support/servers.js";
import { runPathboard, startService, type Env } from "../support/service.js";

const CREATE = "mutation ($board: NewBoard) { createBoard(board: $board) { id } }";

let postgres: Postgres;

async function serve(test: TestContext, env: Env) {
  const service = await startService({ env });
  test.after(() => service.child.kill());
  return service;
}

async function migrate(url: string) {
  const database = await openPostgres({ url, connections: 1, timeoutMs: null });
  await database.openQueue?.();
  await database.close();
}

/** Runs `text` in a transaction that stays open until the returned function is called. */
async function hold(url: string, text: string) {
  const client = new pg.Client(url).on("error", () => undefined);
  await client.connect();
  await client.query(`BEGIN; ${text}`);
  return () => client.end();
}

async function readiness(url: string) {
  const response = await fetch(`${url}/readyz`);
  return `${response.status} ${(await response.text()).trim()}`;
}

const asRole = (url: string, role: string) => url.replace("//test@", `//${role}@`);

describe("Postgres as teams run it", needs("postgres"), () => {
  before(async () => (postgres = await startPostgres()));
  after(() => postgres?.stop());

  it("keeps two deployments apart, in two schemas with a role each", async (test) => {
    const url = await postgres.createDatabase();
    for (const role of ["north", '"South 2"']) {
      await runSql(url, `CREATE ROLE ${role} LOGIN; CREATE SCHEMA AUTHORIZATION ${role}`);
      await runSql(url, `GRANT CREATE ON DATABASE ${new URL(url).pathname.slice(1)} TO ${role}`);
    }
    // A migration that is under way in a third schema holds up neither.
    test.after(
      await hold(url, "SELECT pg_advisory_lock(1885434984), pg_advisory_lock(1885434984, hashtext('public'))"),
    );
    const services = await Promise.all(
      ["north", "South%202"].map((role) => serve(test, { DATABASE_URL: asRole(url, role) })),
    );
    for (let round = 1; round <= 60; round++) {
      const boards = await Promise.all(services.map((one, index) => one.solve(openBoard(30 + index), "id steps")));
      assert.deepEqual(boards, [
        { id: String(round), steps: 58 },
        { id: String(round), steps: 60 },
      ]);
    }
    const queues = await runSql(
      url,
      "SELECT nspowner::regrole::text AS role FROM pg_namespace WHERE nspname ~ 'bullmq'",
    );
    assert.deepEqual(queues.map(({ role }) => role).sort(), ['"South 2"', "north"]);
  });

  it("keeps the jobs of two deployments apart on a shared Redis", needs("redis-server"), async (test) => {
    const [url, otherUrl, redis] = [
      await postgres.createDatabase(),
      await postgres.createDatabase(),
      await startRedis(),
    ];
    const client = new RedisClient(redis.url);
    test.after(() => (client.disconnect(), redis.stop()));
    await runSql(url, "CREATE SCHEMA other");
    const env = { REDIS_URL: redis.url };
    const [api, ...others] = await Promise.all([
      startService({ role: "api", env: { ...env, DATABASE_URL: url } }),
      serve(test, { ...env, DATABASE_URL: `${url}?options=-c%20search_path%3Dother` }),
      serve(test, { ...env, DATABASE_URL: otherUrl }),
    ]);
    test.after(() => api.child.kill());
    await api.create(KNIGHT);
    for (const other of others) await other.solve(KNIGHT, "id");

    // The first has no worker, so its job must be the only one left.
    const countJobs = async () => (await client.keys("bull:*")).filter((key) => /:\d+$/.test(key)).length;
    await eventually("three queues", async () => (await client.keys("bull:*-small}:id")).length === 3);
    await eventually("one job to be left", async () => (await countJobs()) === 1);
    assert.equal((await client.keys("bull:*:wait")).length, 1);
  });

  it("starts without DDL for a role that may only use the tables, while a dump holds its locks", async (test) => {
    const url = await postgres.createDatabase();
    await runSql(url, "CREATE ROLE app LOGIN");
    const refused = runPathboard(["serve"], { DATABASE_URL: asRole(url, "app") });
    assert.notEqual(await refused.exited, 0);
    assert.match(refused.stderr, /a migration is due, and this role may not run it.*"pathboard migrate"/);

    await migrate(url);
    await runSql(
      url,
      `GRANT USAGE ON SCHEMA bullmq TO app; GRANT USAGE ON ALL SEQUENCES IN SCHEMA bullmq TO app;
       GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public, bullmq TO app;
       REVOKE EXECUTE ON FUNCTION pg_control_system FROM PUBLIC`,
    );
    const tables =
      "SELECT schemaname || '.' || tablename AS name FROM pg_tables WHERE schemaname IN ('public', 'bullmq')";
    const names = (await runSql(url, tables)).map(({ name }) => name);
    test.after(await hold(url, `LOCK ${names.join()} IN ACCESS SHARE MODE`));
    const service = await serve(test, { DATABASE_URL: asRole(url, "app") });
    assert.deepEqual(await service.solve(KNIGHT, "steps"), { steps: 6 });
    assert.equal(await readiness(service.url), "200 ready");
    assert.doesNotMatch(service.child.stdout, /"level":"(warn|error)"/);

    await runSql(url, "REVOKE INSERT ON boards FROM app");
    assert.equal(await readiness(service.url), "503 the table of boards is missing, or this role may not write to it");
  });

  it("warns when the URL's search_path does not reach the server", needs("pgbouncer"), async (test) => {
    const direct = await postgres.createDatabase();
    await runSql(direct, 'CREATE SCHEMA staging; CREATE SCHEMA "Test 2"');
    const bouncer = await startPgBouncer(postgres, "session", ["ignore_startup_parameters = options"]);
    test.after(bouncer.stop);
    async function isWarned(url: string) {
      const warnings: string[] = [];
      await (await openPostgres({ url, connections: 1, timeoutMs: null, warn: (text) => warnings.push(text) })).close();
      return /search_path in DATABASE_URL or PGOPTIONS has no effect/.test(warnings.join());
    }
    for (const options of [
      "-c search_path=staging",
      "-c jit=off -csearch_path=staging,public",
      '--search-path="Test\\ 2"',
    ]) {
      const url = `${direct}?options=${encodeURIComponent(options)}`;
      assert.deepEqual([await isWarned(url), await isWarned(bouncer.urlFor(url))], [false, true], options);
    }
    assert.equal(await isWarned(bouncer.urlFor(`${direct}?options=-c%20jit%3Doff`)), false);
    assert.equal(await isWarned(`${direct}?schema=staging`), true);
    assert.equal(await isWarned(`${direct}?schema=public`), false);
  });

  it("names an encoding other than UTF8 as the cause, and still opens its boards", async () => {
    const url = (await postgres.createDatabase()).replace(/\w+$/, "latin");
    await runSql(url.replace("latin", "postgres"), "CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
    const refused = runPathboard(["serve"], { DATABASE_URL: url });
    assert.equal(await refused.exited, 1);
    assert.match(refused.stderr, /the database's encoding is not UTF8, which the queue needs/);
    const exporting = runPathboard(["export"], { DATABASE_URL: url });
    assert.equal(await exporting.exited, 0);
    assert.match(exporting.stderr, /^warning: the database's encoding is LATIN1/);
  });

  it("lets other statements pass while a migration waits for a dump", async () => {
    const url = await postgres.createDatabase();
    const database = await openPostgres({ url, connections: 1, timeoutMs: null });
    // Not every migration needs the table to itself.
    for (let left = database.source.migrations.length; left > 1; left--) await database.source.undoLastMigration();
    await database.close();
    const endDump = await hold(url, "LOCK boards IN ACCESS SHARE MODE");
    const warnings: string[] = [];
    const opening = openPostgres({ url, connections: 1, timeoutMs: 200, warn: (text) => warnings.push(text) });
    await eventually(
      "the migration to wait",
      async () => (await runSql(url, "SELECT FROM pg_locks WHERE NOT granted"))[0],
    );
    await runSql(`${url}?statement_timeout=20000`, "SELECT FROM boards");
    await endDump();
    await (await opening).close();
    assert.match(warnings.join(), /^a migration is waiting for another session, such as pg_dump/);
  });

  for (const pooled of [false, true]) {
    const options = pooled ? needs("pgbouncer") : {};
    describe(pooled ? "through PgBouncer in transaction mode" : "directly", options, () => {
      let direct: string;
      let bouncer: Awaited<ReturnType<typeof startPgBouncer>> | undefined;
      let service: Awaited<ReturnType<typeof startService>>;
      before(async () => {
        direct = await postgres.createDatabase();
        for (const setting of [
          "DateStyle = 'SQL, DMY'",
          "TimeZone = 'Asia/Kolkata'",
          "extra_float_digits = -12",
          "bytea_output = escape",
          "array_nulls = off",
          "default_transaction_isolation = serializable",
        ]) {
          await runSql(direct, `ALTER DATABASE ${new URL(direct).pathname.slice(1)} SET ${setting}`);
        }
        bouncer = pooled ? await startPgBouncer(postgres, "transaction") : undefined;
        const DATABASE_URL = bouncer?.urlFor(direct) ?? direct;
        service = await startService({ env: { DATABASE_URL, DATABASE_CONNECTIONS: "3", DATABASE_TIMEOUT_MS: "1000" } });
      });
      after(() => Promise.all([service?.child.kill(), bouncer?.stop()]));

      it("stores, solves, updates, watches and deletes, whatever the database's defaults are", async () => {
        const input = { grid: "S~~E", legend: [{ symbol: "~", cost: 123.45 }] };
        const boards = await Promise.all(Array.from({ length: 20 }, () => service.solve(input, "id")));
        const { id } = boards[0];
        const { createdAt, ...rest } = await service.read(id, "createdAt cost rows failure");
        assert.deepEqual(rest, { cost: 247.9, rows: ["0~~0"], failure: null });
        assert.ok(Math.abs(Date.parse(createdAt) - Date.now()) < 60_000, createdAt);

        const watching = service.subscribe(`subscription { boardChanged(id: ${id}) { steps } }`);
        await watching.waitFor(({ boardChanged }) => boardChanged.steps === 3);
        await service.update({ id, grid: MAZE });
        await watching.waitFor(({ boardChanged }) => boardChanged.steps === 7);
        await service.query(`mutation { deleteBoard(id: ${id}) }`);
        await watching.waitForEnd();
        await watching.close();
        assert.equal(await readiness(service.url), "200 ready");
      });

      it("cancels statements on a locked table, and opens no more connections than its pool has", async () => {
        const unlock = await hold(direct, "LOCK boards");
        const pids = new Set<number>();
        const waiting = "SELECT pid FROM pg_locks WHERE NOT granted";
        let locked = true;
        const watch = async () => {
          while (locked) for (const { pid } of await runSql(direct, waiting)) pids.add(pid);
        };
        const watching = watch();
        for (let round = 0; round < 2; round++) {
          const refusals = await Promise.all([
            service.refusal(CREATE, { board: KNIGHT }),
            service.refusal("{ boards { id } }"),
          ]);
          for (const refusal of refusals) assert.match(refusal, /^UNAVAILABLE: the database /);
        }
        locked = false;
        await watching.finally(unlock);
        assert.ok(pids.size > 0 && pids.size <= 3, `${pids.size} connections waited for the lock`);
        assert.deepEqual(await service.solve(KNIGHT, "steps"), { steps: 6 });
      });

      if (!pooled) return;

      it("exports in one transaction, and leaves nothing behind on the pooler's connections", async () => {
        const url = bouncer?.urlFor(direct) as string;
        const exporting = runPathboard(["export"], { DATABASE_URL: url });
        assert.equal(await exporting.exited, 0);
        assert.match(exporting.stdout, /"createdAt":"20\d\d-/);
        const leftovers = `SELECT name FROM pg_settings WHERE source = 'session' AND name NOT IN ('application_name', 'transaction_isolation')
                           UNION SELECT name FROM pg_prepared_statements UNION SELECT pg_listening_channels()`;
        const found = await Promise.all(Array.from({ length: 6 }, () => runSql(url, leftovers)));
        assert.deepEqual(found.flat(), []);
        assert.match(service.child.stdout, /pooler in transaction mode.*REDIS_URL/);
        assert.equal(await readMetric(service.url, 'pathboard_claims_total{woken_by="queue"}'), 0);
      });
    });
  }

  it("tells PgBouncer's modes apart, also when it takes its connections in turn", needs("pgbouncer"), async () => {
    const direct = await postgres.createDatabase();
    for (const mode of ["session", "transaction"] as const) {
      const bouncer = await startPgBouncer(postgres, mode, ["server_round_robin = 1"]);
      const url = bouncer.urlFor(direct);
      await Promise.all([runSql(url, "SELECT pg_sleep(0.1)"), runSql(url, "SELECT pg_sleep(0.1)")]);
      const database = await openPostgres({ url, connections: 1, timeoutMs: null });
      await database.close();
      await bouncer.stop();
      assert.equal(database.listen !== undefined, mode === "session");
    }
  });
});
