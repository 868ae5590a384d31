import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { boardsWithRules, seeded } from "../../../test/support/boards.js";
import { drawOn, drawRoute, withSquares } from "../../../test/support/questions.js";
import { costAsNumber, directionsOf, isOpen, keyOf, movesFrom } from "../../../test/support/reference.js";
import { at, seededRandom } from "../../../test/support/samples.js";
import { defineBoard } from "../../formats/define.js";
import { routeOf } from "../route.js";
import { createRouter } from "../router.js";
import { TrueDistance } from "./true-distance.js";

/** A rule whose answers are random, but the same for the same move and state. */
function drawRule(random, mayCost) {
  const states = [[undefined], [0, 1, 2], ["", "a", 1n, true]][random(3)];
  const extraCosts = mayCost ? [[0], [0, 0, 0.1, 0.2, 3], [0, Math.PI, 1 / 3]][random(3)] : [0];
  const answers = new Map();
  const answer = () =>
    random(6) === 0
      ? null
      : {
          state: random(3) === 0 ? states[random(states.length)] : undefined,
          extraCost: extraCosts[random(extraCosts.length)],
        };
  return {
    initial: states[0],
    step({ from, to, direction }, state) {
      const key = `${keyOf(from)} ${keyOf(to)} ${direction} ${typeof state} ${state}`;
      if (!answers.has(key)) answers.set(key, answer());
      return answers.get(key);
    },
    canEnd: random(3) === 0 ? (state) => state === states.at(-1) : undefined,
    waitCost: mayCost && random(3) === 0 ? random(3) / 2 : undefined,
  };
}

function stepsFrom(board, rule, { point, heading, state, cost }) {
  const moves = movesFrom(board, point, heading).map((move) => ({ ...move, cost: costAsNumber(move.cost) }));
  if (rule.waitCost !== undefined) moves.push({ move: -1, to: point, heading, cost: rule.waitCost });
  return moves.flatMap((move) => {
    const result = rule.step({ from: point, to: move.to, direction: directionsOf(board)[move.move] ?? null }, state);
    if (result === null) return [];
    return [
      {
        point: move.to,
        heading: move.heading,
        state: result.state ?? state,
        cost: cost + move.cost + result.extraCost,
      },
    ];
  });
}

const firstOf = (board, rule) => ({
  point: board.start,
  heading: board.turnCost ? board.heading : null,
  state: rule.initial,
  cost: 0,
});

/** Bellman-Ford over squares, headings and the rule's states, cheapest first. */
function reachPairs(board, rule) {
  const best = new Map();
  for (const queue = [firstOf(board, rule)]; queue.length > 0;) {
    const node = queue.shift();
    const key = `${keyOf(node.point)} ${node.heading} ${typeof node.state} ${node.state}`;
    if (best.get(key)?.cost <= node.cost + 1e-9) continue;
    best.set(key, node);
    queue.push(...stepsFrom(board, rule, node));
  }
  return [...best.values()].sort((a, b) => a.cost - b.cost);
}

