import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, it, type TestContext } from "node:test";
import { openPostgres } from "../../src/store/postgres.js";
import { addAllRows, readAllRows, type MovedBoard } from "../../src/store/transfer.js";
import { connect } from "../support/client.js";
import { needs } from "../support/programs.js";
import { KNIGHT, MAZE, at, openBoard } from "../support/samples.js";
import { runSql, startPostgres, startRedis, type Postgres } from "../support/servers.js";
import { startService, startWorker, type Env, type Service } from "../support/service.js";
import { assertNothingLostOrStale, createLedger } from "./ledger.js";
import { buildRelease, needsHistory, releasedDataFolder, releasedFile } from "./old-releases.js";
import { startTraffic } from "./traffic.js";

const CREATE_ONCE = "mutation ($board: NewBoard, $id: String) { createBoard(board: $board, requestId: $id) { id } }";

const readFixture = (name: string) => readFileSync(releasedFile(name), "utf8");

/**
 * Release 0.1 wrote each store and was then killed, with boards 4 and 7 PENDING and board 8 deleted. stored-1.json has
 * what it answered after its own restart.
 */
async function checkFirstReleaseStore(test: TestContext, env: Env) {
  const { query, requests, answers } = JSON.parse(readFixture("stored-1.json"));
  const service = await startService({ env: { ...env, API_KEYS: "ada:a,bob:b" } });
  test.after(() => service.child.kill());
  const [ada, bob] = [connect(service.url, "a"), connect(service.url, "b")];
  assert.deepEqual({ a: await ada.query(query), b: await bob.query(query) }, answers);
  assert.deepEqual(await ada.read("1", "path(offset: 6) { x y }"), { path: [at(7, 7)] });

  assert.deepEqual(await ada.query(CREATE_ONCE, requests[0]), { createBoard: { id: "1" } });
  assert.deepEqual(await ada.query(CREATE_ONCE, requests[1]), { createBoard: { id: "7" } });
  assert.match(await ada.refusal(CREATE_ONCE, { ...requests[0], board: { grid: MAZE } }), /requestId/);
  assert.ok(Number((await ada.create(KNIGHT)).id) > 8);
  const links = [{ from: at(0, 0), to: at(7, 7) }];
  assert.deepEqual(await ada.update({ id: 1, links }, "settled { steps }"), { settled: { steps: 1 } });
}

/** One board for each rule that release 0.1 does not know. Without its rule, each but the last would cost 4. */
const LANE = { grid: "S000E\n00000\n00000" };
const RULES: [board: object, cost: number][] = [
  [{ ...LANE, wrap: "HORIZONTAL" }, 1],
  [{ ...LANE, links: [{ from: at(0, 0), to: at(4, 0), cost: 2.5, oneWay: true }] }, 2.5],
  [{ grid: "S0<0E\n00000", legend: [{ symbol: "<", exits: ["LEFT"] }] }, 6],
  [{ grid: "S0<0E\n00000", legend: [{ symbol: "<", entries: ["LEFT"] }] }, 6],
  [{ grid: "S00\n000\n00E", movement: "HEX_ODD_R" }, 3],
  [{ ...openBoard(3), turnCost: 1.5 }, 5.5],
  [{ ...LANE, turnCost: 1, heading: "DOWN" }, 5],
  [{ grid: "S000E0\n000100\n000000\n000000", agentSize: 2 }, 8],
  [{ grid: "S000E\n00100\n00000\n00000\n00000", agentRadius: 1 }, 10],
  [{ grid: "S000E0\n00<000\n000000\n000000", legend: [{ symbol: "<", exits: ["LEFT"] }], agentSize: 2 }, 8],
  [{ grid: "SDE", legend: [{ symbol: "D", keep: true }] }, 2],
];
const RULE_FIELDS = `movement wrap agentSize agentRadius turnCost heading legend { symbol exits entries }
  links { from { x y } to { x y } cost oneWay }`;

