// The real release 0.2, built from the git history, beside this one.
import assert from "node:assert/strict";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { connect, type Client } from "../support/client.js";
import { PASSING, RING, WAIT, startImproving } from "../support/crowds.js";
import { scratchFolder } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { openBoard } from "../support/samples.js";
import { runSql, startPgBouncer, startPostgres, startRedis } from "../support/servers.js";
import { runPathboard, startService, startWorker, type Service } from "../support/service.js";
import { assertNothingLostOrStale, createLedger } from "./ledger.js";
import { buildRelease, needsHistory, releasedDataFolder, releasedFile } from "./old-releases.js";
import { startTraffic } from "./traffic.js";

const RENAME = 'mutation ($id: ID!) { updateBoard(board: { id: $id, name: "renamed" }) { id } }';
const ONE_WAY = { grid: "S00000E0\n000<<000", legend: [{ symbol: "<", exits: ["LEFT"], entries: ["LEFT"] }] };
/** Release 0.2 drives it against the one-way squares, at a cost of 6. There is no path. */
const LARGE_AGENT = { ...ONE_WAY, agentSize: 2 };
/** One board for each thing that format 3 adds, with its cost. */
const FORMAT_3: [board: object, cost: number | null][] = [
  [LARGE_AGENT, null],
  [{ grid: "SDE", legend: [{ symbol: "D", keep: true }] }, 2],
  [{ grid: "001", mapOnly: true }, 0],
];

const costOf = async (api: Client, id: string) => (await api.read(id, "settled { cost }")).settled.cost;

