import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import fc from "fast-check";
import { boardsWithRules, seeded } from "../../../test/support/boards.js";
import { checkPaths, drawAgents, leastMakespan, routerOn, suitable, warehouse } from "../../../test/support/plans.js";
import { keyOf, reachAll, squaresOf } from "../../../test/support/reference.js";
import { at, seededRandom, serpentine } from "../../../test/support/samples.js";
import { createRouter, findPlan } from "../../index.js";
import { internalOf } from "../router.js";
import { unpackPlan } from "./find-plan.js";
import { LOCAL_PLAN_LIMITS } from "./limits.js";
import { sumOfCosts } from "./paths.js";
import { checkPlan } from "./question.js";
import { randomAgents } from "./random-agents.js";
import { solvePlan } from "./solve-plan.js";

const range = (length) => Array.from({ length }, (_, index) => index);
const agent = (x, y, toX, toY) => ({ start: at(x, y), target: at(toX, toY) });
const agentsOn = (map, count, seed = 1) => randomAgents(internalOf(routerOn(map)).graph, count, seed);

/** The solver's generator, on a clock that counts its steps as 0.05 ms each, so that no test depends on the machine. */
function start(map, input, options = {}) {
  const { view } = internalOf(routerOn(map));
  let time = 0;
  const question = checkPlan(view, input, LOCAL_PLAN_LIMITS);
  return solvePlan(view.graph, question, { megabytes: 2048, now: () => (time += 0.05), ...options });
}

/** The plan, checked move by move if there is one. */
function planOn(map, input, options = {}) {
  const search = start(map, input, options);
  let step = search.next();
  for (let cost = Infinity; !step.done; step = search.next()) {
    assert.ok((step.value.sumOfCosts ?? Infinity) <= cost, "the cost rose");
    cost = step.value.sumOfCosts ?? Infinity;
  }
  const plan = unpackPlan(step.value, routerOn(map).width);
  if (plan.state === "SOLVED") {
    assert.deepEqual(checkPaths(map, input, plan.paths), { sumOfCosts: plan.sumOfCosts, makespan: plan.makespan });
  } else assert.deepEqual([plan.paths, plan.sumOfCosts, plan.makespan], [[], null, null]);
  return plan;
}

/** Fixed paths that mostly walk, and sometimes jump, on any square. */
function drawAvoid(board, agents, random, most) {
  const squares = squaresOf(board);
  const free = squares.filter((square) => agents.every(({ start }) => keyOf(start) !== keyOf(square)));
  const near = ({ x, y }) => squares.filter((to) => Math.abs(to.x - x) <= 1 && Math.abs(to.y - y) <= 1);
  const pick = (list) => list[random(list.length)];
  return range(free.length === 0 ? 0 : random(most + 1)).map(() =>
    range(random(6)).reduce((path) => [...path, pick(random(5) === 0 ? squares : near(path.at(-1)))], [pick(free)]),
  );
}

describe("the checker refuses", () => {
  const king = { grid: ["000", "000"], movement: "KING" };
  for (const [fault, paths, avoid] of [
    [
      /meet on 1,0/,
      [
        [at(0, 0), at(1, 0)],
        [at(2, 0), at(2, 0), at(1, 0), at(1, 1)],
      ],
      [],
    ],
    [
      /exchanges/,
      [
        [at(0, 0), at(1, 0)],
        [at(1, 0), at(0, 0)],
      ],
      [],
    ],
    [/crosses/, [[at(0, 0), at(1, 1)]], [[at(0, 1), at(1, 0)]]],
    [/illegal move/, [[at(0, 0), at(2, 0)]], []],
    [/meet on 0,0/, [[at(0, 0)]], [[at(2, 0), at(1, 0), at(0, 0), at(0, 1)]]],
    [/after its last arrival/, [[at(0, 0), at(0, 0)]], []],
  ]) {
    test(String(fault), () => {
      const agents = paths.map((path) => ({ start: path[0], target: path.at(-1) }));
      assert.throws(() => checkPaths(king, { agents, avoid }, paths), fault);
    });
  }
});

