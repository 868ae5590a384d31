import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { boardsWithRules, seeded } from "../../../test/support/boards.js";
import { routerOn } from "../../../test/support/plans.js";
import { at } from "../../../test/support/samples.js";
import { createFleet, createRouter, findPlan } from "../../index.js";
import { internalOf } from "../router.js";
import { DEFAULT_PLAN_LIMITS } from "./limits.js";
import { findObjection, suggestProfile } from "./objection.js";
import { checkPlan } from "./question.js";

const router = createRouter({ grid: ["0000", "0100"] });
const one = { start: at(0, 0), target: at(3, 0) };

for (const [input, field, message] of [
  [{}, "agents", /is missing, and must be a list/],
  [{ agents: [] }, "agents", /is empty/],
  [{ agents: [one, null] }, "agents[1]", /is null, and must be an object/],
  [{ agents: [{ start: at(0, 0) }] }, "agents[0].target", /is missing/],
  [{ agents: [one, { ...one, start: at(1, 1) }] }, "agents[1].start", /\(1, 1\) is on a wall/],
  [{ agents: [{ ...one, target: at(4, 0) }] }, "agents[0].target", /outside the 4×2 board/],
  [{ agents: [one, { ...one, target: at(2, 0) }] }, "agents[1].start", /\(0, 0\) is the same as agents\[0\].start/],
  [{ agents: [one, { ...one, start: at(2, 0) }] }, "agents[1].target", /is the same as agents\[0\].target/],
  [{ agents: [one], avoid: [[]] }, "avoid[0]", /is empty/],
  [{ agents: [one], avoid: [at(1, 0)] }, "avoid[0]", /must be a list of points/],
  [{ agents: [one], avoid: [[at(1, 0), at(1, 2)]] }, "avoid[0][1]", /outside/],
  [{ agents: [one], avoid: [[at(1, 0)], [at(0, 0)]] }, "avoid[1]", /begins on \(0, 0\), which is agents\[0\].start/],
  [{ agents: [one], timeLimitMs: -1 }, "timeLimitMs", /whole number, 0 or more/],
  [{ agents: [one], improveMs: Infinity }, "improveMs", /whole number/],
  [{ agents: [one], seed: 0.5 }, "seed", /whole number/],
  [{ agents: [one], onPlan: true }, "onPlan", /must be a function/],
  [{ agents: [one], timeLimit: 5 }, "timeLimit", /unknown field/],
]) {
  test(`${field} ${message}`, () => {
    assert.throws(() => findPlan(router, input), { code: "BAD_USER_INPUT", field, message });
  });
}

test("what is known to pass a limit is refused", () => {
  const { view } = internalOf(createRouter({ size: 1000, movement: "ORTHOGONAL" }));
  const agents = (length) => Array.from({ length }, (_, x) => ({ start: at(x, 0), target: at(x, 1) }));
  const refuses = (input, limits, limit) =>
    assert.throws(() => checkPlan(view, input, { ...DEFAULT_PLAN_LIMITS, ...limits }), {
      code: "LIMIT_EXCEEDED",
      limit,
    });
  refuses({ agents: agents(3) }, { agents: 2 }, "MAX_PLAN_AGENTS");
  refuses({ agents: agents(3), timeLimitMs: 600, improveMs: 401 }, { timeMs: 1000 }, "MAX_PLAN_MS");
  refuses({ agents: agents(1000) }, {}, "MAX_PLAN_MEMORY_MB");
  refuses({ agents: agents(1), avoid: [new Array(20_000_000)] }, {}, "MAX_PLAN_MEMORY_MB");
  assert.throws(() => findPlan(createRouter({ size: 50_000, movement: "KNIGHT" }), { agents: [one] }), {
    limit: "MAX_SQUARES",
  });
});

const link = (x, cost) => ({ from: at(x, 0), to: at(x, 2), cost });
for (const [map, ending] of [
  [{ movement: "OCTILE" }, "under OCTILE; to plan on this map, give profile: {movement: KING, corners: BOTH_OPEN}"],
  [{ turnCost: 1, agentSize: 2 }, "give profile: {turnCost: null, agentSize: null}"],
  [
    { agentRadius: 1 },
    "agents of one square, and agentRadius is 1; to plan on this map, give profile: {agentRadius: null}",
  ],
  [
    { grid: ["0000", "0000", "000~"], legend: [{ symbol: "~", cost: 3, exits: ["UP"] }] },
    'give profile: {legend: [{symbol: "~", cost: 1, exits: [UP]}]}',
  ],
  [{ links: [link(0, 2)] }, 'give profile: {legend: [{symbol: "0", cost: 2}]}'],
  [{ links: [link(0, 2), link(1, 3)] }, "no profile can help, since the links differ in cost"],
]) {
  test(`unsuitable rules: ${ending}`, () => {
    const unsuitable = createRouter({ grid: ["0000", "0000", "0000"], ...map });
    const isRefusal = ({ code, message }) => code === "BAD_USER_INPUT" && message.endsWith(ending);
    assert.throws(() => findPlan(unsuitable, { agents: [one] }), isRefusal);
    assert.throws(() => createFleet(unsuitable, [at(0, 0)]), isRefusal);
  });
}

test("the profile that is advised makes any rules suitable", () => {
  let advised = 0;
  const property = fc.property(boardsWithRules({ maxSide: 4 }), (board) => {
    const profile = findObjection(board) && suggestProfile(board);
    if (profile === null) return;
    assert.equal(findObjection(internalOf(routerOn(board).withProfile(profile)).graph.source), null);
    advised++;
  });
  fc.assert(property, seeded());
  assert.ok(advised > 50);
});
