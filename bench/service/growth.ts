import assert from "node:assert/strict";
import { KNIGHT, at, scatteredBoard } from "../../test/support/samples.js";
import { startService } from "../../test/support/service.js";
import { figure } from "../print.js";
import { POSTGRES_AND_REDIS, medianMs, peakMegabytes, post, printTable } from "./tools.js";

const SIDES = [256, 512, 1024, 2048, 4096];
const SOLVE = "mutation ($board: NewBoard) { createBoard(board: $board) { settled(timeoutMs: 60000) { state } } }";

/** Time and memory from the request to the settled board, with a new process for each size. */
export async function measureGrowth() {
  const { env, stop } = await POSTGRES_AND_REDIS.prepare();
  const rows = [["side", "ORTHOGONAL ms", "KNIGHT ms", "OCTILE ms", "KNIGHT ns/square", "peak MB above idle"]];
  for (const side of SIDES) {
    const service = await startService({ env });
    await service.solve(KNIGHT, "id");
    const idle = peakMegabytes(service.child.pid);
    const board = { ...scatteredBoard(side, side, 20), start: at(1, 1), target: at(side - 2, side - 2) };
    const times = [];
    for (const movement of ["ORTHOGONAL", "KNIGHT", "OCTILE"]) {
      const body = Buffer.from(JSON.stringify({ query: SOLVE, variables: { board: { ...board, movement } } }));
      times.push(await medianMs(5, async () => assert.match(await post(service.url, body), /SOLVED/)));
    }
    const figures = [...times, (times[1] * 1e6) / side ** 2, peakMegabytes(service.child.pid) - idle];
    rows.push([String(side), ...figures.map(figure)]);
    await service.stop();
  }
  await stop();
  printTable("createBoard { settled } on a grid with 20% walls, corner to corner", rows);
}
