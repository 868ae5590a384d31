import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { boards, makeBoard, seeded } from "../../../test/support/boards.js";
import { countShortestPaths, createSearchCache, growMoveTree, listSearchSteps } from "./index.js";
import { measureRows } from "./closest-path.js";

const count = (fields) => countShortestPaths(createSearchCache(makeBoard(fields)));

function choose(n, k) {
  let result = 1n;
  for (let i = 1n; i <= k; i++) result = (result * (n - k + i)) / i;
  return result;
}

test("shortest knight paths from corner to corner (OEIS A120399)", () => {
  const published = [1n, 0n, 2n, 2n, 8n, 4n, 6n, 108n, 40n, 20n, 858n, 252n];
  const counts = published.map((_, index) => count({ width: index + 1, height: index + 1, movement: "KNIGHT" }));
  assert.deepEqual(counts, published);
});

test("squares within n knight moves (OEIS A018836)", () => {
  const published = [1, 9, 41, 109, 205, 325];
  const cache = createSearchCache(makeBoard({ width: 31, height: 25, movement: "KNIGHT", start: { x: 15, y: 12 } }));
  const counts = published.map((_, maxSteps) => growMoveTree(cache, { maxSteps }).totalCount);
  assert.deepEqual(counts, published);
});

test("an open grid has a binomial number of shortest paths", () => {
  assert.equal(count({ width: 300, height: 200 }), choose(498n, 199n));
  assert.equal(count({ width: 300, height: 200, movement: "OCTILE" }), choose(299n, 199n));
  const steps = [...listSearchSteps(createSearchCache(makeBoard({ width: 300, height: 200 })))];
  assert.equal(steps[149].paths, 2n ** 150n);
  assert.equal(steps.at(-1).paths, choose(498n, 199n));
});

test("costs tie exactly where doubles would not", () => {
  // 0.1 + 0.2 + 0.3 to the left of the start, and 0.3 + 0.2 + 0.1 to its right.
  const legend = [0.1, 0.2, 0.3].map((cost, index) => ({ symbol: "abc"[index], cost }));
  const squares = Uint8Array.of(4, 3, 2, 0, 4, 3, 2);
  const targets = [0, 6].map((x) => ({ x, y: 0 }));
  assert.equal(count({ width: 7, height: 1, legend, squares, start: { x: 3, y: 0 }, targets, maxCost: 0.6 }), 2n);
});

test("the move tree refuses bounds that make no sense", () => {
  const cache = createSearchCache(makeBoard({ width: 3, height: 2 }));
  const refuses = (work, message) => assert.throws(work, { code: "BAD_USER_INPUT", message });
  refuses(() => growMoveTree(cache, { maxSteps: -1 }), /maxSteps is -1/);
  refuses(() => growMoveTree(cache, { maxSteps: 1.5 }), /maxSteps is 1.5/);
  refuses(() => growMoveTree(cache, { maxCost: -0.5 }), /maxCost is -0.5/);
  refuses(() => growMoveTree(cache, { maxCost: NaN }), /maxCost is NaN/);
  refuses(() => growMoveTree(cache, {}).nodes(-1), /offset is -1/);
  const octile = createSearchCache(makeBoard({ width: 3, height: 2, movement: "OCTILE" }));
  refuses(() => growMoveTree(octile, { maxSteps: 1 }), /use maxCost/);
});

test("the distance to the nearest of many targets is that found by trying each", () => {
  const property = fc.property(boards({ maxSide: 20, maxTargets: 30, terrain: false }), (board) => {
    let y = 0;
    for (const row of measureRows(board)) {
      const expected = row.map((_, x) => Math.min(...board.targets.map((at) => (at.x - x) ** 2 + (at.y - y) ** 2)));
      assert.deepEqual(row, expected);
      y++;
    }
    assert.equal(y, board.height);
  });
  fc.assert(property, seeded(200));
});
