import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { folderBytes, scratchFolder } from "../../test/support/processes.js";
import { at, scatteredBoard } from "../../test/support/samples.js";
import { startService } from "../../test/support/service.js";
import { figure } from "../print.js";
import { CREATE_MANY, printTable, untilAllFinal } from "./tools.js";

const SIDE = 2048;
const UPDATES = 250;
const REPORT_EVERY = 50;
const SOAK_STEPS = 6;
const SOAK_STEP_MS = Number(process.env.SOAK_SECONDS ?? 120) * (1000 / SOAK_STEPS);
const MB = 2 ** 20;

/** Linux only. */
function residentMegabytes(pid: number) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

async function startEmbedded() {
  const folder = scratchFolder();
  const service = await startService({ env: { DATA_DIR: folder } });
  return { service, size: () => folderBytes(folder) / MB, memory: () => residentMegabytes(service.child.pid) };
}

/** Whether the embedded database's folder stays small while one large board is updated again and again. */
export async function measureFolder() {
  const { service, size, memory } = await startEmbedded();
  const rows = [["updates", "folder, MB", "its peak so far, MB", "resident, MB"]];
  let peak = size();
  rows.push(["empty", ...[peak, peak, memory()].map(figure)]);
  const squares = randomBytes(SIDE * SIDE).map((byte) => "0abc".charCodeAt(byte % 4));
  const grid = squares.toString().replace(new RegExp(`.{${SIDE}}(?!$)`, "g"), "$&\n");
  const legend = [..."abc"].map((symbol, index) => ({ symbol, cost: 2 + index }));
  const { id } = await service.solve({ grid, legend, start: at(0, 0), target: at(5, 5) }, "id");
  for (let update = 1; update <= UPDATES; update++) {
    await service.update({ id, addWalls: [at(update, 100)] });
    peak = Math.max(peak, size());
    if (update % REPORT_EVERY === 0) rows.push([String(update), ...[size(), peak, memory()].map(figure)]);
  }
  await service.stop();
  printTable(`The embedded database, while one ${SIDE}×${SIDE} board of random terrain is updated`, rows);
}

/** Whether the folder and the memory level off under steady work that leaves no board behind. */
export async function measureSoak() {
  const { service, size, memory } = await startEmbedded();
  const boards = Array.from({ length: 50 }, (_, index) => scatteredBoard(index === 0 ? 400 : 30, 30 + index, 20));
  const rows = [["seconds", "boards so far", "folder, MB", "resident, MB"]];
  let count = 0;
  for (let step = 1; step <= SOAK_STEPS; step++) {
    for (const until = Date.now() + SOAK_STEP_MS; Date.now() < until; count += boards.length) {
      const ids = (await service.query(CREATE_MANY, { boards })).createBoards.map(({ id }: { id: string }) => id);
      await service.update(
        { id: ids[0], addWalls: [at(9, 9)] },
        "settled { path { x y } shortestPaths(first: 1) { totalCount } }",
      );
      await untilAllFinal(service);
      await service.query("mutation ($ids: [ID!]!) { deleteBoards(ids: $ids) }", { ids });
    }
    rows.push([(step * SOAK_STEP_MS) / 1000, count, size(), memory()].map(figure));
  }
  await service.stop();
  printTable("The embedded database, while boards are created, solved, updated, read and deleted", rows);
}
