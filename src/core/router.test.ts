import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { inspect } from "node:util";
import fc from "fast-check";
import { boards, makeBoard, pointsOn, seeded } from "../../test/support/boards.js";
import { assertLegalPath, isOpen, referenceSearch } from "../../test/support/reference.js";
import { type Board, FIRST_TERRAIN, OPEN, WALL } from "./board/board.js";
import { decodePath, decodeWaypoints } from "./graph/path.js";
import { createRouter as createInternalRouter } from "./router.js";
import { findPath, solve } from "./solve.js";

const routers = [];

function createRouter(board: Board) {
  routers.push(createInternalRouter(board));
  return routers.at(-1);
}

/** The states that all of these tests' routers reach meanwhile. */
function reachedBy(ask: () => unknown): number {
  const total = () => routers.reduce((sum, router) => sum + router.work.states, 0);
  const before = total();
  ask();
  return total() - before;
}

/** Open but for a wall down the middle, with a gap at the bottom. */
function divided(size: number, fields: Partial<Board> = {}): Board {
  const squares = new Uint8Array(size * size);
  for (let y = 0; y < size - 1; y++) squares[y * size + size / 2] = WALL;
  return { ...makeBoard({ width: size, height: size, targets: [{ x: size - 1, y: 0 }], ...fields }), squares };
}

describe("a router", () => {
  it("agrees with the reference under every movement, route after route", () => {
    const questions = boards().chain((board) =>
      fc.tuple(fc.constant(board), fc.array(fc.tuple(pointsOn(board), pointsOn(board)))),
    );
    const property = fc.property(questions, ([board, pairs]) => {
      const { route } = createRouter(board);
      for (const [start, target] of pairs.filter((ends) => ends.every((end) => isOpen(board, end)))) {
        const question = { ...board, start, targets: [target] };
        const { state, cost, path } = route(start, target);
        const expected = referenceSearch(question);
        assert.deepEqual([state, cost], [expected.state, expected.cost]);
        if (state === "SOLVED") assert.equal(assertLegalPath(question, path), cost);
      }
    });
    fc.assert(property, seeded(400));
  });

  it("refuses an end that is not an open square", () => {
    const { route } = createRouter(divided(4));
    const open = { x: 0, y: 0 };
    assert.throws(() => route({ x: 2, y: 0 }, open), {
      code: "BAD_USER_INPUT",
      message: /start \(2, 0\) is on a wall/,
    });
    assert.throws(() => route(open, { x: 4, y: 0 }), { code: "BAD_USER_INPUT", message: /target \(4, 0\) is outside/ });
    assert.throws(() => route(open, { x: 0.5, y: 0 }), { code: "BAD_USER_INPUT", message: /0\.5/ });
  });

  it("prepares a map after some long routes, or within 300 short ones, and leaves findPath as it was", () => {
    const board = divided(64);
    const { start, targets } = board;
    const path = findPath(board);
    for (const [target, count] of [
      [targets[0], 120],
      [start, 299],
    ] as const) {
      const { route } = createRouter(board);
      assert.ok(reachedBy(() => route(start, targets[0])) > 2000);
      for (let asked = 1; asked < count; asked++) route(start, target);
      const reached = reachedBy(() => assert.equal(route(start, targets[0]).steps, 189));
      assert.ok(reached > 1 && reached < 10, `${reached} were reached`);
    }
    assert.deepEqual(findPath(board), path);
  });

  it("answers a sealed-off target with no search once it is prepared, and a door that opens at once", () => {
    for (const movement of ["ORTHOGONAL", "OCTILE", "KING"] as const) {
      const board = divided(64, { movement });
      const { route, paint, prepare, byteLength } = createRouter(board);
      const door = (symbol: string) => paint([{ x: 32, y: 63, symbol }]);
      const ask = () => route(board.start, board.targets[0]);
      const { cost } = ask();
      door("1");
      assert.ok(reachedBy(() => assert.equal(ask().state, "UNREACHABLE")) > 0);
      const unprepared = byteLength();
      prepare();
      assert.equal(
        reachedBy(() => assert.equal(ask().state, "UNREACHABLE")),
        0,
      );
      // 16 landmarks take 64 bytes a square.
      assert.ok(byteLength() > unprepared + 64 * 64 * 64);
      door("0");
      assert.equal(ask().cost, cost);
    }
  });

  it("knows with no second search that a blocked corridor is the only way", () => {
    const squares = Uint8Array.from({ length: 99 * 99 }, (_, square) => {
      const [x, y] = [square % 99, Math.floor(square / 99)];
      return y % 2 === 1 && x !== (y % 4 === 1 ? 98 : 0) ? WALL : OPEN;
    });
    const board = makeBoard({ width: 99, height: 99, squares });
    const { route, paint, prepare } = createRouter(board);
    const ask = (options = {}) => route(board.start, board.targets[0], options).state;
    const blocked = [{ x: 50, y: 50 }];
    prepare();
    assert.equal(
      reachedBy(() => assert.equal(ask({ blocked }), "UNREACHABLE")),
      reachedBy(ask),
    );
    paint([
      { x: 40, y: 51, symbol: "0" },
      { x: 60, y: 51, symbol: "0" },
    ]);
    assert.equal(ask({ blocked }), "SOLVED");
  });

  it("stays prepared while a door closes and opens", () => {
    const board = divided(256, { movement: "OCTILE" });
    const { route, paint, prepare, byteLength } = createRouter(board);
    prepare();
    for (const symbol of "1010") {
      paint([{ x: 128, y: 255, symbol }]);
      assert.equal(route(board.start, board.targets[0]).state, symbol === "0" ? "SOLVED" : "UNREACHABLE");
      assert.ok(byteLength() > 64 * 256 * 256);
    }
  });

  it("keeps the fast searches for a large agent", () => {
    const board = { ...divided(512, { movement: "OCTILE", agentSize: 3 }), targets: [{ x: 500, y: 0 }] };
    for (let y = 500; y < 512; y++) board.squares?.fill(OPEN, y * 512, (y + 1) * 512);
    const reached = reachedBy(() =>
      assert.equal(createRouter(board).route(board.start, board.targets[0]).state, "SOLVED"),
    );
    assert.ok(reached > 1 && reached < 200, `${reached} were reached`);
  });

  it("never prepares an open knight board", () => {
    const { prepare, byteLength } = createRouter(makeBoard({ width: 100, height: 100, movement: "KNIGHT" }));
    prepare();
    assert.equal(byteLength(), 0);
  });

  const terrain = { legend: [{ symbol: "~", cost: 0.5 }] };
  const kinds: Record<string, Partial<Board>> = {
    ORTHOGONAL: {},
    KNIGHT: { movement: "KNIGHT" },
    KING: { movement: "KING" },
    OCTILE: { movement: "OCTILE" },
    CUSTOM: {
      movement: "CUSTOM",
      offsets: [
        { x: 1, y: 0 },
        { x: -1, y: 1 },
        { x: 0, y: -1 },
      ],
    },
    terrain,
    "OCTILE on terrain": { ...terrain, movement: "OCTILE" },
  };
  for (const [kind, fields] of Object.entries(kinds)) {
    it(`reaches few squares of a huge board for a short or bounded route: ${kind}`, () => {
      const board = { ...divided(2048, fields), squareCost: fields.legend ? null : 1 };
      if (fields.legend) board.squares?.fill(FIRST_TERRAIN, 5, 50);
      const start = { x: 500, y: 500 };
      const routes = [
        () => assert.equal(createRouter(board).route(start, { x: 507, y: 495 }).state, "SOLVED"),
        () => assert.equal(createRouter({ ...board, maxCost: 9 }).route(start, { x: 2000, y: 9 }).state, "TOO_FAR"),
        () => assert.equal(createRouter(board).route(start, { x: 507, y: 495 }, { within: 1 }).state, "SOLVED"),
        () => assert.ok(createRouter(board).route(start, { x: 507, y: 495 }, { blocked: [{ x: 501, y: 501 }] }).cost),
      ];
      // The lower bound shows that the search was counted at all.
      for (const reached of routes.map(reachedBy)) assert.ok(reached > 1 && reached < 5000, `${reached} were reached`);
    });
  }

  it("does not search all the cheap ground before it enters an expensive target", () => {
    const board = { ...divided(512, { legend: [{ symbol: "^", cost: 1000 }] }), squareCost: null };
    board.squares?.fill(FIRST_TERRAIN, 5, 6);
    const { route } = createRouter(board);
    const reached = reachedBy(() => assert.equal(route({ x: 0, y: 0 }, { x: 5, y: 0 }).cost, 1004));
    assert.ok(reached > 5 && reached < 20, `${reached} were reached`);
  });
});

