// Small files of the kinds that people really have, each with what `pathboard solve` must make of it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseLegend } from "../../src/formats/parse-options.js";
import { scratch, solve } from "./run.js";

const CASES = JSON.parse(readFileSync(new URL("../cases/files.json", import.meta.url), "utf8"));

for (const { name, files, args, expect } of CASES) {
  test(name, async () => {
    for (const [file, content] of Object.entries<any>(files)) {
      writeFileSync(join(scratch, file), typeof content === "string" ? content : Buffer.from(content.base64, "base64"));
    }
    const { status, stdout, stderr } = await solve([...args, "--json"]);
    assert.equal(status === 2, "noGuess" in expect || "errorMentions" in expect, stderr);
    if (expect.warns) assert.match(stderr, /warning/);
    if ("errorMentions" in expect) assert.ok(stderr.includes(expect.errorMentions), stderr);
    if ("noGuess" in expect) {
      const legends = [...stderr.matchAll(/--legend '(.*?)'/g)];
      assert.equal(legends.length, 1);
      assert.throws(() => parseLegend(legends[0][1]), /has \? for/);
    }
    for (const field of ["steps", "cost"]) if (field in expect) assert.equal(JSON.parse(stdout)[field], expect[field]);
  });
}
