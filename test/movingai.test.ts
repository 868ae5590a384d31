import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { referenceSearch } from "../src/core/search/reference.js";
import { createRouter, defineBoard, solve } from "../src/index.js";
import {
  listMaps,
  matchesPublished,
  readMap,
  readScenarios,
  sampleScenarios,
  WITHOUT_MOVINGAI,
} from "./support/movingai.js";
import { assertLegalPath } from "./support/reference.js";

/** MOVINGAI_ALL=1 runs every scenario. */
const SAMPLE = process.env.MOVINGAI_ALL ? Infinity : 25;

describe("the Moving AI scenarios", { skip: WITHOUT_MOVINGAI }, () => {
  for (const name of WITHOUT_MOVINGAI ? [] : listMaps()) {
    const grid = readMap(name);
    const scenarios = sampleScenarios(readScenarios(name), SAMPLE);
    const [{ start, target }] = scenarios;

    it(`${name}: ${scenarios.length} match their published lengths under OCTILE`, () => {
      const { route, prepare } = createRouter(defineBoard({ grid, movement: "OCTILE", start, target }));
      prepare();
      for (const { start, target, length } of scenarios) {
        const board = defineBoard({ grid, movement: "OCTILE", start, target });
        const { path, cost } = solve(board);
        assert.equal(assertLegalPath(board, path), cost);
        assert.ok(
          matchesPublished(cost ?? NaN, length),
          `${JSON.stringify({ start, target })} costs ${cost}, not ${length}`,
        );
        assert.equal(assertLegalPath(board, route(start, target).path), cost);
      }
    });

    it(`${name}: ${scenarios.length} are as short as the reference search's under ORTHOGONAL, prepared or not`, () => {
      const { route, prepare } = createRouter(defineBoard({ grid, start, target }));
      prepare();
      for (const { start, target } of scenarios) {
        const board = defineBoard({ grid, start, target });
        const { cost } = referenceSearch(board);
        assert.equal(assertLegalPath(board, solve(board).path), cost);
        assert.equal(assertLegalPath(board, route(start, target).path), cost);
      }
    });
  }
});
