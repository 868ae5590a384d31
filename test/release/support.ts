import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { PNG } from "pngjs";
import { connect } from "../support/client.js";
import type { Child } from "../support/processes.js";
import { MAZE } from "../support/samples.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a command line and gives its output. It rejects, with that output, unless the exit code is 0. */
export async function shell(line: string, cwd: string, env: object = {}) {
  // The test runner's variable would make a Node program report to it.
  const options = { cwd, env: { ...process.env, NODE_TEST_CONTEXT: undefined, ...env } };
  return (await promisify(execFile)("sh", ["-c", line], options)).stdout;
}

/** Asserts that the bytes are a PNG with something drawn on it. */
export function assertIsPicture(bytes: Buffer) {
  const { data } = PNG.sync.read(bytes);
  assert.ok(new Set(data).size > 8, "the picture is blank");
}

/** Asserts that a started service solves and draws a board, and serves both pages with their assets. Returns its address. */
export async function assertServes(child: Child) {
  const [, url] = await child.waitFor(/Pathboard is at (\S+)\/ /);
  assert.deepEqual(await connect(url).solve({ grid: MAZE }, "steps shortestPaths { totalCount }"), {
    steps: 7,
    shortestPaths: { totalCount: "3" },
  });
  assertIsPicture(Buffer.from(await (await fetch(`${url}/boards/1.png`)).arrayBuffer()));
  for (const page of ["/", "/editor"]) {
    const assets = (await (await fetch(url + page)).text()).match(/\/assets\/[\w.-]+/g) ?? [];
    assert.ok(assets.length > 0, `${page} loads nothing`);
    for (const asset of assets) assert.equal((await fetch(url + asset)).status, 200, asset);
  }
  return url;
}
