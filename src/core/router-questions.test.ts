// Every question of a router, between random paints, against a freshly defined board and the tests' own Dijkstra.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { boards, boardsWithRules, makeBoard, seeded } from "../../test/support/boards.js";
import {
  assertLegalPath,
  costAsNumber,
  covers,
  directionsOf,
  isHexes,
  isOpen,
  keyOf,
  movesFrom,
  reachAll,
  referenceSearch,
  squaredDistance,
  squaresOf,
} from "../../test/support/reference.js";
import { seededRandom } from "../../test/support/samples.js";
import { defineBoard } from "../formats/define.js";
import { FIRST_TERRAIN, moveCost, WALL } from "./board/board.js";
import { createRouter } from "./router.js";
import { solve } from "./solve.js";

const symbolsOf = ({ legend }) => ["0", "1", ...legend.map(({ symbol }) => symbol)];

function withSquares(board, changes) {
  const squares = board.squares?.slice() ?? new Uint8Array(board.width * board.height);
  for (const { x, y, symbol } of changes) squares[y * board.width + x] = symbolsOf(board).indexOf(symbol);
  const { width, height, legend } = board;
  return { ...board, squares, squareCost: makeBoard({ width, height, legend, squares }).squareCost };
}

function withBlocked(board, blocked, starts) {
  const walls = (blocked ?? []).filter((point) => !starts.some((start) => covers(board, start, point)));
  return withSquares(
    board,
    walls.map((point) => ({ ...point, symbol: "1" })),
  );
}

/** The board as a user would define it now. */
function defineAgain(board) {
  const { name, width, height, squares, squareCost, offsets, ...fields } = board;
  const symbols = symbolsOf(board);
  const grid = Array.from({ length: height }, (_, y) =>
    Array.from(squares.subarray(y * width, (y + 1) * width), (byte) => symbols[byte]).join(""),
  );
  return defineBoard({ ...fields, grid, offsets: board.movement === "CUSTOM" ? offsets : null });
}

function squaresWithin(board, targets, within) {
  if (!isHexes(board)) {
    return squaresOf(board).filter((point) =>
      targets.some((end) => Math.sqrt(squaredDistance(board, point, end)) <= within),
    );
  }
  const open = { ...board, squares: null, links: [], turnCost: null };
  const reached = targets.flatMap((start) => [...reachAll({ ...open, start }).values()]);
  return reached.filter(({ steps }) => steps <= within).map(({ point }) => point);
}

/** Whether the line between two centres touches only squares where the agent can stand. */
function isInSight(board, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const isTouched = ({ x, y }) =>
    (x - a.x) * (x - b.x) <= 0 &&
    (y - a.y) * (y - b.y) <= 0 &&
    2 * Math.abs((x - a.x) * dy - (y - a.y) * dx) <= Math.abs(dx) + Math.abs(dy);
  return squaresOf(board).every((point) => !isTouched(point) || isOpen(board, point));
}

/** Draws a route's ends and options, and makes the board that has the same answer. */
function drawRoute(board, { open, any, maybe, random, some }) {
  const directions = directionsOf(board);
  const options = {
    blocked: maybe(() => some(any, 4)),
    within: maybe(() => random(6) / 2),
    heading: directions.length === 0 ? undefined : maybe(() => directions[random(directions.length)]),
    maxCost: maybe(() => random(120) / 10),
    maxSteps: moveCost(board) === null ? undefined : maybe(() => random(8)),
  };
  const start = open();
  const targets = some(options.within === undefined ? open : any, random(2) === 0 ? 1 : 3);
  const question = {
    ...withBlocked(board, options.blocked, [start]),
    start,
    targets: options.within === undefined ? targets : squaresWithin(board, targets, options.within),
    heading: options.heading ?? board.heading,
    maxCost: options.maxCost ?? board.maxCost,
    maxSteps: options.maxSteps ?? board.maxSteps,
  };
  return { ask: [start, targets.length === 1 ? targets[0] : targets, options], targets, question };
}

