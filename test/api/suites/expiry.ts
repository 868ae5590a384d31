import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { PASSING, RING, WAIT, startImproving } from "../../support/crowds.js";
import { eventually } from "../../support/processes.js";
import { KNIGHT } from "../../support/samples.js";
import type { Service } from "../../support/service.js";
import { CREATE_BATCH } from "./batches.js";

export const inMs = (ms: number) => new Date(Date.now() + ms).toISOString();

export function expirySuite(service: Service) {
  describe("expiresAt", () => {
    it("is kept by an update without it, and cleared by null", async () => {
      const { id, expiresAt } = await service.create(
        { ...KNIGHT, expiresAt: "2999-01-01T02:00:00.123456+02:00" },
        "id expiresAt",
      );
      assert.equal(expiresAt, "2999-01-01T00:00:00.123Z");
      assert.deepEqual(await service.update({ id, name: "kept" }, "expiresAt"), { expiresAt });
      await service.update({ id, expiresAt: null });
      assert.deepEqual(await service.read(id, "expiresAt"), { expiresAt: null });
    });

    it("ends the board's subscriptions and its plan's work, and then its rows are removed", async () => {
      const plan = await startImproving(service);
      const watching = service.subscribe(`subscription { boardChanged(id: ${plan.boardId}) { id } }`);
      const waiting = service.refusal(`{ plan(id: ${plan.id}, waitMs: 60000) { id } }`);
      await watching.waitFor(() => true);
      const expiresAt = inMs(1000);
      await service.update({ id: plan.boardId, expiresAt });
      assert.deepEqual([await watching.waitForEnd(), (await waiting).slice(0, 9)], ["complete", "NOT_FOUND"]);
      assert.ok(inMs(0) >= expiresAt);
      await service.child.waitFor(new RegExp(`"boardIds":\\["${plan.boardId}"\\].*removed expired boards`));
      await service.child.waitFor(new RegExp(`"planIds":\\["${plan.id}"\\].*dropped an outdated solve`));
    });

    it("frees the requestIds of a batch and of a plan", async () => {
      const batch = { boards: [RING, RING], requestId: "expiring" };
      const stored = (await service.query(CREATE_BATCH, batch)).createBoards;
      await service.createPlan({ boardId: stored[0].id, agents: PASSING }, "id", { requestId: "expiring", ...WAIT });
      for (const { id } of stored) await service.update({ id, expiresAt: inMs(1000) });
      await eventually(
        "the expiry",
        async () => (await service.request(`{ board(id: ${stored[1].id}) { id } }`)).errors,
      );
      const [{ id }] = (await service.query(CREATE_BATCH, batch)).createBoards;
      assert.notEqual(id, stored[0].id);
      const plan = await service.createPlan({ boardId: id, agents: PASSING }, "boardId", { requestId: "expiring" });
      assert.equal(plan.boardId, id);
    });
  });
}
