import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { buildSchema, graphql } from "graphql";
import { createPacer } from "./pace.js";

const SCHEMA = buildSchema("type Item { value: Int } type Query { lists: [[Item]] }");

/** Runs a query over lists of these lengths, and returns how many fields GraphQL built in each turn of the event loop. */
async function countFieldsPerTurn(lengths: number[], requests = 1) {
  const counts = [0];
  let ticker = setImmediate(function tick() {
    counts.push(0);
    ticker = setImmediate(tick);
  });
  const itemFor = (value: number) => ({ value: () => (counts[counts.length - 1]++, value) });
  const lists = lengths.map((length) => Array.from({ length }, (_, index) => index));
  async function request() {
    const pace = createPacer();
    const rootValue = { lists: () => lists.map((list) => pace(list.map(itemFor), 1)) };
    const { data } = await graphql({ schema: SCHEMA, source: "{ lists { value } }", rootValue });
    const received = (data?.lists as { value: number }[][]).map((list) => list.map(({ value }) => value));
    assert.deepEqual(received, lists);
  }
  await Promise.all(Array.from({ length: requests }, request)).finally(() => clearImmediate(ticker));
  return counts.filter((count) => count > 0);
}

describe("the pacer", () => {
  it("does not delay a short response", () => {
    const items = [1, 2, 3];
    assert.equal(createPacer()(items, 800), items);
  });

  it("counts every field of an item", () => {
    const delayed = createPacer()([1, 2, 3], 1000).map((item: unknown) => item instanceof Promise);
    assert.deepEqual(delayed, [false, false, true]);
  });

  it("spreads one long list over several turns", async () => {
    assert.deepEqual(await countFieldsPerTurn([6000]), [2500, 2500, 1000]);
  });

  it("gives the delayed parts of two responses a turn each, in round-robin order", async () => {
    assert.deepEqual(await countFieldsPerTurn([6000], 2), [5000, 2500, 2500, 1000, 1000]);
  });

  it("spreads many short lists over several turns", async () => {
    assert.deepEqual(await countFieldsPerTurn([1000, 1000, 1000, 1000, 1000]), [2000, 2000, 1000]);
  });
});
