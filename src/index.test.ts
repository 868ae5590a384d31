import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import * as library from "./index.js";

const { defineBoard, solve } = library;
const MAZE = "S000\n1100\n0000\nE000";
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

const NEED_EVERY_SQUARE = [
  "closestPath",
  "countShortestPaths",
  "moveTree",
  "pathsInProgress",
  "searchSteps",
  "shortestPaths",
  "straightestPath",
  "text",
];
const TAKE_A_BOARD = [...NEED_EVERY_SQUARE, "createRouter", "smoothPath", "solve", "validMoves"];

test("exports these and nothing else", () => {
  assert.deepEqual(
    Object.keys(library).sort(),
    [...TAKE_A_BOARD, "createFleet", "defineBoard", "findPlan", "findTour", "PathboardError"].sort(),
  );
});

for (const file of ["examples.json", "reported.json", "rules.json"]) {
  describe(file, () => {
    const cases = JSON.parse(readFileSync(new URL(`../test/cases/${file}`, import.meta.url), "utf8"));
    for (const { name, board: input, expect } of cases) {
      test(name, () => {
        if (expect.error) return assert.throws(() => defineBoard(input), { code: expect.error });
        const board = defineBoard(input);
        const answers = () => ({
          state: solve(board).state,
          cost: solve(board).cost,
          path: solve(board).path.map(({ x, y }) => [x, y]),
          pathCount: String(library.countShortestPaths(board)),
          reachable: [...library.moveTree(board)].length,
        });
        const first = answers();
        assert.deepEqual(first, { ...first, ...expect });
        assert.deepEqual(answers(), first);
      });
    }
  });
}

