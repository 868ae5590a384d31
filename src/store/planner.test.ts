import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import type { DataSource } from "typeorm";
import { needs } from "../../test/support/programs.js";
import { KNIGHT } from "../../test/support/samples.js";
import { runSql, startPostgres, type Postgres } from "../../test/support/servers.js";
import { packBoard } from "../compute/packing.js";
import { TASKS } from "../compute/tasks.js";
import { defineBoard } from "../formats/define.js";
import { claimJobs, releaseClaims, renewLeases, writeOutcomes } from "./claims.js";
import { deleteBoards } from "./delete.js";
import { columnList } from "./entity.js";
import { removeExpired } from "./expiry.js";
import { createInserter } from "./insert.js";
import { openPostgres } from "./postgres.js";
import { listBoards } from "./list.js";
import * as plans from "./plans/statements.js";
import { createReader } from "./read.js";
import { findRequest } from "./requests.js";
import { BOARDS, PLANS } from "./tables.js";
import { updateBoard } from "./update.js";

const BACKLOG = 30_000;
const board = packBoard(defineBoard(KNIGHT));
const [outcome] = TASKS.solve([board]);

async function assertReadsFewPages(source: DataSource, table: string, work: () => Promise<void>, most = 150) {
  async function pagesRead() {
    const [{ pages }] = await source.query(
      `SELECT sum(pg_stat_get_xact_blocks_fetched(oid))::int AS pages FROM pg_class WHERE relname LIKE '${table}%'`,
    );
    return pages;
  }
  // There is one connection, so this holds for every statement, and keeps its counters from being flushed.
  await source.query("BEGIN");
  const before = await pagesRead();
  await work();
  const pages = (await pagesRead()) - before;
  assert.ok(pages > 0 && pages < most, `${pages} pages were read`);
}

