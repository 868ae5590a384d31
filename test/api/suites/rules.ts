import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { at, openBoard } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

const CASES = JSON.parse(readFileSync(new URL("../../cases/rules.json", import.meta.url), "utf8"));
const RULES = `legend { symbol cost exits entries } wrap links { from { x y } to { x y } cost oneWay }
  agentSize agentRadius turnCost heading`;
const NO_AGENT = { agentSize: null, agentRadius: null };
const NO_RULES = { ...NO_AGENT, legend: [], wrap: "NONE", links: [], turnCost: null, heading: null };
const CREATE_ONCE = 'mutation ($board: NewBoard) { createBoard(board: $board, requestId: "rules") { id } }';

export function ruleSuite(service: Service) {
  describe("movement rules", () => {
    for (const { name, board, expect } of CASES) {
      it(`case: ${name}`, async () => {
        const { state, cost, shortestPaths } = await service.solve(board, "state cost shortestPaths { totalCount }");
        assert.deepEqual({ state, cost, pathCount: shortestPaths.totalCount }, expect);
      });
    }

    it("are stored, kept by an update that does not name them, and cleared by null", async () => {
      // So many links that their column is read separately.
      const links = Array.from({ length: 20 }, (_, x) => ({ from: at(x, 0), to: at(x, 2), cost: 0.07, oneWay: x > 9 }));
      const legend = [{ symbol: ">", cost: 1, exits: ["RIGHT"], entries: null }];
      const rules = { legend, wrap: "BOTH", links, turnCost: 2.5, heading: "LEFT" };
      const { id, ...created } = await service.create({ ...openBoard(20, 3), ...rules }, `id ${RULES}`);
      assert.deepEqual(created, { ...NO_RULES, ...rules });
      await service.update({ id, name: "renamed", links: null });
      assert.deepEqual(await service.read(id, RULES), created);
      // One step left across the edge, and one link.
      assert.deepEqual((await service.read(id, "settled { cost steps }")).settled, { cost: 1.07, steps: 2 });

      await service.update({ id, wrap: null, links: [], turnCost: null, heading: null, agentRadius: 0.5 });
      assert.deepEqual(await service.read(id, RULES), { ...NO_RULES, legend, agentRadius: 0.5 });
      await service.update({ id, agentRadius: null, agentSize: 2, target: at(18, 1) });
      assert.deepEqual((await service.read(id, `settled { cost ${RULES} }`)).settled, {
        ...NO_RULES,
        ...{ legend, agentSize: 2, cost: 19 },
      });
    });

    it("count for a requestId", async () => {
      const board = { grid: "S000E", links: [{ from: at(0, 0), to: at(3, 0) }] };
      const first = await service.query(CREATE_ONCE, { board });
      assert.deepEqual(await service.query(CREATE_ONCE, { board }), first);
      for (const change of [{ turnCost: 1 }, { links: [{ ...board.links[0], oneWay: true }] }]) {
        assert.match(await service.refusal(CREATE_ONCE, { board: { ...board, ...change } }), /from other input/);
      }
    });

    it("are refused with the cause", async () => {
      const refusals = [
        [{ links: [{ from: at(0, 0), to: at(9, 0) }] }, /links\[0\]\.to \(9, 0\) is outside/],
        [{ agentSize: 2 }, /does not fit at start/],
        [{ heading: "UP_LEFT" }, /heading is UP_LEFT/],
        [{ wrap: "VERTICAL" }, /too short/],
      ] as const;
      for (const [rule, cause] of refusals) await assert.rejects(service.create({ grid: "S0E", ...rule }), cause);
    });
  });
}
