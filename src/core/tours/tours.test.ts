import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import fc from "fast-check";
import { boards, boardsWithRules, boardsWithThinWalls, seeded } from "../../../test/support/boards.js";
import { drawOn } from "../../../test/support/questions.js";
import { seededRandom } from "../../../test/support/samples.js";
import { assertLegalTour, referenceTour } from "../../../test/support/tours.js";
import { createRouter, defineBoard, findTour } from "../../index.js";
import { createRouter as createInternal, publicPart } from "../router.js";

const at = (x, y) => ({ x, y });
const range = (length) => Array.from({ length }, (_, index) => index);

/** The tour, checked move by move if there is one. */
function tourOn(map, input) {
  const tour = findTour(createRouter(map), input);
  if (tour.state === "SOLVED") assertLegalTour(defineBoard({ ...map, mapOnly: true }), input, tour);
  return tour;
}

const KINDS = {
  "every movement": boards({ maxSide: 6 }),
  "mixed rules": boardsWithRules({ maxSide: 5 }),
  "large agents among thin walls and lanes": fc
    .tuple(boardsWithThinWalls(["ORTHOGONAL", "OCTILE"], 5), fc.constantFrom(1, 2))
    .map(([board, agentSize]) => ({ ...board, agentSize })),
};

for (const [kind, arbitrary] of Object.entries(KINDS)) {
  test(`${kind}: a small tour costs the least of every order and square`, () => {
    const states = new Set();
    const property = fc.property(arbitrary, fc.nat(), (board, seed) => {
      const { open, any, maybe, random, some } = drawOn(board, seededRandom(seed));
      if (open === null) return;
      const start = open();
      const forms = [open, open, () => ({ targets: some(open, 3) }), () => ({ target: any(), within: random(3) / 2 })];
      const input = {
        start,
        stops: some(() => forms[random(forms.length)](), board.turnCost ? 3 : 4),
        end: [null, start, open()][random(3)],
        keepOrder: random(3) === 0,
        blocked: maybe(() => some(any, 2)),
      };
      const tour = findTour(publicPart(createInternal(board)), input);
      const { cost, unreachable } = referenceTour(board, input);
      assert.deepEqual([tour.cost, tour.unreachable, tour.optimal], [cost, unreachable, cost !== null]);
      if (cost !== null) assertLegalTour(board, input, tour);
      else
        assert.deepEqual([tour.state, tour.order, tour.legs, tour.path, tour.steps], ["UNREACHABLE", [], [], [], null]);
      states.add(tour.state);
    });
    fc.assert(property, seeded(250));
    assert.equal(states.size, 2);
  });
}

describe("the cases with proved optima", () => {
  const cases = JSON.parse(readFileSync(new URL("../../../test/cases/tours.json", import.meta.url), "utf8"));
  for (const { name, map, expect, ...input } of cases) {
    test(name, () => {
      const { cost } = tourOn(map, input);
      assert.ok(
        cost > expect.cost - 1e-6 && cost < expect.cost * (input.stops.length > 50 ? 1.02 : 1) + 1e-6,
        `${cost}`,
      );
    });
  }

  test("a router that has been used and prepared gives the same order and cost", () => {
    const { map, start, stops } = cases.find(({ name }) => name === "maze-25-open");
    const router = createRouter(map);
    const first = findTour(router, { start, stops });
    router.prepare();
    const second = findTour(router, { start, stops });
    assert.deepEqual([second.order, second.cost, second.optimal], [first.order, first.cost, false]);
  });
});

test("14 stops of two squares are exact, even with eight headings on each", () => {
  const stops = range(14).map((index) => ({
    targets: [at(1 + index, 1 + (index % 3)), at(14 - index, 5 + (index % 2))],
  }));
  const map = { width: 16, height: 8, movement: "OCTILE", turnCost: 0.5 };
  assert.equal(tourOn(map, { start: at(0, 0), stops }).optimal, true);
});

