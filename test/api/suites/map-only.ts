import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { at } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

/** Its upper left square is a wall. */
const MAP = { grid: "1S00\n000E", mapOnly: true };
const RESULT = "mapOnly state steps cost start { x y } targets { x y } path { x y }";
const NO_ENDS = {
  ...{ mapOnly: true, state: "SOLVED", steps: 0, cost: 0 },
  ...{ start: at(0, 0), targets: [at(0, 0)], path: [at(0, 0)] },
};

export function mapOnlySuite(service: Service) {
  describe("a map without ends", () => {
    it("is SOLVED at once, and stays so through any edit", async () => {
      const { id, ...created } = await service.create(MAP, `id ${RESULT}`);
      assert.deepEqual([created, await service.read(id, RESULT)], [NO_ENDS, NO_ENDS]);
      const events = service.subscribe(`subscription { boardChanged(id: ${id}) { version state } }`);
      await events.waitFor(() => true);
      assert.deepEqual(await service.update({ id, addWalls: [at(1, 0), at(3, 1)], agentSize: 2 }, RESULT), NO_ENDS);
      assert.deepEqual(await service.read(id, `rows ${RESULT}`), { rows: ["1100", "0001"], ...NO_ENDS });
      await events.waitFor(({ boardChanged }) => boardChanged.version === 2);
      await events.close();
      assert.deepEqual(
        events.events.map(({ data }) => data.boardChanged.state),
        ["SOLVED", "SOLVED"],
      );
    });

    it("answers questions about other squares, and refuses those about its ends", async () => {
      const { id } = await service.create(MAP);
      const questions = `routes(between: [{start: {x: 0, y: 1}, target: {x: 3, y: 0}}]) { cost }
        moveTree(from: [{x: 0, y: 1}]) { totalCount }  distanceField(to: [{x: 0, y: 1}]) { costs }`;
      assert.deepEqual(await service.read(id, questions), {
        routes: [{ cost: 4 }],
        moveTree: { totalCount: 7 },
        distanceField: {
          costs: [
            [null, 2, 3, 4],
            [0, 1, 2, 3],
          ],
        },
      });
      const refused = [
        ...["straightestPath", "closestPath", "pathsInProgress", "smoothPath"].map((name) => `${name} { x }`),
        ...[
          "shortestPaths { totalCount }",
          "searchSteps { step }",
          "moveTree { totalCount }",
          "distanceField { costs }",
        ],
      ];
      for (const field of refused) {
        assert.match(await service.refusal(`{ board(id: ${id}) { ${field} } }`), /^BAD_USER_INPUT.*mapOnly/, field);
      }
    });

    it("is drawn without ends", async () => {
      const { id, text } = await service.create(MAP, "id text");
      assert.equal(text, "# . . .\n. . . .");
      const draw = async () => (await fetch(`${service.url}/boards/${id}.svg`)).text();
      const withoutEnds = await draw();
      await service.update({ id, start: at(1, 0), target: at(3, 1) });
      const marks = /<circle|<text/;
      assert.deepEqual([marks.test(withoutEnds), marks.test(await draw())], [false, true]);
    });

    it("becomes an ordinary board when it is given both ends", async () => {
      const { id } = await service.create(MAP);
      await assert.rejects(service.update({ id, start: at(1, 0) }), /give both a start and a target/);
      const { settled } = await service.update({ id, start: at(1, 0), target: at(3, 1) }, "settled { mapOnly steps }");
      assert.deepEqual(settled, { mapOnly: false, steps: 3 });
    });
  });
}
