import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { connect } from "../support/client.js";
import { WAIT } from "../support/crowds.js";
import { scratchFolder } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, MAZE, at, scatteredBoard } from "../support/samples.js";
import { runSql, startPostgres } from "../support/servers.js";
import { emptyDataFolder, SET_UPS, runPathboard, startService, type Env } from "../support/service.js";
import { CREATE_BATCH } from "./suites/batches.js";

const API_KEYS = "ada:a,bob:b";
const EVERYTHING = `{ boards { id version name createdAt updatedAt labels expiresAt rows legend { symbol cost exits entries keep } movement corners offsets { x y }
  wrap links { from { x y } to { x y } cost oneWay } agentSize agentRadius turnCost heading
  mapOnly start { x y } targets { x y } maxSteps maxCost settled { state steps cost waypoints { x y } }
  plans { nodes { id boardVersion createdAt updatedAt revision state sumOfCosts makespan lowerBound agents { start { x y } } paths { x y } } } } }`;
const PLAN = { boardId: 4, agents: [{ start: at(1, 0), target: at(2, 0) }] };
const CREATE_ONCE = 'mutation ($board: NewBoard) { createBoard(board: $board, requestId: "once") { id } }';
/** Written by the first release, and never regenerated: every later one must read it. */
const FIRST_RELEASE = new URL("../releases/export-1.jsonl", import.meta.url);

async function run(args: string[], env: Env) {
  const child = runPathboard(args, env);
  return { code: await child.exited, stdout: child.stdout, stderr: child.stderr };
}

async function readEverything(url: string) {
  return [await connect(url, "a").query(EVERYTHING), await connect(url, "b").query(EVERYTHING)];
}

