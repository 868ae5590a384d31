import assert from "node:assert/strict";
import { describe } from "node:test";
import { readMetric } from "../support/client.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, MAZE, at, openBoard } from "../support/samples.js";
import type { Cluster } from "./cluster.js";
import { useDrills } from "./drill.js";

const rowOf = async (cluster: Cluster, id: string) =>
  (await cluster.sql("SELECT state, attempts FROM boards WHERE id = $1", [id]))[0];

function countOutcomes({ workers }: Cluster, id: string) {
  return workers.flatMap(({ child }) => child.stdout.match(new RegExp(`"boardId":"${id}".*board settled`, "g")) ?? [])
    .length;
}

describe("faults of the service's own processes", needs("postgres", "redis-server"), () => {
  const drill = useDrills();

  drill("four start at once on an empty database", async ({ cluster }) => {
    assert.deepEqual(
      await cluster.sql("SELECT count(*)::int - count(DISTINCT name)::int AS twice FROM pathboard_migrations"),
      [{ twice: 0 }],
    );
  });

  drill("a worker is killed in the middle of a solve", async ({ cluster, startSlowSolve }) => {
    const { id, worker } = await startSlowSolve();
    await worker.child.kill();
    assert.deepEqual(await rowOf(cluster, id), { state: "PENDING", attempts: 1 });
    await cluster.restartEnded();
    await cluster.apis[1].read(id, "settled(timeoutMs: 30000) { id }");
    assert.deepEqual(await rowOf(cluster, id), { state: "SOLVED", attempts: 2 });
    const retries = await Promise.all(cluster.workers.map(({ url }) => readMetric(url, "pathboard_retries_total")));
    assert.ok(retries[0] + retries[1] >= 1);
  });

  drill("an API is killed between its commit and its enqueue", async ({ cluster, ledger }) => {
    // Redis takes nothing in while it is frozen, and forgets what it was sent when it is killed.
    cluster.redis.signal("SIGSTOP");
    const board = await cluster.apis[0].create(ledger.named(KNIGHT), "id version name");
    ledger.acknowledge(board);
    await cluster.apis[0].child.kill();
    await cluster.redis.stop();
    await Promise.all([cluster.redis.start(), cluster.restartEnded()]);
  });

  drill(
    "a worker is frozen past its lease, and thaws with a stale path",
    async ({ cluster, ledger, startSlowSolve }) => {
      const { id, worker } = await startSlowSolve();
      worker.child.signal("SIGSTOP");
      await cluster.apis[0].read(id, "settled(timeoutMs: 30000) { id }");
      assert.deepEqual(await rowOf(cluster, id), { state: "SOLVED", attempts: 2 });
      const input = ledger.named({ grid: MAZE });
      ledger.acknowledge((await cluster.apis[0].update({ ...input, id }, "settled { id version name }")).settled);
      worker.child.signal("SIGCONT");
      const claims = () => readMetric(worker.url, 'pathboard_solve_seconds_count{lane="small"}');
      const before = await claims();
      await eventually("the thawed worker to work again", async () => (await claims()) > before + 5);
      assert.equal(countOutcomes(cluster, id), 2);
    },
  );

  drill("jobs are delivered again and again", async ({ cluster, startSlowSolve }) => {
    const { id } = await startSlowSolve();
    const queue = await cluster.openSmallQueue();
    await queue.addBulk(Array(50).fill({ name: "solve", opts: { removeOnComplete: true } }));
    await cluster.apis[0].read(id, "settled(timeoutMs: 30000) { id }");
    await eventually("the jobs to be taken", async () => (await queue.getWaitingCount()) === 0);
    await queue.close();
    assert.deepEqual(await rowOf(cluster, id), { state: "SOLVED", attempts: 1 });
  });

  drill("a board is updated during its solve, and another deleted", async ({ cluster, ledger, startSlowSolve }) => {
    const updated = await startSlowSolve();
    const input = ledger.named({ grid: MAZE });
    ledger.acknowledge(await cluster.apis[1].update({ ...input, id: updated.id }, "id version name"));
    const deleted = await startSlowSolve("endlessAndLarge");
    await cluster.apis[1].query(`mutation { deleteBoard(id: ${deleted.id}) }`);
    ledger.deleted(deleted.id, "yes");
    await deleted.worker.child.waitFor(new RegExp(`\\["${deleted.id}"\\].*dropped an outdated solve`));
    await cluster.apis[0].read(updated.id, "settled { id }");
    await eventually("the update's result to be logged", () => countOutcomes(cluster, updated.id));
    assert.deepEqual([countOutcomes(cluster, updated.id), countOutcomes(cluster, deleted.id)], [1, 0]);
  });

  drill("different fields of one board are updated at once, through both APIs", async ({ cluster: { apis } }) => {
    const { id } = await apis[0].create(openBoard(22, 3));
    const walls = Array.from({ length: 20 }, (_, x) => ({ addWalls: [at(x + 1, 1)] }));
    const changes = [{ name: "both" }, { maxSteps: 50 }, ...walls];
    await Promise.all(changes.map((change, index) => apis[index % 2].update({ id, ...change })));
    assert.deepEqual((await apis[0].read(id, "settled { version name maxSteps rows steps }")).settled, {
      ...{ version: 23, name: "both", maxSteps: 50, steps: 23 },
      rows: ["0".repeat(22), `0${"1".repeat(20)}0`, "0".repeat(22)],
    });
  });

  drill("one requestId is sent to both APIs at once", async ({ cluster }) => {
    const text = "mutation ($board: NewBoard, $id: String) { createBoard(board: $board, requestId: $id) { id } }";
    for (let round = 0; round < 10; round++) {
      const variables = { board: { ...KNIGHT, name: "twice" }, id: `round ${round}` };
      const [first, second] = await Promise.all(cluster.apis.map((api) => api.query(text, variables)));
      assert.deepEqual(first, second);
    }
    assert.deepEqual(await cluster.sql("SELECT count(*)::int FROM boards WHERE name = 'twice'"), [{ count: 10 }]);
  });

  drill("Postgres refuses one board among many that are stored together", async ({ cluster }) => {
    await cluster.sql("ALTER TABLE boards ADD CONSTRAINT picky CHECK (name <> 'refused') NOT VALID");
    const names = Array.from({ length: 40 }, (_, index) => (index % 10 === 5 ? "refused" : "neighbour"));
    const results = await Promise.allSettled(names.map((name) => cluster.apis[0].create({ ...KNIGHT, name })));
    assert.deepEqual(
      results.map((result) => (result.status === "rejected" ? result.reason.message : "stored")),
      names.map((name) =>
        name === "refused" ? "INTERNAL_SERVER_ERROR: the service failed; its log has the cause" : "stored",
      ),
    );
    assert.deepEqual(await cluster.sql("SELECT count(*)::int FROM boards WHERE name = 'neighbour'"), [{ count: 36 }]);
  });

  drill(
    "SIGTERM, with Redis down, finishes short work and hands back long work",
    async ({ cluster, ledger, startSlowSolve }) => {
      const long = await startSlowSolve("endlessAndLarge");
      const short = await startSlowSolve();
      const [api] = cluster.apis;
      const watching = api.subscribe(`subscription { boardChanged(id: ${long.id}) { state } }`);
      const waiting = api.read(long.id, "settled(timeoutMs: 60000) { state }");
      await watching.waitFor(() => true);
      await cluster.redis.stop();

      const tenSeconds = AbortSignal.timeout(10_000);
      assert.deepEqual(
        await Promise.all([...cluster.workers, ...cluster.apis].map(({ stop }) => stop())),
        [0, 0, 0, 0],
      );
      assert.equal(tenSeconds.aborted, false);
      assert.deepEqual([(await watching.waitForEnd()).code, await waiting], [1001, { settled: { state: "PENDING" } }]);
      assert.deepEqual(await rowOf(cluster, short.id), { state: "SOLVED", attempts: 1 });
      assert.deepEqual(await rowOf(cluster, long.id), { state: "PENDING", attempts: 0 });

      await cluster.sql("DELETE FROM boards WHERE id = $1", [long.id]);
      ledger.deleted(long.id, "yes");
      // They start without Redis, too.
      await cluster.restartEnded();
      await cluster.redis.start();
    },
  );
});