describe("under random rules", () => {
  test("a tiny board is SOLVED or UNREACHABLE as a search of all joint positions says", () => {
    const seen = { SOLVED: 0, UNREACHABLE: 0, stuck: 0 };
    const property = fc.property(boardsWithRules({ maxSide: 3 }).map(suitable), fc.nat(), (board, seed) => {
      const random = seededRandom(seed);
      const agents = drawAgents(board, 1 + random(board.width * board.height > 6 ? 3 : 4), random);
      const input = { agents, avoid: drawAvoid(board, agents, random, random(3)), improveMs: 2, seed };
      const plan = planOn(board, input);
      const least = leastMakespan(board, input);
      assert.equal(plan.state, least === null ? "UNREACHABLE" : "SOLVED");
      seen[plan.failure?.includes("get past") ? "stuck" : plan.state]++;
    });
    fc.assert(property, seeded(500));
    assert.ok(Math.min(...Object.values(seen)) > 20, JSON.stringify(seen));
  });

  test("one agent arrives as early as it can among fixed paths, without improvement", () => {
    let delayed = 0;
    const property = fc.property(boardsWithRules({ maxSide: 5 }).map(suitable), fc.nat(), (board, seed) => {
      const random = seededRandom(seed);
      const agents = drawAgents(board, 1, random);
      const input = { agents, avoid: drawAvoid(board, agents, random, 4), improveMs: 0 };
      const plan = planOn(board, input);
      assert.equal(plan.sumOfCosts, leastMakespan(board, input));
      if (plan.sumOfCosts > plan.lowerBound) delayed++;
    });
    fc.assert(property, seeded(500));
    assert.ok(delayed > 20, `${delayed} were delayed`);
  });

  test("every plan of a crowd is valid, and has the reference's lower bound", () => {
    let improved = 0;
    const property = fc.property(boardsWithRules({ maxSide: 9 }).map(suitable), fc.nat(), (board, seed) => {
      const random = seededRandom(seed);
      const agents = drawAgents(board, 2 + random((board.width * board.height) >> 1), random);
      const input = { agents, avoid: drawAvoid(board, agents, random, 2 * random(2)), timeLimitMs: 2, seed };
      const [first, plan] = [0, 15].map((improveMs) => planOn(board, { ...input, improveMs }));
      if (plan.state !== "SOLVED") return;
      const distances = agents.map(({ start, target }) => reachAll({ ...board, start }).get(keyOf(target)).steps);
      assert.equal(
        plan.lowerBound,
        distances.reduce((sum, steps) => sum + steps),
      );
      assert.ok(plan.sumOfCosts <= first.sumOfCosts);
      if (plan.sumOfCosts < first.sumOfCosts) improved++;
    });
    fc.assert(property, seeded(120));
    assert.ok(improved > 10, `${improved} were improved`);
  });
});

describe("the small hard cases", () => {
  const cases = JSON.parse(readFileSync(new URL("../../../test/cases/plans.json", import.meta.url), "utf8"));
  for (const { name, map, expect, ...input } of cases) {
    test(name, () => {
      const plan = planOn(map, input);
      assert.equal(plan.state, expect.state);
      assert.ok(plan.sumOfCosts <= (expect.atMost ?? Infinity), `it costs ${plan.sumOfCosts}`);
    });
  }
});

describe("a warehouse", () => {
  const map = warehouse(46, 21);
  const agents = agentsOn(map, 150);

  test("without improvement, the seed decides the plan", () => {
    const [one, again, other] = [1, 1, 2].map((seed) => findPlan(createRouter(map), { agents, improveMs: 0, seed }));
    checkPaths(map, { agents }, one.paths);
    assert.deepEqual(again, one);
    assert.notDeepEqual(other.paths, one.paths);
  });

  test("improvement goes on from given paths, and needs no time to return them", () => {
    const input = { agents, timeLimitMs: 0 };
    const search = start(map, { agents, improveMs: 0 });
    let step = search.next();
    while (!step.done) step = search.next();
    const from = step.value.paths;
    assert.deepEqual(planOn(map, { ...input, improveMs: 0 }, { from }), unpackPlan(step.value, 46));
    assert.ok(planOn(map, { ...input, improveMs: 100 }, { from }).sumOfCosts < 0.8 * sumOfCosts(from));
  });

  test("half of a fleet is planned round the other half", () => {
    const whole = planOn(map, { agents: agents.slice(0, 80), improveMs: 50 }).paths;
    assert.equal(
      planOn(map, { agents: agents.slice(40, 80), avoid: whole.slice(0, 40), improveMs: 10 }).state,
      "SOLVED",
    );
  });

  test("one-way aisles have a plan", () => {
    const oneWay = warehouse(46, 21, true);
    assert.equal(planOn(oneWay, { agents: agentsOn(oneWay, 100), improveMs: 20 }).state, "SOLVED");
  });

  test("onPlan gets the first plan, and can stop the search with it", () => {
    const given = [];
    const onPlan = (plan) => given.push(plan) === 0;
    const plan = findPlan(createRouter(map), { agents, improveMs: 3_600_000, onPlan });
    assert.deepEqual(given, [plan]);
    assert.deepEqual(plan, findPlan(createRouter(map), { agents, improveMs: 0 }));
  });

  test("onPlan gets better plans, and may paint the router", () => {
    const router = createRouter(map);
    const costs = [];
    const onPlan = ({ sumOfCosts }) => {
      router.paint([{ ...agents[0].target, symbol: "1" }]);
      return costs.push(sumOfCosts) < 2;
    };
    checkPaths(map, { agents }, findPlan(router, { agents, improveMs: 3_600_000, onPlan }).paths);
    assert.ok(costs[1] < costs[0]);
  });
});

