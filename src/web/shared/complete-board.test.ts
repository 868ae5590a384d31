import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { boardsWithRules, seeded } from "../../../test/support/boards.js";
import { referenceSearch } from "../../../test/support/reference.js";
import { toNewBoard } from "../../formats/write.js";
import { completeBoard } from "./complete-board.js";

const MOVING_AI = "type octile\nheight 1\nwidth 2\nmap\n..\n";

test("missing ends are far apart, in the largest open region", () => {
  assert.deepEqual(completeBoard({ grid: "01000" }).supplied, { start: { x: 2, y: 0 }, target: { x: 4, y: 0 } });
  assert.deepEqual(completeBoard({ grid: "0S1000" }).supplied, { target: { x: 0, y: 0 } });
  assert.deepEqual(completeBoard({ grid: "S0E" }).supplied, {});
  assert.throws(() => completeBoard({ grid: "11" }), /no open square/);
});

test("an end that is supplied has a path, under any mix of rules", () => {
  const missing = fc.constantFrom({ start: null }, { targets: null }, { start: null, targets: null });
  const property = fc.property(boardsWithRules(), missing, (given, ends) => {
    const { board } = completeBoard({ ...toNewBoard(given), ...ends, maxSteps: null, maxCost: null });
    assert.equal(referenceSearch(board).state, "SOLVED");
  });
  fc.assert(property, seeded(200));
});

test("a Moving AI map is OCTILE, unless its movement is given", () => {
  const { board, warnings } = completeBoard({ grid: MOVING_AI });
  assert.deepEqual([board.movement, warnings], ["OCTILE", []]);
  assert.equal(completeBoard({ grid: MOVING_AI, movement: "KING" }).board.movement, "KING");
});
