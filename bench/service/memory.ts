import assert from "node:assert/strict";
import { readMetric } from "../../test/support/client.js";
import { sendWithoutReading } from "../../test/support/connections.js";
import { eventually } from "../../test/support/processes.js";
import { scatteredBoard } from "../../test/support/samples.js";
import { startService, type Service } from "../../test/support/service.js";
import { figure } from "../print.js";
import { CREATE, POSTGRES, peakMegabytes, post, printTable, startProber, timeMs } from "./tools.js";

const UPLOADS = 300;
const READERS = 166;
const LONGEST_RUN_MS = 300_000;

async function upload(service: Service, board: object) {
  const body = Buffer.from(JSON.stringify({ query: CREATE, variables: { board } }));
  const results = await Promise.allSettled(Array.from({ length: UPLOADS }, () => post(service.url, body)));
  const refused = results.filter((result) => result.status === "rejected");
  for (const { reason } of refused) assert.match(reason.message, /UNAVAILABLE/);
  return `${UPLOADS - refused.length} stored, ${refused.length} UNAVAILABLE`;
}

async function neverRead(service: Service, board: object) {
  const { id } = await service.solve(board, "id");
  const body = JSON.stringify({ query: `{ board(id: ${id}) { rows } }` });
  const sockets = Array.from({ length: READERS }, () => sendWithoutReading(service.url, body));
  const countClosed = () => readMetric(service.url, 'pathboard_request_seconds_count{route="graphql",status="499"}');
  const countRefused = () => readMetric(service.url, 'pathboard_errors_total{code="UNAVAILABLE"}');
  const haveAllEnded = async () => (await countClosed()) + (await countRefused()) === READERS;
  await eventually("every reader to be disconnected or refused", haveAllEnded, LONGEST_RUN_MS);
  for (const socket of sockets) socket.destroy();
  return `${await countClosed()} disconnected, ${await countRefused()} UNAVAILABLE`;
}

const LOADS = { [`${UPLOADS} uploads`]: upload, [`${READERS} clients that never read rows`]: neverRead };

/** Peak memory while many clients send, or ask for, a 4096×4096 board at once. All clients have the same key. */
export async function measureMemory() {
  const board = scatteredBoard(4096, 4096, 20);
  const rows = [["", "peak MB", "a small board's longest wait, ms", "seconds", "requests"]];
  for (const [name, load] of Object.entries(LOADS)) {
    const { env, stop } = await POSTGRES.prepare();
    const service = await startService({ env });
    const prober = startProber(service.url);
    await prober.takeLongestWait();
    let outcome = "";
    const ms = await timeMs(async () => (outcome = await load(service, board)));
    const figures = [peakMegabytes(service.child.pid), await prober.takeLongestWait(), ms / 1000];
    rows.push([name, ...figures.map(figure), outcome]);
    await prober.stop();
    await service.stop();
    await stop();
  }
  printTable("Many large requests at once, on Postgres", [...rows, ["target", "< 2,000", "< 2,000", "", ""]]);
}
