import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { boards, makeBoard, seeded, SQUARE_MOVEMENTS } from "../../../../test/support/boards.js";
import { assertLegalPath } from "../../../../test/support/reference.js";
import { type Board, moveCost, OPEN, WALL } from "../../board/board.js";
import { CORNER_RULES, defaultCorners, type Movement } from "../../graph/movement.js";
import { pathOf } from "../../graph/path.js";
import { samePoint } from "../../point.js";
import type { SearchResult } from "../result.js";
import { referenceSearch } from "../reference.js";
import { findPath } from "../../solve.js";
import { searchByEstimate } from "./a-star.js";
import { searchFromBothEnds } from "./both-ends.js";
import { createCornerGraph } from "./corner-graph.js";
import { searchByCorners } from "./corner-search.js";
import { searchByDetours } from "./detours.js";
import { createFinder } from "./finder.js";
import { createJumpMap } from "./jump-map.js";
import { searchByJumps } from "./jump-points.js";
import { searchByRipple } from "./ripple.js";
import { countReached } from "./scratch.js";

/** SOLVER_RUNS=100 tries a hundred times as many boards. */
const runs = (count: number) => seeded(count * Number(process.env.SOLVER_RUNS ?? 1));

/** Null, by which a method leaves the question to another, is right only on a bounded board with no path. */
function assertAsPlain(board: Board, finding: SearchResult | null) {
  const plain = referenceSearch(board);
  if (finding === null) {
    assert.notEqual(plain.state, "SOLVED");
    assert.notEqual(board.maxSteps ?? board.maxCost, null);
    return;
  }
  assert.deepEqual([finding.state, finding.cost], [plain.state, plain.cost]);
  if (finding.state !== "SOLVED") assert.equal(finding.moves.length, 0);
  else assert.equal(assertLegalPath(board, pathOf(board.start, finding.moves, board.offsets)), plain.cost);
}

/** A board with specks, bars, blocks and slants of wall, wide enough to cross words, and the same with other ends. */
function maps(movement: Movement, scale = 1): fc.Arbitrary<Board[]> {
  return fc.noShrink(fc.noBias(fc.integer())).map((seed) => {
    const below = (bound: number) =>
      Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * bound);
    const side = () => [1 + below(12), 1 + below(75), 31 + below(3), 63 + below(3)][below(4)] * scale;
    const [width, height] = [side(), side()];
    const specks = [0, 0, 1, 8, 25, 40][below(6)];
    const squares = new Uint8Array(width * height).map(() => (below(100) < specks ? WALL : OPEN));
    for (let shapes = below(2 + (width + height) / 4); shapes > 0; shapes--) {
      const [dx, dy, thickness] = [below(3) - 1, below(3) - 1, [1, 1, 2, 5][below(4)]];
      for (let x = below(width), y = below(height), left = below(40); left >= 0; left--, x += dx, y += dy) {
        if (x >= 0 && y >= 0)
          squares.fill(WALL, y * width + Math.min(x, width), y * width + Math.min(x + thickness, width));
      }
    }
    squares[below(squares.length)] = OPEN;
    const open = [...squares.keys()].filter((square) => squares[square] === OPEN);
    const end = (square = open[below(open.length)]) => ({ x: square % width, y: Math.floor(square / width) });
    const corners = defaultCorners(movement) === null ? null : CORNER_RULES[below(3)];
    const maxCost = below(3) === 0 ? below(15 * (width + height)) / 10 : null;
    const maxSteps = below(5) === 0 && movement !== "OCTILE" ? below(width + height) : null;
    const board = makeBoard({ width, height, squares, movement, corners, maxCost, maxSteps });
    return Array.from({ length: 8 }, () => ({ ...board, start: end(), targets: [end()] }));
  });
}

function holdOnMaps(
  movement: Movement,
  count: number,
  prepare: (board: Board) => (board: Board) => SearchResult | null,
) {
  const small = boards({ movements: [movement], maxTargets: 1, terrain: false }).map((board) => [board]);
  const property = fc.property(fc.oneof(small, maps(movement)), (questions) => {
    const search = prepare(questions[0]);
    for (const board of questions) assertAsPlain(board, search(board));
  });
  fc.assert(property, runs(count));
}