describe("the work for one board, behind a backlog that Postgres's statistics do not know", needs("postgres"), () => {
  let postgres: Postgres;
  before(async () => (postgres = await startPostgres()));
  after(() => postgres?.stop());

  for (const [when, solved] of [
    ["never", null],
    ["on an empty table", 0],
    ["on one board", 1],
    ["on a few solved boards", 30],
    ["on many solved boards", 2000],
  ] as const) {
    it(`reads few pages if the statistics were taken ${when}`, async (test) => {
      const url = await postgres.createDatabase();
      const { source, close } = await openPostgres({ url, connections: 1, timeoutMs: null });
      test.after(close);
      const insert = (count: number) => createInserter(source)({ owner: "ada", boards: Array(count).fill(board) });
      await runSql(url, "ALTER TABLE boards SET (autovacuum_enabled = off)");
      await insert(solved ?? 0);
      await runSql(url, "UPDATE boards SET state = 'SOLVED'");
      if (solved !== null) await runSql(url, "VACUUM ANALYZE boards");

      async function useEachStatement() {
        const [stored] = await insert(1);
        const request = { lane: "small", limit: 1, leaseMs: 1000, takeExpired: true } as const;
        const claims = await claimJobs(source, BOARDS, { ...request, afterOwner: "ada" });
        await claimJobs(source, BOARDS, { ...request, afterOwner: "ada", skipOwner: true });
        await renewLeases(source, BOARDS, claims, 1000);
        await releaseClaims(source, BOARDS, claims);
        await writeOutcomes(
          source,
          claims.map((claim) => ({ ...claim, ...outcome })),
        );
        await createReader(source, BOARDS).findMany([stored.id], []);
        await findRequest(source, BOARDS, "ada", "none");
        for (const state of [undefined, "PENDING", "FAILED"] as const)
          await listBoards(source, { owner: "ada", state }, stored.id, 5);
        await listBoards(source, { owner: "bob" }, "0", 5);
        await updateBoard(source, stored, board);
        await deleteBoards(source, { owner: "ada", ids: [stored.id] });
      }

      async function useEachFilter() {
        const boards = [
          { ...board, labels: ["common", "rare"] },
          { ...board, expiresAt: new Date(0) },
        ];
        const [{ id }] = await createInserter(source)({ owner: "ada", boards });
        const filters = [
          { ids: [id] },
          { labels: ["common"] },
          { labels: ["common", "rare"] },
          { updatedAfter: new Date(1e13) },
        ];
        return filters.map((filter) => async () => {
          for (const order of ["OLDEST", "NEWEST"] as const)
            await listBoards(source, { owner: "ada", ...filter }, undefined, 3, order);
          await deleteBoards(source, { owner: "ada", ...filter }, 1);
          await removeExpired(source);
        });
      }

      await useEachStatement();
      for (const use of await useEachFilter()) await use();
      await insert(BACKLOG);
      await assertReadsFewPages(source, "boards", useEachStatement);
      await source.query("COMMIT");
      await source.query(
        `UPDATE boards SET state = 'SOLVED', labels = CASE WHEN id % 10 = 0 THEN '{common}'::text[] END`,
      );
      await source.query("VACUUM boards, board_labels");
      // Finding the rarer of two labels takes about 70 pages. One pass over the table takes over 700.
      for (const use of await useEachFilter()) await assertReadsFewPages(source, "board", use, 250);
    });
  }

  it("reads few pages to remove a board's labels", async (test) => {
    const url = await postgres.createDatabase();
    const { source, close } = await openPostgres({ url, connections: 1, timeoutMs: null });
    test.after(close);
    const labelled = { ...board, labels: ["one", "two"] };
    const insert = (count: number) => createInserter(source)({ owner: "ada", boards: Array(count).fill(labelled) });
    async function createAndDelete() {
      const [{ id }] = await insert(1);
      await deleteBoards(source, { owner: "ada", ids: [id] });
    }
    await runSql(url, "ALTER TABLE board_labels SET (autovacuum_enabled = off)");
    await createAndDelete();
    await insert(BACKLOG);
    await assertReadsFewPages(source, "board_labels", createAndDelete);
  });

  it("reads few pages for one plan, too", async (test) => {
    const url = await postgres.createDatabase();
    const { source, close } = await openPostgres({ url, connections: 1, timeoutMs: null });
    test.after(close);
    await runSql(url, "ALTER TABLE plans SET (autovacuum_enabled = off)");
    const [{ id: boardId }] = await createInserter(source)({ owner: "ada", boards: [board] });
    const bytes = new Uint8Array(1);
    const question = {
      width: 1,
      height: 1,
      map: bytes,
      agentCount: 1,
      agents: bytes,
      avoid: bytes,
      timeLimitMs: 0,
      improveMs: 0,
      seed: 0,
    };
    const insert = () => plans.insertPlan(source, { ...question, owner: "ada", boardId, boardVersion: 1 });

    async function useEachStatement() {
      const { id } = (await insert()) as { id: string };
      const [claim] = await claimJobs(source, PLANS, { lane: "plans", limit: 1, leaseMs: 1000, takeExpired: true });
      await renewLeases(source, PLANS, [claim], 1000);
      await plans.writeSolution(source, claim, { paths: bytes, sumOfCosts: 1, makespan: 1, lowerBound: 1 });
      await plans.writeImprovedMs(source, claim, 1);
      await plans.finishPlan(source, claim, { state: "SOLVED", failure: null, lowerBound: 1 });
      await createReader(source, PLANS).findMany([id], []);
      await findRequest(source, PLANS, "ada", "none");
      await plans.listPlans(source, boardId, undefined, 5);
      await plans.stopPlan(source, "ada", id);
      await plans.deletePlan(source, "ada", id);
    }

    await useEachStatement();
    await insert();
    const columns = `owner, "boardId", "boardVersion", format, ${columnList(Object.keys(question))}`;
    await source.query(`INSERT INTO plans (${columns}) SELECT ${columns} FROM plans, generate_series(1, ${BACKLOG})`);
    await assertReadsFewPages(source, "plans", useEachStatement);
  });
});
