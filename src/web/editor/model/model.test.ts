import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import type { Board } from "../../../core/board/board.js";
import { solve } from "../../../core/solve.js";
import { changeBoard, defineBoard } from "../../../formats/define.js";
import { writeRows } from "../../../formats/rows.js";
import { changeBetween } from "./difference.js";
import { chooseMovement, clearSquares, moveEnd, paintSquares, resize, toggleTarget } from "./edits.js";
import { parseLegend, parseOffsets } from "./fields.js";
import { generateMaze } from "./maze.js";
import { formatHuge } from "./words.js";

const SEEDED = { seed: 7, numRuns: 300 };
const side = fc.integer({ min: 1, max: 6 });
const point = fc.record({ x: fc.nat(5), y: fc.nat(5) });
const plan = fc.oneof(
  fc.tuple(fc.array(point, { minLength: 1 }), fc.constantFrom("wall" as const, 1, 0.5, 3)).map(
    ([points, ink]) =>
      (board: Board) =>
        paintSquares(board, points, ink),
  ),
  point.map((to) => (board: Board) => moveEnd(board, "start", to)),
  point.map((at) => (board: Board) => toggleTarget(board, at)),
  fc.record({ width: side, height: side }).map((size) => (board: Board) => resize(board, size)),
  fc
    .constantFrom("KING", "OCTILE", "KNIGHT", "CUSTOM")
    .map((movement) => (board: Board) => chooseMovement(board, movement)),
  fc.constant(clearSquares),
);

/** Undoing leaves unused terrain in the legend, which nobody sees. */
const looks = (board: Board) => ({ ...board, squares: writeRows(board), legend: null });

function assertUndoable(before: Board, after: Board) {
  const undone = changeBoard(after, changeBetween(after, before));
  assert.deepEqual(looks(undone), looks(before));
  assert.deepEqual(looks(changeBoard(undone, changeBetween(before, after))), looks(after));
}

describe("the editor's edits", () => {
  it("are always valid, and can be undone and redone", () => {
    const property = fc.property(fc.array(plan, { maxLength: 12 }), (plans) => {
      let board = defineBoard({ grid: "S010\n0000\n010E", maxSteps: 8 });
      for (const next of plans) {
        const after = changeBoard(board, next(board) ?? {});
        assertUndoable(board, after);
        board = after;
      }
    });
    fc.assert(property, SEEDED);
  });

  it("can be undone when more squares change than a list may hold", () => {
    const open = defineBoard({ width: 500, height: 500, start: { x: 1, y: 1 }, target: { x: 9, y: 9 } });
    const maze = changeBoard(open, { grid: generateMaze(open) });
    assertUndoable(open, maze);
    assertUndoable(maze, changeBoard(maze, resize(maze, { width: 5, height: 5 })));
  });

  it("make mazes of any size that can be solved", () => {
    const size = fc.record({ width: fc.integer({ min: 3, max: 20 }), height: fc.integer({ min: 3, max: 20 }) });
    const randoms = fc.infiniteStream(fc.nat(999).map((thousandths) => thousandths / 1000));
    const property = fc.property(size, randoms, ({ width, height }, random) => {
      const board = defineBoard({ grid: generateMaze({ width, height }, () => random.next().value) });
      assert.deepEqual([board.width, board.height, solve(board).state], [width, height, "SOLVED"]);
    });
    fc.assert(property, { ...SEEDED, numRuns: 50 });
  });
});

describe("the editor's words", () => {
  it("round a count that is too long to read", () => {
    const counts = ["3", "123456789012", "27217014869199032015600", "9".repeat(400)];
    assert.deepEqual(
      counts.map((count) => formatHuge(count).replaceAll("\u00a0", " ")),
      ["3", "123,456,789,012", "2.7 × 10²²", "1.0 × 10⁴⁰⁰"],
    );
  });

  it("read jumps and legends, and name what they cannot read", () => {
    assert.deepEqual(parseOffsets("(1, 2) -3,0"), [
      { x: 1, y: 2 },
      { x: -3, y: 0 },
    ]);
    assert.throws(() => parseOffsets("1 2 3"), /"1 2 3", and must be pairs/);
    assert.deepEqual(parseLegend("~=5, ==.5 x=wall 1=open"), [
      { symbol: "~", cost: 5 },
      { symbol: "=", cost: 0.5 },
      { symbol: "x", wall: true },
      { symbol: "1", cost: 1 },
    ]);
    assert.throws(() => parseLegend("~=5 mud=3"), /has "mud=3"/);
  });
});
