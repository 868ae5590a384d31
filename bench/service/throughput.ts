import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { buildRelease } from "../../test/faults/old-releases.js";
import { startProcess } from "../../test/support/processes.js";
import { at, seededRandom } from "../../test/support/samples.js";
import { startService, type Service } from "../../test/support/service.js";
import { figure } from "../print.js";
import * as tools from "./tools.js";

const { CREATE, CREATE_MANY, EMBEDDED, POSTGRES, POSTGRES_AND_REDIS, median, post, timeMs } = tools;
const CLIENTS = 32;
const BATCH = 100;
const ROUNDS = 3;
const ROUND_MS = 3000;
const PAIRS = 15;
const SAMPLES = 500;
const SAMPLES_IN_TURN = 50;
/** Lets the background work of the last request finish, so that the service is idle for the next. */
const IDLE_PAUSE_MS = 5;
const SETTLED = "mutation ($board: NewBoard) { createBoard(board: $board) { id settled { state steps } } }";

const random = seededRandom(1);
function smallKnight() {
  const size = 8 + random(9);
  return { size, start: at(random(size), random(size)), target: at(random(size), random(size)) };
}
const single = (query: string) => JSON.stringify({ query, variables: { board: smallKnight() } });
const batch = () =>
  JSON.stringify({ query: CREATE_MANY, variables: { boards: Array.from({ length: BATCH }, smallKnight) } });

/** Boards a second, from the first request until `finish` resolves. */
async function measureRate(
  url: string,
  body: () => string,
  boardsEach: number,
  finish?: (boards: number) => Promise<void>,
) {
  let boards = 0;
  const ms = await timeMs(async () => {
    const until = performance.now() + ROUND_MS;
    async function send() {
      while (performance.now() < until) await post(url, body()).then(() => (boards += boardsEach));
    }
    await Promise.all(Array.from({ length: CLIENTS }, send));
    await finish?.(boards);
  });
  return { boards, perSecond: (boards / ms) * 1000 };
}

async function measureSolvedRate(service: Service, body: () => string, boardsEach: number) {
  const solvedBefore = await tools.countIn(service, "SOLVED");
  const { boards, perSecond } = await measureRate(service.url, body, boardsEach, () => tools.untilAllFinal(service));
  assert.equal((await tools.countIn(service, "SOLVED")) - solvedBefore, boards);
  return perSecond;
}

/** The medians of one request at a time: the floor's, and that of `createBoard { settled }`. */
async function measureLatency(floorUrl: string, service: Service, pauseMs: number) {
  const [floor, settled]: number[][] = [[], []];
  async function sample(samples: number[], send: () => Promise<unknown>) {
    for (let count = 0; count < SAMPLES_IN_TURN; count++) {
      if (pauseMs > 0) await sleep(pauseMs);
      samples.push(await timeMs(send));
    }
  }
  // The two alternate, so that other load on the machine affects both equally.
  while (floor.length < SAMPLES) {
    await sample(floor, () => post(floorUrl, single(CREATE)));
    await sample(settled, async () => assert.match(await post(service.url, single(SETTLED)), /SOLVED/));
  }
  return [median(floor), median(settled)];
}

async function measureSetUp(floorUrl: string, service: Service) {
  const rounds = [];
  // The first round warms both up, and is not counted.
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push([
      (await measureRate(floorUrl, () => single(CREATE), 1)).perSecond,
      await measureSolvedRate(service, () => single(CREATE), 1),
      await measureSolvedRate(service, batch, BATCH),
    ]);
  }
  const [floorRate, singles, batches] = [0, 1, 2].map((column) =>
    median(rounds.slice(1).map((rates) => rates[column])),
  );
  const [floorBusy, settledBusy] = await measureLatency(floorUrl, service, 0);
  const [floorIdle, settledIdle] = await measureLatency(floorUrl, service, IDLE_PAUSE_MS);
  const beside = (ours: number, floor: number) => `${figure(ours)} / ${figure(floor)} = ${figure(ours / floor)}×`;
  return [
    beside(singles, floorRate),
    beside(batches, floorRate),
    beside(settledIdle, floorIdle),
    beside(settledBusy, floorBusy),
  ];
}

export async function measureThroughput() {
  const floorStore = await POSTGRES.prepare();
  const floor = startProcess(process.execPath, [fileURLToPath(new URL("floor.js", import.meta.url))], {
    env: floorStore.env,
  });
  const [, floorUrl] = await floor.waitFor(/at (\S+)\//);
  const rows = [["", "createBoard /s", "createBoards /s", "settled when idle, ms", "the same with no pause"]];
  for (const setUp of [POSTGRES_AND_REDIS, POSTGRES, EMBEDDED]) {
    const store = await setUp.prepare();
    const service = await startService({ env: store.env });
    rows.push([setUp.name, ...(await measureSetUp(floorUrl, service))]);
    await service.stop();
    await store.stop();
  }
  await floor.kill();
  await floorStore.stop();
  rows.push(["target on Postgres and Redis", "≥ 0.4×", "≥ 1.5×", "≤ 4×", ""]);
  tools.printTable(
    `Small knight boards stored and solved for ${CLIENTS} clients, and for one: Pathboard / the floor`,
    rows,
  );
}

/** Whether creating boards has become slower since the last release, or since the commit that BEFORE names. */
export async function measureCreation() {
  const before = process.env.BEFORE ?? "0.2";
  const stores = [await POSTGRES_AND_REDIS.prepare(), await POSTGRES_AND_REDIS.prepare()];
  const services = [
    await (await buildRelease(before)).startService({ env: stores[0].env }),
    await startService({ env: stores[1].env }),
  ];
  const rows = [["", `${before}, boards /s`, "now", "median ratio"]];
  for (const [name, body, boardsEach] of [
    ["createBoard", () => single(CREATE), 1],
    ["createBoards", batch, BATCH],
  ] as const) {
    const pairs: number[][] = [];
    for (let round = 0; round <= PAIRS; round++) {
      const rates: number[] = [];
      // Each goes first in every other round.
      for (const side of round % 2 ? [0, 1] : [1, 0])
        rates[side] = await measureSolvedRate(services[side], body, boardsEach);
      // The first round warms both up.
      if (round > 0) pairs.push([...rates, rates[1] / rates[0]]);
    }
    rows.push([name, ...[0, 1, 2].map((column) => figure(median(pairs.map((pair) => pair[column]))))]);
  }
  for (const part of [...services, ...stores]) await part.stop();
  tools.printTable(`Small knight boards stored and solved for ${CLIENTS} clients, on Postgres and Redis`, rows);
}