const QUESTIONS = {
  "a plain route"(router, board, { open }) {
    const question = { ...board, start: open(), targets: [open()] };
    const { state, cost, path } = router.route(question.start, question.targets[0]);
    for (const expected of [referenceSearch(question), solve(defineAgain(question))]) {
      assert.deepEqual([state, cost], [expected.state, expected.cost]);
    }
    if (state === "SOLVED") assert.equal(assertLegalPath(question, path), cost);
  },

  "a route with options"(router, board, draw) {
    const { ask, question } = drawRoute(board, draw);
    const { state, cost, path } = router.route(...ask);
    const expected = referenceSearch(question);
    assert.deepEqual([state, cost], [expected.state, expected.cost]);
    if (state === "SOLVED") assert.equal(assertLegalPath(question, path), cost);
  },

  "the closest path"(router, board, draw) {
    const { ask, question, targets } = drawRoute(board, draw);
    const { ends, within } = referenceSearch(question);
    const gaps = within.map(({ point }) => Math.min(...targets.map((target) => squaredDistance(board, point, target))));
    const best = ends.length > 0 ? ends : within.filter((_, index) => gaps[index] === Math.min(...gaps));
    const points = best.map(({ point }) => point);
    assert.equal(assertLegalPath(question, router.closestPath(...ask), points), costAsNumber(best[0].cost));
  },

  "the smoothed path"(router, board, draw) {
    const { ask, question } = drawRoute(board, draw);
    const smooth = router.smoothPath(...ask);
    const isPlain =
      !board.squares.some((byte) => byte >= FIRST_TERRAIN) && board.links.length === 0 && board.wrap === "NONE";
    if (!isPlain || board.turnCost || !["ORTHOGONAL", "KING", "OCTILE"].includes(board.movement)) {
      return assert.equal(smooth, null);
    }
    const { ends } = referenceSearch(question);
    if (ends.length === 0) return assert.deepEqual(smooth, []);
    assert.deepEqual(smooth[0], question.start);
    assert.ok(ends.some(({ point }) => keyOf(point) === keyOf(smooth.at(-1))));
    smooth.slice(1).forEach((to, index) => {
      const isMove = movesFrom(question, smooth[index]).some((move) => keyOf(move.to) === keyOf(to));
      assert.ok(isMove || isInSight(question, smooth[index], to), "a short cut touches a wall");
      if (index > 0) assert.ok(!isInSight(question, smooth[index - 1], to), "a square could be dropped");
    });
  },

  "the move tree"(router, board, { open, any, maybe, random, some }) {
    const starts = some(open, 3);
    const options = { blocked: maybe(() => some(any, 4)), maxCost: maybe(() => random(60) / 10) };
    const question = {
      ...withBlocked(board, options.blocked, starts),
      maxSteps: null,
      maxCost: options.maxCost ?? null,
    };
    const expected = {};
    for (const { point, cost } of starts.flatMap((start) => referenceSearch({ ...question, start }).within)) {
      expected[keyOf(point)] = Math.min(expected[keyOf(point)] ?? Infinity, costAsNumber(cost));
    }
    const nodes = [...router.moveTree(starts, options)];
    assert.deepEqual(nodes.map(({ point, cost }) => [keyOf(point), cost]).sort(), Object.entries(expected).sort());
    assert.ok(nodes.every(({ parent, cost }) => (parent === null) === (cost === 0)));
  },

  "the distance matrix"(router, board, { open, some }) {
    const [from, to] = [some(open, 4), some(open, 4)];
    const expected = from
      .map((start) => reachAll({ ...board, start }))
      .map((reached) => to.map((end) => (reached.has(keyOf(end)) ? costAsNumber(reached.get(keyOf(end)).cost) : null)));
    assert.deepEqual(router.distanceMatrix(from, to), expected);
  },

  "the distance field"(router, board, { open, any, maybe, random, some }) {
    const targets = some(open, 3);
    const options = { blocked: maybe(() => some(any, 4)), maxCost: maybe(() => random(60) / 10) };
    if (board.turnCost) return assert.throws(() => router.distanceField(targets), { message: /turn cost/ });
    const field = router.distanceField(targets, options);
    const question = {
      ...withBlocked(board, options.blocked, []),
      targets,
      maxSteps: null,
      maxCost: options.maxCost ?? null,
    };
    const starts = some(any, 6);
    // It is checked at the end, since a later paint must not change it.
    return () => {
      for (const start of starts) {
        const cost = isOpen(question, start) ? referenceSearch({ ...question, start }).cost : null;
        assert.equal(field.cost(start), cost);
        assert.equal(field.costs[start.y * board.width + start.x], cost ?? Infinity);
        const path = [start];
        while (field.next(path.at(-1)) !== null && path.length <= field.costs.length)
          path.push(field.next(path.at(-1)));
        if (cost === null) assert.equal(path.length, 1);
        else assert.equal(assertLegalPath({ ...question, start }, path), cost);
      }
    };
  },
};

