import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it, type TestContext } from "node:test";
import { startInstance } from "../../src/store/embedded/instance.js";
import { connect } from "../support/client.js";
import { needs } from "../support/programs.js";
import { KNIGHT } from "../support/samples.js";
import { runSql, startPostgres } from "../support/servers.js";
import { emptyDataFolder, runPathboard, startService, type Env } from "../support/service.js";
import { releasedDataFolder, releasedFile } from "./old-releases.js";

const CREATE_ONCE = "mutation ($board: NewBoard, $id: String) { createBoard(board: $board, requestId: $id) { id } }";

/**
 * Release 0.2 wrote each store, with a board for every rule, and was then killed with four boards PENDING. stored-2.json
 * has what it answered after its own restart. The one board of the key cy has a large agent and one-way squares, and 0.2
 * solved it wrongly.
 */
const STORED = JSON.parse(readFileSync(releasedFile("stored-2.json"), "utf8"));

async function checkStore(test: TestContext, env: Env) {
  const { query, requests, answers, paths, deletedId, wronglySolved } = STORED;
  const service = await startService({ env: { ...env, API_KEYS: "ada:a,bob:b,cy:c" } });
  test.after(() => service.child.kill());
  const [ada, bob, cy] = ["a", "b", "c"].map((key) => connect(service.url, key));
  assert.deepEqual({ a: await ada.query(query), b: await bob.query(query) }, answers);
  for (const { id, path } of paths) assert.deepEqual(await ada.read(id, "path { x y }"), { path });
  const withoutAnswer = ({ settled, version, ...board }: any) => board;
  const { boards } = await cy.query(query);
  assert.deepEqual(boards.map(withoutAnswer), [withoutAnswer(wronglySolved)]);
  assert.deepEqual(boards[0].settled, { state: "UNREACHABLE", steps: null, cost: null });

  for (const { boardId, ...request } of requests) {
    assert.deepEqual(await ada.query(CREATE_ONCE, request), { createBoard: { id: boardId } });
  }
  assert.match(await ada.refusal(CREATE_ONCE, { id: requests[1].id, board: KNIGHT }), /requestId/);
  assert.ok(Number((await ada.create(KNIGHT)).id) > Number(deletedId));
  assert.deepEqual(await ada.update({ id: 2, wrap: null }, "settled { steps }"), { settled: { steps: 4 } });
  assert.equal(await service.stop(), 0);
}

async function listJobs(folder: string) {
  const { client, close } = await startInstance(join(folder, "postgres"), () => undefined);
  const { rows } = await client.query("SELECT id FROM bullmq.job").finally(close);
  return rows.map(({ id }) => id);
}

describe("the data of release 0.2", () => {
  it("opens as an embedded folder, whose queued jobs are run", async (test) => {
    const queued = await listJobs(releasedDataFolder(2));
    assert.equal(queued.length, 5);
    const DATA_DIR = releasedDataFolder(2);
    await checkStore(test, { DATA_DIR });
    // The job of the last update may be left, since the API wakes its worker before it adds that.
    assert.deepEqual(
      (await listJobs(DATA_DIR)).filter((id) => queued.includes(id)),
      [],
    );
  });

  it("opens as a Postgres database", needs("postgres"), async (test) => {
    const postgres = await startPostgres();
    test.after(postgres.stop);
    const DATABASE_URL = await postgres.createDatabase();
    await runSql(DATABASE_URL, readFileSync(releasedFile("postgres-2.sql"), "utf8"));
    await checkStore(test, { DATABASE_URL });
  });

  it("is imported from an export file", async (test) => {
    const env = { DATA_DIR: emptyDataFolder() };
    const importing = runPathboard(["import", releasedFile("export-2.jsonl")], env);
    assert.equal(await importing.exited, 0, importing.stderr);
    await checkStore(test, env);
  });
});
