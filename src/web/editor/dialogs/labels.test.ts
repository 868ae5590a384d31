import assert from "node:assert/strict";
import { test } from "node:test";
import { inPageWords } from "./labels.js";

test("a message gets the page's labels, and the user's own text stays as it is", () => {
  for (const [message, expected] of [
    ["maxSteps is refused under KNIGHT", "Step limit is refused under Knight"],
    ["links[2].from is outside the board", "link 3 is outside the board"],
    ["give format: THIN_WALLS, or numbersAreCosts: true", "give “Format: Thin walls”, or “Numbers are costs”"],
    ['give legend: [{symbol: "UP", wall: true}]', "give “Legend: UP=wall”"],
    ['unknown symbol "KNIGHT"', 'unknown symbol "KNIGHT"'],
  ]) {
    assert.equal(inPageWords(message), expected);
  }
});
