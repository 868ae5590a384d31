// Random questions for a router, each checked against a freshly defined board and the tests' own Dijkstra.
import assert from "node:assert/strict";
import { FIRST_TERRAIN, moveCost, WALL } from "../../src/core/board/board.js";
import { solve } from "../../src/core/solve.js";
import { defineAgain, makeBoard, symbolsOf } from "./boards.js";
import {
  assertLegalPath,
  costAsNumber,
  covers,
  directionsOf,
  fits,
  isHexes,
  isOpen,
  keyOf,
  movesFrom,
  reachAll,
  referenceSearch,
  squaredDistance,
  squaresOf,
} from "./reference.js";

export function withSquares(board, changes) {
  const squares = board.squares?.slice() ?? new Uint8Array(board.width * board.height);
  for (const { x, y, symbol } of changes) squares[y * board.width + x] = symbolsOf(board).indexOf(symbol);
  const { width, height, legend } = board;
  return { ...board, squares, squareCost: makeBoard({ width, height, legend, squares }).squareCost };
}

export function withBlocked(board, blocked, starts) {
  const walls = (blocked ?? []).filter((point) => !starts.some((start) => covers(board, start, point)));
  const painted = walls.map((point) => ({ ...point, symbol: "1" }));
  return { ...withSquares(board, painted), unblocked: board };
}

export function squaresWithin(board, targets, within) {
  if (!isHexes(board)) {
    return squaresOf(board).filter((point) =>
      targets.some((end) => Math.sqrt(squaredDistance(board, point, end)) <= within),
    );
  }
  const open = { ...board, squares: null, links: [], turnCost: null };
  const reached = targets.flatMap((start) => [...reachAll({ ...open, start }).values()]);
  return reached.filter(({ steps }) => steps <= within).map(({ point }) => point);
}

/** Whether a line touches the square with this centre and half side, or with `strictly` passes through its inside. */
function meetsSquare(a, b, { x, y }, half, strictly) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const gaps = [
    Math.abs(x - (a.x + b.x) / 2) - Math.abs(dx) / 2 - half,
    Math.abs(y - (a.y + b.y) / 2) - Math.abs(dy) / 2 - half,
    Math.abs((x - a.x) * dy - (y - a.y) * dx) - half * (Math.abs(dx) + Math.abs(dy)),
  ];
  return gaps.every((gap) => (strictly ? gap < 0 : gap <= 0));
}

function distanceToLine(a, b, point) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = Math.min(1, Math.max(0, ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(a.x + along * dx - point.x, a.y + along * dy - point.y);
}

/** Whether the agent's body stays clear of every wall on the straight way between two squares. */
function isClear(board, a, b) {
  const size = board.agentSize ?? 1;
  const walls = squaresOf(board).filter((_, square) => board.squares[square] === WALL);
  return walls.every((wall) => {
    if (board.agentRadius > 0.5) return distanceToLine(a, b, wall) > board.agentRadius;
    if (size === 1) return !meetsSquare(a, b, wall, 0.5, false);
    return !meetsSquare(a, b, { x: wall.x - (size - 1) / 2, y: wall.y - (size - 1) / 2 }, (size + 1) / 2, true);
  });
}

/** Draws a route's ends and options, and makes the board that has the same answer. */
export function drawRoute(board, { open, any, maybe, random, some }) {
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

export const QUESTIONS = {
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
    const isOpenFloor = ({ cost, exits, entries }) => cost === 1 && !exits && !entries;
    const isPlain =
      board.squares.every((byte) => byte < FIRST_TERRAIN || isOpenFloor(board.legend[byte - FIRST_TERRAIN])) &&
      board.links.length === 0 &&
      board.wrap === "NONE";
    if (!isPlain || board.turnCost || !["ORTHOGONAL", "KING", "OCTILE"].includes(board.movement)) {
      return assert.equal(smooth, null);
    }
    const { ends } = referenceSearch(question);
    if (ends.length === 0) return assert.deepEqual(smooth, []);
    assert.deepEqual(smooth[0], question.start);
    assert.ok(ends.some(({ point }) => keyOf(point) === keyOf(smooth.at(-1))));
    smooth.slice(1).forEach((to, index) => {
      const isMove = movesFrom(question, smooth[index]).some((move) => keyOf(move.to) === keyOf(to));
      assert.ok(isMove || isClear(question, smooth[index], to), "a short cut touches a wall");
      // A round agent keeps further from the walls than it has to.
      if (index > 0 && !(board.agentRadius > 0.5))
        assert.ok(!isClear(question, smooth[index - 1], to), "a square could be dropped");
    });
  },

  "a route in parts"(router, board, draw) {
    const { ask, question } = drawRoute(board, draw);
    const search = router.startRoute(...ask);
    let route = null;
    while (route === null) route = search.run(1 + draw.random(9));
    const expected = referenceSearch(question);
    assert.deepEqual([route.state, route.cost], [expected.state, expected.cost]);
    if (route.state === "SOLVED") assert.equal(assertLegalPath(question, route.path), route.cost);
  },

  "the closest path to any square"(router, board, { open, any }) {
    const question = { ...board, start: open(), targets: [any()] };
    const { within } = referenceSearch(question);
    const gaps = within.map(({ point }) => squaredDistance(board, point, question.targets[0]));
    const best = within.filter((_, index) => gaps[index] === Math.min(...gaps));
    const path = router.closestPath(question.start, question.targets[0]);
    assert.equal(
      assertLegalPath(
        question,
        path,
        best.map(({ point }) => point),
      ),
      costAsNumber(best[0].cost),
    );
  },

  "the valid moves"(router, board, { open }) {
    const from = open();
    assert.deepEqual(
      router.validMoves(from),
      movesFrom(board, from).map(({ to }) => to),
    );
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
      .map((reached) =>
        to.map((end) =>
          reached.has(keyOf(end)) && isOpen(board, end) ? costAsNumber(reached.get(keyOf(end)).cost) : null,
        ),
      );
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
export function paint(router, board, { any, random, some }) {
  const symbols = symbolsOf(board);
  const changes = some(() => ({ ...any(), symbol: symbols[random(random(3) === 0 ? symbols.length : 2)] }), 3);
  const painted = withSquares(board, changes);
  const hasOpenSquare = painted.squares.some((byte) => byte !== WALL);
  if (!hasOpenSquare) return board;
  if (board.maxSteps === null || moveCost(painted) !== null) return (router.paint(changes), painted);
  assert.throws(() => router.paint(changes), { code: "BAD_USER_INPUT", message: /maxSteps/ });
  return board;
}

/** The random choices for one question. An end may be across a thin wall. `open` is null if the agent fits nowhere. */
export function drawOn(board, random) {
  const free = squaresOf(board).filter((point) => fits(board, point));
  return {
    random,
    open: free.length === 0 ? null : () => free[random(free.length)],
    any: () => ({ x: random(board.width), y: random(board.height) }),
    maybe: (make) => (random(3) === 0 ? make() : undefined),
    some: (make, most) => Array.from({ length: 1 + random(most) }, make),
  };
}

/** Asks one question, and returns its name and any check that is left for later. */
export function askAny(router, board, random) {
  const questions = Object.entries(QUESTIONS);
  const [name, ask] = questions[random(2) === 0 ? random(2) : random(questions.length)];
  const draw = drawOn(board, random);
  if (random(4) === 0) router.prepare();
  return { name, check: draw.open === null ? undefined : ask(router, board, draw) };
}
