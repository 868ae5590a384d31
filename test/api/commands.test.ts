import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, it } from "node:test";
import { freePort, scratchFolder } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT } from "../support/samples.js";
import { startPostgres } from "../support/servers.js";
import { emptyDataFolder, runPathboard, startService, startWorker, type Env } from "../support/service.js";
import { readMetric } from "../support/client.js";

async function failure(env: Env, command = "serve") {
  const child = runPathboard([command], { DATA_DIR: emptyDataFolder(), ...env });
  assert.ok([1, 2].includes((await child.exited) as number));
  assert.match(child.stderr, /^pathboard: [^\n]+\n$/);
  assert.equal(child.stdout, "");
  return child.stderr;
}

describe("a start that cannot work ends with one plain line", () => {
  it("for a bad setting", async () => {
    assert.match(await failure({ PORT: "eighty" }), /PORT is "eighty"/);
  });

  it("for a database that is not there, without its password", async () => {
    const line = await failure(
      { DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${await freePort()}/boards` },
      "migrate",
    );
    assert.match(line, /DATABASE_URL.*ECONNREFUSED/);
    assert.doesNotMatch(line, /hunter2/);
  });

  it("for a data folder that is a file", async () => {
    const DATA_DIR = join(scratchFolder(), "file");
    writeFileSync(DATA_DIR, "");
    assert.match(await failure({ DATA_DIR }), /cannot open the data folder/);
  });

  it("for a data folder in use, and for a busy port", async () => {
    const [DATA_DIR, port] = [scratchFolder(), String(await freePort())];
    const first = await startService({ env: { DATA_DIR, PORT: "", LISTEN_PORT: port } });
    assert.equal(first.url, `http://127.0.0.1:${port}`);
    assert.match(await failure({ DATA_DIR }), /in use by another Pathboard process/);
    assert.match(await failure({ PORT: port }), /the port is in use/);
    assert.equal(await first.stop(), 0);
  });
});

const { version } = createRequire(import.meta.url)("../../package.json");

describe("api, worker and migrate as separate processes", needs("postgres"), () => {
  it("leave a board PENDING until there is a worker, and show it in the metrics", async (test) => {
    const postgres = await startPostgres();
    test.after(postgres.stop);
    const env = { DATABASE_URL: await postgres.createDatabase() };
    for (let run = 0; run < 2; run++) assert.equal(await runPathboard(["migrate"], env).exited, 0);

    const api = await startService({ role: "api", env: { ...env, HOST: "0.0.0.0", LOG_FORMAT: "pretty" } });
    test.after(api.stop);
    assert.match(api.child.stdout, /WARN.*beyond loopback without API_KEYS/);
    const { id, settled } = await api.create(KNIGHT, "id settled(timeoutMs: 300) { state }");
    assert.equal(settled.state, "PENDING");
    assert.equal(await readMetric(api.url, "pathboard_backlog_boards"), 1);
    assert.ok((await readMetric(api.url, "pathboard_backlog_age_seconds")) >= 0.29);

    const waiting = api.read(id, "settled(timeoutMs: 60000) { steps }");
    const worker = await startWorker(env);
    test.after(worker.stop);
    assert.deepEqual(await waiting, { settled: { steps: 6 } });
    assert.equal(await readMetric(worker.url, "pathboard_backlog_boards"), 0);
    await assert.rejects(readMetric(worker.url, "pathboard_backlog"), /has no sample/);
    for (const { url, child } of [api, worker]) {
      assert.equal(await readMetric(url, `pathboard_build_info{version="${version}"}`), 1);
      assert.ok(child.stdout.includes(`"version":"${version}"`), child.stdout);
    }
    assert.equal((await fetch(`${worker.url}/readyz`)).status, 200);
    assert.equal((await fetch(`${worker.url}/graphql`)).status, 404);
  });
});
