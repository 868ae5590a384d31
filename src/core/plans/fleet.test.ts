import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { boardsWithRules, seeded } from "../../../test/support/boards.js";
import { checkMoves, drawAgents, routerOn, suitable, warehouse } from "../../../test/support/plans.js";
import { isOpen, keyOf, squaresOf } from "../../../test/support/reference.js";
import { at, seededRandom } from "../../../test/support/samples.js";
import { createFleet, createRouter, defineBoard } from "../../index.js";

/** Each agent's path over these steps, checked. `between` is called before each with the agents' squares. */
function run(map, starts, steps, between, seed = 0) {
  const fleet = createFleet(routerOn(map), starts, { seed });
  const paths = starts.map((start) => [start]);
  for (let time = 0; time < steps; time++) {
    between(
      fleet,
      paths.map((path) => path[time]),
      time,
    );
    fleet.step().forEach((square, agent) => paths[agent].push(square));
  }
  checkMoves(map, paths);
  return paths;
}

test("no agents collide under random rules, while targets come and go", () => {
  let moves = 0;
  const property = fc.property(boardsWithRules({ maxSide: 6 }).map(suitable), fc.nat(), (board, seed) => {
    const random = seededRandom(seed);
    const open = squaresOf(board).filter((square) => isOpen(board, square));
    const starts = drawAgents(board, 1 + random(open.length), random).map(({ start }) => start);
    const retarget = (fleet) => fleet.setTarget(random(starts.length), open[random(open.length + 1)] ?? null);
    moves += run(board, starts, 20, retarget, seed).filter((path) => keyOf(path[0]) !== keyOf(path[20])).length;
  });
  fc.assert(property, seeded());
  assert.ok(moves > 500, `${moves} agents moved`);
});

for (const [name, map] of Object.entries({
  "aisles one square wide": warehouse(35, 13),
  "one-way aisles": warehouse(35, 13, true),
  "dead ends": { grid: ["00000000000", "00000000000", ...Array(4).fill("01010101010")] },
})) {
  test(`every agent keeps arriving among ${name}`, () => {
    const board = defineBoard({ ...map, mapOnly: true });
    const open = squaresOf(board).filter((square) => isOpen(board, square));
    const random = seededRandom(1);
    const agents = drawAgents(board, Math.min(35, open.length >> 2), random);
    const lastArrivals = agents.map(() => 0);
    run(
      map,
      agents.map(({ start }) => start),
      600,
      (fleet, squares, time) => {
        agents.forEach((agent, index) => {
          if (time > 0 && keyOf(squares[index]) !== keyOf(agent.target)) return;
          fleet.setTarget(index, (agent.target = open[random(open.length)]));
          lastArrivals[index] = time;
        });
      },
    );
    assert.ok(Math.min(...lastArrivals) > 400, String(lastArrivals));
  });
}

test("idle agents leave a dead end for one that has to go in, and otherwise stay", () => {
  const map = { grid: ["00000", "00000", "11011", "11011", "11011", "11011"] };
  const paths = run(map, [at(0, 0), at(2, 3), at(2, 4), at(2, 5), at(4, 0)], 60, (fleet) =>
    fleet.setTarget(0, at(2, 4)),
  );
  assert.deepEqual(paths[0].at(-1), at(2, 4));
  assert.deepEqual(new Set(paths[4].map(keyOf)), new Set(["4,0"]));
});

test("a queue for one target in a dead end lets each agent in and out", () => {
  const map = { grid: ["00000", "00000", "11011", "11011", "11011"] };
  const homes = [at(0, 0), at(1, 0), at(3, 0), at(4, 0)];
  const paths = run(map, homes, 80, (fleet, squares, time) =>
    squares.forEach((square, agent) => {
      if (time === 0) fleet.setTarget(agent, at(2, 4));
      if (keyOf(square) === "2,4") fleet.setTarget(agent, homes[agent]);
    }),
  );
  assert.ok(paths.every((path) => path.map(keyOf).includes("2,4")));
  assert.deepEqual(
    paths.map((path) => path.at(-1)),
    homes,
  );
});

test("it follows paints", () => {
  const router = createRouter({ grid: ["000", "010", "000"] });
  const fleet = createFleet(router.withProfile({}), [at(0, 0)]);
  const paint = (x, y, symbol) => router.paint([{ x, y, symbol }]);
  const walk = (steps) => Array.from({ length: steps }, () => keyOf(fleet.step()[0])).join(" ");
  fleet.setTarget(0, at(2, 0));
  paint(1, 0, "1");
  assert.equal(walk(2), "0,1 0,2");
  paint(2, 0, "1");
  assert.equal(walk(1), "0,2", "its target is a wall");
  paint(2, 0, "0");
  paint(0, 2, "1");
  assert.equal(walk(1), "0,2", "its own square is a wall");
  paint(0, 2, "0");
  assert.equal(walk(5), "1,2 2,2 2,1 2,0 2,0");
});

test("bad input is named, and changes nothing", () => {
  const router = createRouter({ grid: ["001"] });
  assert.throws(() => createFleet(router, [at(0, 0), at(0, 0)]), {
    field: "starts[1]",
    message: /same as starts\[0\]/,
  });
  assert.throws(() => createFleet(router, [at(2, 0)]), { field: "starts[0]", message: /on a wall/ });
  assert.throws(() => createFleet(router, [at(0, 0)], { sead: 1 }), { field: "options.sead" });
  const fleet = createFleet(router, [at(0, 0)]);
  fleet.setTarget(0, at(1, 0));
  assert.throws(() => fleet.setTarget(1, null), { field: "agent", message: /from 0 to 0/ });
  assert.throws(() => fleet.setTarget(0, at(2, 0)), { field: "target", message: /on a wall/ });
  assert.deepEqual(fleet.step(), [at(1, 0)]);
});
