// Draws docs/plan.svg, the README's animation. Run `make build` first.
import { writeFileSync } from "node:fs";
import { LOCAL_PLAN_LIMITS } from "../dist/src/core/plans/limits.js";
import { pointsOf } from "../dist/src/core/plans/paths.js";
import { checkPlan } from "../dist/src/core/plans/question.js";
import { solvePlan } from "../dist/src/core/plans/solve-plan.js";
import { createRandom, shuffle } from "../dist/src/core/random.js";
import { createRouter } from "../dist/src/core/router.js";
import { defineBoard } from "../dist/src/formats/define.js";
import { animatePlan } from "../dist/src/formats/plans/svg.js";

const SHELVES = `....${"######.".repeat(4)}...`;
const AISLE = ".".repeat(SHELVES.length);
const grid = Array.from({ length: 11 }, (_, y) => (y % 3 === 2 ? SHELVES : AISLE));
const map = defineBoard({ name: "Robots that pass each other in a warehouse", grid, mapOnly: true });

// From each end of the floor, some robots cross to the other end, and some go to a shelf.
const random = createRandom(1);
const pick = (isWanted) => {
  const squares = Int32Array.from({ length: map.width * map.height }, (_, square) => square);
  return pointsOf(shuffle(squares, random), map.width).filter(isWanted);
};
const sides = [pick(({ x }) => x < 3), pick(({ x }) => x >= map.width - 3)];
const picks = pick(({ x, y }) => y % 3 === 1 && y < 9 && SHELVES[x] === "#");
const agents = Array.from({ length: 36 }, (_, agent) => ({
  start: sides[agent % 2].pop(),
  target: agent % 3 === 0 ? picks.pop() : sides[1 - (agent % 2)].pop(),
}));

const { view } = createRouter(map);
const question = checkPlan(view, { agents, improveMs: 10_000 }, LOCAL_PLAN_LIMITS);
// A clock that counts the solver's looks at it gives the same plan on every machine.
let ticks = 0;
const search = solvePlan(view.graph, question, { ...LOCAL_PLAN_LIMITS, now: () => ticks++ / 10 });
let step = search.next();
while (!step.done) step = search.next();
const svg = animatePlan({ ...question, map, paths: step.value.paths }, { maxSide: 840 });
writeFileSync(new URL("../docs/plan.svg", import.meta.url), svg);
