import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../../test/support/client.js";
import { at, openBoard } from "../../test/support/samples.js";
import { startService } from "../../test/support/service.js";
import { figure } from "../print.js";
import { POSTGRES_AND_REDIS, countIn, medianMs, printTable } from "./tools.js";

const BURST = 200;
const SAMPLES = 3;
/** Small to send and slow to solve: the target is walled in, so the search visits every other square. */
const BOARD = { ...openBoard(2048), movement: "KNIGHT", walls: [at(2045, 2046), at(2046, 2045)] };

/** How long one key waits for its large board, alone and while another key has a burst of large work. */
export async function measureFairness() {
  const { env, stop } = await POSTGRES_AND_REDIS.prepare();
  const service = await startService({ env: { ...env, API_KEYS: "busy:busy,other:other" } });
  const [busy, other] = [connect(service.url, "busy"), connect(service.url, "other")];
  const { id } = await other.solve(BOARD, "id");
  const measureOther = async () => [
    figure(await medianMs(SAMPLES, () => other.solve(BOARD, "state"))),
    figure(await medianMs(SAMPLES, () => other.read(id, "validMoves(from: {x: 9, y: 9}) { x }"))),
  ];
  const rows = [["", "solve, ms", "validMoves, ms", "the burst's boards left", "its queries left"]];
  rows.push(["alone", ...(await measureOther()), "", ""]);

  const boards = await Promise.all(Array.from({ length: BURST }, () => busy.create(BOARD)));
  const cancel = new AbortController();
  let queriesLeft = BURST;
  const queries = boards.map(async (board) => {
    await busy.request(`{ board(id: ${board.id}) { closestPath { x } } }`, {}, cancel.signal);
    queriesLeft--;
  });
  await sleep(500);
  rows.push(["during the burst", ...(await measureOther()), `${await countIn(busy, "PENDING")}`, `${queriesLeft}`]);
  cancel.abort();
  await Promise.allSettled(queries);
  await service.stop();
  await stop();
  printTable(`One key's 2048×2048 board, while another key has ${BURST} such boards and a search on each`, rows);
}
