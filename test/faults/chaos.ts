// A longer, seeded mix of the faults that the tests make one at a time. Run it with `make chaos`.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Redis } from "ioredis";
import { KNIGHT, seededRandom } from "../support/samples.js";
import { startCluster, startLongPlanOn, startSlowSolveOn } from "./cluster.js";
import { createLedger } from "./ledger.js";
import { sabotagedBoard } from "./sabotage.js";
import { startTraffic } from "./traffic.js";

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, seconds: { type: "string", default: "120" } },
});
const [seed, seconds] = [Number(values.seed), Number(values.seconds)];
const random = seededRandom(seed);
const cluster = await startCluster();
const ledger = createLedger();
const traffic = startTraffic(cluster.apis, ledger, seed);
const problems: string[] = [];

const pick = <T>(items: readonly T[]) => items[random(items.length)];
const pause = (mostMs: number) => sleep(500 + random(mostMs));

const startSlowSolve = () => startSlowSolveOn(cluster, ledger);
const startLongPlan = () => startLongPlanOn(cluster, ledger, 4000);

const FAULTS: Record<string, () => Promise<unknown>> = {
  "kill a worker during a solve": async () => (await startSlowSolve()).worker.child.kill(),
  "kill a worker during a plan": async () => (await startLongPlan()).worker.child.kill(),
  "stop a worker with SIGTERM during a plan": async () => (await startLongPlan()).worker.stop(),
  "kill an API": () => pick(cluster.apis).child.kill(),
  async "stop a process with SIGTERM"() {
    const code = await pick([...cluster.apis, ...cluster.workers]).stop();
    if (code !== 0) problems.push(`SIGTERM ended a process with ${code}`);
  },
  async "freeze a worker past its lease"() {
    const { worker } = await pick([startSlowSolve, startLongPlan])();
    worker.child.signal("SIGSTOP");
    await sleep(8000);
    worker.child.signal("SIGCONT");
  },
  async "update a board during its solve"() {
    const { id } = await startSlowSolve();
    ledger.acknowledge(await cluster.apis[1].update({ ...ledger.named({ grid: "S0\n1E" }), id }, "id version name"));
  },
  async "send one requestId twice"() {
    const text =
      "mutation ($board: NewBoard, $id: String) { createBoard(board: $board, requestId: $id) { id version name } }";
    const board = ledger.named(KNIGHT);
    const [first, second] = await Promise.all(cluster.apis.map((api) => api.query(text, { board, id: board.name })));
    ledger.acknowledge(first.createBoard);
    if (first.createBoard.id !== second.createBoard.id) problems.push("one requestId made two boards");
  },
  async "kill a solve's thread"() {
    const { id, state } = await cluster.apis[0].solve(sabotagedBoard("killsThread"), "id state");
    if (state !== "FAILED") problems.push(`board ${id} killed its thread and is ${state}`);
  },
  async "deliver jobs twice"() {
    const queue = await cluster.openSmallQueue();
    await queue.addBulk(Array(50).fill({ name: "solve", opts: { removeOnComplete: true } }));
    await queue.close();
  },
  async "flush Redis"() {
    const redis = new Redis(cluster.redis.url);
    await redis.flushall();
    redis.disconnect();
  },
  async "kill Redis"() {
    await cluster.redis.stop();
    await pause(3000);
    await cluster.redis.start();
  },
  async "silence Redis"() {
    cluster.redis.signal("SIGSTOP");
    await pause(7000);
    cluster.redis.signal("SIGCONT");
  },
  async "crash Postgres"() {
    await startLongPlan();
    await startSlowSolve();
    await cluster.postgres.crash();
    await pause(7000);
    await cluster.postgres.start();
  },
  async "silence Postgres"() {
    const thaw = await cluster.postgres.freeze();
    await pause(7000);
    thaw();
  },
};

// Each round has every fault once, in an order of the seed's.
const startedAt = Date.now();
let left: string[] = [];
while (Date.now() - startedAt < seconds * 1000) {
  if (left.length === 0) left = Object.keys(FAULTS);
  const [name] = left.splice(random(left.length), 1);
  await traffic.flow();
  cluster.assertNoneEnded();
  console.log(`${String(Math.round((Date.now() - startedAt) / 1000)).padStart(4)} s  ${name}`);
  await FAULTS[name]();
  await cluster.restartEnded();
}
await traffic.flow();
problems.push(...(await traffic.stop()));
const { acknowledged, plans, lost, stale } = await ledger.audit(cluster.apis[0]);
await cluster.stop();

for (const problem of problems) console.log(`problem: ${problem}`);
console.log(
  `seed ${seed}: ${acknowledged} boards and ${plans} plans acknowledged, ${lost.length} lost, ${stale.length} stale`,
);
process.exit(lost.length + stale.length + problems.length === 0 ? 0 : 1);
