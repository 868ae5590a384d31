import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { seeded } from "../../../test/support/boards.js";
import { compareCosts, costValue, isWithin, stepLimit } from "./cost.js";

test("costs closer than a double can tell are ordered exactly", () => {
  // Successive solutions of p² − 2q² = ∓1 put p just below and just above q√2.
  for (let [p, q, sign] = [1, 1, -1]; p < 2 ** 50; [p, q, sign] = [p + 2 * q, p + q, -sign]) {
    assert.equal(Math.sign(compareCosts(p, -q)), sign, `${p} against ${q}√2`);
    assert.equal(Math.sign(compareCosts(-p, q)), -sign);
  }
  assert.equal(compareCosts(0, 0), 0);
});

test("a cost is reported as the nearest double", () => {
  assert.equal(costValue(30, 0), 0.3);
  assert.equal(costValue(0, 100), Math.SQRT2);
  assert.equal(costValue(0, 300), Math.sqrt(18));
  assert.equal(costValue(0, 2 ** 24 * 100_000), Math.sqrt(2 ** 49 * 1e6));
});

test("the quick rounding of a cost agrees with exact arithmetic", () => {
  const rootTwo = 1414213562373095048801688724209698078569671875376948n;
  const part = fc.integer({ min: 0, max: 41 }).chain((bits) => fc.noBias(fc.integer({ min: 0, max: 2 ** bits })));
  const property = fc.property(fc.noBias(part), fc.noBias(part), (straight, diagonal) => {
    assert.equal(
      costValue(straight, diagonal),
      Number(`${BigInt(straight) * 10n ** 51n + BigInt(diagonal) * rootTwo}e-53`),
    );
  });
  fc.assert(property, seeded(20_000));
});

test("maxCost tells one hundredth on the most expensive path there can be", () => {
  assert.ok(isWithin(1_677_721_500_001, 0, 16_777_215_000.01));
  assert.ok(!isWithin(1_677_721_500_002, 0, 16_777_215_000.01));
});

test("maxCost allows as many whole moves as it pays for", () => {
  assert.equal(stepLimit({ maxSteps: null, maxCost: 0.3 }, 0.1), 3);
  assert.equal(stepLimit({ maxSteps: null, maxCost: 0.29 }, 0.1), 2);
  assert.equal(stepLimit({ maxSteps: 1, maxCost: 0.3 }, 0.1), 1);
  assert.equal(stepLimit({ maxSteps: null, maxCost: Number.MAX_VALUE }, 0.01), Infinity);
});
