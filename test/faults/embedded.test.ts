import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { eventually, scratchFolder } from "../support/processes.js";
import { runPathboard, startService, type Service } from "../support/service.js";
import { assertNothingLostOrStale, createLedger } from "./ledger.js";
import { SABOTAGE, sabotagedBoard } from "./sabotage.js";
import { startTraffic } from "./traffic.js";

describe("the embedded store", () => {
  const env = { DATA_DIR: scratchFolder(), ...SABOTAGE };

  async function startTwoAtOnce() {
    const starts = await Promise.allSettled([startService({ env }), startService({ env })]);
    const refusals = starts.flatMap((start) => (start.status === "rejected" ? start.reason.message : []));
    assert.equal(refusals.length, 1);
    assert.match(refusals[0], /in use by another Pathboard process/);
    return starts.flatMap((start) => (start.status === "fulfilled" ? start.value : []))[0];
  }

  it("survives kill -9 at its first start and under load, and runs one process at a time", async () => {
    const first = runPathboard(["serve"], env);
    await eventually("the first start to be under way", () => existsSync(join(env.DATA_DIR, "postgres.new")));
    await first.kill();

    const ledger = createLedger();
    const services: Service[] = [await startTwoAtOnce()];
    const traffic = startTraffic(services, ledger, 1);
    try {
      for (let round = 0; round < 2; round++) {
        await traffic.flow(60);
        ledger.acknowledge(await services[0].create(ledger.named(sabotagedBoard("slow")), "id version name"));
        await traffic.flow(10);
        await services[0].child.kill();
        services[0] = await startTwoAtOnce();
      }
    } finally {
      assert.deepEqual(await traffic.stop(), []);
    }
    await assertNothingLostOrStale(ledger, services[0], 15_000);
    assert.equal(await services[0].stop(), 0);
  });
});