describe("the end of a search", () => {
  // Agents 0 and 1 cannot pass on a ring, and the others make too many joint positions for a proof.
  const ring = { width: 40, height: 1, wrap: "HORIZONTAL", movement: "ORTHOGONAL" };
  const hopeless = range(12).map((x) => agent(3 * x, 0, 3 * (x < 2 ? 1 - x : x), 0));

  test("it gives up at the time limit", () => {
    const { state, failure } = planOn(ring, { agents: hopeless, timeLimitMs: 5 });
    assert.deepEqual([state, failure], ["GAVE_UP", "no plan was found within the time limit of 0.005 s"]);
  });

  test("it gives up at the memory limit", () => {
    const { state, failure } = planOn(ring, { agents: hopeless }, { megabytes: 2 });
    assert.equal(state, "GAVE_UP");
    assert.equal(failure, "no plan was found within the memory limit of 2 MB (MAX_PLAN_MEMORY_MB)");
  });

  test("it stops at the lower bound", () => {
    const input = { agents: [agent(0, 0, 4, 1), agent(4, 0, 0, 1)], improveMs: 2 ** 31 - 1 };
    const plan = findPlan(createRouter({ grid: ["00000", "00000"] }), input);
    assert.deepEqual([plan.sumOfCosts, plan.lowerBound], [10, 10]);
  });

  for (const [failure, grid, input] of [
    [
      "there is no path to the target for agent 1, from (1, 0) to (3, 0)",
      "0010",
      { agents: [agent(0, 0, 0, 0), agent(1, 0, 3, 0)] },
    ],
    [
      "agents 1 and 2 cannot get past each other",
      "01000",
      { agents: [agent(0, 0, 0, 0), agent(2, 0, 4, 0), agent(4, 0, 2, 0)] },
    ],
    [
      "the paths to avoid leave no way to reach the target and stay there for agent 0, from (0, 0) to (1, 0)",
      "000",
      { agents: [agent(0, 0, 1, 0)], avoid: [[at(2, 0), at(2, 0), at(1, 0)]] },
    ],
  ]) {
    test(failure, () => assert.equal(planOn({ grid: [grid] }, input).failure, failure));
  }
});

describe("large inputs", () => {
  test("a queue of 12,000 agents is pushed round a ring", () => {
    const ring = { width: 12_000, height: 1, wrap: "HORIZONTAL", movement: "CUSTOM", offsets: [at(1, 0)] };
    const agents = range(12_000).map((x) => agent(x, 0, (x + 1) % 12_000, 0));
    assert.equal(findPlan(createRouter(ring), { agents, timeLimitMs: 600_000 }).makespan, 1);
  });

  test("a distance can pass 16 bits", () => {
    const { grid } = serpentine(400, 401);
    const router = createRouter({ grid });
    const ends = { start: at(0, 0), target: at(0, 400) };
    const { steps } = router.route(ends.start, ends.target);
    const plan = findPlan(router, { agents: [ends], timeLimitMs: 600_000 });
    assert.ok(steps > 2 ** 16);
    assert.deepEqual([plan.lowerBound, plan.sumOfCosts], [steps, steps]);
  });
});

test("random agents keep to squares that can all reach each other", () => {
  const map = { grid: ["00>000", "111000"], legend: [{ symbol: ">", exits: ["RIGHT"], entries: ["RIGHT"] }] };
  const agents = agentsOn(map, 6);
  for (const end of ["start", "target"]) {
    assert.deepEqual(agents.map((each) => keyOf(each[end])).sort(), ["3,0", "3,1", "4,0", "4,1", "5,0", "5,1"]);
  }
  assert.throws(() => agentsOn(map, 7), /asks for 7 agents, and the map's largest connected area has room for 6/);
});
