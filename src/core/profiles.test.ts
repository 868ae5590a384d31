import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { boards, boardsWithRules, makeBoard, seeded, symbolsOf } from "../../test/support/boards.js";
import { askAny, drawOn, paint, withSquares } from "../../test/support/questions.js";
import { at, seededRandom } from "../../test/support/samples.js";
import { defineBoard } from "../formats/define.js";
import { createRouter as routerFor } from "../index.js";
import { FIRST_TERRAIN, moveCost, WALL } from "./board/board.js";
import { MOVEMENTS } from "./graph/movement.js";
import { createRouter } from "./router.js";
import { solve } from "./solve.js";

function drawProfile(board, random) {
  const pick = (...items) => items[random(items.length)];
  const sometimes = (fields) => (random(4) === 0 ? fields : {});
  const movement = pick(...MOVEMENTS);
  const meaning = () =>
    pick({ wall: true }, { cost: 1 }, { cost: 1 }, { cost: 2.5 }, { cost: 0.3 }, { exits: ["RIGHT", "UP"] });
  return {
    legend: symbolsOf(board).flatMap((symbol) => (random(3) === 0 ? [{ symbol, ...meaning() }] : [])),
    ...sometimes({ movement, offsets: movement === "CUSTOM" ? [at(1, 0), at(0, 1), at(-1, -1)] : null }),
    ...sometimes(
      pick(
        { agentSize: 2, agentRadius: null },
        { agentSize: null, agentRadius: 1 },
        { agentSize: null, agentRadius: null },
      ),
    ),
    ...sometimes({ turnCost: pick(null, 0.5), heading: pick(null, "RIGHT") }),
  };
}

/** The map that a user would define with the board's squares, and the profiles' rules in turn. It throws if that is refused. */
function mapUnder(board, profiles) {
  const { name, width, height, squares, squareCost, start, targets, legend, maxSteps, ...rules } = board;
  const meanings = new Map([
    ["0", { cost: 1 }],
    ["1", { wall: true }],
    ...legend.map(({ symbol, keep, ...rest }) => [symbol, rest]),
  ]);
  if (rules.movement !== "CUSTOM") rules.offsets = null;
  for (const { legend: entries, ...changes } of profiles) {
    if (changes.movement && changes.movement !== rules.movement) rules.corners = null;
    Object.assign(rules, changes);
    for (const { symbol, ...meaning } of entries) meanings.set(symbol, meaning);
  }
  const letter = (byte) => "abcdefghij"[byte];
  const grid = Array.from({ length: height }, (_, y) =>
    Array.from(squares.subarray(y * width, (y + 1) * width), letter).join(""),
  );
  const letters = [...meanings.values()].map((meaning, byte) => ({ symbol: letter(byte), ...meaning }));
  const { mapOnly, ...map } = defineBoard({ ...rules, grid, format: "ROWS", legend: letters, mapOnly: true });
  return withSquares({ ...map, targets: [], maxSteps: moveCost(map) === null ? null : maxSteps }, []);
}

/** Gives some of the open squares a kept symbol. */
function withKeptSymbol(board, random) {
  const byte = FIRST_TERRAIN + board.legend.length;
  const squares = withSquares(board, []).squares.map((old) => (old === 0 && random(3) === 0 ? byte : old));
  return { ...board, squares, legend: [...board.legend, { symbol: "k", cost: 1, keep: true }] };
}

