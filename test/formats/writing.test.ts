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
import { chooseNotation, writeCsv, writeGridText } from "../../src/formats/write-grid.js";
import { toNewBoard, writeDistancesCsv, writeJson } from "../../src/formats/write.js";
import { boardsWithRules, seeded } from "../support/boards.js";

/** Writes the board, and reads it with the options that the editor gives for it. */
function readBack(board, format, fields = {}) {
  const { legend, numbersAreCosts } = chooseNotation(board, format);
  const grid = (format === "csv" ? writeCsv : writeGridText)(board);
  return defineBoard({ grid, legend: parseLegend(formatLegend(legend)), numbersAreCosts, ...fields });
}

/** Null for a wall. */
const costsOf = ({ width, height, squares, legend }) =>
  Array.from(
    squares ?? new Uint8Array(width * height),
    (code: number) => [1, null, ...legend.map(({ cost }) => cost)][code],
  );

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
    assert.deepEqual(costsOf(readBack(board, "txt")), costsOf(plain));
    assert.deepEqual(costsOf(readBack(board, "csv")), costsOf(plain));
  });
  fc.assert(property, seeded());
});

test("text and CSV keep the terrain under the ends, so every route costs the same", () => {
  const property = fc.property(boardsWithRules(), fc.constantFrom("txt", "csv"), (board, format) => {
    const { name, grid, width, height, legend, start, targets, ...rules } = toNewBoard(board);
    const again = readBack(board, format, rules);
    assert.deepEqual([costsOf(again), again.start, solve(again).cost], [costsOf(board), start, solve(board).cost]);
    assert.deepEqual(new Set(again.targets), new Set(targets));
  });
  fc.assert(property, seeded(1500));
});

test("a CSV has costs as numbers, also under an end", () => {
  const ends = { start: { x: 0, y: 0 }, target: { x: 2, y: 1 } };
  const board = defineBoard({ grid: "1,2.5,0\n10,7,4", numbersAreCosts: true, ...ends });
  assert.equal(writeCsv(board), "S,2.5,0\n10,7,E:4\n");
  const warnings = [];
  const again = defineBoard({ grid: "s:2;2,5;0\n10;7;E:0,5", numbersAreCosts: true }, undefined, (w) =>
    warnings.push(w),
  );
  assert.deepEqual([costsOf(again), again.targets, warnings], [[2, 2.5, null, 10, 7, 0.5], [ends.target], []]);
  assert.throws(() => defineBoard({ grid: "S,1,E:4" }), /If the numbers are costs/);
  assert.throws(() => defineBoard({ grid: "S,1,E:0", numbersAreCosts: true }), /the cost "E:0"/);
});

test("a cost that may have a thousands separator gets a warning", () => {
  const warnings = [];
  defineBoard({ grid: 'S,"1,000",E', numbersAreCosts: true }, undefined, ({ message }) => warnings.push(message));
  assert.deepEqual(warnings, ['line 1: "1,000" is read as the cost 1; if it is a thousand, write 1000']);
});

test("costs in a CSV are not taken for a header, an index, a size or characters", () => {
  const costs = fc.oneof(fc.nat(5), fc.constantFrom(10, 25, 0.5, 1000));
  const tables = fc
    .integer({ min: 1, max: 5 })
    .chain((width) =>
      fc.array(fc.array(costs, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 5 }),
    );
  const check = (grid) => {
    const map = defineBoard({ grid, numbersAreCosts: true, mapOnly: true });
    const again = readBack(map, "csv", { mapOnly: true });
    assert.deepEqual([again.width, costsOf(again)], [map.width, costsOf(map)], writeCsv(map));
  };
  const examples = [
    [
      [
        [1, 2, 3, 4],
        [1, 1, 1, 1],
      ],
    ],
    [
      [
        [4, 1],
        [3, 1],
        [2, 1],
        [1, 1],
      ],
    ],
    [[[0], [1], [2], [3]]],
    [
      [
        [2, 2],
        [1, 1],
        [1, 1],
      ],
    ],
  ];
  fc.assert(fc.property(tables, check), { ...seeded(2000), examples });
});

test("a CSV has no cell that a spreadsheet would run as a formula", () => {
  const board = defineBoard({ grid: ["S=@", "+-E"], legend: [..."=@+-"].map((symbol) => ({ symbol, keep: true })) });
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
