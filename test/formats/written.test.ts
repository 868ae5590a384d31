import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { solve } from "../../src/core/solve.js";
import { defineBoard } from "../../src/formats/define.js";
import { refuses } from "./support.js";

const cases = JSON.parse(readFileSync(new URL("../cases/written.json", import.meta.url), "utf8"));

for (const { name, board: input, expect } of cases) {
  test(name, () => {
    if (expect.error) return refuses(() => defineBoard(input), new RegExp(expect.messageHas), expect.error);
    const lines: number[] = [];
    const board = defineBoard(input, undefined, ({ line }) => lines.push(line));
    assert.deepEqual([board.width, board.height, solve(board).cost], [expect.width, expect.height, expect.cost]);
    if (expect.warningLine) assert.deepEqual(lines, [expect.warningLine]);
  });
}
