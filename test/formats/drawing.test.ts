import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { PNG } from "pngjs";
import { solve } from "../../src/core/solve.js";
import { COLOURS, terrainColour, toRgb } from "../../src/formats/colours.js";
import { defineBoard } from "../../src/formats/define.js";
import { layOut } from "../../src/formats/picture/layout.js";
import { drawPng } from "../../src/formats/png.js";
import { drawSvg } from "../../src/formats/svg.js";
import { drawText } from "../../src/formats/text.js";
import { costs, SEEDED } from "./support.js";

const ORIGIN = { x: 0, y: 0 };
const MAZE = { grid: "S00\n110\nE00" };
const KNIGHT = { size: 4, start: ORIGIN, target: { x: 3, y: 0 } };

function draw(drawer, input, ...options) {
  const board = defineBoard(input);
  return drawer(board, solve(board).path, ...options);
}

describe("text", () => {
  test("shows the path", () => assert.equal(draw(drawText, MAZE), "S * *\n# # *\nE * *"));

  test("shows a board with no path", () => assert.equal(draw(drawText, { grid: "S01E" }), "S . # E"));

  test("numbers jumps, in columns of one width", () => {
    const hops = {
      width: 23,
      height: 1,
      movement: "CUSTOM",
      offsets: [{ x: 2, y: 0 }],
      start: ORIGIN,
      target: { x: 22, y: 0 },
    };
    assert.match(draw(drawText, hops), /^ S {2}\. {2}1 {2}\. {2}2 .* 9 {2}\. 10 {2}\. {2}E$/);
    assert.deepEqual(draw(drawText, KNIGHT).match(/\d/g).sort(), ["1", "2", "3", "4"]);
  });

  test("drops the spaces from a wide board", () => {
    assert.equal(draw(drawText, { grid: `S${"0".repeat(40)}E` }), `S${"*".repeat(40)}E`);
  });

  test("colour adds nothing but colour", () => {
    const coloured = draw(drawText, MAZE, { colour: true });
    assert.ok(coloured.includes("\x1b[1;32mS\x1b[0m"));
    assert.equal(stripVTControlCharacters(coloured), draw(drawText, MAZE));
  });

  test("stands in for symbols that would upset a terminal or pass for the path", () => {
    const input = {
      grid: "SE~\x1b\u202e*",
      name: "\x1b[2J",
      legend: costs({ "~": 2, "\x1b": 3, "\u202e": 4, "*": 5 }),
    };
    assert.equal(draw(drawText, input), "S E ~ ^ + %\n\n~ costs 2\n^ costs 3\n+ costs 4\n% costs 5");
  });
});

/** The colour of each square, from the rectangles that an SVG draws them with. */
function squaresOfSvg(svg, width, height) {
  const found = Array(width * height).fill(null);
  for (const [, colour, steps] of svg.matchAll(/<path fill="(#\w+)"[^>]* d="(m[^"]+)"/g)) {
    let [x, y] = [0, 0];
    for (const step of steps.matchAll(/m(\S+) ([^h]+)h(\d+)v(\d+)h-\3z/g)) {
      const [right, down, across, rows] = step.slice(1).map(Number);
      [x, y] = [x + right, y + down];
      for (let row = y; row < y + rows; row++) found.fill(colour, row * width + x, row * width + x + across);
    }
  }
  return found;
}

describe("SVG", () => {
  test("draws every wall and terrain where it is", () => {
    const grids = fc
      .integer({ min: 1, max: 8 })
      .chain((width) => fc.array(fc.array(fc.nat(2), { minLength: width, maxLength: width }), { minLength: 1 }));
    const property = fc.property(grids, (rows) => {
      const grid = rows.with(0, rows[0].with(0, 0));
      const board = defineBoard({ grid, legend: costs({ 2: 4 }), start: ORIGIN, target: ORIGIN });
      const expected = grid.flat().map((code) => [null, COLOURS.wall, terrainColour(4)][code]);
      assert.deepEqual(squaresOfSvg(drawSvg(board, []), board.width, board.height), expected);
    });
    fc.assert(property, SEEDED);
  });

  test("keeps a name as valid text", () => {
    const svg = draw(drawSvg, { ...MAZE, name: '</title><script>&"\x1b\uffff🌊' });
    assert.ok(svg.includes("<title>&#60;/title&#62;&#60;script&#62;&#38;&#34;  🌊</title>"));
  });

  test("numbers a knight's moves, and names the files", () => {
    const svg = draw(drawSvg, KNIGHT);
    assert.equal(svg.match(/(?<=font-weight[^>]*>)\w/g).join(""), "ES12345");
    assert.equal(svg.match(/(?<=>)[a-z](?=<)/g).join(""), "abcd");
  });

  test("stays small for a large map, and bounded for noise", () => {
    const large = (isWall) => {
      const grid = Array.from({ length: 1024 }, (_, y) => Array.from({ length: 1024 }, (_, x) => Number(isWall(x, y))));
      return drawSvg(defineBoard({ grid, start: ORIGIN, target: ORIGIN }), []).length;
    };
    assert.ok(large((x, y) => x % 64 > 8 && y % 64 > 8) < 6000);
    assert.ok(large((x, y) => (x + y) % 2 === 1) < 2_500_000);
  });
});

describe("PNG", () => {
  /** The colour at a place given in squares. */
  function sampler(input) {
    const { margin, scale } = layOut(defineBoard(input));
    const { width, data } = PNG.sync.read(Buffer.from(draw(drawPng, input)));
    return (x, y) => {
      const at = 4 * (Math.floor(margin + y * scale) * width + Math.floor(margin + x * scale));
      return [...data.subarray(at, at + 3)];
    };
  }

  test("shows walls, terrain, the path and the ends", () => {
    const colourAt = sampler({ grid: "S0E\n1~0", legend: costs({ "~": 9 }) });
    const expected = [COLOURS.start, COLOURS.path, COLOURS.target, COLOURS.wall, terrainColour(9), COLOURS.open];
    // Beside the letters of the ends.
    expected.forEach((colour, index) =>
      assert.deepEqual(colourAt((index % 3) + 0.25, Math.floor(index / 3) + 0.5), toRgb(colour)),
    );
  });

  test("tells the ends apart by shape", () => {
    const colourAt = sampler({ grid: "S\n1\nE" });
    assert.notDeepEqual(colourAt(0.19, 0.19), toRgb(COLOURS.start));
    assert.deepEqual(colourAt(0.19, 2.19), toRgb(COLOURS.target));
  });

  test("makes a1 dark on a chess board", () => {
    const colourAt = sampler(KNIGHT);
    assert.deepEqual(
      [colourAt(0.05, 3.95), colourAt(1.05, 3.95)],
      [COLOURS.darkSquare, COLOURS.lightSquare].map(toRgb),
    );
  });

  test("bounds its pixels whatever the board's shape", () => {
    for (const [shape, expected] of [
      [{ size: 100_000 }, [2080, 2080]],
      [{ width: 1, height: 16_777_216, walls: [{ x: 0, y: 9 }] }, [40, 2080]],
    ] as any) {
      const png = Buffer.from(drawPng(defineBoard({ ...shape, start: ORIGIN, target: ORIGIN }), [ORIGIN]));
      assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], expected);
    }
  });
});

test("costlier terrain is darker", () => {
  const lightness = [1.5, 2, 3, 5, 9, 100, 1000].map((cost) =>
    toRgb(terrainColour(cost)).reduce((sum, value) => sum + value),
  );
  assert.ok(lightness.every((value, index) => index === 0 || value < lightness[index - 1]));
});
