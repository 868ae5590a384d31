import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { SABOTAGE, sabotagedBoard } from "../faults/sabotage.js";
import { readMetric } from "../support/client.js";
import { eventually } from "../support/processes.js";
import { KNIGHT } from "../support/samples.js";
import { SET_UPS, startService, type Service } from "../support/service.js";
import { answerSuite } from "./suites/answers.js";
import { batchSuite } from "./suites/batches.js";
import { boardSuite } from "./suites/boards.js";
import { expirySuite } from "./suites/expiry.js";
import { gridSuite } from "./suites/grids.js";
import { keptSymbolSuite } from "./suites/kept-symbols.js";
import { kspSuite } from "./suites/ksp.js";
import { labelSuite } from "./suites/labels.js";
import { liveSuite } from "./suites/live.js";
import { mapOnlySuite } from "./suites/map-only.js";
import { mapSuite } from "./suites/maps.js";
import { planSuite } from "./suites/plans.js";
import { refusalSuite } from "./suites/refusals.js";
import { ruleSuite } from "./suites/rules.js";
import { updateSuite } from "./suites/updates.js";

for (const setUp of SET_UPS) {
  describe(`the API on ${setUp.name}`, setUp.options(), () => {
    const service = {} as Service;
    let store: Awaited<ReturnType<typeof setUp.prepare>>;
    before(async () => {
      store = await setUp.prepare();
      // The sweeper is as good as off, so that it cannot hide a lost wake-up.
      Object.assign(
        service,
        await startService({ env: { ...store.env, ...SABOTAGE, SWEEP_MS: "3600000", THREADS: "1" } }),
      );
    });
    after(async () => {
      await service.stop?.();
      await store?.stop();
    });

    kspSuite(service);
    boardSuite(service);
    updateSuite(service);
    ruleSuite(service);
    keptSymbolSuite(service);
    mapOnlySuite(service);
    gridSuite(service);
    refusalSuite(service);
    answerSuite(service);
    liveSuite(service);
    mapSuite(service);
    planSuite(service);
    labelSuite(service);
    batchSuite(service);
    expirySuite(service);

    it("logs each solve with the id of the request that queued it", async () => {
      async function send(requestId: string, field: string, noun: string, fields: string) {
        const headers = { "content-type": "application/json", "x-request-id": requestId };
        const body = JSON.stringify({ query: `mutation { row: ${field} { id } }` });
        const { id } = (await (await fetch(`${service.url}/graphql`, { method: "POST", headers, body })).json()).data
          .row;
        await service.child.waitFor(
          new RegExp(`"${noun}Id":"${id}",${fields}.*"requestId":"${requestId}".*${noun} settled`),
        );
        return id;
      }
      const id = await send("create-1", 'createBoard(board: { grid: "S0E" })', "board", '"version":1');
      await send("update-2", `updateBoard(board: { id: ${id}, name: "x" })`, "board", '"version":2');
      const agents = "[{ start: { x: 0, y: 0 }, target: { x: 2, y: 0 } }]";
      await send("plan-3", `createPlan(plan: { boardId: ${id}, agents: ${agents} })`, "plan", "");
    });

    it("has BullMQ wake the worker for a board that came while it was busy", async () => {
      const claims = (waker: string) => readMetric(service.url, `pathboard_claims_total{woken_by="${waker}"}`);
      const allClaims = async () => (await claims("queue")) + (await claims("api"));
      const before = await allClaims();
      await service.create(sabotagedBoard("slow"));
      await eventually("the slow board to be claimed", async () => (await allClaims()) > before);
      const byQueue = await claims("queue");
      assert.equal((await service.solve(KNIGHT, "steps")).steps, 6);
      assert.equal(await claims("queue"), byQueue + 1);
    });

    it("did all that with no retry and no internal error", async () => {
      assert.equal(await readMetric(service.url, "pathboard_retries_total"), 0);
      assert.equal(await readMetric(service.url, 'pathboard_errors_total{code="INTERNAL_SERVER_ERROR"}'), 0);
      assert.equal(service.child.stderr, "");
    });
  });
}
