import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createBacklogGate } from "./backlog-gate.js";

const REFUSED = { code: "LIMIT_EXCEEDED", message: /11 boards would be waiting.*MAX_BACKLOG/ };

function createBacklog(pending: number) {
  const gate = createBacklogGate(async () => (backlog.counts++, backlog.pending), 10);
  const add = (count: number) => gate(count, () => nextTurn().then(() => (backlog.pending += count)));
  const backlog = { pending, counts: 0, gate, add };
  return backlog;
}

describe("the backlog gate", () => {
  it("admits boards up to the limit with one count, and stores none past it", async () => {
    const backlog = createBacklog(4);
    assert.deepEqual([await backlog.add(2), await backlog.add(4), backlog.counts], [6, 10, 1]);
    await assert.rejects(backlog.add(1), REFUSED);
    assert.equal(backlog.pending, 10);
  });

  it("includes the boards that are still being stored", async () => {
    const backlog = createBacklog(7);
    const results = await Promise.allSettled(Array.from({ length: 8 }, () => backlog.add(1)));
    assert.deepEqual([results.filter(({ status }) => status === "rejected").length, backlog.pending], [5, 10]);
  });

  it("counts again before it refuses, and so sees that boards were solved", async () => {
    const backlog = createBacklog(0);
    await backlog.add(10);
    backlog.pending = 3;
    assert.equal(await backlog.add(7), 10);
  });

  it("does not count a write that failed", async () => {
    const backlog = createBacklog(0);
    await assert.rejects(
      backlog.gate(10, () => Promise.reject(new Error("no database"))),
      /no database/,
    );
    assert.deepEqual([await backlog.add(10), backlog.counts], [10, 1]);
  });

  it("sees the boards of other processes once its count is old", async (test) => {
    let now = 0;
    test.mock.method(performance, "now", () => now);
    const backlog = createBacklog(0);
    await backlog.add(1);
    backlog.pending = 9;
    now += 1001;
    await backlog.add(1);
    await assert.rejects(backlog.add(1), REFUSED);
  });
});
