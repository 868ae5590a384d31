import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { changeBoard, defineBoard } from "../../src/formats/define.js";
import { listCellValues, previewMap } from "../../src/formats/inspect.js";
import { writeRows } from "../../src/formats/rows.js";
import { createRouter } from "../../src/index.js";
import { at } from "../support/samples.js";
import { costs, readInput, refuses, withLegend } from "./support.js";

const ENDS = { start: at(0, 0), target: at(0, 0) };

/** Each case is a grid, other fields, and the squares or the error that they give. */
function table(subject, shared, cases) {
  describe(subject, () => {
    for (const [grid, fields, expected] of cases) {
      const read = () => readInput({ grid, ...shared, ...fields });
      test(`${JSON.stringify(grid)} ${JSON.stringify(fields)}`, () =>
        expected instanceof RegExp ? refuses(read, expected) : assert.equal(read(), expected));
    }
  });
}

table("ROWS", { format: "ROWS" }, [
  ["  S\n ##\n\n  E\n", {}, "00S/011/000/00E"],
  ["S # #\n# # E", {}, "S0101/1010E"],
  ["1 1\n1", {}, "101/100"],
  ["0.0\n1.0", {}, "000/100"],
  ["S,E", { legend: ",=wall" }, "S1E"],
  [["S#", "E"], {}, "S1/E0"],
  ["S.\nE", { legend: '" "=wall' }, "S0/E1"],
  ["Maze\nS00E", {}, /^line 1, column 1: unknown symbol "M"/],
]);

table("CSV", { format: "CSV" }, [
  [",,\n,S,1\n,,E\n,,\n", {}, "000/0S1/00E/000"],
  [",0,1\n0,S,0\n1,1,E", {}, "001/0S0/11E"],
  ["0;1;2;3\nS;0;1,0;E", { legend: "2=2,3=3" }, "0123/S01E"],
  ["\tS\n1\tE", {}, "0S/1E"],
  ["sep=|\nS|1", {}, "S1"],
  ["S  1\n0 E", {}, "S1/0E"],
  ["10\n20", { legend: "10=open,20=wall" }, "0/1"],
  ["Maze,\nS,E", {}, /unknown symbol "Maze"/],
  ["S,1\n\n0,E", {}, /^line 2.*row 2 has 1 square/],
]);

table("other formats", {}, [
  ["m = [[0, 1],\n [0, 0]]", { format: "LIST" }, "01/00"],
  ["{S, 1}", { format: "LIST" }, "S1"],
  ["S0\n0E", { format: "LIST" }, /there is no list/],
  ["height 1\nwidth 2\nmap\nS@", { format: "MOVING_AI" }, "01"],
  ["Maze\nheight 1\nwidth 2\nmap\nS@", { format: "MOVING_AI" }, /header has "Maze"/],
  ["Maze\n+-+-+\n|S E|\n+-+-+", { format: "THIN_WALLS" }, /^line 1/],
  [[[0]], { format: "THIN_WALLS" }, /grid must be text/],
  ["S", { format: "csv" }, /format is "csv", and must be AUTO, ROWS, CSV/],
  ["S", { unlisted: "wall" }, /unlisted is "wall", and must be WALL or OPEN/],
  ["S", { numbersAreCosts: "yes" }, /numbersAreCosts is "yes"/],
]);

table("unlisted", {}, [
  ["S01#.\nsegGE", { unlisted: "OPEN" }, "S0000/0000E"],
  ["S01#.\nsegGE", { unlisted: "WALL", legend: "1=open" }, "S1011/1111E"],
  ["Level 1\nSabqpon\nabcryxE", { unlisted: "OPEN", legend: "q=wall" }, "S001000/000000E"],
  ["Sabe\nmaze\nlabE", { unlisted: "OPEN", legend: "z=wall" }, "S000/0010/000E"],
  ["tree,rock\ngrass,tree", { unlisted: "WALL", legend: "grass=open" }, "11/01"],
  ["10 44 12\n11 1 13", { unlisted: "WALL", legend: "10..14=open" }, "010/010"],
  [",a,b\n0,7,8\n1,8,7", { unlisted: "WALL", legend: "7=open" }, "01/10"],
  ["7,,7", { unlisted: "WALL", legend: "7=open" }, "010"],
  [JSON.parse("[[0, 1, 300]]"), { unlisted: "WALL", legend: "1=open" }, "101"],
  ["type octile\nheight 1\nwidth 3\nmap\n.ST", { unlisted: "WALL", legend: ".=open" }, "011"],
]);

table("numbersAreCosts", { numbersAreCosts: true }, [
  ["191\n1S0", {}, "090/0S1"],
  ["1,0,-1\ninf,-Infinity,3", {}, "011/113"],
  ["5,0,9", { legend: "9=wall,0=open" }, "501"],
  ["# 2 S\n1 # E", {}, "12S/01E"],
  ["x,2", { unlisted: "WALL" }, "12"],
  [[[1, 0, Infinity, 4]], {}, "0114"],
  ["1,1\n1,2000", {}, /^line 2, column 3: the cost "2000" is 2000, and must be from 0.01 to 1000/],
  ["1,0.001", {}, /in whole hundredths/],
  [[Array.from({ length: 300 }, (_, cost) => cost)], {}, /more than 254 kinds of terrain/],
]);

