import assert from "node:assert/strict";
import { it } from "node:test";
import fc from "fast-check";
import { boards, seeded } from "../../../../test/support/boards.js";
import { createSurvey, growMoveTree } from "../../../core/queries/index.js";
import { measureField, traceBack, UNREACHED } from "./field.js";

it("the editor's field is the service's move tree", () => {
  const property = fc.property(boards(), (board) => {
    const field = measureField(board);
    const nodes = [...growMoveTree(createSurvey(board), board).nodes()];
    assert.equal(field.reached, nodes.length);
    assert.equal(field.steps.filter((steps) => steps !== UNREACHED).length, nodes.length);
    for (const { point, parent, steps, cost } of nodes) {
      const trace = traceBack(field, point);
      assert.deepEqual([trace.length - 1, trace.at(-2) ?? null], [steps, parent && { ...parent }]);
      assert.ok(Math.abs(field.costs[point.y * board.width + point.x] - cost) <= cost * 1e-6);
    }
  });
  fc.assert(property, seeded());
});
