import assert from "node:assert/strict";
import { connect } from "../support/client.js";
import type { Child } from "../support/processes.js";
import { MAZE } from "../support/samples.js";

/** Asserts that a started service solves a board and serves both pages with their assets. Returns its address. */
export async function assertServes(child: Child) {
  const [, url] = await child.waitFor(/Pathboard is at (\S+)\/ /);
  assert.deepEqual(await connect(url).solve({ grid: MAZE }, "steps shortestPaths { totalCount }"), {
    steps: 7,
    shortestPaths: { totalCount: "3" },
  });
  for (const page of ["/", "/editor"]) {
    const assets = (await (await fetch(url + page)).text()).match(/\/assets\/[\w.-]+/g) ?? [];
    assert.ok(assets.length > 0, `${page} loads nothing`);
    for (const asset of assets) assert.equal((await fetch(url + asset)).status, 200, asset);
  }
  return url;
}
