import assert from "node:assert/strict";
import { after, before, it } from "node:test";
import type { Env } from "../support/service.js";
import { startCluster, type Cluster, startSlowSolveOn } from "./cluster.js";
import { assertNothingLostOrStale, createLedger, type Ledger } from "./ledger.js";
import { startTraffic, type Traffic } from "./traffic.js";

interface Drill {
  cluster: Cluster;
  ledger: Ledger;
  traffic: Traffic;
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
      const startSlowSolve: Drill["startSlowSolve"] = (kind) => startSlowSolveOn(cluster, ledger, kind);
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
