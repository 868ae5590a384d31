import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import semver from "semver";

const { packages } = JSON.parse(readFileSync(new URL("../package-lock.json", import.meta.url), "utf8"));

// Under --engine-strict, npm 10 also checks the packages that --omit=dev leaves out.
test("every package of the lock file runs on the oldest Node that Pathboard supports", () => {
  const oldest = semver.minVersion(packages[""].engines.node);
  const tooNew = Object.keys(packages).filter((name) => !semver.satisfies(oldest, packages[name].engines?.node ?? "*"));
  assert.deepEqual(tooNew, []);
});
