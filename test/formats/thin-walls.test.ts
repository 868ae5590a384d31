import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { solve } from "../../src/core/solve.js";
import { defineBoard } from "../../src/formats/define.js";
import { previewMap } from "../../src/formats/inspect.js";
import { at } from "../support/samples.js";
import { refuses, SEEDED, withLegend } from "./support.js";

/** Each square's exits by their first letters, as in "RD L/U U". */
function exitsOf(grid, fields = {}) {
  const { width, height, squares, legend } = previewMap({ grid, ...fields }).map;
  const exits = Array.from(squares ?? [], (code) => legend[code - 2].exits?.map((name) => name[0]).join(""));
  return Array.from({ length: height }, (_, y) => exits.slice(y * width, (y + 1) * width).join(" ")).join("/");
}

for (const [name, grid] of Object.entries({
  "one dash": "+-+-+\n|   |\n+-+ +\n|   |\n+-+-+",
  "no posts in a straight wall": "+-------+\n|       |\n+---+   |\n|       |\n+-------+",
  "a micromouse maze": "o---o---o\n|       |\no---o   o\n|       |\no---o---o",
  "box-drawing characters": "┌───┬───┐\n│       │\n├───┘   │\n│       │\n└───────┘",
  underscores: " _ _\n|_  |\n|_ _|",
  "cells of unequal size": "+--+---+\n|      |\n+--+   +\n|      |\n|      |\n+--+---+",
  "a size line, indentation and CRLF": "2 2\r\n  +-+-+\r\n  |   |\r\n  +-+ +\r\n  |   |\r\n  +-+-+\r\n",
})) {
  test(`reads ${name}`, () => assert.equal(exitsOf(grid), "R DL/R UL"));
}

test("every drawn wall, and no other, removes an exit", () => {
  const walls = fc.array(fc.boolean(), { minLength: 50, maxLength: 50 });
  const side = fc.integer({ min: 2, max: 5 });
  const property = fc.property(side, side, walls, fc.integer({ min: 1, max: 3 }), (width, height, bits, dashes) => {
    const above = (x, y) => y === 0 || y === height || bits[5 * y + x];
    const before = (x, y) => x === 0 || x === width || bits[25 + 5 * y + x];
    const across = (draw) => Array.from({ length: width }, (_, x) => draw(x));
    const wallLine = (y) => `+${across((x) => (above(x, y) ? "-" : " ").repeat(dashes)).join("+")}+`;
    const cellLine = (y) => `${across((x) => (before(x, y) ? "|" : " ") + " ".repeat(dashes)).join("")}|`;
    const sides = (x, y) => [above(x, y), before(x + 1, y), above(x, y + 1), before(x, y)];
    const rows = [...Array(height).keys()];
    const expected = rows.map((y) => across((x) => [..."URDL"].filter((_, index) => !sides(x, y)[index]).join("")));
    const grid = [...rows.flatMap((y) => [wallLine(y), cellLine(y)]), wallLine(height)].join("\n");
    for (const format of ["AUTO", "THIN_WALLS"]) {
      assert.equal(exitsOf(grid, { format }), expected.map((row) => row.join(" ")).join("/"));
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 200 });
});

test("cells hold ends and terrain, and an end may stand in a gap of the outer wall", () => {
  const grid = "+--+--+\nA   ~ |\n+--+  +\n| B   |\n+--+--+";
  const board = defineBoard(withLegend({ grid, legend: "A=start,B=target,~=5" }));
  assert.deepEqual([board.start, board.targets, solve(board).cost], [at(0, 0), [at(0, 1)], 7]);
});

test("a diagonal move crosses only a corner that no wall touches", () => {
  const costOf = (middle) =>
    solve(defineBoard({ grid: `+-+-+\n|S  |\n${middle}\n|  E|\n+-+-+`, movement: "KING" })).cost;
  assert.deepEqual([costOf("+ + +"), costOf("+-+ +"), costOf("+ +-+")], [1, 2, 2]);
});

test("a gap in the outer wall is a tunnel on a wrapped board", () => {
  assert.equal(solve(defineBoard({ grid: "+-+-+-+\n S| |E\n+-+-+-+", wrap: "HORIZONTAL" })).cost, 1);
});

test("damaged drawings are refused", () => {
  for (const [grid, message] of [
    ["+--+--+\n|S    |\n+--+  +\n|E    |", /^line 4.*must end with its bottom wall/],
    ["|S    |\n+--+  +\n|E    |\n+--+--+", /^line 1.*must start with its top wall/],
    ["+--+--+\n|S   |\n+--+  +\n|E    |\n+--+--+", /do not divide the maze/],
    ["+--+--+\n|S x  |\n+--+--+", /^line 2, column 4: found "x" between two cells/],
    ["+--+--+\n|S  ? |\n+--+--+", /^line 2, column 5: unknown symbol "\?" in row 1, column 2/],
    ["+--+--+\n|S  E | exit\n+--+--+", /to the right of the maze/],
    ["+---+---+\n| S | E |\n+---+---+", /a table and not a maze/],
  ]) {
    refuses(() => exitsOf(grid), message);
  }
});
