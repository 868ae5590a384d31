import assert from "node:assert/strict";
import { scatteredBoard } from "../../test/support/samples.js";
import { runSql } from "../../test/support/servers.js";
import { startService, startWorker } from "../../test/support/service.js";
import { figure } from "../print.js";
import { POSTGRES_AND_REDIS, countIn, printTable, untilAllFinal } from "./tools.js";

const BOARDS = 60;
const SIDE = 2048;

/** How fast a backlog of large boards is worked off. */
export async function measureWorkers() {
  const board = { ...scatteredBoard(SIDE, SIDE, 20), movement: "KNIGHT" };
  const rows = [["worker processes", "boards /s"]];
  for (const count of [1, 2]) {
    const { env, stop } = await POSTGRES_AND_REDIS.prepare();
    const api = await startService({ role: "api", env });
    const workers = await Promise.all(Array.from({ length: count }, () => startWorker({ ...env, THREADS: "1" })));
    for (let made = 0; made < BOARDS; made++) await api.create(board);
    await untilAllFinal(api);

    // All are made PENDING again at one instant, which leaves the time to send them out of the measure.
    await runSql(env.DATABASE_URL, "UPDATE boards SET state = 'PENDING', attempts = 0, moves = NULL");
    while ((await countIn(api, "SOLVED")) < 2 * count);
    const [startedAt, solvedBefore] = [performance.now(), await countIn(api, "SOLVED")];
    await untilAllFinal(api);
    const seconds = (performance.now() - startedAt) / 1000;
    assert.equal(await countIn(api, "SOLVED"), BOARDS);
    rows.push([String(count), figure((BOARDS - solvedBefore) / seconds)]);
    await Promise.all([api, ...workers].map((process) => process.stop()));
    await stop();
  }
  printTable(`A knight across ${SIDE}×${SIDE} with 20% walls, one thread a process`, rows);
}