describe("export and import", () => {
  const file = join(scratchFolder(), "boards.jsonl");
  let original: unknown;

  it("export an embedded store, once it is stopped", async () => {
    const env = { DATA_DIR: emptyDataFolder(), API_KEYS };
    const service = await startService({ env });
    const [ada, bob] = [connect(service.url, "a"), connect(service.url, "b")];
    await ada.query(CREATE_ONCE, { board: KNIGHT });
    await bob.create({ ...scatteredBoard(500, 400, 20), name: "é 🐴 \u2028\n\\", agentRadius: 0.5 });
    await ada.create({ grid: "S~E\n0E0", legend: [{ symbol: "~", cost: 0.07 }], movement: "OCTILE", maxCost: 1.07 });
    await ada.update({ id: 1, movement: "CUSTOM", offsets: [at(1, 1)], agentSize: 2, target: at(6, 6) });
    const links = [{ from: at(0, 0), to: at(1, 1), cost: 0.5, oneWay: true }];
    const legend = [{ symbol: "~", cost: 0.07, exits: ["RIGHT"] }];
    await ada.update({ id: 3, links, legend, wrap: "HORIZONTAL", turnCost: 0.25, heading: "UP" });
    await ada.update({ id: 3, labels: ["user:é", '{"a",\\}'], expiresAt: "2999-01-01T00:00:00.123Z" });
    await bob.create({ grid: "1D0", legend: [{ symbol: "D", keep: true }], mapOnly: true });
    await bob.query(`mutation { deleteBoard(id: ${(await bob.create({ grid: MAZE })).id}) }`);
    await bob.createPlan(PLAN, "id", { requestId: "once", ...WAIT });
    await bob.query(`mutation { deletePlan(id: ${(await bob.createPlan(PLAN)).id}) }`);
    original = await readEverything(service.url);
    assert.match((await run(["export", file], env)).stderr, /in use by another/);
    await service.stop();

    assert.deepEqual(await run(["export", file], env), {
      code: 0,
      stdout: "",
      stderr: "Exported 4 boards and 1 plan.\n",
    });
  });

  for (const setUp of SET_UPS) {
    it(`move every board to ${setUp.name} and out again unchanged`, setUp.options(), async (test) => {
      const { env, stop } = await setUp.prepare();
      test.after(stop);
      assert.equal((await run(["import", file], env)).stderr, "Imported 4 boards and 1 plan.\n");
      assert.equal((await run(["export"], env)).stdout, readFileSync(file, "utf8"));

      const service = await startService({ env: { ...env, API_KEYS } });
      assert.deepEqual(await readEverything(service.url), original);
      const ada = connect(service.url, "a");
      assert.equal((await ada.query(CREATE_ONCE, { board: KNIGHT })).createBoard.id, "1");
      assert.equal((await ada.create(KNIGHT)).id, "6", "the deleted board's id is not used again");
      const labelled = await ada.query('{ boardConnection(where: { labels: "user:é" }) { nodes { id } } }');
      assert.deepEqual(labelled.boardConnection.nodes, [{ id: "3" }]);
      const bob = connect(service.url, "b");
      assert.deepEqual(
        [await bob.createPlan(PLAN, "id", { requestId: "once" }), await bob.createPlan(PLAN)],
        [{ id: "1" }, { id: "3" }],
      );
      await service.stop();
    });
  }

  it("keep the requestId of a batch that has lost its first board", async () => {
    const [from, to] = [{ DATA_DIR: emptyDataFolder() }, { DATA_DIR: emptyDataFolder() }];
    const batch = { boards: [KNIGHT, KNIGHT], requestId: "batch" };
    const before = await startService({ env: from });
    await before.query(CREATE_BATCH, batch);
    await before.query("mutation { deleteBoard(id: 1) }");
    await before.stop();
    await run(["export", `${file}.batch`], from);
    await run(["import", `${file}.batch`], to);
    const after = await startService({ env: to });
    const refusal = await after.refusal(CREATE_BATCH, batch).finally(after.stop);
    assert.match(refusal, /1 of them has since been deleted/);
  });

  it("read the first release's export, and solve what it left PENDING", async () => {
    const env = { DATA_DIR: emptyDataFolder() };
    assert.equal((await run(["import", FIRST_RELEASE.pathname], env)).code, 0);
    const service = await startService({ env });
    const { boards } = await service.query("{ boards { rows targets { x y } settled { cost waypoints { x y } } } }");
    assert.equal((await service.query(CREATE_ONCE, { board: KNIGHT })).createBoard.id, "1");
    await service.stop();
    const [knight, walls, terrain, pending] = boards;
    assert.deepEqual([knight.rows, knight.settled.cost], [null, 6]);
    assert.equal(walls.rows.join("\n"), scatteredBoard(60, 40, 10).grid);
    assert.deepEqual(terrain, {
      rows: ["0~0", "001"],
      targets: [at(2, 0), at(1, 1)],
      settled: { cost: 1.07, waypoints: [at(0, 0), at(2, 0)] },
    });
    assert.deepEqual([pending.rows, pending.settled.cost], [["0000", "1100", "0000", "0000"], 7]);
  });

  it("import all of a file or none, and name what is wrong", needs("postgres"), async (test) => {
    const postgres = await startPostgres();
    test.after(postgres.stop);
    const env = { DATABASE_URL: await postgres.createDatabase() };
    const text = readFileSync(file, "utf8");
    async function importing(content: string | Buffer, ...flags: string[]) {
      writeFileSync(`${file}.changed`, content);
      return (await run(["import", `${file}.changed`, ...flags], env)).stderr;
    }
    const damages: [string, RegExp][] = [
      ["", /empty/],
      [MAZE, /first line/],
      [text.replace('"version":3}', '"version":4}'), /newer Pathboard/],
      [text.replace('"version":3}', '"version":"3"}'), /first line/],
      [text.replace('"version":3}', '"version":0}'), /first line/],
      [text.slice(0, 2000), /line 3 .*cut short/],
      [text.slice(0, text.lastIndexOf("{")), /last line is missing/],
      [text.replace('"width":8', '"width":9'), /checksum/],
      [text.replace('"width":8', '"width":"x"'), /damaged/],
      [text + text, /line 8 comes after/],
      [text.replace('"boardId":"4"', '"boardId":"9"'), /a plan before line 7 .* damaged/],
      [text.replace('"plans":1', '"plans":0'), /checksum/],
    ];
    for (const [content, cause] of damages) assert.match(await importing(content), cause);
    assert.deepEqual(await runSql(env.DATABASE_URL, "SELECT id FROM boards"), []);

    const fromPowerShell = Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`, "utf16le");
    assert.equal(await importing(fromPowerShell), "Imported 4 boards and 1 plan.\n");
    assert.match(await importing(text), /board 1 cannot be added.*nothing was imported/);

    await runSql(env.DATABASE_URL, "DELETE FROM boards");
    const inUtf32 = Buffer.from(Uint32Array.from(text, (character) => character.charCodeAt(0)).buffer);
    assert.match(await importing(inUtf32), /--encoding/);
    assert.equal(await importing(inUtf32, "--encoding", "utf-32le"), "Imported 4 boards and 1 plan.\n");
  });
});
