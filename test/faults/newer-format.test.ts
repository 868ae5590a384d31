// This release as the old one of a later upgrade.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { LATEST_FORMAT } from "../../src/store/format.js";
import { openPostgres } from "../../src/store/postgres.js";
import { createReader } from "../../src/store/read.js";
import { BOARDS } from "../../src/store/tables.js";
import { updateBoard } from "../../src/store/update.js";
import { PASSING, RING, WAIT, stopPlan } from "../support/crowds.js";
import { scratchFolder } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT } from "../support/samples.js";
import { runSql, startPostgres, type Postgres } from "../support/servers.js";
import { runPathboard, startService, type Env, type Service } from "../support/service.js";

const NEWER = LATEST_FORMAT + 1;
const REFUSAL = new RegExp(`board 1 is of format ${NEWER}, which needs a newer Pathboard`);

describe("a board of a newer format", needs("postgres"), () => {
  let postgres: Postgres;
  let env: Env;
  let service: Service;
  const sql = (text: string) => runSql(env.DATABASE_URL, text);

  before(async () => {
    postgres = await startPostgres();
    env = { DATABASE_URL: await postgres.createDatabase() };
    service = await startService({ env });
    for (const name of ["newer", "known"]) await service.solve({ ...KNIGHT, name }, "id");
    await sql(`UPDATE boards SET format = ${NEWER}, lane = 'small:${NEWER}' WHERE id = 1`);
  });
  after(() => service.child.kill().finally(postgres.stop));

  it("is listed with its stored result, and spoils no other board's answer", async () => {
    const { data, errors } = await service.request("{ boards { id name steps closestPath { x } } }");
    const [newer, known] = data.boards;
    assert.deepEqual(newer, { id: "1", name: "newer", steps: 6, closestPath: null });
    assert.equal(known.closestPath.length, 7);
    assert.deepEqual(
      errors?.map(({ path }) => path),
      [["boards", 0, "closestPath"]],
    );
  });

  it("refuses the fields that depend on its rules, and its picture", async () => {
    const route = "routes(between: [{start: {x: 0, y: 0}, target: {x: 1, y: 2}}]) { cost }";
    for (const field of [route, "rows", "text", "path { x }", "legend { cost }", "start { x }", "settled { wrap }"]) {
      assert.match(await service.refusal(`{ board(id: 1) { ${field} } }`), REFUSAL);
    }
    assert.match(
      (await service.subscribe("subscription { boardChanged(id: 1) { rows } }").waitFor(() => true)).errors[0].message,
      REFUSAL,
    );
    const picture = await fetch(`${service.url}/boards/1.svg`);
    assert.equal(picture.status, 503);
    assert.match(await picture.text(), REFUSAL);
  });

  it("is not updated: the API refuses, and so would the database", async () => {
    assert.match(await service.refusal('mutation { updateBoard(board: { id: 1, name: "x" }) { id } }'), REFUSAL);
    const { source, close } = await openPostgres({ url: env.DATABASE_URL, connections: 1, timeoutMs: null });
    const board = (await createReader(source, BOARDS).findMany(["1"], [])).get("1");
    await assert.rejects(updateBoard(source, board, board).finally(close), /only a newer Pathboard can update it/);
  });

  it("is not exported", async () => {
    const file = join(scratchFolder(), "boards.jsonl");
    const exporting = runPathboard(["export", file], env);
    assert.equal(await exporting.exited, 2);
    assert.match(exporting.stderr, REFUSAL);
    assert.equal(existsSync(file), false);
  });

  it("is not solved, and can be deleted", async () => {
    await sql("UPDATE boards SET state = 'PENDING', attempts = 0, movement = 'UNKNOWN' WHERE id = 1");
    await service.solve(KNIGHT, "id");
    assert.deepEqual(await sql("SELECT state, attempts FROM boards WHERE id = 1"), [{ state: "PENDING", attempts: 0 }]);
    assert.match(await service.refusal("{ board(id: 1) { offsets { x } } }"), REFUSAL);
    assert.deepEqual(await service.query("mutation { deleteBoard(id: 1) }"), { deleteBoard: true });
  });

  it("a plan of that format shows only its result, and is not solved, stopped or exported", async () => {
    const input = { boardId: (await service.create(RING)).id, agents: PASSING };
    await service.createPlan(input, "id", WAIT);
    await sql(`UPDATE plans SET format = ${NEWER}, state = 'IMPROVING', attempts = 0`);
    await service.createPlan(input, "id", WAIT);
    const refusal = new RegExp(`plan 1 is of format ${NEWER}`);
    for (const field of ["agents { start { x } }", "paths { x }", "positions(time: 0) { x }"]) {
      await assert.rejects(service.readPlan("1", field), refusal);
    }
    await assert.rejects(stopPlan(service, "1"), refusal);
    assert.match(await (await fetch(`${service.url}/plans/1.svg`)).text(), refusal);
    await runPathboard(["export"], env).waitFor(refusal);
    assert.deepEqual(await service.readPlan("1", "state sumOfCosts"), { state: "IMPROVING", sumOfCosts: 8 });
    assert.deepEqual(await service.query("mutation { deletePlan(id: 1) }"), { deletePlan: true });
  });
});