describe("upgrading from release 0.2", needsHistory(), () => {
  let release: Awaited<ReturnType<typeof buildRelease>>;
  before(async () => (release = await buildRelease("0.2")));

  it(
    "loses no board while both run, and keeps it away from format 3",
    needs("postgres", "redis-server"),
    async (test) => {
      const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
      const env = { DATABASE_URL: await postgres.createDatabase(), REDIS_URL: redis.url, SWEEP_MS: "100" };
      const sql = (text: string, values?: unknown[]) => runSql(env.DATABASE_URL, text, values);
      const ledger = createLedger();
      const old = await release.startService({ env });
      test.after(() => Promise.all([old.child.kill(), redis.stop(), postgres.stop()]));
      const stored = await old.solve(LARGE_AGENT, "id cost");
      assert.equal(stored.cost, 6);
      const apis: Service[] = [old];
      const traffic = startTraffic(apis, ledger, 1, { withPlans: false });
      test.after(traffic.stop);
      await traffic.flow();

      // The new API migrates the table under the traffic. The only worker is the old one.
      const api = await startService({ role: "api", env });
      test.after(() => api.child.kill());
      apis.push(api);
      await traffic.flow();

      // The old API can still make a board that it would solve wrongly.
      const createdByOld = await old.create(LARGE_AGENT);
      const updatedByOld = await old.update({ id: (await old.solve(ONE_WAY, "id")).id, agentSize: 2 });
      const created = await Promise.all(FORMAT_3.map(([board]) => api.create(board)));
      const ids = [stored, createdByOld, updatedByOld, ...created].map(({ id }) => id);
      for (const id of ids) assert.match(await old.refusal(RENAME, { id }), /^UNAVAILABLE/);
      // The old worker takes the oldest boards first, so it has looked past these.
      await api.solve(openBoard(8), "id");
      const untouched = `SELECT count(*)::int FROM boards
                       WHERE id = ANY ($1) AND attempts = 0 AND name IS NULL AND (state = 'PENDING' OR "mapOnly")`;
      assert.deepEqual(await sql(untouched, [ids]), [{ count: ids.length }]);
      // A result that an old worker had in hand during the migration is for version 1.
      assert.deepEqual(await api.read(stored.id, "version"), { version: 2 });

      const worker = await startWorker(env);
      test.after(() => worker.child.kill());
      const costs = await Promise.all(ids.map((id) => costOf(api, id)));
      assert.deepEqual(costs, [null, null, null, ...FORMAT_3.map(([, cost]) => cost)]);

      // The old API deletes a board, and so its plan, without knowing of plans.
      const plan = await startImproving(api);
      const waiting = api.refusal(`{ plan(id: ${plan.id}, waitMs: 60000) { id } }`);
      const watching = api.subscribe(`subscription { planChanged(id: ${plan.id}) { id } }`);
      await watching.waitFor(() => true);
      await old.query(`mutation { deleteBoard(id: ${plan.boardId}) }`);
      assert.deepEqual([(await waiting).slice(0, 9), await watching.waitForEnd()], ["NOT_FOUND", "complete"]);
      await worker.child.waitFor(/"planIds".*dropped an outdated solve/);

      // The old release updates and deletes a board with labels and an expiry.
      const metadata = { labels: ["user:17"], expiresAt: "2999-01-01T00:00:00.000Z" };
      const labelled = await api.create({ ...openBoard(8), ...metadata });
      await old.query(RENAME, labelled);
      const find = '{ boardConnection(where: { labels: "user:17" }) { nodes { name labels expiresAt } } }';
      assert.deepEqual((await api.query(find)).boardConnection.nodes, [{ name: "renamed", ...metadata }]);
      assert.deepEqual(await sql("SELECT format FROM boards WHERE id = $1", [labelled.id]), [{ format: 1 }]);
      await old.query(`mutation { deleteBoard(id: ${labelled.id}) }`);
      assert.deepEqual(await sql("SELECT FROM board_labels"), []);

      // Without its large agent, a board is the old release's again.
      await api.update({ id: stored.id, agentSize: null });
      assert.equal(await costOf(old, (await old.query(RENAME, { id: stored.id })).updateBoard.id), 6);

      apis.shift();
      assert.equal(await old.stop(), 0);
      await traffic.flow();
      assert.deepEqual(await traffic.stop(), []);
      await assertNothingLostOrStale(ledger, api);
    },
  );

  it("guards a server connection that both share through PgBouncer", needs("postgres", "pgbouncer"), async (test) => {
    const postgres = await startPostgres();
    const bouncer = await startPgBouncer(postgres, "transaction");
    const env = { DATABASE_URL: bouncer.urlFor(await postgres.createDatabase()), REDIS_URL: "" };
    const api = await startService({ env });
    const old = await release.startService({ role: "api", env });
    test.after(() => Promise.all([api.child.kill(), old.child.kill(), bouncer.stop(), postgres.stop()]));
    const { id } = await api.create(LARGE_AGENT);
    for (let version = 2; version < 10; version++) {
      assert.deepEqual(await api.update({ id, name: "new" }, "version"), { version });
      assert.match(await old.refusal(RENAME, { id }), /^UNAVAILABLE/);
    }
    // Behind the pooler, the wait polls.
    const plan = { boardId: (await api.create(RING)).id, agents: PASSING };
    assert.equal((await api.createPlan(plan, "state", WAIT)).state, "SOLVED");
  });

  it(
    "gives a restricted role the new tables too, whose export the old release refuses",
    needs("postgres"),
    async (test) => {
      const postgres = await startPostgres();
      test.after(postgres.stop);
      const DATABASE_URL = await postgres.createDatabase();
      assert.equal(await release.runPathboard(["migrate"], { DATABASE_URL }).exited, 0);
      await runSql(
        DATABASE_URL,
        `CREATE ROLE "the app" LOGIN; CREATE ROLE reader; GRANT SELECT ON boards TO reader;
       GRANT USAGE ON SCHEMA bullmq TO "the app"; GRANT USAGE, SELECT ON ALL SEQUENCES IN SCHEMA public, bullmq TO "the app";
       GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public, bullmq TO "the app"`,
      );
      assert.equal(await runPathboard(["migrate"], { DATABASE_URL }).exited, 0);
      const rights =
        "SELECT privilege_type FROM information_schema.table_privileges WHERE grantee = 'reader' AND table_name = 'plans'";
      assert.deepEqual(await runSql(DATABASE_URL, rights), [{ privilege_type: "SELECT" }]);

      const env = { DATABASE_URL: DATABASE_URL.replace("//test@", "//the%20app@") };
      const service = await startService({ env });
      test.after(() => service.child.kill());
      const plan = { boardId: (await service.create({ ...RING, labels: ["granted"] })).id, agents: PASSING };
      assert.equal((await service.createPlan(plan, "state", WAIT)).state, "SOLVED");
      const file = join(scratchFolder(), "boards.jsonl");
      assert.equal(await runPathboard(["export", file], env).exited, 0);
      const importing = release.runPathboard(["import", file], { DATABASE_URL: await postgres.createDatabase() });
      assert.notEqual(await importing.exited, 0);
      assert.match(importing.stderr, /needs a newer Pathboard; nothing was imported/);
    },
  );

  it("guards an embedded folder that the old release opens again", async (test) => {
    const env = { DATA_DIR: releasedDataFolder(2), API_KEYS: "cy:c" };
    const asCy = async (start: typeof startService, use: (cy: Client) => Promise<void>) => {
      const service = await start({ env });
      test.after(() => service.child.kill());
      await use(connect(service.url, "c"));
      await service.stop();
    };
    await asCy(startService, async (cy) =>
      assert.equal((await cy.update({ id: 26, name: "new" }, "name")).name, "new"),
    );
    await asCy(release.startService, async (cy) => assert.match(await cy.refusal(RENAME, { id: 26 }), /^UNAVAILABLE/));
  });

  it("discards a wrong answer that the old release imports", needs("postgres"), async (test) => {
    const postgres = await startPostgres();
    test.after(postgres.stop);
    const env = { DATABASE_URL: await postgres.createDatabase() };
    assert.equal(await runPathboard(["migrate"], env).exited, 0);
    assert.equal(await release.runPathboard(["import", releasedFile("export-2.jsonl")], env).exited, 0);
    const raised = await runSql(env.DATABASE_URL, "SELECT id, state, cost, lane FROM boards WHERE format = 3");
    assert.deepEqual(raised, [{ id: "26", state: "PENDING", cost: null, lane: "small:3" }]);
  });
});