table("the legend", { grid: "S" }, [
  ["", { grid: "A.B\n.B.", legend: "A=start,B=target" }, "S0E/0E0"],
  ["", { grid: "2,0,3", legend: "2=start,3=target" }, "S0E"],
  ["", { grid: "AA", legend: "A=start" }, /two starts/],
  ["", { legend: "A=wall+start" }, /a wall, so it cannot mark the start/],
  ["", { legend: "2=wall,2.0=open" }, /gives "2.0" twice/],
  ["", { legend: "20..10=wall" }, /range 20..10 is empty/],
  ["", { legend: "1..5=wall,5..9=open" }, /range 5..9 overlaps/],
  ["", { grid: "1,2.5", legend: "1..5=open" }, /unknown symbol "2.5"/],
]);

test("a board stores one code point for each terrain, and its rows make it again", () => {
  const input = { grid: "12,2.5,mud\n🧑🏽,31,12.0", legend: "mud=4,🧑🏽=5,30..39=6", numbersAreCosts: true, ...ENDS };
  const board = defineBoard(withLegend(input));
  const costOf = new Map(board.legend.map(({ symbol, cost }) => [symbol, cost]));
  const rows = writeRows(board) ?? [];
  assert.deepEqual(
    Array.from(rows.join(""), (symbol) => costOf.get(symbol)),
    [12, 2.5, 4, 5, 6, 12],
  );
  assert.deepEqual(defineBoard({ grid: rows, legend: board.legend, ...ENDS }), board);
});

test("an end may have a cost", () => {
  const board = defineBoard(withLegend({ grid: "A0B", legend: "A=start,B=target+4" }));
  assert.deepEqual([writeRows(board), board.legend, board.targets], [["00B"], costs({ B: 4 }), [at(2, 0)]]);
});

test("a change takes the options for its grid, and reuses the terrain that it finds", () => {
  const change = { grid: "1,12", numbersAreCosts: true };
  const board = defineBoard({ ...change, ...ENDS });
  assert.deepEqual(changeBoard(board, change), board);
  assert.deepEqual(writeRows(changeBoard(board, { grid: "1,12\n,", format: "CSV", unlisted: "OPEN" })), null);
});

test("an option needs a grid", () => {
  refuses(() => defineBoard({ size: 8, unlisted: "WALL", ...ENDS }), /unlisted says how a grid is written/);
  assert.equal(defineBoard({ size: 8, format: "AUTO", numbersAreCosts: false, ...ENDS }).width, 8);
});

test("a map has no ends, and knows the symbols of its input", () => {
  const router = createRouter(withLegend({ grid: "S,S,12\nE,#,mud", legend: "mud=3", numbersAreCosts: true }));
  const symbolsIn = (y) => [0, 1, 2].map((x) => router.symbolAt(at(x, y))).join("");
  assert.deepEqual([0, 1].map(symbolsIn), ["00^", "01~"]);
  const paint = (symbol) => (router.paint([{ x: 0, y: 0, symbol }]), router.symbolAt(at(0, 0)));
  assert.equal(["mud", "12.0", "#", ".", "1", "0"].map(paint).join(""), "~^1001");
  for (const symbol of ["13", "x", ""]) refuses(() => paint(symbol), /must be 0, 1 or a symbol of the legend/);
});

test("a map may be all walls", () => {
  for (const grid of ["#", [[1]]]) assert.equal(previewMap(withLegend({ grid, legend: "~=2" })).map.squareCost, 1);
});

test("numbers in arrays may be large, fractions, or mark several targets", () => {
  const input = {
    grid: JSON.parse("[[7, 5000, 2.5, 7], [2, 2.5, 5000, 7]]"),
    legend: "7=target,2=2,2.5=open,5000=wall",
  };
  assert.equal(readInput(input), "E10E/201E");
});

test("a preview has the marked ends, the format and the warnings", () => {
  const { map, start, targets, format, warnings } = previewMap({ grid: "Maze 1\n0,1\n0,E" });
  assert.deepEqual([map.width, start, targets, format, warnings.length], [2, null, [at(1, 1)], "CSV", 1]);
});

test("a grid's values are listed once each, also those with no meaning", () => {
  const { values, squares } = listCellValues(withLegend({ grid: "Maze 1\n0,17,S\n17.0,1,mud", legend: "mud=3" }));
  assert.deepEqual([...squares], [0, 1, 2, 1, 3, 4]);
  assert.deepEqual(values, [
    { symbol: "0", meaning: { cost: 1 } },
    { symbol: "17", meaning: null },
    { symbol: "S", meaning: { cost: 1, start: true } },
    { symbol: "1", meaning: { wall: true } },
    { symbol: "mud", meaning: { cost: 3 } },
  ]);
});