describe("a profile", () => {
  it("gives every answer of a map made with its rules, also after paints through any router", () => {
    const counts = { made: 0, refused: 0 };
    const maps = fc.oneof(boards({ movements: ["ORTHOGONAL", "KING", "OCTILE"], maxSide: 10 }), boardsWithRules());
    const property = fc.property(maps, fc.nat(), (drawn, seed) => {
      const random = seededRandom(seed);
      let board = random(2) === 0 ? withKeptSymbol(drawn, random) : withSquares(drawn, []);
      const original = structuredClone(board);
      const first = board;
      const family = [{ router: createRouter(board), profiles: [] }];
      const checks = [];
      for (let round = 0; round < 16; round++) {
        const { router, profiles } = family[random(family.length)];
        if (round % 4 === 0) {
          const added = [...profiles, drawProfile(board, random)];
          try {
            mapUnder(board, added);
          } catch ({ code, field }) {
            assert.throws(() => router.withProfile(added.at(-1)), { code, field });
            counts.refused++;
            continue;
          }
          family.push({ router: router.withProfile(added.at(-1)), profiles: added });
          counts.made++;
        } else if (random(3) === 0) {
          board = paint(router, board, drawOn(board, random));
        } else {
          checks.push(askAny(router, mapUnder(board, profiles), random).check);
          const { x, y } = drawOn(board, random).any();
          assert.equal(router.symbolAt({ x, y }), symbolsOf(board)[board.squares[y * board.width + x]]);
        }
      }
      for (const check of checks) check?.();
      assert.deepEqual(structuredClone(first), original);
    });
    fc.assert(property, seeded(300));
    assert.ok(counts.made > 700 && counts.refused > 50, JSON.stringify(counts));
  });

  it("catches up with more paints than the log holds", () => {
    const router = routerFor({ width: 100, height: 100 });
    const flier = router.withProfile({ legend: [{ symbol: "1", cost: 2 }] });
    flier.prepare();
    const all = Array.from({ length: 10_000 }, (_, square) => at(square % 100, Math.floor(square / 100)));
    for (const symbol of "101") router.paint(all.map((point) => ({ ...point, symbol })));
    assert.equal(flier.route(at(0, 0), at(99, 99)).cost, 2 * 198);
  });

  it("can name terrain as the map's input wrote it", () => {
    const router = routerFor({ grid: [[0, 42, 0]], legend: [{ symbol: "42", cost: 5 }] });
    assert.equal(router.withProfile({ legend: [{ symbol: "42", cost: 2 }] }).route(at(0, 0), at(2, 0)).cost, 3);
  });

  it("is refused before it allocates the squares of a huge knight board", () => {
    const router = routerFor({ size: 100_000 });
    for (const profile of [{ movement: "KING" }, { legend: [{ symbol: "0", cost: 2 }] }, { agentSize: 2 }]) {
      assert.throws(() => router.withProfile(profile), { code: "LIMIT_EXCEEDED", limit: "MAX_SQUARES" });
    }
  });

  const REFUSED = [
    [{ legend: [{ symbol: "f", cost: 2 }] }, "legend[0].symbol", /"f", which the map does not keep.*keep: true/],
    [
      {
        legend: [
          { symbol: "0", cost: 2 },
          { symbol: "1", cost: 0 },
        ],
      },
      "legend[1].cost",
      /must be from 0.01/,
    ],
    [{ movement: "FLYING" }, "movement", /must be ORTHOGONAL/],
    [{ agentSize: 2, agentRadius: 1 }, "agentRadius", /only one/],
    [{ wrap: "BOTH" }, "profile.wrap", /unknown field "wrap"/],
    [null, "profile", /must be an object/],
  ];
  for (const [profile, field, message] of REFUSED) {
    it(`is refused with the field ${field}, and leaves the router usable`, () => {
      const router = routerFor({ grid: "0f0", legend: [{ symbol: "f", cost: 1 }] });
      assert.throws(() => router.withProfile(profile), { code: "BAD_USER_INPUT", field, message });
      assert.equal(router.route(at(0, 0), at(2, 0)).cost, 2);
    });
  }
});

describe("a kept symbol that costs 1", () => {
  it("changes neither the path nor the work of a search", () => {
    for (const movement of ["ORTHOGONAL", "OCTILE"] as const) {
      const squares = new Uint8Array(64 * 64).map((_, square) => (square % 64 === 32 && square < 60 * 64 ? WALL : 0));
      const plain = makeBoard({ width: 64, height: 64, movement, squares, targets: [at(63, 0)] });
      const kept = withKeptSymbol(plain, seededRandom(1));
      assert.deepEqual(solve(kept), solve(plain));
      const [ours, theirs] = [kept, plain].map((board) => {
        const router = createRouter(board);
        return [router.smoothPath(board.start, board.targets), router.work.states];
      });
      assert.deepEqual(ours, theirs);
      assert.ok(ours[0].length > 2);
    }
  });
});

describe("a large agent", () => {
  const LEFT = { symbol: "<", exits: ["LEFT"], entries: ["LEFT"] };
  const RIGHT = { symbol: ">", exits: ["RIGHT"], entries: ["RIGHT"] };
  const solved = (grid, fields) => solve(defineBoard({ grid, agentSize: 2, ...fields }));

  it("obeys the one-way squares under all of its body", () => {
    assert.equal(solved("S00000E0\n000<<000", { legend: [LEFT] }).state, "UNREACHABLE");
    assert.equal(solved("E00000S0\n000<<000", { legend: [LEFT] }).steps, 6);
  });

  it("drives along two lanes side by side", () => {
    assert.equal(solved("S0>>>0E0\n00>>>000", { legend: [RIGHT] }).steps, 6);
  });

  it("cannot stand across a thin wall, not even at an end", () => {
    const legend = [
      { symbol: "_", exits: ["UP", "RIGHT", "LEFT"] },
      { symbol: "-", exits: ["DOWN", "RIGHT", "LEFT"] },
    ];
    const grid = "00_000\n00-000\n000000";
    const state = (start, target) => solved(grid, { legend, start, target }).state;
    assert.equal(solved(grid, { legend, start: at(0, 0), target: at(4, 0) }).steps, 6);
    assert.deepEqual(
      [state(at(0, 0), at(2, 0)), state(at(2, 0), at(0, 0)), state(at(2, 0), at(2, 0))],
      Array(3).fill("UNREACHABLE"),
    );
  });

  it("keeps its whole body clear on a smoothed path", () => {
    const board = defineBoard({ grid: ["S000000", "0000000", "00000E0", "0010000"], agentSize: 2, movement: "OCTILE" });
    const path = createRouter(board).smoothPath(board.start, board.targets);
    assert.equal(path.length, 3);
    assert.ok(path[1].x >= 3, `it turns at (${path[1].x}, ${path[1].y})`);
  });

  it("is blocked without a list of all the positions that a blocked square rules out", () => {
    const router = routerFor({ width: 600, height: 600, agentRadius: 300 });
    const blocked = [at(300, 0)];
    assert.equal(router.route(at(0, 100), at(599, 100), { blocked }).steps, 599 + 2 * 201);
    assert.equal(router.distanceField(at(599, 100), { blocked }).cost(at(0, 100)), 599 + 2 * 201);
  });
});
