import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { boardsWithRules, seeded } from "../../../test/support/boards.js";
import { compareCosts } from "./cost.js";
import { LowerBound } from "./lower-bound.js";
import { EdgeList, MoveGraph } from "./move-graph.js";

const BOARDS = boardsWithRules({ maxSide: 20, maxTargets: 16 });

test("A*'s heuristic is 0 on a target, and no edge lowers it by more than the edge costs", () => {
  const property = fc.property(BOARDS, (board) => {
    const graph = new MoveGraph({ ...board, turnCost: null });
    const { straightCosts, diagonalCosts } = graph.tables;
    const bound = new LowerBound(graph, board.targets);
    const estimate = ({ x, y }) => (bound.estimate(x, y), [bound.straight, bound.diagonal]);
    for (const target of board.targets) assert.deepEqual(estimate(target), [0, 0]);
    for (let square = 0; square < graph.squareCount; square++) {
      const edges = new EdgeList();
      if (graph.isOpen(square)) graph.successors(square, edges);
      const [straight, diagonal] = estimate(graph.pointOf(square));
      edges.costClasses.forEach((costClass, index) => {
        const there = estimate(graph.pointOf(edges.states[index]));
        assert.ok(
          compareCosts(
            straight - there[0] - straightCosts[costClass],
            diagonal - there[1] - diagonalCosts[costClass],
          ) <= 0,
        );
      });
    }
  });
  fc.assert(property, seeded(300));
});
