import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { makeBoard, pointsOn, seeded } from "../../../../test/support/boards.js";
import { assertLegalPath } from "../../../../test/support/reference.js";
import type { Board } from "../../board/board.js";
import { createRouter } from "../../router.js";
import { referenceSearch } from "../reference.js";
import { findPath, solve } from "../../solve.js";

const knights = (fields: Parameters<typeof makeBoard>[0]) => makeBoard({ movement: "KNIGHT", ...fields });
const squaresOf = (width: number, height: number) =>
  Array.from({ length: width * height }, (_, square) => ({ x: square % width, y: Math.floor(square / width) }));

function assertSamePath(board: Board) {
  const [fast, plain] = [findPath(board), referenceSearch(board)].map(
    ({ state, cost, moves }) => `${state} ${cost} ${moves}`,
  );
  if (fast !== plain) assert.fail(`${fast} is not ${plain} on ${JSON.stringify(board)}`);
}

describe("a knight on an open board", () => {
  it("takes the reference search's path between every two squares of small and narrow boards", () => {
    for (let short = 1; short <= 6; short++) {
      for (const long of [3, 4, 5, 6, 7, 11].filter((long) => long >= short)) {
        for (const board of [knights({ width: long, height: short }), knights({ width: short, height: long })]) {
          const squares = squaresOf(board.width, board.height);
          for (const start of squares) for (const end of squares) assertSamePath({ ...board, start, targets: [end] });
        }
      }
    }
  });

  it("does so with several targets and with bounds", () => {
    const side = fc.noBias(fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 70 })));
    const boards = fc.record({ width: side, height: side, closest: fc.nat(50) }).chain(({ closest, ...size }) =>
      fc
        .record({
          start: pointsOn(size),
          targets: fc.uniqueArray(pointsOn(size), {
            minLength: 1,
            maxLength: 60,
            size: "max",
            selector: JSON.stringify,
          }),
          maxSteps: fc.option(fc.nat(30), { freq: 2 }),
          maxCost: fc.option(
            fc.nat(300).map((tenths) => tenths / 10),
            { freq: 2 },
          ),
        })
        .map(({ start, targets, ...bounds }) => {
          // Far targets tie more often, and in more directions.
          const far = targets.filter(({ x, y }) => Math.hypot(x - start.x, y - start.y) >= closest);
          return knights({ ...size, ...bounds, start, targets: far.length > 0 ? far : targets.slice(0, 1) });
        }),
    );
    fc.assert(fc.property(boards, assertSamePath), seeded(2000));
  });

  it("crosses 100,000×100,000 without a search, by solve and by route", () => {
    const board = knights({ width: 100_000, height: 100_000 });
    const router = createRouter(board);
    const route = solve(board);
    // Each move covers 3 of the 199,998 squares across and down.
    assert.equal(route.steps, 66_666);
    assert.equal(assertLegalPath(board, route.path), 66_666);
    assert.deepEqual(router.route(board.start, board.targets[0]).path, route.path);
    assert.equal(findPath({ ...board, maxSteps: 66_665 }).state, "TOO_FAR");
    assert.equal(findPath({ ...board, targets: [{ x: 1, y: 1 }] }).cost, 4);
    assert.equal(router.work.states, 0);
  });

  it("follows the reference search along long, narrow boards", () => {
    for (const height of [1, 2, 3, 4, 5]) {
      for (const maxSteps of [null, 20_000]) {
        assertSamePath(knights({ width: 50_000, height, maxSteps, start: { x: 3, y: 0 } }));
        assertSamePath(knights({ width: height, height: 50_000, maxSteps, start: { x: 0, y: 1 } }));
      }
    }
  });

  it("chooses among 100,000 targets, of which many tie", () => {
    const targets = Array.from({ length: 100_000 }, (_, y) => ({ x: 99_998, y }));
    const board = knights({ width: 100_000, height: 100_000, targets });
    assert.equal(assertLegalPath(board, solve(board).path), 49_999);
  });
});
