import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { XMLValidator } from "fast-xml-parser";
import { PNG } from "pngjs";
import { createRouter } from "../../src/core/router.js";
import { solve } from "../../src/core/solve.js";
import { COLOURS, mix } from "../../src/formats/colours.js";
import { defineBoard } from "../../src/formats/define.js";
import { findCrossings } from "../../src/formats/jumps.js";
import { layOut } from "../../src/formats/picture/layout.js";
import { drawPng } from "../../src/formats/png.js";
import { drawSvg } from "../../src/formats/svg.js";
import { drawText } from "../../src/formats/text.js";
import { boardsWithRules, makeBoard, seeded } from "../support/boards.js";
import { linksFrom, neighbours } from "../support/reference.js";

const at = (x, y) => ({ x, y });
const PORTAL = { grid: "S0100\n0010E", links: [{ from: at(1, 0), to: at(3, 0), cost: 3, oneWay: true }] };
const THIN_WALLS = {
  grid: "ab\ncd",
  start: at(0, 0),
  target: at(0, 1),
  legend: Object.entries({ a: ["RIGHT"], b: ["LEFT", "DOWN"], c: ["RIGHT"], d: ["UP", "LEFT"] }).map(
    ([symbol, exits]) => ({ symbol, exits }),
  ),
};

function linesOf(input) {
  const board = defineBoard(input);
  return drawText(board, solve(board).path).split("\n");
}

/** Renders a PNG. The result gives the colour at a place, in squares from the centre of (0, 0). */
function render(board, path = solve(board).path, options = {}) {
  const { pixelOf, scale } = layOut(board);
  const origin = pixelOf(at(0, 0));
  const { width, data } = PNG.sync.read(Buffer.from(drawPng(board, path, options)));
  return (x, y) => {
    const first = 4 * (Math.floor(origin.y + y * scale) * width + Math.floor(origin.x + x * scale));
    return `#${data.toString("hex", first, first + 3)}`;
  };
}

describe("text with rules", () => {
  test("shifts rows of hexes, and gives shifted columns their own lines", () => {
    assert.deepEqual(linesOf({ grid: "S1\nE0", movement: "HEX_ODD_R" }), ["S #", " E ."]);
    assert.deepEqual(linesOf({ grid: "S1\nE0", movement: "HEX_EVEN_R" }), [" S #", "E ."]);
    assert.deepEqual(linesOf({ grid: "S1\nE0", movement: "HEX_ODD_Q" }), ["S", "  #", "E", "  ."]);
    assert.deepEqual(linesOf({ grid: "S1\nE0", movement: "HEX_EVEN_Q" }), ["  #", "S", "  .", "E"]);
  });

  test("marks a link's ends, and says which move takes it", () => {
    assert.deepEqual(linesOf({ ...PORTAL, grid: "S010E" }), [
      "S @ # @ E",
      "",
      "@ (1, 0) -> (3, 0) costs 3",
      "move 2 takes the link from (1, 0) to (3, 0)",
    ]);
  });

  test("says that a link is inactive, and shows the wall at its end", () => {
    assert.deepEqual(linesOf({ ...PORTAL, grid: "S0E10" }), [
      "S @ E # .",
      "",
      "@ (1, 0) -> (3, 0) is inactive: the agent cannot stand on both ends",
    ]);
  });

  test("says which move crosses an edge", () => {
    assert.deepEqual(linesOf({ grid: "0S1E0", wrap: "HORIZONTAL" }), [
      "* S # E *",
      "",
      "the left and right edges join",
      "move 2 crosses the edge from (0, 0) to (4, 0)",
    ]);
  });

  test("shows the agent's footprint, the turn cost, the heading and one-way squares", () => {
    const legend = [{ symbol: "o", exits: ["UP", "RIGHT"] }];
    assert.deepEqual(linesOf({ grid: "S00E0\n00o00", legend, agentSize: 2, turnCost: 0.5, heading: "RIGHT" }), [
      "S * * E o",
      "o o ~ o o",
      "",
      "~ costs 1; exits: up, right",
      "o is covered by the agent of 2×2 squares",
      "a turn costs 0.5",
      "S faces right",
    ]);
  });

  test("draws a maze of thin walls with lines", () => {
    assert.deepEqual(linesOf(THIN_WALLS), ["+---+---+", "| S   * |", "+---+   +", "| E   * |", "+---+---+"]);
  });

  test("lists only the first links", () => {
    const links = Array.from({ length: 25 }, (_, x) => ({ from: at(x, 0), to: at(x, 2) }));
    const lines = linesOf({ width: 25, height: 3, start: at(0, 1), target: at(1, 1), links });
    assert.deepEqual([lines.length, lines.at(-1)], [25, "(these are the first 20 of 25 links)"]);
  });
});