/** Returns the board after a random paint, which is the same board if the paint had to be refused. */
function paint(router, board, { any, random, some }) {
  const symbols = symbolsOf(board);
  const changes = some(() => ({ ...any(), symbol: symbols[random(random(3) === 0 ? symbols.length : 2)] }), 3);
  const painted = withSquares(board, changes);
  const hasOpenSquare = painted.squares.some((byte) => byte !== WALL);
  if (!hasOpenSquare) return board;
  if (board.maxSteps === null || moveCost(painted) !== null) return (router.paint(changes), painted);
  assert.throws(() => router.paint(changes), { code: "BAD_USER_INPUT", message: /maxSteps/ });
  return board;
}

const KINDS = {
  "squares with 4 or 8 moves": boards({ movements: ["ORTHOGONAL", "KING", "OCTILE"], maxSide: 12 }),
  jumps: boards({ movements: ["KNIGHT", "CUSTOM"] }),
  "mixed rules": boardsWithRules(),
};

for (const [kind, arbitrary] of Object.entries(KINDS)) {
  test(`${kind}: every answer is right between paints, prepared or not`, () => {
    const asked = new Set();
    const property = fc.property(arbitrary, fc.nat(), (first, seed) => {
      const original = structuredClone(first);
      const router = createRouter(first);
      const random = seededRandom(seed);
      const checks = [];
      let board = withSquares(first, []);
      for (let round = 0; round < 12; round++) {
        const free = squaresOf(board).filter((point) => isOpen(board, point));
        const draw = {
          random,
          open: () => free[random(free.length)],
          any: () => ({ x: random(board.width), y: random(board.height) }),
          maybe: (make) => (random(3) === 0 ? make() : undefined),
          some: (make, most) => Array.from({ length: 1 + random(most) }, make),
        };
        const [name, ask] = Object.entries(QUESTIONS)[random(2) === 0 ? random(2) : random(7)];
        if (random(4) === 0) router.prepare();
        if (free.length > 0) checks.push(ask(router, board, draw));
        if (random(3) === 0) board = paint(router, board, draw);
        asked.add(name);
      }
      for (const check of checks) check?.();
      assert.deepEqual(structuredClone(first), original);
    });
    fc.assert(property, seeded(150));
    assert.equal(asked.size, 7);
  });
}

describe("bad input names its cause, and leaves the router as it was", () => {
  const at = (x, y) => ({ x, y });
  const [from, to] = [at(0, 0), at(2, 0)];
  const wall = { x: 1, y: 0, symbol: "1" };
  const REFUSED = [
    [(router) => router.route(from, to, { block: [] }), /unknown field "block"/],
    [(router) => router.route(from, to, { blocked: [at(3, 0)] }), /blocked\[0\] \(3, 0\) is outside/],
    [(router) => router.route(from, to, { blocked: at(1, 0) }), /blocked is an object, and must be a list/],
    [(router) => router.route(from, to, { within: -1 }), /within is -1/],
    [(router) => router.route(from, to, { heading: "UP_LEFT" }), /ORTHOGONAL has no such move/],
    [(router) => router.route(from, []), /targets is empty/],
    [(router) => router.route(from, [to, at(1, 1)]), /targets\[1\] \(1, 1\) is on a wall/],
    [(router) => router.moveTree(from, { within: 1 }), /unknown field "within"/],
    [(router) => router.distanceField(to, { maxSteps: 1 }), /unknown field "maxSteps"/],
    [(router) => router.distanceField(to).cost(at(0, -1)), /from \(0, -1\) is outside/],
    [(router) => router.distanceMatrix([from], [at(9, 9)]), /to\[0\] \(9, 9\) is outside/],
    [(router) => router.paint([wall, { x: 3, y: 0, symbol: "1" }]), /squares\[1\] \(3, 0\) is outside/],
    [(router) => router.paint([wall, { x: 0, y: 1, symbol: "?" }]), /squares\[1\].symbol is "\?"/],
    [(router) => router.paint(wall), /squares is an object, and must be a list/],
  ];
  for (const [ask, message] of REFUSED) {
    test(message.source, () => {
      const router = createRouter(defineBoard({ grid: "S0E\n010" }));
      router.prepare();
      assert.throws(() => ask(router), { code: "BAD_USER_INPUT", message });
      assert.equal(router.route(from, to).cost, 2);
    });
  }
});
