import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { batched } from "./batch.js";

/** A batcher that doubles numbers. A batch ends when the test calls `finish`. */
function createDoubler(maxBatchSize?: number) {
  const batches: number[][] = [];
  let endBatch = () => {};
  const double = batched(async (items: number[]) => {
    batches.push(items);
    await new Promise<void>((resolve) => (endBatch = resolve));
    if (items.includes(0)) throw new Error("the batch failed");
    return items.map((item) => (item < 0 ? Promise.reject(new Error("the item failed")) : 2 * item));
  }, maxBatchSize);
  async function finish(count: number) {
    for (let done = 0; done < count; done++) await nextTurn().then(() => endBatch());
  }
  return { double, batches, finish };
}

describe("batched", () => {
  it("starts at once, and puts the calls that arrive during a batch into the next", async () => {
    const { double, batches, finish } = createDoubler();
    const results = [double(1), double(2)];
    await nextTurn();
    results.push(double(3));
    await nextTurn();
    results.push(double(4));
    assert.deepEqual(batches, [[1, 2]]);
    await finish(2);
    assert.deepEqual(await Promise.all(results), [2, 4, 6, 8]);
    assert.deepEqual(batches.map(String), ["1,2", "3,4"]);
  });

  it("keeps to the largest batch size", async () => {
    const { double, batches, finish } = createDoubler(2);
    const results = Promise.all([1, 2, 3, 4, 5].map(double));
    await finish(3);
    assert.deepEqual(await results, [2, 4, 6, 8, 10]);
    assert.deepEqual(batches.map(String), ["1,2", "3,4", "5"]);
  });

  it("fails only the batch or the item that failed, and goes on", async () => {
    const { double, finish } = createDoubler(2);
    const results = Promise.all([0, 1, -1, 2].map((item) => double(item).catch((error) => error.message)));
    await finish(2);
    assert.deepEqual(await results, ["the batch failed", "the batch failed", "the item failed", 4]);
    const later = double(5);
    await finish(1);
    assert.equal(await later, 10);
  });
});