describe("pictures with rules", () => {
  test("draws hexes as hexes", () => {
    const pointy = render(defineBoard({ grid: "S00\n010\n00E", movement: "HEX_ODD_R" }), []);
    // The wall's centre is at (1.5, 0.87). It reaches 0.58 upwards, 0.5 sideways, and not into a square's corner.
    assert.deepEqual(
      [pointy(1.5, 0.34), pointy(1.95, 0.87), pointy(1.93, 0.44)],
      [COLOURS.wall, COLOURS.wall, COLOURS.open],
    );
    const flat = render(defineBoard({ grid: "S00\n010\n00E", movement: "HEX_ODD_Q" }), []);
    assert.deepEqual([flat(0.34, 1.5), flat(0.87, 1.95), flat(0.44, 1.93)], [COLOURS.wall, COLOURS.wall, COLOURS.open]);
  });

  test("draws an arrow for each exit and entry, and a line for a thin wall", () => {
    const legend = [
      { symbol: ">", exits: ["RIGHT", "DOWN"] },
      { symbol: "v", entries: ["DOWN"] },
    ];
    const colourAt = render(defineBoard({ grid: "S0000\n0>0v0\n0000E", legend }), []);
    const arms = [colourAt(1.2, 1), colourAt(1, 1.2), colourAt(0.8, 1), colourAt(1, 0.8)];
    assert.deepEqual(arms, [COLOURS.rule, COLOURS.rule, COLOURS.open, COLOURS.open]);
    assert.deepEqual([colourAt(3, 0.7), colourAt(3, 1.3)], [COLOURS.rule, COLOURS.open]);
    const maze = render(defineBoard(THIN_WALLS), []);
    assert.deepEqual([maze(0, 0.5), maze(1, 0.45)], [COLOURS.wall, COLOURS.open]);
  });

  test("draws no straight line through the wall that a link or a wrapped edge avoids", () => {
    const linked = render(defineBoard(PORTAL as any));
    assert.deepEqual([linked(0.5, 0), linked(2, 0), linked(1, 0.4)], [COLOURS.path, COLOURS.wall, COLOURS.rule]);
    const wrapped = render(defineBoard({ grid: "0S1E0", wrap: "HORIZONTAL" }));
    assert.deepEqual([wrapped(-0.4, 0), wrapped(2, 0), wrapped(4.4, 0)], [COLOURS.path, COLOURS.wall, COLOURS.path]);
  });

  test("tints the squares that a large agent covers", () => {
    const square = render(defineBoard({ grid: "S00E0\n00000\n00000", agentSize: 2 }));
    const tinted = (colourAt, ...places) => places.map(([x, y]) => colourAt(x, y) !== COLOURS.open);
    assert.deepEqual(tinted(square, [1, 1], [4, 1], [2, 1], [1, 2]), [true, true, false, false]);
    const disc = render(defineBoard({ grid: "00000\n0S00E\n00000", agentRadius: 1.2 }));
    assert.deepEqual(tinted(disc, [0, 1], [1, 2], [0, 0]), [true, true, false]);
  });

  test("draws a smoothed path over the path", () => {
    const board = defineBoard({ grid: "S000\n0000\n000E" });
    const path = [at(0, 0), at(1, 0), at(2, 0), at(3, 0), at(3, 1), at(3, 2)];
    const colourAt = render(board, path, { smoothPath: [at(0, 0), at(3, 2)] });
    assert.deepEqual([colourAt(1.5, 1), colourAt(2, 0)], [COLOURS.path, COLOURS.faintPath]);
  });

  test("a heat map gets darker with the distance, and shows walls and unreached squares", () => {
    const board = defineBoard({ grid: "E000S10" });
    const distances = createRouter(board).distanceField(board.targets).costs;
    const colourAt = render(board, [], { distances });
    const greens = [1, 2, 3].map((x) => parseInt(colourAt(x + 0.4, 0.4).slice(3, 5), 16));
    assert.ok(
      greens.every((green, x) => x === 0 || green < greens[x - 1]),
      String(greens),
    );
    assert.deepEqual(
      [colourAt(4.4, 0.4), colourAt(5, 0), colourAt(6, 0)],
      [COLOURS.band, COLOURS.wall, COLOURS.unreached],
    );
    assert.deepEqual(drawSvg(board, [], { distances }).match(/[\d.]+(?=<\/text)/g), [
      "0",
      "1",
      "2",
      "3",
      "4",
      "0",
      "4",
    ]);
  });

  test("terrain that costs 1 is open floor, also on a chess board", () => {
    for (const movement of ["ORTHOGONAL", "KNIGHT"]) {
      const plain = defineBoard({ grid: "S00\n00E", movement } as any);
      const kept = { ...plain, legend: [{ symbol: "d", cost: 1 }], squares: Uint8Array.of(0, 2, 2, 0, 0, 0) };
      assert.deepEqual(drawPng(kept, []), drawPng(plain, []));
    }
  });

  test("a map without ends shows neither ends nor a path", () => {
    const colourAt = render(defineBoard({ grid: "00\n00", mapOnly: true, agentSize: 2 } as any), [at(0, 0)]);
    assert.deepEqual([colourAt(0, 0), colourAt(0.25, 0), colourAt(1, 1)], Array(3).fill(COLOURS.open));
  });

  test("in a heat map, a square between two links has the path's band under its number", () => {
    const links = [0, 2].map((x) => ({ from: at(x, 0), to: at(x + 2, 0) }));
    const board = defineBoard({ grid: "S101E", links });
    const distances = createRouter(board).distanceField(board.targets).costs;
    assert.equal(render(board, undefined, { distances })(2, 0.25), COLOURS.band);
  });

  test("a wall that is thinner than a pixel still shows", () => {
    const squares = new Uint8Array(4096 * 64).map((_, square) => Number(square % 4096 === 2000));
    const colourAt = render(makeBoard({ width: 4096, height: 64, squares }), []);
    const half = parseInt(mix(COLOURS.open, COLOURS.wall, 0.5).slice(1, 3), 16);
    assert.ok(Math.abs(parseInt(colourAt(2000, 50).slice(1, 3), 16) - half) <= 1);
    assert.equal(colourAt(2010, 50), COLOURS.open);
  });

  test("a board with too much detail for shapes keeps every square", () => {
    const squares = new Uint8Array(1024 * 256).map((_, square) => (square + (square >> 10)) % 2);
    const board = makeBoard({ width: 1024, height: 256, squares });
    assert.match(drawSvg(board, []), /<image /);
    const colourAt = render(board, []);
    assert.deepEqual(
      [colourAt(500, 100), colourAt(501, 100), colourAt(500, 101)],
      [COLOURS.open, COLOURS.wall, COLOURS.wall],
    );
  });

  test("a path of very many turns, and very many targets or links, become dots over the board", () => {
    const squares = (count, top) => Array.from({ length: count }, (_, n) => at(n >> 7, top + 4 * (n % 128)));
    const board = makeBoard({
      width: 1024,
      height: 1024,
      targets: squares(6000, 512),
      links: squares(3000, 512).map(({ x, y }) => ({
        from: at(x + 200, y),
        to: at(x + 400, y),
        cost: 1,
        oneWay: true,
      })),
    });
    const path = squares(70_000, 0).map(({ x, y }, step) => at(x + 4 * (step % 2), y));
    assert.ok(drawSvg(board, path).length < 100_000);
    const colourAt = render(board, path);
    assert.deepEqual(
      [colourAt(300, 100), colourAt(20, 600), colourAt(410, 600), colourAt(900, 100)],
      [COLOURS.path, COLOURS.target, COLOURS.rule, COLOURS.open],
    );
  });

  test("maxSide bounds both sides", () => {
    const png = Buffer.from(drawPng(defineBoard({ grid: `S${"0".repeat(28)}E` }), [], { maxSide: 160 }));
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [160, 22]);
  });
});

test("under any mix of rules, the SVG is valid, and the moves that are drawn apart are the links and edge crossings", () => {
  const property = fc.property(boardsWithRules(), (board) => {
    const { path } = solve(board);
    const svg = drawSvg(board, path);
    assert.equal(XMLValidator.validate(svg), true);
    assert.doesNotMatch(svg + drawText(board, path), /NaN|undefined|Infinity|null/);

    const expected = path.slice(1).flatMap((to, index) => {
      const isEnd = ({ x, y }) => x === to.x && y === to.y;
      if (linksFrom(board, path[index]).some((link) => isEnd(link.to))) return [[index + 1, "link"]];
      return neighbours(board, path[index]).some(isEnd) ? [] : [[index + 1, "edge"]];
    });
    assert.deepEqual(
      findCrossings(board, path).map(({ step, offset }) => [step, offset ? "edge" : "link"]),
      expected,
    );
  });
  fc.assert(property, seeded());
});
