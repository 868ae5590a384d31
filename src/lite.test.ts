import assert from "node:assert/strict";
import { test } from "node:test";
import * as full from "./index.js";
import * as lite from "./lite.js";

const ENDS = { start: { x: 0, y: 0 }, target: { x: 2, y: 0 } };

test("exports what the library does, less text", () => {
  assert.deepEqual(
    Object.keys(lite),
    Object.keys(full).filter((name) => name !== "text"),
  );
  assert.equal(lite.PathboardError, full.PathboardError);
});

test("rows of every kind give the board that the library gives", () => {
  const legend = [
    { symbol: "~", cost: 3 },
    { symbol: "D", keep: true },
  ];
  for (const input of [
    { grid: JSON.parse("[[0, 1, 0], [0, 0, 0]]") },
    { grid: JSON.parse("[[false, true, false], [false, false, false]]") },
    { grid: [Uint8Array.of(0, 1, 0), Float32Array.of(0, 0, 0)] },
    { grid: JSON.parse("[[1, 0, 1], [2.5, 7, 1]]"), numbersAreCosts: true },
    { grid: [[..."S#E"], [..."~D."]], legend },
    { grid: ["S#E", "~D."], legend },
    { grid: ["S . E", ". # ."] },
    { grid: ["SxE", "..."], unlisted: "OPEN" },
    { grid: ["S#E", "."], format: "ROWS" },
  ] as any[]) {
    assert.deepEqual(lite.defineBoard({ ...input, ...ENDS }), full.defineBoard({ ...input, ...ENDS }));
    assert.equal(lite.createRouter(input).route(ENDS.start, ENDS.target).state, "SOLVED");
  }
});

test("text and bad rows are refused with their cause", () => {
  for (const [input, field, message] of [
    [{ grid: "S.E" }, "grid", /is text.*import from "pathboard"/],
    [{ grid: ["S,E"], format: "CSV" }, "format", /is CSV/],
    [{ grid: ["S.E", ".."] }, "grid", /row 2 has 2 squares/],
    [{ grid: ["SxE"] }, "grid", /unknown symbol "x"/],
    [{ grid: ["0,1", "1,0"], unlisted: "WALL" }, "grid", /"," may separate the squares.*format: ROWS/],
    [{ grid: [""] }, "grid", /empty/],
    [{ grid: ["S.E", [0, 0, 0]] }, "grid[1]", /all strings or all lists/],
  ] as any[]) {
    assert.throws(() => lite.createRouter(input), { code: "BAD_USER_INPUT", field, message });
  }
});
