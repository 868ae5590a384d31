import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { convertCommand, solveCommand } from "../../src/cli/solve/command.js";
import { finish, MAIN, start } from "./run.js";

const PAGE = readFileSync(new URL("../../docs/command.md", import.meta.url), "utf8");

describe("the examples of the command print what the page shows", { concurrency: 2 }, () => {
  const blocks = [...PAGE.matchAll(/^```console\n([^]*?)^```$/gm)].map(([, block]) => block);
  assert.ok(blocks.length > 0);
  for (const block of blocks) {
    test(block.split("\n")[0], async () => {
      for (const [, command, shown] of block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        const script = `exec 2>&1; pathboard() { "$NODE" "$MAIN" "$@"; }; ${command}`;
        const { stdout } = await finish(start("sh", ["-c", script], { env: { NODE: process.execPath, MAIN } }));
        assert.equal(stdout, shown, command);
      }
    });
  }
});

test("the page has every flag", () => {
  const flags = [solveCommand(), convertCommand()].flatMap(({ options }) => options.map(({ long }) => long));
  assert.deepEqual(
    flags.filter((flag) => !new RegExp(`\`${flag}[\` ]`).test(PAGE)),
    [],
  );
});
