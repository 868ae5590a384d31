// Every question of a router, between random paints, against a freshly defined board and the tests' own Dijkstra.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { boards, boardsWithRules, boardsWithThinWalls, seeded } from "../../test/support/boards.js";
import { askAny, drawOn, paint, QUESTIONS, withSquares } from "../../test/support/questions.js";
import { seededRandom } from "../../test/support/samples.js";
import { defineBoard } from "../formats/define.js";
import { createRouter } from "./router.js";

const PLAIN = { movements: ["ORTHOGONAL", "KING", "OCTILE"], maxSide: 12 } as const;
const AGENTS = fc.constantFrom({ agentSize: 2 }, { agentSize: 3 }, { agentRadius: 0.8 }, { agentRadius: 1.5 });
const thinned = (board) => board.squares?.map((byte, square) => (square % 3 === 0 ? byte : 0)) ?? null;

const KINDS = {
  "squares with 4 or 8 moves": boards(PLAIN),
  jumps: boards({ movements: ["KNIGHT", "CUSTOM"] }),
  "mixed rules": boardsWithRules(),
  "large agents": fc
    .tuple(boards({ ...PLAIN, terrain: false }), AGENTS)
    .map(([board, agent]) => ({ ...board, ...agent, squares: thinned(board) })),
  "large agents among thin walls and lanes": fc
    .tuple(boardsWithThinWalls(PLAIN.movements, 6), fc.constantFrom(2, 2, 3))
    .map(([board, agentSize]) => ({ ...board, agentSize })),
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
        const { name, check } = askAny(router, board, random);
        checks.push(check);
        if (random(3) === 0) board = paint(router, board, drawOn(board, random));
        asked.add(name);
      }
      for (const check of checks) check?.();
      assert.deepEqual(structuredClone(first), original);
    });
    fc.assert(property, seeded(kind.startsWith("large") ? 60 : 150));
    assert.equal(asked.size, Object.keys(QUESTIONS).length);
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
    [(router) => router.route(from, to, { inSight: true }), /inSight needs within/],
    [(router) => router.closestPath(from, to, { rule: { step: () => ({}) } }), /unknown field "rule"/],
    [(router) => router.startRoute(from, at(1, 1)), /target \(1, 1\) is on a wall/],
    [(router) => router.startRoute(from, to).run(-1), /states is -1/],
    [(router) => router.symbolAt(at(3, 0)), /square \(3, 0\) is outside/],
    [(router) => router.canSee(from, at(0, 2)), /to \(0, 2\) is outside/],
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
