import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { finish, MAIN, scratch, start } from "./run.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

function blocksOf(page, language) {
  const markdown = readFileSync(join(ROOT, "docs", page), "utf8");
  const blocks = [...markdown.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"))].map(
    ([, code]) => code,
  );
  assert.ok(blocks.length > 0);
  return blocks;
}

test("the examples of the command print what the page shows", async () => {
  for (const block of blocksOf("command.md", "console")) {
    for (const [, command, shown] of block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const script = `pathboard() { "$NODE" "$MAIN" "$@"; }; ${command}`;
      const { stdout, stderr } = await finish(start("sh", ["-c", script], { env: { NODE: process.execPath, MAIN } }));
      assert.equal(stdout + stderr, shown, command);
    }
  }
});

test("the examples of the library print what their comments show", async () => {
  mkdirSync(join(scratch, "node_modules"));
  symlinkSync(ROOT, join(scratch, "node_modules", "pathboard"));
  for (const code of blocksOf("library.md", "js")) {
    const shown = [...code.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
    const { stdout, stderr } = await finish(start(process.execPath, ["--input-type=module", "--eval", code]));
    assert.equal(stdout + stderr, shown);
  }
});
