import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { boards, boardsWithRules, makeBoard, seeded, SQUARE_MOVEMENTS } from "../../../test/support/boards.js";
import { assertLegalPath, referencePaths, referenceSearch as naiveSearch } from "../../../test/support/reference.js";
import { FIRST_TERRAIN, moveCost } from "../board/board.js";
import { isLargeAgent } from "../graph/agent.js";
import { rulesOf } from "../graph/move-tables.js";
import { decodePath } from "../graph/path.js";
import { referenceSearch } from "./reference.js";

const KINDS = [
  ...SQUARE_MOVEMENTS.map((movement) => [movement, boards({ movements: [movement] })]),
  ["mixed rules", boardsWithRules()],
];

for (const [kind, arbitrary] of KINDS) {
  test(`${kind}: the state, cost and path are those of a naive search`, () => {
    const states = new Set();
    const property = fc.property(arbitrary, (board) => {
      const expected = naiveSearch(board);
      const { state, cost, moves } = referenceSearch(board);
      states.add(state);
      assert.deepEqual({ state, cost }, { state: expected.state, cost: expected.cost });
      if (state !== "SOLVED") return assert.equal(moves.length, 0);
      assert.equal(assertLegalPath(board, decodePath(board, board.start, moves)), cost);
      if (moveCost(board) !== null) assert.deepEqual([...moves], referencePaths(board)[0]);
    });
    fc.assert(property, seeded(400));
    assert.equal(states.size, 3);
  });
}

test("a path's own cost as maxCost admits it, and the double below does not", () => {
  const property = fc.property(boards({ bounds: false }), (board) => {
    const { cost } = referenceSearch(board);
    fc.pre(cost !== null && cost > 0);
    assert.equal(referenceSearch({ ...board, maxCost: cost }).state, "SOLVED");
    assert.equal(referenceSearch({ ...board, maxCost: cost * (1 - 2 ** -53) }).state, "TOO_FAR");
  });
  fc.assert(property, seeded());
});

test("a bound that the last reachable square just meets is UNREACHABLE, and one less is TOO_FAR", () => {
  const board = makeBoard({ width: 5, height: 1, squares: Uint8Array.of(0, 0, 0, 1, 0) });
  assert.equal(referenceSearch({ ...board, maxSteps: 2 }).state, "UNREACHABLE");
  assert.equal(referenceSearch({ ...board, maxSteps: 1 }).state, "TOO_FAR");
  assert.equal(referenceSearch({ ...board, maxCost: Number.MAX_VALUE }).state, "UNREACHABLE");
});

test("a search that outgrows its first buffers is still exact", () => {
  assert.equal(referenceSearch(makeBoard({ width: 300, height: 200 })).cost, 498);
  const { cost } = referenceSearch(makeBoard({ width: 300, height: 200, movement: "OCTILE" }));
  assert.ok(Math.abs(cost - (100 + 199 * Math.SQRT2)) < 1e-12);
});

test("on larger boards with many kinds of terrain, the cost is still that of a naive search", () => {
  const costs = fc.array(fc.integer({ min: 101, max: 400 }), { minLength: 1, maxLength: 40, size: "max" });
  const dice = fc.noBias(fc.uint8Array({ minLength: 30 * 20, maxLength: 30 * 20 }));
  const property = fc.property(costs, dice, fc.constantFrom("OCTILE", "KNIGHT"), (costs, dice, movement) => {
    const legend = costs.map((cost, index) => ({ symbol: String.fromCharCode(0x100 + index), cost: cost / 100 }));
    const squares = dice.map((die) => FIRST_TERRAIN + (die % legend.length));
    const board = makeBoard({ width: 30, height: 20, legend, squares, movement });
    assert.equal(referenceSearch(board).cost, naiveSearch(board).cost);
  });
  fc.assert(property, seeded(25));
});

test("the boards with mixed rules have every rule, and every pair of rules that may combine", () => {
  const pairs = new Set();
  for (const board of fc.sample(boardsWithRules(), seeded(400))) {
    const rules = [...rulesOf(board), ...(isLargeAgent(board) ? ["agent"] : [])];
    for (const one of rules) for (const other of rules) if (one < other) pairs.add(`${one} ${other}`);
  }
  // Six rules make 15 pairs, and a large agent is refused with hexes and with wrap.
  assert.equal(pairs.size, 13);
});