const assertClose = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}`);

describe("a custom rule", () => {
  it("agrees with an independent search, for a route, a route in parts and a move tree", () => {
    const outcomes = { SOLVED: 0, UNREACHABLE: 0, TOO_FAR: 0, waits: 0 };
    const property = fc.property(boardsWithRules({ maxSide: 6 }), fc.nat(), (drawn, seed) => {
      const random = seededRandom(seed);
      const board = withSquares(drawn, []);
      const { ask, question } = drawRoute(board, drawOn(board, random));
      const rule = drawRule(random, question.maxSteps === null);
      const [start, targets, options] = ask;
      const router = createRouter(board);
      const bound = Math.min(
        question.maxCost ?? Infinity,
        (question.maxSteps ?? Infinity) * board.squareCost || (question.maxSteps ?? Infinity),
      );
      const all = reachPairs(question, rule);
      const within = all.filter(({ cost }) => cost <= bound + 1e-9);
      const isEnd = ({ point, state }) =>
        question.targets.map(keyOf).includes(keyOf(point)) && isOpen(question, point) && (rule.canEnd?.(state) ?? true);
      const pairsOf = (nodes) =>
        new Set(nodes.map(({ point, state }) => `${keyOf(point)} ${typeof state} ${state}`)).size;
      const end = within.find(isEnd);
      const expected = end ? "SOLVED" : pairsOf(within) < pairsOf(all) ? "TOO_FAR" : "UNREACHABLE";
      outcomes[expected]++;

      const search = router.startRoute(start, targets, { ...options, rule });
      let inParts = null;
      while (inParts === null) inParts = search.run(3);
      const asked = router.ask(start, targets, { ...options, rule });
      const guided = asked.startSearch(new TrueDistance(asked.graph, asked.query.targets, router.work)).finish();
      for (const route of [asked.route(), inParts, routeOf(board, start, guided)]) {
        assert.equal(route.state, expected);
        if (!end) continue;
        const last = route.path
          .slice(1)
          .reduce(
            (node, to) => stepsFrom(question, rule, node).find(({ point }) => keyOf(point) === keyOf(to)),
            firstOf(question, rule),
          );
        assert.ok(isEnd(last));
        assertClose(last.cost, end.cost);
        assertClose(route.cost, end.cost);
        assert.equal(route.steps, route.path.length - 1);
        outcomes.waits += Number(
          route.path.some((point, step) => step > 0 && keyOf(point) === keyOf(route.path[step - 1])),
        );
      }

      const { blocked, heading } = options;
      const nodes = [
        ...router.moveTree(start, { blocked, heading, maxCost: question.maxCost, maxSteps: question.maxSteps, rule }),
      ];
      assert.deepEqual(
        nodes.map(({ point }) => keyOf(point)).sort(),
        [...new Set(within.map(({ point }) => keyOf(point)))].sort(),
      );
      nodes.forEach(({ point, cost }, index) => {
        assertClose(cost, within.find((node) => keyOf(node.point) === keyOf(point)).cost);
        assert.ok(index === 0 || cost >= nodes[index - 1].cost - 1e-9);
      });
    });
    fc.assert(property, seeded(700));
    assert.ok(
      Object.values(outcomes).every((count) => count >= 5),
      JSON.stringify(outcomes),
    );
  });

  const makeRouter = (grid = "S00E") => createRouter(defineBoard({ grid }));
  const [from, to] = [at(0, 0), at(3, 0)];

  it("adds whole hundredths exactly, and takes a cost of any size", () => {
    const costUnder = (extraCost) => makeRouter().route(from, to, { rule: { step: () => ({ extraCost }) } }).cost;
    assert.deepEqual([costUnder(0.07), costUnder(0.1)], [3.21, 3.3]);
    assert.ok(Number.isFinite(costUnder(Number.MAX_VALUE)));
  });

  it("can be an instance of a class", () => {
    class Toll {
      price = 2;
      step() {
        return { extraCost: this.price };
      }
    }
    assert.equal(makeRouter().route(from, to, { rule: new Toll() }).cost, 9);
  });

  it("that counts time stops at maxStates, unless the map cuts the target off", () => {
    const rule = {
      initial: 0,
      waitCost: 1,
      maxStates: 500,
      step: (_, time) => ({ state: time + 1 }),
      canEnd: () => false,
    };
    assert.throws(() => makeRouter().route(from, to, { rule }), { code: "LIMIT_EXCEEDED", limit: "maxStates" });
    assert.equal(makeRouter("S01E").route(from, to, { rule }).state, "UNREACHABLE");
  });

  const step = () => ({});
  const REFUSED = [
    [{ rule: step }, "rule", /is a function, and must be an object/],
    [{ rule: {} }, "rule.step", /is missing/],
    [{ rule: { step, canEnd: true } }, "rule.canEnd", /must be a function/],
    [{ rule: { step, wait: 1 } }, "rule.wait", /unknown field/],
    [{ rule: { step, initial: [] } }, "rule.initial", /is a list; a state must be/],
    [{ rule: { step, waitCost: -1 } }, "rule.waitCost", /is -1/],
    [{ rule: { step, maxStates: 0 } }, "rule.maxStates", /is 0/],
    [{ rule: { step: () => undefined } }, "rule.step", /returned nothing/],
    [{ rule: { step: () => true } }, "rule.step", /returned true/],
    [{ rule: { step: async () => ({}) } }, "rule.step", /returned a promise/],
    [{ rule: { step: () => ({ cost: 1 }) } }, "rule.step", /unknown field "cost"/],
    [{ rule: { step: () => ({ extraCost: -1 }) } }, "rule.step", /extraCost -1/],
    [{ rule: { step: () => ({ extraCost: NaN }) } }, "rule.step", /extraCost NaN/],
    [{ rule: { step: () => ({ state: {} }) } }, "rule.step", /state an object/],
    [{ rule: { step: () => ({ state: NaN }) } }, "rule.step", /state NaN/],
    [{ rule: { step: () => ({ extraCost: 1 }) }, maxSteps: 9 }, "maxSteps", /extraCost; use maxCost/],
  ];
  for (const [options, field, message] of REFUSED) {
    it(`is refused, and leaves the router usable: ${message.source}`, () => {
      const router = makeRouter();
      assert.throws(() => router.route(from, to, options), { code: "BAD_USER_INPUT", field, message });
      assert.equal(router.route(from, to).cost, 3);
    });
  }

  it("passes its own exception on unchanged, and a search in parts then starts again", () => {
    const router = makeRouter();
    const failure = new RangeError("no height here");
    let failures = 2;
    const rule = {
      step({ to }) {
        if (to.x === 2 && failures-- > 0) throw failure;
        return {};
      },
    };
    assert.throws(
      () => router.route(from, to, { rule }),
      (error) => error === failure,
    );
    const search = router.startRoute(from, to, { rule });
    assert.throws(
      () => search.run(9),
      (error) => error === failure,
    );
    assert.equal(search.run(9).cost, 3);
  });
});

describe("a search in parts", () => {
  const makeRouter = () => createRouter(defineBoard({ grid: ["S000E", "01110", "00000"] }));
  const [from, to] = [at(0, 0), at(4, 0)];

  it("expands no more than it is allowed, while other questions are answered", () => {
    const router = makeRouter();
    router.prepare();
    const blocked = [at(2, 0)];
    const [detour, direct] = [router.startRoute(from, to, { blocked }), router.startRoute(from, to)];
    blocked[0].x = 0;
    assert.deepEqual([detour.run(0), detour.run(2), direct.run(1)], [null, null, null]);
    assert.equal(router.work.states, 3);
    assert.equal(router.route(from, to).steps, 4);
    assert.deepEqual([detour.run(Infinity).steps, direct.run(99).steps], [8, 4]);
  });

  it("starts again after a paint through any router, unless it has finished", () => {
    const router = makeRouter();
    const [running, finished] = [router.startRoute(from, to), router.startRoute(from, to)];
    assert.equal(running.run(3), null);
    const route = finished.run(99);
    router.withProfile({}).paint([{ x: 1, y: 0, symbol: "1" }]);
    assert.equal(running.run(99).steps, 8);
    assert.equal(finished.run(99), route);
  });
});
