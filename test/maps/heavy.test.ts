import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertRefused, scratch, solve } from "../cli/run.js";
import { HEAVY_FILES } from "./heavy.js";

for (const [title, { files, flags = "", refusal }] of Object.entries(HEAVY_FILES)) {
  test(`a heap of 500 MB is enough for ${title}`, async () => {
    const entries = Object.entries(files());
    for (const [name, content] of entries) writeFileSync(join(scratch, name), content);
    const args = `${entries[0][0]} --start 0,0 --target 1,0 --json ${flags}`.trim();
    const result = await solve(args, { env: { NODE_OPTIONS: "--max-old-space-size=500" } });
    if (refusal) assertRefused(result, refusal);
    else assert.equal(JSON.parse(result.stdout).steps, 1);
  });
}
