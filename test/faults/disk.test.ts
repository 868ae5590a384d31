import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { eventually, folderBytes, scratchFolder } from "../support/processes.js";
import { skipWithout } from "../support/programs.js";
import { KNIGHT, MAZE, at } from "../support/samples.js";
import { runPathboard, startService, type Service } from "../support/service.js";
import { packBoard } from "../../src/compute/packing.js";
import { defineBoard } from "../../src/formats/define.js";
import { deleteBoards } from "../../src/store/delete.js";
import { openEmbedded } from "../../src/store/embedded.js";
import { freeBytes } from "../../src/store/embedded/disk.js";
import { createInserter } from "../../src/store/insert.js";
import { countBoards } from "../../src/store/list.js";
import { updateBoard } from "../../src/store/update.js";

const MB = 2 ** 20;
const FULL = "the database's disk is full";
const SYMBOLS = "abcdefghijklmnopqrstuvwxyzFGHIJK";

/** About 0.7 MB when stored, and quick to solve. */
function randomTerrain() {
  const squares = randomBytes(1024 * 1024).map((byte) => SYMBOLS.charCodeAt(byte % SYMBOLS.length));
  const legend = [...SYMBOLS].map((symbol, index) => ({ symbol, cost: 2 + index }));
  return { grid: squares.toString().replace(/.{1024}(?!$)/g, "$&\n"), legend, start: at(0, 0), target: at(1, 0) };
}

const disk = scratchFolder();
const canMount = spawnSync("mount", ["-t", "tmpfs", "-o", "size=60m", "tmpfs", disk]).status === 0;
const filler = join(disk, "filler");

/** Acts as another program, which leaves `free` bytes. */
function fillDisk(free: number) {
  try {
    appendFileSync(filler, Buffer.alloc(freeBytes(disk) - free));
  } catch (error) {
    // The service has written something meanwhile.
    assert.match(String(error), /ENOSPC/);
  }
}

const NEEDS_MOUNT = canMount ? {} : skipWithout("the right to mount a tmpfs");

describe("the embedded store on a disk of 60 MB", NEEDS_MOUNT, () => {
  const env = { DATA_DIR: join(disk, "data"), SWEEP_MS: "100" };
  const board = randomTerrain();
  const ids: string[] = [];
  let service: Service;
  after(async () => {
    await service?.child.kill();
    execFileSync("umount", ["--lazy", disk]);
  });

  const health = () =>
    Promise.all(
      ["healthz", "readyz"].map(async (route) => {
        const response = await fetch(`${service.url}/${route}`);
        return response.ok ? "ok" : `${response.status} ${(await response.text()).trim()}`;
      }),
    );
  const storedIds = async () => (await service.query("{ boards { id } }")).boards.map(({ id }: { id: string }) => id);

  it("refuses boards once they would fill it, and takes more when the oldest are deleted", async () => {
    service = await startService({ env });
    fillDisk(14 * MB);
    await assert.rejects(
      async () => {
        while (ids.length < 100) ids.push((await service.create(board)).id);
      },
      new RegExp(`UNAVAILABLE: ${FULL}`),
    );
    assert.ok(ids.length >= 7, `only ${ids.length} boards fitted`);
    assert.deepEqual(await health(), [`503 ${FULL}`, `503 ${FULL}`]);
    assert.equal((await service.read(ids[ids.length - 1], "settled { steps }")).settled.steps, 1);

    await service.query("mutation ($ids: [ID!]!) { deleteBoards(ids: $ids) }", { ids: ids.splice(0, 3) });
    assert.deepEqual(await health(), ["ok", "ok"]);
    for (let count = 0; count < 2; count++) ids.push((await service.solve(board, "id")).id);
  });

  it("recovers from a crash for lack of space, with every board and its subscribers", async () => {
    const watching = service.subscribe(`subscription { boardChanged(id: ${ids[0]}) { steps } }`);
    await watching.waitFor(({ boardChanged }) => boardChanged.steps === 1);
    fillDisk(2.5 * MB);
    // The WAL of this deletion does not fit.
    const refusal = await service.refusal("mutation ($ids: [ID!]!) { deleteBoards(ids: $ids) }", { ids });
    assert.match(refusal, new RegExp(`UNAVAILABLE: ${FULL}`));
    assert.deepEqual(await storedIds(), ids);
    await service.child.waitFor(/the embedded database crashed, and has recovered/);

    rmSync(filler);
    await service.update({ id: ids[0], grid: MAZE, legend: [] });
    await watching.waitFor(({ boardChanged }) => boardChanged.steps === 7);
    await watching.close();
  });

  it("refuses boards while another program fills it, and recovers without a restart", async () => {
    fillDisk(0);
    await assert.rejects(service.create(KNIGHT), new RegExp(`UNAVAILABLE: ${FULL}`));
    assert.deepEqual(await health(), [`503 ${FULL}`, `503 ${FULL}`]);
    assert.deepEqual(await storedIds(), ids);
    rmSync(filler);
    ids.push((await service.solve(KNIGHT, "id")).id);
    assert.deepEqual(await health(), ["ok", "ok"]);
  });

  it("names the cause when it has no room to start, and starts when it has", async () => {
    await service.child.kill();
    rmSync(join(env.DATA_DIR, "reserve"), { force: true });
    fillDisk(0);
    const refused = runPathboard(["serve"], env);
    assert.notEqual(await refused.exited, 0);
    assert.match(refused.stderr, /cannot open the data folder .*: the disk is full, with 0\.0 MB free/);
    rmSync(filler);
    service = await startService({ env });
    assert.deepEqual(await storedIds(), ids);
  });
});

describe("the embedded store's folder", () => {
  const folder = scratchFolder();
  // The store does not look inside the squares.
  const board = { ...packBoard(defineBoard(KNIGHT)), squares: randomBytes(2 * MB) };

  it("stays small while one board is updated, and shrinks when boards are deleted", async (test) => {
    test.mock.timers.enable({ apis: ["setInterval"] });
    const { source, close } = await openEmbedded(folder, assert.fail);
    test.after(close);
    const insert = createInserter(source);
    const empty = folderBytes(folder);
    let [stored] = await insert({ owner: "ada", boards: [board] });
    let largest = 0;
    for (let count = 0; count < 25; count++) {
      stored = (await updateBoard(source, stored, board)) ?? assert.fail();
      largest = Math.max(largest, folderBytes(folder));
    }
    assert.ok(largest - empty < 50 * MB, `it grew by ${largest - empty} bytes`);

    const ids = [stored.id];
    while (ids.length < 20) ids.push((await insert({ owner: "ada", boards: [board] }))[0].id);
    // The newest stays, so the file cannot simply be cut short.
    await deleteBoards(source, { owner: "ada", ids: ids.slice(0, -1) });
    test.mock.timers.tick(60_000);
    await eventually("the folder to shrink", () => folderBytes(folder) - empty < 10 * MB);
    assert.equal(await countBoards(source, { owner: "ada" }), 1);
  });
});
