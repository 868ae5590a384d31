// These run the command on a pseudo-terminal, which util-linux's `script` provides.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { finish, MAIN, MAZE, scratch, start } from "./run.js";

const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");
const skip = hasScript || process.env.CI ? false : "no script from util-linux to make a terminal with";

async function onTerminal(nodeArgs, env = {}) {
  const command = `stty cols 80 rows 24; "$NODE" ${nodeArgs}`;
  const options = { env: { NODE: process.execPath, MAIN, SHELL: "/bin/sh", ...env } };
  const { status, stdout } = await finish(start("script", ["-qec", command, "/dev/null"], options));
  assert.equal(status, 0, stdout);
  return stdout.replaceAll("\r\n", "\n");
}

describe("on a terminal", { skip, concurrency: 2 }, () => {
  test("the board is in colour, unless NO_COLOR is set", async () => {
    writeFileSync(join(scratch, "maze.txt"), MAZE);
    const coloured = await onTerminal(`"$MAIN" solve maze.txt`);
    const plain = await onTerminal(`"$MAIN" solve maze.txt`, { NO_COLOR: "1" });
    assert.notEqual(coloured, stripVTControlCharacters(coloured));
    assert.equal(plain, stripVTControlCharacters(plain));
    assert.match(plain, /7 steps, 3 shortest paths/);
  });

  test("a wide board and a long count fit the screen", async () => {
    writeFileSync(join(scratch, "wide.txt"), `${"0".repeat(399)}1\n`.repeat(200));
    const output = await onTerminal(`"$MAIN" solve wide.txt --start 0,0 --target 398,199`, { NO_COLOR: "1" });
    const lines = output.trimEnd().split("\n");
    assert.ok(lines.length < 24 && lines.every((line) => line.length <= 80), output);
    assert.match(output, /^S[^]*E[^]*597 steps, about \d\.\d{3}e163 shortest paths$/m);
  });

  test("progress is shown while the main thread is busy, and then wiped", async () => {
    const program = `import { withProgress } from "${new URL("solve/progress.js", `file://${MAIN}`)}";
      import { existsSync } from "node:fs";
      await withProgress(["Solving", "Ordering"], Infinity, (show) => {
        while (!existsSync("seen"));
        show(1, 0.257);
        while (!existsSync("seen again"));
      });
      console.log("answer");`;
    writeFileSync(join(scratch, "busy.mjs"), program);
    const child = start("script", ["-qec", `"$NODE" busy.mjs`, "/dev/null"], { env: { NODE: process.execPath } });
    let output = "";
    for await (const chunk of child.stdout.setEncoding("utf8")) {
      output += chunk;
      if (/Solving… \d+\.\d s/.test(output)) writeFileSync(join(scratch, "seen"), "");
      if (/Ordering… 25%, \d+\.\d s/.test(output)) writeFileSync(join(scratch, "seen again"), "");
    }
    assert.ok(output.endsWith(" s\r\x1b[Kanswer\r\n"), JSON.stringify(output));
  });
});
