import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { createRouter } from "../../src/core/router.js";
import { solve } from "../../src/core/solve.js";
import { defineBoard } from "../../src/formats/define.js";
import { OUTPUT_FORMATS, pictureFormatOf } from "../../src/formats/output.js";
import { formatLegend, parseLegend } from "../../src/formats/parse-options.js";
import { drawText } from "../../src/formats/text.js";
import {
  gridLegend,
  toNewBoard,
  writeCsv,
  writeDistancesCsv,
  writeGridText,
  writeJson,
} from "../../src/formats/write.js";
import { boardsWithRules, seeded } from "../support/boards.js";

test("JSON makes the same board again, under any mix of rules", () => {
  const property = fc.property(boardsWithRules(), (board) => {
    assert.deepEqual(defineBoard(JSON.parse(writeJson(board))), board);
  });
  fc.assert(property, seeded());
});

test("text and CSV, with their legend, make the same squares and ends, whatever the symbols", () => {
  const symbols = fc.uniqueArray(fc.constantFrom(..."~,;\"'[]#.=+-@gse7é🌊\t"), { minLength: 1, maxLength: 3 });
  const rows = fc.integer({ min: 2, max: 5 }).chain((width) => {
    return fc.array(fc.array(fc.nat(4), { minLength: width, maxLength: width }), { minLength: 1, maxLength: 5 });
  });
  const property = fc.property(symbols, rows, (chosen, codes) => {
    const ends = { start: { x: 0, y: 0 }, target: { x: 1, y: 0 } };
    const grid = codes.map((row, y) => row.map((code, x) => (y === 0 && x < 2 ? 0 : code % (2 + chosen.length))));
    const plain = defineBoard({ grid, legend: chosen.map((_, i) => ({ symbol: `${i + 2}`, cost: i + 2 })), ...ends });
    const board = { ...plain, legend: plain.legend.map((terrain, i) => ({ ...terrain, symbol: chosen[i] })) };
    const legend = parseLegend(formatLegend(gridLegend(board)));
    for (const write of [writeGridText, writeCsv]) {
      assert.deepEqual({ ...defineBoard({ grid: write(board), legend }), legend: plain.legend }, plain, write(board));
    }
  });
  fc.assert(property, seeded());
});

test("a CSV has no cell that a spreadsheet would run as a formula", () => {
  const board = defineBoard({ grid: ["S=@", "+-E"], legend: [..."=@+-"].map((symbol) => ({ symbol, cost: 2 })) });
  assert.equal(writeCsv(board), "S,~,^\n%,&,E\n");
});

test("the input of a plain board has no field with a default value", () => {
  assert.deepEqual(toNewBoard(defineBoard({ grid: "S1E" })), {
    grid: "010",
    movement: "ORTHOGONAL",
    start: { x: 0, y: 0 },
    targets: [{ x: 2, y: 0 }],
  });
});

test("a distance field's CSV has an empty field where there is no path", () => {
  const board = defineBoard({ grid: "E~10\n0S10", legend: [{ symbol: "~", cost: 0.5 }] });
  const { costs } = createRouter(board).distanceField(board.targets);
  assert.equal(writeDistancesCsv(board, costs), "0,1,,\n1,1.5,,\n");
});

test("each format of the table writes its own kind of file", async () => {
  const board = defineBoard({ grid: "S1E" });
  const starts = { txt: "S#E\n", csv: "S,1,E\n", json: '{\n  "grid"', svg: "<svg ", png: "\x89PNG" };
  for (const [format, { load }] of Object.entries(OUTPUT_FORMATS)) {
    const file = Buffer.from((await load())(board, [])).toString("latin1");
    assert.equal(file.slice(0, starts[format].length), starts[format]);
  }
  assert.deepEqual(["a.PNG", "b.svg", "c.csv", "png"].map(pictureFormatOf), ["png", "svg", undefined, undefined]);
});

test("the manual shows the text that is drawn", () => {
  const page = readFileSync(new URL("../../docs/output.md", import.meta.url), "utf8");
  const [, json, text] = /```json\n([^]*?)```[^]*?```text\n([^]*?)\n```/.exec(page) ?? [];
  const board = defineBoard(JSON.parse(json));
  assert.equal(writeJson(board), json);
  assert.equal(drawText(board, solve(board).path), text);
});
