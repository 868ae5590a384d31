import assert from "node:assert/strict";
import { describe, it } from "node:test";
import pg from "pg";
import { PASSING } from "../support/crowds.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, at } from "../support/samples.js";
import { runSql, startPgBouncer, startPostgres } from "../support/servers.js";
import { runPathboard, startService } from "../support/service.js";
import { inMs } from "./suites/expiry.js";

describe("an expired board", needs("postgres"), () => {
  for (const isPooled of [false, true]) {
    const [where, options] = isPooled ? ["behind a pooler", needs("pgbouncer")] : ["on Postgres", {}];
    it(`is deleted for every client while its row is still there, ${where}`, options, async (test) => {
      const postgres = await startPostgres();
      const url = await postgres.createDatabase();
      const bouncer = isPooled ? await startPgBouncer(postgres, "transaction") : undefined;
      const env = { DATABASE_URL: bouncer?.urlFor(url) ?? url };
      // Without a worker, the board and its plan stay PENDING.
      const api = await startService({ role: "api", env });
      const holder = new pg.Client(url).on("error", () => undefined);
      test.after(() => Promise.all([api.child.kill(), bouncer?.stop(), postgres.stop()]));
      const { id } = await api.create({
        size: 3,
        movement: "ORTHOGONAL",
        start: at(0, 0),
        target: at(2, 2),
        name: "gone",
        labels: ["gone"],
      });
      const plan = await api.createPlan({ boardId: id, agents: PASSING });
      const kept = await api.create({ ...KNIGHT, expiresAt: inMs(1500) });
      await api.update({ id: kept.id, expiresAt: null });

      // This lock makes the removal skip the row, and lets an update through.
      await holder.connect();
      await holder.query(`BEGIN; SELECT FROM boards WHERE id = ${id} FOR KEY SHARE`);
      const subscriptions = [`boardChanged(id: ${id})`, `planChanged(id: ${plan.id})`].map((field) =>
        api.subscribe(`subscription { ${field} { id } }`),
      );
      const waits = [`board(id: ${id}, waitMs: 60000)`, `plan(id: ${plan.id}, waitMs: 60000)`].map((field) =>
        api.refusal(`{ ${field} { id } }`),
      );
      for (const subscription of subscriptions) await subscription.waitFor(() => true);
      await api.update({ id, expiresAt: inMs(2000) });
      for (const subscription of subscriptions) assert.equal(await subscription.waitForEnd(), "complete");
      for (const wait of waits) assert.match(await wait, /^NOT_FOUND/);

      for (const operation of [
        `{ board(id: ${id}) { id } }`,
        `{ plan(id: ${plan.id}) { id } }`,
        `mutation { updateBoard(board: { id: ${id}, expiresAt: null }) { id } }`,
        `mutation { stopPlan(id: ${plan.id}) { id } }`,
        `mutation { createPlan(plan: { boardId: ${id}, agents: [{ start: { x: 0, y: 0 }, target: { x: 1, y: 0 } }] }) { id } }`,
      ]) {
        assert.match(await api.refusal(operation), /^NOT_FOUND/, operation);
      }
      for (const path of [`boards/${id}.svg`, `plans/${plan.id}.svg`])
        assert.equal((await fetch(`${api.url}/${path}`)).status, 404);
      const list = "{ totalCount nodes { id } }";
      const none = { totalCount: 0, nodes: [] };
      assert.deepEqual(
        await api.query(`{ boards { id } all: boardConnection ${list} named: boardConnection(search: "gone") ${list}
          labelled: boardConnection(where: { labels: "gone" }) ${list} }`),
        { boards: [kept], all: { totalCount: 1, nodes: [kept] }, named: none, labelled: none },
      );
      assert.deepEqual(
        await api.query(
          `mutation { deleteBoard(id: ${id}) deletePlan(id: ${plan.id}) deleteBoardsWhere(where: { labels: "gone" }) }`,
        ),
        { deleteBoard: false, deletePlan: false, deleteBoardsWhere: 0 },
      );
      const exporting = runPathboard(["export"], env);
      await exporting.exited;
      assert.match(exporting.stderr, /^Exported 1 board\.$/m);

      const count = async () =>
        (await runSql(url, "SELECT FROM boards UNION ALL SELECT FROM plans UNION ALL SELECT FROM board_labels")).length;
      assert.equal(await count(), 4);
      await holder.end();
      await eventually("the removal", async () => (await count()) === 1);
    });
  }

  it("is removed in batches, however many expire at once", async (test) => {
    const postgres = await startPostgres();
    const DATABASE_URL = await postgres.createDatabase();
    const service = await startService({ env: { DATABASE_URL } });
    test.after(() => Promise.all([service.child.kill(), postgres.stop()]));
    await service.query("mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards, waitMs: 60000) { id } }", {
      boards: Array(1000).fill(KNIGHT),
    });
    await runSql(DATABASE_URL, `UPDATE boards SET "expiresAt" = now()`);
    const batches = () =>
      service.child.stdout
        .split("\n")
        .filter((line) => line.includes("removed expired"))
        .map((line) => JSON.parse(line).boardIds.length);
    await eventually("four batches", () => batches().length === 4);
    assert.deepEqual(batches(), [256, 256, 256, 232]);
  });
});
