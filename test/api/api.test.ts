import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { readMetric } from "../support/client.js";
import { SET_UPS, startService, type Service } from "../support/service.js";
import { answerSuite } from "./suites/answers.js";
import { boardSuite } from "./suites/boards.js";
import { kspSuite } from "./suites/ksp.js";
import { liveSuite } from "./suites/live.js";
import { mapSuite } from "./suites/maps.js";
import { refusalSuite } from "./suites/refusals.js";
import { updateSuite } from "./suites/updates.js";

for (const setUp of SET_UPS) {
  describe(`the API on ${setUp.name}`, setUp.options(), () => {
    const service = {} as Service;
    let store: Awaited<ReturnType<typeof setUp.prepare>>;
    before(async () => {
      store = await setUp.prepare();
      // With the sweeper as good as off, every board here is solved only if BullMQ wakes the worker.
      Object.assign(service, await startService({ env: { ...store.env, SWEEP_MS: "3600000" } }));
    });
    after(async () => {
      await service.stop?.();
      await store?.stop();
    });

    kspSuite(service);
    boardSuite(service);
    updateSuite(service);
    refusalSuite(service);
    answerSuite(service);
    liveSuite(service);
    mapSuite(service);

    it("did all that through the queue, with no retry and no internal error", async () => {
      assert.ok((await readMetric(service.url, 'pathboard_claims_total{woken_by="queue"}')) > 100);
      assert.equal(await readMetric(service.url, "pathboard_retries_total"), 0);
      assert.equal(await readMetric(service.url, 'pathboard_errors_total{code="INTERNAL_SERVER_ERROR"}'), 0);
      assert.equal(service.child.stderr, "");
    });
  });
}
