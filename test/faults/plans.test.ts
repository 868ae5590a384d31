// The faults that need a long plan. The traffic of every other drill has short ones.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { readMetric } from "../support/client.js";
import { CROWD, PASSING, RING, WAIT, startImproving, stopPlan } from "../support/crowds.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { runSql, startPostgres } from "../support/servers.js";
import { startService, startWorker } from "../support/service.js";
import { startLongPlanOn, type Cluster } from "./cluster.js";
import { useDrills } from "./drill.js";
import { SABOTAGE, sabotagedBoard } from "./sabotage.js";

const rowOf = async (cluster: Cluster, id: string) =>
  (await cluster.sql(`SELECT state, attempts, "improvedMs", "leasedUntil" FROM plans WHERE id = $1`, [id]))[0];

describe("faults while a plan is being improved", needs("postgres", "redis-server"), () => {
  const drill = useDrills({ LEASE_MS: "2000", PLAN_THREADS: "2" });

  drill("its worker is killed, and another uses only the time that is left", async ({ cluster, ledger }) => {
    const { id, worker } = await startLongPlanOn(cluster, ledger);
    await eventually("its time to be stored", async () => (await rowOf(cluster, id)).improvedMs > 0);
    await worker.child.kill();
    const { sumOfCosts } = await ledger.plans.check(cluster.apis[0], id);
    // Otherwise it would run for ten minutes.
    await cluster.sql(`UPDATE plans SET "improvedMs" = "improveMs" WHERE id = $1`, [id]);
    await cluster.restartEnded();
    const plan = await ledger.plans.check(cluster.apis[1], id, WAIT.waitMs);
    assert.deepEqual([plan.state, (await rowOf(cluster, id)).attempts], ["SOLVED", 2]);
    assert.ok(plan.sumOfCosts <= sumOfCosts);
  });

  drill("its worker is frozen past its lease, and thaws with paths of its own", async ({ cluster, ledger }) => {
    const { id, worker } = await startLongPlanOn(cluster, ledger);
    worker.child.signal("SIGSTOP");
    try {
      await eventually("another worker to claim it", async () => (await rowOf(cluster, id)).attempts > 1);
      const { sumOfCosts } = await ledger.plans.check(cluster.apis[0], id);
      const isBetter = async () => (await ledger.plans.check(cluster.apis[0], id)).sumOfCosts < sumOfCosts;
      await eventually("that worker to improve it", isBetter);
    } finally {
      worker.child.signal("SIGCONT");
    }
    await worker.child.waitFor(new RegExp(`"planIds":\\["${id}"\\].*dropped an outdated solve`));
    assert.equal((await ledger.plans.check(cluster.apis[0], id)).state, "IMPROVING");
    await stopPlan(cluster.apis[1], id);
  });

  drill("Postgres crashes, and then SIGTERM hands the plan back", async ({ cluster, ledger }) => {
    const { id } = await startLongPlanOn(cluster, ledger);
    const watching = cluster.apis[1].subscribe(`subscription { planChanged(id: ${id}) { state } }`);
    await watching.waitFor(() => true);
    await cluster.postgres.crash();
    await cluster.postgres.start();
    const { improvedMs } = await rowOf(cluster, id);
    await eventually("the work to go on", async () => (await rowOf(cluster, id)).improvedMs > improvedMs);

    const { attempts } = await rowOf(cluster, id);
    assert.deepEqual(await Promise.all(cluster.workers.map(({ stop }) => stop())), [0, 0]);
    const row = await rowOf(cluster, id);
    assert.deepEqual([row.state, row.attempts, row.leasedUntil], ["IMPROVING", attempts - 1, null]);
    await stopPlan(cluster.apis[0], id);
    assert.equal(await watching.waitForEnd(), "complete");
    await cluster.restartEnded();
  });
});

it("a plan that uses up its attempts is FAILED, unless it has paths", needs("postgres"), async (test) => {
  const postgres = await startPostgres();
  const env = { DATABASE_URL: await postgres.createDatabase(), MAX_ATTEMPTS: "2", SWEEP_MS: "100" };
  // The API unpacks the map too, so only the worker is sabotaged.
  const api = await startService({ role: "api", env });
  const worker = await startWorker({ ...env, ...SABOTAGE, SOLVE_TIMEOUT_MS: "3000" });
  test.after(() => Promise.all([api.child.kill(), worker.child.kill(), postgres.stop()]));
  async function planOn(map: object) {
    const { id: boardId } = await api.create({ ...map, start: null, target: null, mapOnly: true });
    const agents = [{ start: at(0, 0), target: at(1, 0) }];
    const { state, failure } = await api.createPlan(
      { boardId, agents, timeLimitMs: 0, improveMs: 0 },
      "state failure",
      WAIT,
    );
    return `${state}: ${failure}`;
  }
  assert.equal(
    await planOn(sabotagedBoard("killsThread")),
    "FAILED: gave up after 2 attempts: the solve ended its thread",
  );
  assert.equal(await readMetric(worker.url, "pathboard_plan_retries_total"), 1);
  assert.match(await planOn(sabotagedBoard("endless")), /^FAILED: gave up after 1 attempt: .*SOLVE_TIMEOUT_MS/);

  // The next claim of each finds that two workers have died of it.
  const { id } = await startImproving(api);
  const waiting = await api.createPlan({ boardId: (await api.create(RING)).id, agents: PASSING });
  await runSql(
    env.DATABASE_URL,
    `UPDATE plans SET attempts = 2, "leasedUntil" = NULL, state = 'PENDING', paths = NULL WHERE id = $1`,
    [waiting.id],
  );
  await runSql(env.DATABASE_URL, `UPDATE plans SET attempts = 2, "leasedUntil" = NULL WHERE id = $1`, [id]);
  const improved = await api.readPlan(id, "state failure positions(time: 0) { x y }", WAIT.waitMs);
  assert.deepEqual(improved, { state: "SOLVED", failure: null, positions: CROWD.agents.map(({ start }) => start) });
  assert.deepEqual(await api.readPlan(waiting.id, "state failure", WAIT.waitMs), {
    state: "FAILED",
    failure: "gave up after 2 attempts: the worker stopped during the solve",
  });
});