describe("each method agrees with the plain search", () => {
  it("detours", () => {
    holdOnMaps("ORTHOGONAL", 500, () => (board) => searchByDetours(board, board.start, board.targets[0]));
  });

  it("the search from both ends", () => {
    holdOnMaps("ORTHOGONAL", 500, () => (board) => {
      const [start, target] = [board.start, board.targets[0]];
      return samePoint(start, target) ? referenceSearch(board) : searchFromBothEnds(board, start, target);
    });
  });

  it("detours that hand a maze over to the search from both ends", () => {
    const [width, height] = [101, 41];
    const isWall = (x: number, y: number) => y % 2 === 1 && x !== (y % 4 === 1 ? width - 1 : 0);
    const squares = new Uint8Array(width * height).map((_, square) =>
      Number(isWall(square % width, Math.floor(square / width))),
    );
    const serpent = makeBoard({ width, height, squares });
    const sealed = { ...serpent, squares: squares.with(squares.length - 2, WALL) };
    for (const board of [serpent, sealed]) {
      for (const maxSteps of [null, 1000, 2137, 2139, 2140])
        assertAsPlain({ ...board, maxSteps }, findPath({ ...board, maxSteps }));
    }
    const before = countReached();
    assert.equal(findPath(sealed).state, "UNREACHABLE");
    assert.ok(countReached() - before < 2000);
  });

  it("the corner graph", () => {
    holdOnMaps("ORTHOGONAL", 800, (map) => {
      const graph = createCornerGraph(map);
      assert.ok(graph);
      return (board) => searchByCorners(board, graph, board.start, board.targets[0]);
    });
  });

  for (const movement of ["OCTILE", "KING"] as const) {
    it(`jump points, for ${movement}`, () => {
      holdOnMaps(movement, 500, (board) => {
        const map = createJumpMap(board, board.corners ?? assert.fail());
        return (board) => searchByJumps(board, map, board.start, board.targets[0], Infinity);
      });
    });
  }

  it("the ripple, to the very path", () => {
    const suited = boards({ maxSide: 12, maxTargets: 1 });
    const property = fc.property(suited, (board) => {
      const cost = moveCost(board);
      fc.pre(cost !== null);
      assert.deepEqual(searchByRipple(board, board.start, board.targets[0], cost, Infinity), referenceSearch(board));
      const hurried = searchByRipple(board, board.start, board.targets[0], cost, 6);
      if (hurried !== null) assert.deepEqual(hurried, referenceSearch(board));
    });
    fc.assert(property, runs(600));
  });

  it("A*", () => {
    const property = fc.property(boards({ maxSide: 14, maxTargets: 1 }), (board) => {
      fc.pre(moveCost(board) === null);
      assertAsPlain(board, searchByEstimate(board, board.start, board.targets[0], Infinity) ?? assert.fail());
    });
    fc.assert(property, runs(1000));
  });

  it("whichever findPath chooses, and always by the same path", () => {
    const property = fc.property(boards({ maxSide: 12 }), boards({ maxSide: 12 }), (board, other) => {
      const finding = findPath(board);
      assertAsPlain(board, finding);
      if (board.movement === "KNIGHT" && board.squareCost !== null) assert.deepEqual(finding, referenceSearch(board));
      findPath(other);
      assert.deepEqual(findPath(board), finding);
    });
    fc.assert(property, runs(1000));
  });

  it("findPath on larger maps, where a method copies rows as it goes or hands over to another", () => {
    const larger = fc
      .constantFrom(...SQUARE_MOVEMENTS.filter((movement) => movement !== "CUSTOM"))
      .chain((movement) => maps(movement, 5));
    const property = fc.property(larger, (questions) => {
      for (const board of questions) assertAsPlain(board, findPath(board));
    });
    fc.assert(property, runs(80));
  });

  it("jump points along rows and columns longer than one run", () => {
    const strips = fc.record({
      movement: fc.constantFrom("OCTILE" as const, "KING" as const),
      corners: fc.constantFrom(...CORNER_RULES),
      size: fc.constantFrom({ width: 1500, height: 4 }, { width: 4, height: 1500 }),
      squares: fc.uniqueArray(fc.noBias(fc.nat(5999)), { minLength: 2, maxLength: 14 }),
    });
    const property = fc.property(strips, ({ size, squares: [first, last, ...walls], ...fields }) => {
      const squares = new Uint8Array(6000);
      for (const wall of walls) squares[wall] = WALL;
      const [start, target] = [first, last].map((square) => ({
        x: square % size.width,
        y: Math.floor(square / size.width),
      }));
      const board = makeBoard({ ...size, ...fields, squares, start, targets: [target] });
      assertAsPlain(board, searchByJumps(board, createJumpMap(board, fields.corners), start, target, Infinity));
    });
    fc.assert(property, runs(150));
  });

  it("a finder, before and after it prepares the map", () => {
    const property = fc.property(maps("ORTHOGONAL"), (questions) => {
      const find = createFinder(questions[0]);
      for (let round = 0; round < 40; round++) {
        for (const board of questions) {
          const finding = find(board.start, board.targets[0]);
          if (round % 13 === 0) assertAsPlain(board, finding);
        }
      }
    });
    fc.assert(property, runs(60));
  });
});
