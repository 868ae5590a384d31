import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import type { Env } from "../support/service.js";
import { startCluster, type Cluster } from "./cluster.js";
import { assertNothingLostOrStale, createLedger, type Ledger } from "./ledger.js";
import { sabotagedBoard } from "./sabotage.js";
import { startTraffic, type Traffic } from "./traffic.js";

interface Drill {
  cluster: Cluster;
  ledger: Ledger;
  traffic: Traffic;
  /** Creates a board that is slow to solve, and resolves while a worker is at it. */
  startSlowSolve(kind?: "slow" | "endlessAndLarge"): Promise<{ id: string; worker: Cluster["workers"][number] }>;
}

/** Gives a suite one cluster, and tests that each do something to it under traffic and then check every board. */
export function useDrills(settings?: Env, options?: { withRedis: boolean }) {
  let cluster: Cluster;
  let seed = 0;
  before(async () => (cluster = await startCluster(settings, options)));
  after(() => cluster?.stop());

  return (name: string, run: (drill: Drill) => Promise<void>) =>
    it(name, async () => {
      await cluster.restartEnded();
      const ledger = createLedger();
      const traffic = startTraffic(cluster.apis, ledger, ++seed);
      async function startSlowSolve(kind: "slow" | "endlessAndLarge" = "slow") {
        const board = await cluster.apis[0].create(ledger.named(sabotagedBoard(kind)), "id version name");
        ledger.acknowledge(board);
        return { id: board.id, worker: await cluster.findSolver(board.id) };
      }
      try {
        await traffic.flow();
        await run({ cluster, ledger, traffic, startSlowSolve });
        await traffic.flow();
      } finally {
        assert.deepEqual(await traffic.stop(), []);
      }
      await assertNothingLostOrStale(ledger, cluster.apis[0]);
      cluster.assertNoneEnded();
    });
}