test("the heading carries over a stop, and a profile's rules apply", () => {
  const router = createRouter({ width: 3, height: 1 });
  const input = { start: at(0, 0), stops: [at(2, 0)], end: at(0, 0) };
  const { cost, legs } = findTour(router.withProfile({ turnCost: 5, heading: "DOWN" }), input);
  assert.deepEqual([cost, legs.map((leg) => leg.cost)], [19, [7, 12]]);
  assert.equal(findTour(router, input).cost, 4);
});

test("a stop with inSight is visited on a square that can see it", () => {
  const router = createRouter({ grid: ["0100", "0100", "0000"] });
  const ask = (inSight) => findTour(router, { start: at(0, 0), stops: [{ target: at(2, 0), within: 2, inSight }] });
  assert.deepEqual([ask(false).steps, ask(true).path.at(-1)], [0, at(2, 2)]);
});

test("keepOrder takes more squares than a free order does", () => {
  const stops = range(60).map((index) => ({ target: at(index % 2 === 0 ? 29 : 0, 15), within: 9 }));
  const input = { start: at(0, 15), stops };
  assert.equal(tourOn({ width: 30, height: 30 }, { ...input, keepOrder: true }).cost, 20 + 59 * 11);
  assert.throws(() => tourOn({ width: 30, height: 30 }, input), { limit: "MAX_TOUR_STATES", message: /keepOrder/ });
});

describe("one-way moves, past the exact size", () => {
  const legend = [{ symbol: ">", exits: ["RIGHT"], entries: ["RIGHT"] }];
  /** Two rows that part at the left edge. Each fourth square lets nothing back. */
  const fork = (length) => ({
    grid: ["0" + ">000".repeat(length), "0" + "1111".repeat(length), "0" + ">000".repeat(length)],
    legend,
  });
  const shuffled = (count) => range(count).map((index) => 1 + ((index * 7) % count));

  for (const turnCost of [0, 1]) {
    test(`the possible order is found, with a turn cost of ${turnCost}`, () => {
      const stops = shuffled(40).map((x) => at(x, 0));
      assert.equal(tourOn({ ...fork(10), turnCost }, { start: at(0, 0), stops }).cost, 40);
    });

    test(`stops on both branches are proved impossible, with a turn cost of ${turnCost}`, () => {
      const stops = shuffled(40).map((x) => at(x, x === 9 ? 2 : 0));
      const { state, unreachable } = tourOn({ ...fork(10), turnCost }, { start: at(0, 0), stops });
      assert.deepEqual([state, unreachable], ["UNREACHABLE", []]);
    });
  }

  test("where a stop's squares cannot reach one another, failing is LIMIT_EXCEEDED", () => {
    const stops = shuffled(40).map((x) => ({ targets: [at(x, 0), at(x, 2)] }));
    assert.equal(tourOn(fork(10), { start: at(0, 0), stops: [...stops, at(3, 2)] }).cost, 42);
    assert.throws(() => tourOn(fork(10), { start: at(0, 0), stops: [...stops, at(3, 2), at(3, 0)] }), {
      code: "LIMIT_EXCEEDED",
      limit: "MAX_EXACT_TOUR",
    });
  });

  test("with landmarks for the far costs, a far stop that must come first does", () => {
    const grid = ["0".repeat(401), "1".repeat(401), "0".repeat(401), ...range(700).map(() => "1".repeat(401))];
    const links = [at(0, 0), at(400, 0)].map((from) => ({ from, to: at(0, 2), cost: 1, oneWay: true }));
    const stops = range(80).map((x) => (x === 1 ? at(400, 0) : at(x, 2)));
    assert.equal(tourOn({ grid, links }, { start: at(0, 0), stops }).cost, 480);
  });

  test("with landmarks for the far costs, the only order is still found", () => {
    const { grid } = fork(100);
    const map = { grid: [...grid, ...range(700).map(() => "1".repeat(401))], legend };
    const stops = shuffled(80).map((index) => at(5 * index, 0));
    assert.equal(tourOn(map, { start: at(0, 0), stops }).cost, 400);
    assert.equal(tourOn(map, { start: at(0, 0), stops: [...stops, at(3, 2)] }).state, "UNREACHABLE");
  });
});

