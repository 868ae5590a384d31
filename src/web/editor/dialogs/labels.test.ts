import assert from "node:assert/strict";
import { test } from "node:test";
import { defineBoard } from "../../../formats/define.js";
import { describeError } from "../model/words.js";

test("a message gets the page's labels, and the user's own text stays as it is", () => {
  const link = { from: { x: 0, y: 0 }, to: { x: 9, y: 0 } };
  for (const [input, expected] of [
    [{ grid: "SE", movement: "KNIGHT", turnCost: 1 }, /^Turn cost is 1, but Knight moves have no direction/],
    [{ grid: "SE", links: [link] }, /^Link 1 \(9, 0\) is outside/],
    [{ grid: "S..\n.\n..E" }, /give “Format: Rows of characters”$/],
    [{ grid: [[5, 5]] }, /“Legend: 5=\?”.* give “Numbers are costs”\./],
    [{ grid: [["KNIGHT", "maxSteps"]] }, /^Unknown symbol "KNIGHT".* “Legend: KNIGHT=\?, maxSteps=\?”/],
  ] as [any, RegExp][]) {
    assert.throws(
      () => defineBoard(input),
      (error) => (assert.match(describeError(error), expected), true),
    );
  }
});
