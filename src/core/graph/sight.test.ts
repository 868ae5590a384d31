import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { boards, boardsWithThinWalls, pointsOn, seeded } from "../../../test/support/boards.js";
import { squaresWithin, withSquares } from "../../../test/support/questions.js";
import {
  centre,
  fits,
  isHexes,
  isOnBoard,
  isThinWall,
  keyOf,
  neighbours,
  referenceSearch,
  squaresOf,
} from "../../../test/support/reference.js";
import { at } from "../../../test/support/samples.js";
import { defineBoard } from "../../formats/define.js";
import { createRouter } from "../router.js";
import { STANDARD_OFFSETS } from "./movement.js";
import { Sight } from "./sight.js";

const MOVEMENTS = ["ORTHOGONAL", "OCTILE", "HEX_ODD_R", "HEX_EVEN_R", "HEX_ODD_Q", "HEX_EVEN_Q"] as const;

/** The sides that block sight, as they are drawn, each with the square that it belongs to if that is a wall. */
function blockingSides(board) {
  const flat = isHexes(board) ? board : { ...board, offsets: STANDARD_OFFSETS.ORTHOGONAL };
  const half = isHexes(board) ? 0.5 / Math.sqrt(3) : 0.5;
  return squaresOf(board).flatMap((square) =>
    neighbours(flat, square).flatMap((other) => {
      const isWall = !fits(board, square);
      if (!isWall && !(isOnBoard(board, other) && isThinWall(board, square, other))) return [];
      const [a, b] = [centre(board, square), centre(board, other)];
      const end = (sign) =>
        at((a.x + b.x) / 2 + sign * half * (b.y - a.y), (a.y + b.y) / 2 - sign * half * (b.x - a.x));
      return [{ wall: isWall ? keyOf(square) : null, ends: [end(1), end(-1)] }];
    }),
  );
}

function sees(board, sides, from, to) {
  const [a, b] = [centre(board, from), centre(board, to)];
  const turn = (p, q, r) => Math.sign(Math.round(1e6 * ((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x))));
  return sides.every(({ wall, ends: [c, d] }) => {
    if (wall === keyOf(from) || wall === keyOf(to) || turn(a, b, c) === turn(a, b, d)) return true;
    return turn(c, d, a) === turn(c, d, b);
  });
}

const thinned = (board) => ({
  ...board,
  squares: board.squares?.map((byte, square) => (square % 5 === 0 ? byte : 0)) ?? null,
});
const maps = (maxSide) =>
  fc.oneof(
    boards({ movements: [...MOVEMENTS, "KNIGHT"], maxSide }),
    boards({ movements: MOVEMENTS, maxSide, terrain: false }).map(thinned),
    boardsWithThinWalls(MOVEMENTS, maxSide),
  );
const withPoint = (arbitrary) => arbitrary.chain((board) => fc.tuple(fc.constant(board), pointsOn(board)));

describe("line of sight", () => {
  it("agrees with the drawn lines and sides, in both directions", () => {
    const counts = [0, 0];
    const property = fc.property(withPoint(maps(9)), ([board, from]) => {
      const { canSee } = createRouter(board);
      const sides = blockingSides(board);
      for (const to of squaresOf(board)) {
        const expected = sees(board, sides, from, to);
        assert.deepEqual([canSee(from, to), canSee(to, from)], [expected, expected], keyOf(to));
        counts[Number(expected)]++;
      }
    });
    fc.assert(property, seeded(400));
    assert.ok(Math.min(...counts) > 2000, String(counts));
  });

  it("finds the same squares by casting shadows", () => {
    const property = fc.property(withPoint(maps(24)), fc.nat(30), ([board, from], reach) => {
      const sight = new Sight(board);
      const found = [];
      sight.forEachVisible(
        from,
        reach,
        () => true,
        (point) => found.push(keyOf(point)),
      );
      const near = squaresOf(board).filter(({ x, y }) => Math.max(Math.abs(x - from.x), Math.abs(y - from.y)) <= reach);
      assert.deepEqual(
        found.sort(),
        near
          .filter((to) => sight.canSee(from, to))
          .map(keyOf)
          .sort(),
      );
    });
    fc.assert(property, seeded(600));
  });

  it("ends a route with inSight on the cheapest square that sees a target", () => {
    const property = fc.property(withPoint(maps(9)), fc.nat(12), ([drawn, target], within) => {
      const board = withSquares(drawn, []);
      fc.pre(fits(board, board.start));
      const sides = blockingSides(board);
      const given = [target, board.targets[0]];
      const targets = given.flatMap((end) =>
        squaresWithin(board, [end], within).filter((from) => sees(board, sides, from, end)),
      );
      const { state, cost } = createRouter(board).route(board.start, given, { within, inSight: true });
      const expected = referenceSearch({ ...board, targets });
      assert.deepEqual([state, cost], [expected.state, expected.cost]);
    });
    fc.assert(property, seeded(300));
  });

  it("is blocked by the map's own walls as they are now, and not by a profile's or by blocked squares", () => {
    const router = createRouter(defineBoard({ grid: "S~1E\n0000", legend: [{ symbol: "~", cost: 2 }] }));
    const flier = router.withProfile({
      legend: [
        { symbol: "1", cost: 1 },
        { symbol: "~", wall: true },
      ],
    });
    assert.deepEqual([flier.canSee(at(0, 0), at(2, 0)), flier.canSee(at(0, 0), at(3, 0))], [true, false]);
    router.paint([{ x: 2, y: 0, symbol: "0" }]);
    assert.equal(flier.route(at(0, 0), at(3, 0), { within: 3, inSight: true, blocked: [at(2, 0)] }).steps, 0);
  });

  it("is refused on a wrapped board", () => {
    const router = createRouter(defineBoard({ grid: "S0E", wrap: "HORIZONTAL" }));
    assert.throws(() => router.canSee(at(0, 0), at(1, 0)), { code: "BAD_USER_INPUT", message: /wrap is HORIZONTAL/ });
    assert.throws(() => router.route(at(0, 0), at(1, 0), { within: 1, inSight: true }), { field: "inSight" });
  });
});
