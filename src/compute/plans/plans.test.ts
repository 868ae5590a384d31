import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { deflateRawSync } from "node:zlib";
import { CROWD } from "../../../test/support/crowds.js";
import { DEFAULT_PLAN_LIMITS } from "../../core/plans/limits.js";
import { defineBoard } from "../../formats/define.js";
import { packBoard } from "../packing.js";
import { packPaths, unpackPaths } from "./packing.js";
import { definePlan, runPlan } from "./tasks.js";

describe("a stored plan", () => {
  it("has paths in the documented encoding", () => {
    const paths = [Int32Array.of(5, 6, 6, 2), Int32Array.of(2 ** 28 - 1, 0), Int32Array.of(7)];
    assert.deepEqual(
      unpackPaths(deflateRawSync(Int32Array.of(4, 5, 1, 0, -4, 2, 2 ** 28 - 1, 1 - 2 ** 28, 1, 7))),
      paths,
    );
    for (const given of [paths, []]) assert.deepEqual(unpackPaths(packPaths(given)), given);
  });

  it("continues from its paths, for the time that is left", () => {
    const [board, input] = [packBoard(defineBoard(CROWD.map)), { agents: CROWD.agents, improveMs: 0 }];
    const plan = definePlan({ board, input, profile: undefined, limits: DEFAULT_PLAN_LIMITS, squareLimit: Infinity });
    const run = (changes: object) => {
      const reports: number[] = [];
      const task = { plan: { ...plan, paths: null, improvedMs: 0, ...changes }, megabytes: 100 };
      return { reports, ...runPlan(task, ({ sumOfCosts }) => reports.push(sumOfCosts)).solution };
    };
    const first = run({});
    assert.deepEqual(first.reports, [first.sumOfCosts]);
    // It has no time for a first search, and its hour of improvement is used up.
    const resumed = run({ paths: first.paths, seed: 1, timeLimitMs: 0, improveMs: 3_600_000, improvedMs: 3_600_000 });
    assert.deepEqual(resumed, { ...first, reports: [] });
  });
});