describe("a route", () => {
  for (const size of [4, 200]) {
    const board = divided(size);
    const { moves } = findPath(board);
    const plain = {
      state: "SOLVED",
      steps: 3 * (size - 1),
      cost: 3 * (size - 1),
      path: decodePath(board, board.start, moves),
      waypoints: decodeWaypoints(board, board.start, moves),
    };

    it(`of ${plain.steps} steps is plain data however it is read`, () => {
      assert.deepEqual(solve(board), plain);
      assert.deepEqual({ ...solve(board) }, plain);
      assert.deepEqual(structuredClone(solve(board)), plain);
      assert.deepEqual(Object.freeze(solve(board)).path, plain.path);
      assert.deepEqual(new Proxy(solve(board), {}).path, plain.path);
      assert.equal(JSON.stringify(solve(board)), JSON.stringify(plain));
      assert.equal(inspect(solve(board)), inspect(plain));
    });

    it(`of ${plain.steps} steps keeps one path, whatever becomes of the points it was asked with`, () => {
      const start = { x: 0, y: 0 };
      const route = createRouter(board).route(start, board.targets[0]);
      start.x = 1;
      assert.deepEqual(route.path, plain.path);
      assert.equal(route.path, route.path);
    });
  }

  it("is empty when there is no path", () => {
    const route = solve(divided(4, { maxSteps: 8 }));
    assert.deepEqual(route, { state: "TOO_FAR", steps: null, cost: null, path: [], waypoints: [] });
  });
});