test("with landmarks for the far costs, stops round a rectangle are taken in turn", () => {
  const side = range(20).map((index) => 20 * index);
  const stops = side.flatMap((step) => [at(step, 0), at(400, step), at(400 - step, 400), at(0, 400 - step)]);
  assert.equal(tourOn({ width: 512, height: 512 }, { start: at(0, 0), stops, end: at(0, 0) }).cost, 1600);
});

describe("bad input names its cause", () => {
  const router = createRouter({ grid: ["000", "010"] });
  const [start, wall] = [at(0, 0), at(1, 1)];
  for (const [input, field, message] of [
    [{ stops: [] }, "stops", /is empty/],
    [{ stops: undefined }, "stops", /is missing, and must be a list/],
    [{ stops: [start, null] }, "stops[1]", /is null, and must be a point/],
    [{ stops: [start, at(3, 0)] }, "stops[1]", /outside the 3×2 board/],
    [{ stops: [start, wall] }, "stops[1]", /is on a wall/],
    [{ stops: [{ targets: [start, wall] }] }, "stops[0].targets[1]", /is on a wall/],
    [{ stops: [{ target: at(0, 2), within: 1 }] }, "stops[0].target", /outside/],
    [{ stops: [{ ...wall, within: 1 }] }, "stops[0]", /write it as \{target/],
    [{ stops: [{}] }, "stops[0]", /either target or targets/],
    [{ stops: [{ target: start, targets: [start] }] }, "stops[0]", /either target or targets/],
    [{ stops: [{ targets: [] }] }, "stops[0].targets", /is empty/],
    [{ stops: [{ target: start, within: -1 }] }, "stops[0].within", /is -1/],
    [{ stops: [{ target: start, inSight: true }] }, "stops[0].inSight", /needs within/],
    [{ stops: [{ target: start, near: 1 }] }, "stops[0].near", /unknown field/],
    [{ start: wall }, "start", /is on a wall/],
    [{ end: wall }, "end", /is on a wall/],
    [{ keepOrder: "yes" }, "keepOrder", /true or false/],
    [{ blocked: [at(9, 9)] }, "blocked[0]", /outside/],
    [{ ordered: true }, "ordered", /unknown field/],
  ] as any[]) {
    test(`${field}: ${message.source}`, () => {
      assert.throws(() => findTour(router, { start, stops: [start], ...input }), {
        code: "BAD_USER_INPUT",
        field,
        message,
      });
    });
  }

  test("a copy of a router", () => {
    assert.throws(() => findTour({ ...router }, { start, stops: [start] }), {
      field: "router",
      message: /createRouter/,
    });
  });
});

test("each limit is named", () => {
  const router = createRouter({ width: 2048, height: 2048 });
  const start = at(0, 0);
  for (const [stops, limit] of [
    [range(1001).map(() => start), "MAX_TOUR_STOPS"],
    [range(4).map(() => ({ target: at(500, 500), within: 100 })), "MAX_TOUR_SQUARES"],
    [range(1000).map((x) => ({ target: at(x + 1, 5), within: 1 })), "MAX_TOUR_STATES"],
    [range(60).map((index) => ({ target: at(34 * index, 2040), within: 4 })), "MAX_TOUR_WORK"],
  ] as any[]) {
    assert.throws(() => findTour(router, { start, stops }), { code: "LIMIT_EXCEEDED", limit, field: "stops" });
  }
});

test("a tour with too many steps is refused", () => {
  const stops = range(1000).map((index) => at(index % 2 === 0 ? 10_001 : 0, 0));
  const input = { start: at(0, 0), stops, keepOrder: true };
  assert.throws(() => findTour(createRouter({ width: 10_002, height: 1 }), input), { limit: "MAX_TOUR_STEPS" });
});