test("answers come as points", () => {
  const board = defineBoard({ grid: MAZE });
  const straightest = points([0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [2, 3], [1, 3], [0, 3]);
  const paths = [...library.shortestPaths(board)];
  assert.equal(paths.length, 3);
  assert.deepEqual(paths[0], straightest);
  assert.deepEqual(library.straightestPath(board), straightest);
  assert.deepEqual(library.validMoves(board, { x: 2, y: 1 }), points([2, 0], [3, 1], [2, 2]));
  assert.deepEqual(library.createRouter(board).route({ x: 3, y: 0 }, { x: 3, y: 3 }).waypoints, points([3, 0], [3, 3]));
  assert.deepEqual([...library.searchSteps(board)].at(-1).paths, 3n);
  assert.deepEqual([...library.moveTree(board, { maxSteps: 1 })].at(-1), {
    point: { x: 1, y: 0 },
    parent: { x: 0, y: 0 },
    steps: 1,
    cost: 1,
  });
  assert.match(library.text(board), /S[^]*E/);
});

test("a search that gives up shows how far it got", () => {
  const board = defineBoard({ grid: MAZE, maxSteps: 2 });
  assert.deepEqual(library.straightestPath(board), []);
  assert.deepEqual([...library.shortestPaths(board)], []);
  assert.deepEqual([...library.pathsInProgress(board)], [points([0, 0], [1, 0], [2, 0])]);
  assert.deepEqual(library.closestPath(board), points([0, 0]));
});

test("more paths than could ever be listed come one at a time", () => {
  const board = defineBoard({ width: 200, height: 200, start: { x: 0, y: 0 }, target: { x: 199, y: 199 } });
  const [first, second] = library.shortestPaths(board);
  assert.equal(first.length, 399);
  assert.notDeepEqual(first, second);
});

test("a huge knight board is refused at once by answers that need every square, and by no other", () => {
  const board = defineBoard({ size: 100_000, start: { x: 0, y: 0 }, target: { x: 2, y: 4 } });
  for (const name of NEED_EVERY_SQUARE) assert.throws(() => library[name](board), { code: "LIMIT_EXCEEDED" }, name);
  assert.deepEqual(library.validMoves(board, board.start), points([2, 1], [1, 2]));
  assert.equal(solve(board).steps, 2);
});

test("only what defineBoard returned is taken as a board", () => {
  const board = defineBoard({ grid: MAZE });
  for (const name of TAKE_A_BOARD) {
    const inputs = name === "createRouter" ? [] : [{ grid: MAZE }];
    for (const other of [undefined, null, MAZE, [[0]], ...inputs, { ...board, start: { x: -5, y: 0 } }]) {
      assert.throws(() => library[name](other), { code: "BAD_USER_INPUT", message: /defineBoard/ }, name);
    }
  }
  assert.throws(() => (board.start = { x: -5, y: 0 }), TypeError);
});

test("a second argument to defineBoard cannot change the limits", () => {
  const input = { width: 5000, height: 5000, start: { x: 0, y: 0 }, target: { x: 1, y: 0 } };
  assert.throws(() => defineBoard(input, { squares: Infinity }), { code: "LIMIT_EXCEEDED" });
});

test("misspelt bounds are refused", () => {
  const board = defineBoard({ grid: MAZE });
  assert.throws(() => library.moveTree(board, { maxStep: 1 }), { code: "BAD_USER_INPUT", message: /maxStep/ });
  assert.throws(() => library.moveTree(board, 3), { code: "BAD_USER_INPUT" });
});

test("defineBoard and createRouter can be passed to map", () => {
  const [{ route }] = [{ grid: MAZE }].map(defineBoard).map(library.createRouter);
  assert.equal(route({ x: 0, y: 0 }, { x: 0, y: 3 }).steps, 7);
});

test("a router has the documented methods and no others", () => {
  assert.deepEqual(Object.keys(library.createRouter({ grid: MAZE })).sort(), [
    ...["canSee", "closestPath", "distanceField", "distanceMatrix", "height", "moveTree", "paint", "prepare", "route"],
    ...["smoothPath", "startRoute", "symbolAt", "validMoves", "width", "withProfile"],
  ]);
});

test("a router's map needs no ends, takes S and E for open squares, and is painted with its own symbols", () => {
  const legend = [
    { symbol: "T", wall: true },
    { symbol: "~", cost: 4 },
  ];
  const { route, paint } = library.createRouter({ grid: "S0E\n000", legend });
  const [from, to] = points([0, 0], [2, 0]);
  assert.equal(route(from, to).cost, 2);
  paint([{ x: 1, y: 0, symbol: "T" }]);
  assert.equal(route(from, to).cost, 4);
  paint([{ x: 1, y: 1, symbol: "~" }]);
  assert.equal(route(from, to).cost, 7);
  assert.throws(() => library.createRouter({ grid: MAZE, start: from }), { code: "BAD_USER_INPUT", message: /start/ });
});

test("smoothPath cuts across open ground, is empty without a path, and is null on terrain", () => {
  assert.deepEqual(library.smoothPath(defineBoard({ grid: "S000\n0000\n000E" })), points([0, 0], [3, 2]));
  assert.deepEqual(library.smoothPath(defineBoard({ grid: "S1E" })), []);
  assert.equal(library.smoothPath(defineBoard({ grid: "S~E", legend: [{ symbol: "~", cost: 2 }] })), null);
});

test("a board without rules has the fields that it had in the first release, and the rules' defaults", () => {
  assert.deepEqual(
    { ...defineBoard({ grid: "S~E", legend: [{ symbol: "~", cost: 2 }] }) },
    {
      name: null,
      width: 3,
      height: 1,
      squares: Uint8Array.of(0, 2, 0),
      legend: [{ symbol: "~", cost: 2 }],
      squareCost: null,
      movement: "ORTHOGONAL",
      corners: null,
      offsets: points([0, -1], [1, 0], [0, 1], [-1, 0]),
      start: { x: 0, y: 0 },
      targets: points([2, 0]),
      maxSteps: null,
      maxCost: null,
      wrap: "NONE",
      links: [],
      agentSize: null,
      agentRadius: null,
      turnCost: null,
      heading: null,
    },
  );
});

test("an error is a PathboardError with the field at fault, and the limit that was passed", () => {
  const grid = "S.E";
  const outside = { x: 9, y: 0 };
  for (const [input, field, limit] of [
    [
      {
        grid,
        legend: [
          { symbol: "a", cost: 2 },
          { symbol: "b", cost: 0 },
        ],
      },
      "legend[1].cost",
    ],
    [{ grid, legend: [{ symbol: "a", exits: ["UP", "NORTH"] }] }, "legend[0].exits[1]"],
    [{ grid, legend: [{ symbol: "a", wall: true, keep: true }] }, "legend[0].keep"],
    [
      {
        grid,
        legend: [
          { symbol: "a", wall: true },
          { symbol: "a", cost: 2 },
        ],
      },
      "legend[1].symbol",
    ],
    [{ grid, legend: [{ symbol: "a", price: 2 }] }, "legend[0].price"],
    [{ grid, targets: [{ x: 1, y: 0 }, outside] }, "targets[1]"],
    [{ grid, links: [{ from: { x: 0, y: 0 }, to: outside }] }, "links[0].to"],
    [{ grid, start: { x: 0.5, y: 0 } }, "start.x"],
    [{ grid, movement: "OCTILE", maxSteps: 3 }, "maxSteps"],
    [{ grid, movement: "KNIGHT", turnCost: 1 }, "turnCost"],
    [{ grid, format: "XML" }, "format"],
    [{ grid, maxStep: 3 }, "maxStep"],
    [{ grid: "S.." }, "target"],
    [{ grid: "S?E" }, "grid"],
    [{ grid, walls: Array(100_001) }, "walls", "MAX_LIST_ENTRIES"],
    [{ width: 5000, height: 5000 }, undefined, "MAX_SQUARES"],
  ] as any[]) {
    assert.throws(
      () => defineBoard(input),
      (error) => {
        assert.ok(error instanceof library.PathboardError);
        assert.deepEqual([error.field, error.limit], [field, limit], error.message);
        return true;
      },
    );
  }
});

test("a warning has a message and a line, and nothing else", () => {
  const warnings: object[] = [];
  defineBoard({ grid: "2 3\nS00\n00E" }, { onWarning: (warning) => warnings.push(warning) });
  assert.deepEqual(warnings, [{ message: 'line 1: skipped "2 3", which gives the size of the board', line: 1 }]);
});

test("a map without ends is drawn and routed on, and has no path of its own", () => {
  const board = defineBoard({ grid: "#S.\n..E", mapOnly: true });
  assert.equal(library.text(board), "# . .\n. . .");
  assert.equal(library.createRouter(board).route({ x: 1, y: 0 }, { x: 0, y: 1 }).steps, 2);
  for (const name of TAKE_A_BOARD.filter((each) => !["text", "createRouter", "validMoves"].includes(each))) {
    assert.throws(() => library[name](board), { code: "BAD_USER_INPUT", message: /mapOnly/ }, name);
  }
});