/** Exports a board and imports it under a new id. */
async function importCopy(env: Env, id: string) {
  const { source, close } = await openPostgres({ url: env.DATABASE_URL, connections: 1, timeoutMs: null });
  const boards: MovedBoard[] = [];
  await readAllRows(source, async (page) => void boards.push(...page.rows));
  const copy = { ...(boards.find((board) => board.id === id) as MovedBoard), id: "1000000" };
  await addAllRows(
    source,
    async (add) => (
      assert.equal(await add({ table: "boards", rows: [copy] }), undefined),
      { boards: copy.id, plans: "0" }
    ),
  ).finally(close);
  return copy.id;
}

describe("upgrading from release 0.1", () => {
  it("opens its embedded data folder", async (test) => {
    await checkFirstReleaseStore(test, { DATA_DIR: releasedDataFolder(1) });
  });

  describe("on Postgres", needs("postgres", "redis-server"), () => {
    let postgres: Postgres;
    before(async () => (postgres = await startPostgres()));
    after(() => postgres?.stop());

    it("opens its database", async (test) => {
      const url = await postgres.createDatabase();
      await runSql(url, readFixture("postgres-1.sql"));
      await checkFirstReleaseStore(test, { DATABASE_URL: url });
    });

    it("loses no board while both run, and keeps it away from the new rules", needsHistory(), async (test) => {
      const [release, redis] = await Promise.all([buildRelease("0.1"), startRedis()]);
      const env = { DATABASE_URL: await postgres.createDatabase(), REDIS_URL: redis.url, SWEEP_MS: "100" };
      const sql = (text: string, values?: unknown[]) => runSql(env.DATABASE_URL, text, values);
      const ledger = createLedger();
      const old = await release.startService({ env });
      const apis: Service[] = [old];
      const traffic = startTraffic(apis, ledger, 1, { withPlans: false });
      test.after(() => Promise.all([traffic.stop(), old.child.kill(), redis.stop()]));
      await traffic.flow();

      // The new API migrates the table under the traffic. The only worker is the old one.
      const api = await startService({ role: "api", env });
      test.after(() => api.child.kill());
      apis.push(api);
      await traffic.flow();

      const created = await Promise.all(RULES.map(([board]) => api.create(board, `id ${RULE_FIELDS}`)));
      const updated = await api.solve(LANE, "id");
      await api.update({ id: updated.id, wrap: "HORIZONTAL" });
      const ids = [...created, updated].map(({ id }) => id);

      // One more is imported, and one is waiting for its second attempt.
      ids.push(await importCopy(env, ids[1]));
      await sql(`UPDATE boards SET attempts = 1, "leasedUntil" = now() WHERE id = $1`, [ids[2]]);

      for (const id of ids) {
        const { errors } = await old.request(
          'mutation ($id: ID!) { updateBoard(board: { id: $id, name: "old" }) { id } }',
          { id },
        );
        assert.ok(errors, `the old API updated board ${id}`);
        if (id === ids[0]) assert.equal(errors[0].extensions.code, "UNAVAILABLE");
      }
      // The old worker takes the oldest boards first, so it has looked past these in every lane.
      for (const side of [8, 200, 1100]) await api.solve(openBoard(side), "id");
      const untouched = `SELECT count(*)::int, sum(attempts)::int AS attempts FROM boards
                         WHERE id = ANY ($1) AND state = 'PENDING' AND name IS NULL`;
      assert.deepEqual(await sql(untouched, [ids]), [{ count: ids.length, attempts: 1 }]);

      const worker = await startWorker(env);
      test.after(() => worker.child.kill());
      const costs = await Promise.all(ids.map(async (id) => (await api.read(id, "settled { cost }")).settled.cost));
      assert.deepEqual(costs, [...RULES.map(([, cost]) => cost), 1, 2.5]);
      for (const board of created) assert.deepEqual(await api.read(board.id, `id ${RULE_FIELDS}`), board);
      assert.deepEqual(await sql("SELECT lane FROM boards WHERE id = $1", [ids[2]]), [{ lane: "large:2" }]);

      // Without its rule, a board is the old release's again.
      await api.update({ id: updated.id, wrap: null });
      assert.deepEqual(await old.update({ id: updated.id, name: "old" }, "settled { cost }"), { settled: { cost: 4 } });

      await traffic.flow();
      apis.shift();
      assert.equal(await old.stop(), 0);
      await traffic.flow();
      assert.deepEqual(await traffic.stop(), []);
      await assertNothingLostOrStale(ledger, api);
    });
  });
});
