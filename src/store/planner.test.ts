import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { needs } from "../../test/support/programs.js";
import { KNIGHT } from "../../test/support/samples.js";
import { runSql, startPostgres, type Postgres } from "../../test/support/servers.js";
import { packBoard } from "../compute/packing.js";
import { TASKS } from "../compute/tasks.js";
import { defineBoard } from "../formats/define.js";
import { claimJobs, releaseClaims, renewLeases, writeOutcomes } from "./claims.js";
import { deleteBoards } from "./delete.js";
import { createInserter } from "./insert.js";
import { openPostgres } from "./postgres.js";
import { listBoards } from "./list.js";
import { createReader } from "./read.js";
import { BOARDS } from "./tables.js";
import { updateBoard } from "./update.js";

const BACKLOG = 30_000;
const board = packBoard(defineBoard(KNIGHT));
const [outcome] = TASKS.solve([board]);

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
        await createReader(source, BOARDS).findRequest("ada", "none");
        for (const state of [undefined, "PENDING", "FAILED"] as const)
          await listBoards(source, { owner: "ada", state }, stored.id, 5);
        await listBoards(source, { owner: "bob" }, "0", 5);
        await updateBoard(source, stored, board);
        await deleteBoards(source, "ada", [stored.id]);
      }
      async function pagesRead() {
        const [{ pages }] = await source.query(
          `SELECT sum(pg_stat_get_xact_blocks_fetched(oid))::int AS pages FROM pg_class WHERE relname LIKE 'boards%'`,
        );
        return pages;
      }

      await useEachStatement();
      await insert(BACKLOG);
      // There is one connection, so this holds for every statement, and keeps its counters from being flushed.
      await source.query("BEGIN");
      const before = await pagesRead();
      await useEachStatement();
      const pages = (await pagesRead()) - before;
      assert.ok(pages > 0 && pages < 150, `${pages} pages were read`);
    });
  }
});
