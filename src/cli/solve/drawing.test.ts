import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { boards, makeBoard, seeded } from "../../../test/support/boards.js";
import { solve } from "../../core/solve.js";
import { drawOverview } from "./drawing.js";

test("an overview fits the screen, and shows both ends of the path", () => {
  const property = fc.property(boards({ maxSide: 40 }), fc.integer({ min: 3, max: 30 }), (board, columns) => {
    const { path } = solve(board);
    const picture = drawOverview(board, path, { columns, rows: 18, colour: false }).slice(0, -1);
    assert.ok(picture.length <= 12 && picture.every((line) => line.length <= columns));
    assert.match(picture.join(""), /S/);
    const end = path.at(-1) ?? board.targets[0];
    // Ends that are closer may share a character.
    if (Math.abs(end.x - board.start.x) > 14) assert.match(picture.join(""), /E/);
  });
  fc.assert(property, seeded(150));
});

test("a short path on a wide board is shown square by square", () => {
  const squares = new Uint8Array(1000 * 2);
  squares[501] = 1;
  const board = makeBoard({ width: 1000, height: 2, squares, start: { x: 500, y: 0 }, targets: [{ x: 502, y: 0 }] });
  assert.deepEqual(drawOverview(board, solve(board).path, { columns: 7, rows: 24, colour: false }), [
    "  S█E",
    "  ***",
    "x 498–504, y 0–1, 1×1 squares a character (--out saves a picture)",
  ]);
});

test("an overview numbers a tour's stops, except where two numbers would run together", () => {
  const stops = [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 21, 25].map((x) => ({ x, y: 0 }));
  const board = makeBoard({ width: 26, height: 1, targets: stops });
  const path = Array.from({ length: 26 }, (_, x) => ({ x, y: 0 }));
  const [row] = drawOverview(board, path, { columns: 26, rows: 24, colour: false }, stops);
  assert.equal(row, "S*1*2*3*4*5*6*7*8*9*E11*12");
});
