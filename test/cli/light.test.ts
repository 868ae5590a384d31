import assert from "node:assert/strict";
import { test } from "node:test";
import { MAIN, MAZE, modulesLoadedBy } from "./run.js";

const DIST = new URL("../../dist/src/", import.meta.url).href;

test("the library loads only core and formats", async () => {
  const urls = await modulesLoadedBy(["--input-type=module", "--eval", `import "${DIST}index.js";`]);
  assert.ok(urls.includes(`${DIST}core/solve.js`));
  assert.deepEqual(
    urls.filter((url) => !["core", "formats", "library"].some((folder) => url.startsWith(`${DIST}${folder}/`))),
    [`${DIST}index.js`],
  );
});

test("pathboard/lite loads no reader or writer of text", async () => {
  const urls = await modulesLoadedBy(["--input-type=module", "--eval", `import "${DIST}lite.js";`]);
  assert.ok(urls.includes(`${DIST}formats/read/arrays.js`));
  assert.deepEqual(
    urls.filter((url) => /\/(text|csv|list|auto\/\w+)\.js$/.test(url)),
    [],
  );
});

test("pathboard solve loads none of the service, and the decoding packages only to read a file", async () => {
  for (const [args, expected] of [
    [["--size", "8", "--start", "a1", "--target", "h8"], ["commander"]],
    [["-"], ["commander", "iconv-lite", "jschardet"]],
  ]) {
    const urls = await modulesLoadedBy([MAIN, "solve", ...args], { input: MAZE });
    const packages = new Set(urls.flatMap((url) => /.*\/node_modules\/([^/]+)/.exec(url)?.[1] ?? []));
    const folders = new Set(
      urls.filter((url) => url.startsWith(DIST)).map((url) => url.slice(DIST.length).split("/")[0]),
    );
    assert.deepEqual([...packages].sort(), expected);
    assert.deepEqual([...folders].sort(), ["cli", "core", "formats"]);
  }
});

test("the other commands do not load the solver", async () => {
  const solverIn = (urls) => urls.filter((url) => /\/core\/(solve\.js|router\.js|search\/|queries\/)/.test(url));
  assert.notDeepEqual(solverIn(await modulesLoadedBy([MAIN, "solve", "-"], { input: MAZE })), []);
  assert.deepEqual(solverIn(await modulesLoadedBy([MAIN, "--version"])), []);
});
