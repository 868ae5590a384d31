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

const shapesOf = (marks, colour) =>
  marks.flatMap((mark) => ([mark.stroke, mark.fill].includes(colour) ? mark.shapes : []));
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
  assert.ok(head.points.every(({ x }) => x >= 39 && x <= 45));
});

test("one-way arrows have a rim all round, and lie over the start and the targets", () => {
  const legend = [{ symbol: ">", exits: ["RIGHT"] }];
  const frame = frameOf({ grid: "0>>0", legend, start: at(1, 0), target: at(2, 0) });
  const marks = listMarks(frame, []);
  const heads = marks.findIndex(({ fill, shapes }) => fill === frame.colours.rule && shapes.length > 0);
  const rim = marks.findIndex(({ stroke, shapes }) => stroke === frame.colours.halo && shapes === marks[heads].shapes);
  assert.ok(marks.findLastIndex(({ text }) => text) < rim && rim < heads);
  // No shaft crosses a letter.
  assert.deepEqual(
    shapesOf(marks, frame.colours.rule).map(({ points }) => points.map(({ x }) => x)),
    [45, 75].map((tip) => [tip, tip - 6, tip - 6, tip]),
  );
});

test("a square with no exit, or no entry, that the movement has is crossed out in every view", () => {
  for (const [movement, list] of [
    ["HEX_ODD_Q", { exits: ["RIGHT"] }],
    ["HEX_ODD_R", { entries: ["UP"] }],
    ["ORTHOGONAL", { exits: ["UP_LEFT"] }],
    ["KING", { exits: [] }],
  ]) {
    for (const middles of [undefined, "numbers", "arrows"]) {
      const frame = { ...frameOf({ grid: "S00\n0>0\n00E", movement, legend: [{ symbol: ">", ...list }] }), middles };
      const slopes = shapesOf(listMarks(frame, []), frame.colours.rule).map(({ points: [a, b] }) =>
        Math.round((b.y - a.y) / (b.x - a.x)),
      );
      assert.deepEqual(slopes, [1, -1], `${movement} with ${middles}`);
    }
  }
});

test("a link is grey, and has no arrowhead, unless the agent can stand on both ends", () => {
  const thinWall = [
    { symbol: "a", exits: ["UP", "DOWN", "LEFT"] },
    { symbol: "b", exits: ["UP", "DOWN", "RIGHT"] },
  ];
  const countsOn = (row, rules = {}) => {
    const links = [{ from: at(0, 0), to: at(3, 0), oneWay: true }];
    const frame = frameOf({ grid: `${row}\n00000`, links, mapOnly: true, ...rules });
    const { rule, inactive, label } = frame.colours;
    return [rule, inactive, label].map((colour) => shapesOf(listMarks(frame, []), colour).length);
  };
  // Two rings and a curve, with an arrowhead or the two strokes of a cross.
  const [active, inactive] = [
    [4, 0, 0],
    [0, 3, 2],
  ];
  assert.deepEqual(countsOn("00001"), active);
  assert.deepEqual(countsOn("00010"), inactive);
  assert.deepEqual(countsOn("00001", { agentSize: 2 }), inactive);
  assert.deepEqual(countsOn("00001", { agentRadius: 1 }), inactive);
  assert.deepEqual(countsOn("000ab", { legend: thinWall }), active);
  assert.deepEqual(countsOn("000ab", { legend: thinWall, agentSize: 2 }), inactive);
});

test("a link's curve stops at its rings, clear of the numbers in them", () => {
  const frame = frameOf({ grid: "S000E", links: [{ from: at(0, 0), to: at(4, 0) }] });
  const { from, to } = shapesOf(listMarks(frame, []), frame.colours.rule).find(({ control }) => control);
  assert.deepEqual([Math.hypot(from.x, from.y), Math.hypot(to.x - 120, to.y)].map(Math.round), [12, 12]);
});

test("links have curves up to 500 of them", () => {
  const curvesAmong = (length) => {
    const links = Array.from({ length }, (_, x) => ({ from: at(x, 0), to: at(x, 2) }));
    const frame = frameOf({ width: 501, height: 3, start: at(0, 1), target: at(1, 1), links });
    return shapesOf(listMarks(frame, []), frame.colours.rule).filter((shape) => shape.control).length;
  };
  assert.deepEqual([curvesAmong(500), curvesAmong(501)], [500, 0]);
});
