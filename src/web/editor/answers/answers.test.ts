import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { boardsWithRules, seeded } from "../../../../test/support/boards.js";
import { assertLegalPath, isOpen, referenceSearch, squaresOf } from "../../../../test/support/reference.js";
import { moveCost } from "../../../core/board/board.js";
import { createSearchCache, growMoveTree } from "../../../core/queries/index.js";
import { computeDistances, computeFlow, pathToRoot } from "./field.js";
import { closes, compareSearches, eventAt, eventsOf, pathToEvent, pointOfEvent, recordSearch } from "./recording.js";

const assertClose = (actual: number | null, expected: number | null) =>
  assert.ok(
    actual === expected || Math.abs((actual ?? NaN) - (expected ?? NaN)) < 1e-9,
    `${actual} is not ${expected}`,
  );

describe("under every rule, the editor's", () => {
  it("distances are the service's move tree, and each traced path is legal and has that cost", () => {
    const property = fc.property(boardsWithRules(), (board) => {
      const field = computeDistances(board);
      const nodes = [...growMoveTree(createSearchCache(board), board).nodes()];
      assert.equal(field.reached, referenceSearch(board).within.length);
      assert.equal(field.reached, nodes.length);
      for (const { point, parent, steps, cost } of nodes) {
        const path = pathToRoot(board, field, point).reverse();
        assert.deepEqual([path.length - 1, path.at(-2) ?? null], [steps, parent]);
        assert.equal(field.costs[point.y * board.width + point.x], cost);
        assertClose(assertLegalPath(board, path, [point]), cost);
      }
    });
    fc.assert(property, seeded(100));
  });

  it("flow field leads from each square to a target at the least cost", () => {
    const property = fc.property(boardsWithRules(), (anyBoard) => {
      const board = { ...anyBoard, turnCost: null, maxSteps: null, maxCost: null };
      const field = computeFlow(board);
      for (const start of squaresOf(board).filter((square, index) => index % 5 === 0 && isOpen(board, square))) {
        const path = pathToRoot(board, field, start);
        assertClose(
          path.length === 0 ? null : assertLegalPath({ ...board, start }, path),
          referenceSearch({ ...board, start }).cost,
        );
      }
    });
    fc.assert(property, seeded(60));
  });

  it("recording gives the two sets at every step, and a path that costs g to each expanded square", () => {
    const property = fc.property(boardsWithRules(), fc.constantFrom("DIJKSTRA", "A_STAR"), (board, algorithm) => {
      const recording = recordSearch(board, algorithm);
      for (let step = 0; step < recording.expansions.length; step++) {
        const events = squaresOf(board)
          .map((_, square) => eventAt(recording, square, step))
          .filter((event) => event >= 0);
        const closed = events.filter((event) => closes(recording, event)).length;
        assert.deepEqual([recording.openCounts[step], recording.closedCounts[step]], [events.length - closed, closed]);
        const [event] = eventsOf(recording, step);
        const path = pathToEvent(board, recording, event);
        assert.deepEqual([path[0], path.at(-1)], [{ ...board.start }, pointOfEvent(board, recording, event)]);
        assertClose(assertLegalPath(board, path, path.slice(-1)), recording.g[event]);
      }
    });
    fc.assert(property, seeded(100));
  });

  it("comparison gives the least cost for Dijkstra and A*, and for BFS where all moves cost the same", () => {
    const property = fc.property(boardsWithRules(), (board) => {
      const { BFS, DIJKSTRA, A_STAR } = compareSearches(board);
      const { cost } = referenceSearch(board);
      for (const summary of [DIJKSTRA, A_STAR, ...(moveCost(board) === null ? [] : [BFS])])
        assertClose(summary.cost, cost);
      if (cost !== null) assert.ok((BFS.cost ?? -1) >= cost - 1e-9);
      assert.ok(A_STAR.expanded <= DIJKSTRA.expanded);
    });
    fc.assert(property, seeded(100));
  });
});
