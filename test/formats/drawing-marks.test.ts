import assert from "node:assert/strict";
import { test } from "node:test";
import { defineBoard } from "../../src/formats/define.js";
import { listMarks } from "../../src/formats/marks/list.js";
import { layOut } from "../../src/formats/picture/layout.js";
import { at } from "../support/samples.js";

const INK = "#123456";

/** A frame in which a square is 30 pixels, and the centre of (0, 0) is at (0, 0). */
function frameOf(input, visible = {}) {
  const frame = layOut(defineBoard(input));
  const pixelOf = ({ x, y }) => at(30 * x, 30 * y);
  return { ...frame, scale: 30, pixelOf, visible: { ...frame.visible, ...visible } };
}

const shapesOf = (marks, colour) => marks.flatMap((mark) => (mark.stroke === colour ? mark.shapes : []));
const textsOf = (marks) => marks.flatMap((mark) => mark.text ?? []).join("");

test("a path is one line through its turns", () => {
  const squares = [at(0, 0), at(1, 0), at(2, 0), at(2, 1), at(2, 2)];
  const marks = listMarks(frameOf({ grid: "S00\n000\n00E" }), [{ squares, colour: INK }]);
  assert.deepEqual(shapesOf(marks, INK), [{ points: [at(0, 0), at(60, 0), at(60, 60)] }]);
});

test("only the marks in view are listed", () => {
  const row = Array.from({ length: 1000 }, (_, x) => at(x, 0));
  const input = {
    grid: `S${"0".repeat(999)}\n${">".repeat(1000)}`,
    legend: [{ symbol: ">", exits: ["RIGHT"] }],
    targets: [at(505, 0), at(999, 0)],
  };
  const frame = frameOf(input, { left: 500, right: 510 });
  const marks = listMarks(frame, [{ squares: row, colour: INK }]);
  assert.deepEqual(shapesOf(marks, INK), [{ points: [at(30 * 498, 0), at(30 * 512, 0)] }]);
  // A shaft and a head for each square.
  assert.equal(shapesOf(marks, frame.colours.rule).length, 20);
  assert.equal(textsOf(marks), "ES");
});

test("a jump is listed when it passes over the view with both ends outside", () => {
  const input = { width: 99, height: 1, movement: "CUSTOM", offsets: [at(20, 0)], start: at(0, 0), target: at(20, 0) };
  const marks = listMarks(frameOf(input, { left: 9, right: 11 }), [{ squares: [at(0, 0), at(20, 0)], colour: INK }]);
  assert.deepEqual(shapesOf(marks, INK), [{ points: [at(0, 0), at(600, 0)] }]);
});

test("one-way arrows are over the path, and stay clear of numbers", () => {
  const frame = frameOf({ grid: "S>E", legend: [{ symbol: ">", exits: ["RIGHT"] }] });
  const marks = listMarks(frame, [{ squares: [at(0, 0), at(1, 0), at(2, 0)], colour: INK }]);
  const placeOf = (colour) => marks.findIndex((mark) => shapesOf([mark], colour).length > 0);
  assert.ok(placeOf(frame.colours.rule) > placeOf(INK));

  const [head, ...others] = shapesOf(listMarks({ ...frame, middles: "numbers" }, []), frame.colours.rule);
  assert.deepEqual(others, []);
  assert.ok(head.points.every(({ x }) => x > 39 && x < 45));
});

test("links have curves up to 500 of them", () => {
  const curvesAmong = (length) => {
    const links = Array.from({ length }, (_, x) => ({ from: at(x, 0), to: at(x, 2) }));
    const frame = frameOf({ width: 501, height: 3, start: at(0, 1), target: at(1, 1), links });
    return shapesOf(listMarks(frame, []), frame.colours.rule).filter((shape) => shape.control).length;
  };
  assert.deepEqual([curvesAmong(500), curvesAmong(501)], [500, 0]);
});
