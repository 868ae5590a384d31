import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import { solve } from "../core/solve.js";
import { changeBoard, defineBoard } from "./define.js";
import { formatLegend, parseLegend } from "./parse-options.js";
import { writeRows } from "./rows.js";
import { writeGridText } from "./write-grid.js";
import { toNewBoard } from "./write.js";

const define = (grid, legend, fields = {}) => defineBoard({ grid, legend: parseLegend(legend), ...fields });
const change = (board, legend, fields = {}) => changeBoard(board, { legend: parseLegend(legend), ...fields });
const show = (board) => `${writeRows(board)?.join("/") ?? "open"} ${formatLegend(board.legend)}`.trim();

describe("kept symbols", () => {
  test("keep gives a symbol that costs 1 its own byte, and moves still cost the same", () => {
    const board = define("SDoE", "D=keep, o=1, unused=keep", { format: "ROWS", maxSteps: 3 });
    assert.equal(show(board), "0D00 D=open+keep, ~=open+keep");
    assert.deepEqual([board.squareCost, solve(board).cost], [1, 3]);
    assert.deepEqual(defineBoard(toNewBoard(board)), board);
  });

  test("a cost can be set to 1 and back", () => {
    const plain = change(define("S~E", "~=5"), "~=1");
    assert.deepEqual([show(plain), solve(plain).cost], ["0~0 ~=open+keep", 2]);
    assert.equal(solve(change(plain, "~=5")).cost, 6);
  });

  test("without keep, the symbol stays only if a square uses it after the update", () => {
    const board = define("S~E.", "~=5, ^=2");
    const paint = (symbol, x = 1) => ({ paint: [{ x, y: 0, symbol }] });
    assert.equal(show(change(board, "^=1")), "0~00 ~=5");
    assert.equal(show(change(board, "^=keep")), "0~00 ~=5, ^=open+keep");
    assert.equal(show(change(board, "~=1", paint("0"))), "open ^=2");
    assert.equal(show(change(board, "^=1", paint("^", 3))), "0~0^ ~=5, ^=open+keep");
    assert.equal(show(change(board, "~=1, ^=1, n=1", { grid: "S^nE" })), "0^00 ^=open+keep");
    assert.equal(show(changeBoard(board, { legend: [{ symbol: "~", cost: 1, keep: false }] })), "open ^=2");
  });

  test("one update can replace a symbol of a full legend", () => {
    const legend = Array.from({ length: 254 }, (_, index) => ({
      symbol: String.fromCodePoint(0x100 + index),
      cost: 2,
    }));
    const board = change(defineBoard({ grid: "SĀE", legend }), "Ā=1, n=3", { paint: [{ x: 1, y: 0, symbol: "n" }] });
    assert.deepEqual([board.legend.length, solve(board).cost], [254, 4]);
  });

  test("no other square shares a kept symbol", () => {
    assert.equal(show(define("SD5E", "D=5+keep", { numbersAreCosts: true })), "0D50 D=5+keep, 5=5");
    assert.throws(() => define("+-+-+-+\n|S D E|\n+-+-+-+", "D=keep"), /"D" cannot be kept/);
  });

  test("terrain that an update turns into walls gets a warning", () => {
    const warnings: string[] = [];
    const board = define("S.E\n.D.", "D=keep, ~=2");
    changeBoard(board, { legend: parseLegend("D=wall, ~=wall") }, DEFAULT_BOARD_LIMITS, ({ message }) =>
      warnings.push(message),
    );
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /^line 2: the squares of "D" .* cannot undo this/);
  });
});

describe("a map without ends", () => {
  const map = defineBoard({ grid: "#SS\n..E", mapOnly: true });
  const [start, target] = [
    { x: 1, y: 0 },
    { x: 0, y: 1 },
  ];

  test("reads S and E as open squares, and is written without ends", () => {
    assert.deepEqual([map.start, map.targets], [{ x: 0, y: 0 }, [{ x: 0, y: 0 }]]);
    assert.equal(writeGridText(map), "#..\n...\n");
    assert.deepEqual(defineBoard(toNewBoard(map)), map);
    assert.ok(!("mapOnly" in defineBoard({ grid: "SE", mapOnly: false })));
  });

  test("refuses ends, except both in an update", () => {
    assert.throws(() => defineBoard({ grid: "...", mapOnly: true, start, target }), { field: "start" });
    assert.throws(() => changeBoard(map, { targets: [target] }), { field: "targets", message: /give both/ });
    const board = changeBoard(map, { start, target });
    assert.deepEqual(["mapOnly" in board, solve(board).steps], [false, 2]);
  });

  test("stays one through any other update", () => {
    for (const update of [{ grid: "S#E" }, { agentSize: 2 }, { width: 1, height: 1 }]) {
      assert.equal(toNewBoard(changeBoard(map, update)).mapOnly, true);
    }
  });
});
