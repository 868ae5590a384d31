import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { defineBoard, text } from "../../src/index.js";
import { json, MAIN, MAZE, scratch, solve, start } from "./run.js";

const lastLine = ({ stdout }) => stdout.trimEnd().split("\n").at(-1);

writeFileSync(join(scratch, "maze.txt"), MAZE);

describe("answers", { concurrency: 2 }, () => {
  test("a file is drawn with its path, its steps and its number of shortest paths", async () => {
    const { status, stdout, stderr } = await solve("maze.txt");
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
    assert.ok(stdout.startsWith(text(defineBoard({ grid: MAZE })).trimEnd()));
    assert.match(stdout, /^\(0,0\) \(1,0\) .* \(0,3\)\n7 steps, 3 shortest paths\n$/m);
  });

  test("standard input may be UTF-16", async () => {
    const input = Buffer.from(`\ufeff${MAZE.replaceAll("\n", "\r\n")}`, "utf16le");
    assert.equal(lastLine(await solve("-", { input })), "7 steps, 3 shortest paths");
  });

  test("--json is the API's answer", async () => {
    assert.deepEqual(await json("--size 15 --start 3,7 --target 6,0".split(" ")), {
      state: "SOLVED",
      steps: 4,
      cost: 4,
      path: [3, 4, 5, 4, 6].map((x, step) => ({ x, y: [7, 5, 3, 1, 0][step] })),
    });
  });

  test("a1 is the lower left, and the answer comes in the same names", async () => {
    const { stdout } = await solve("--size 8 --start A1 --target h8");
    assert.match(stdout, /^a1( [a-h][1-8]){5} h8\n6 steps, 108 shortest paths\n$/m);
    const { path } = await json(["maze.txt", "--start", "d1", "--target", "d3"]);
    assert.deepEqual(
      [path[0], path.at(-1)],
      [3, 1].map((y) => ({ x: 3, y })),
    );
    assert.match((await solve("--width 28 --height 1 --start 25,0 --target ab1")).stdout, /^z1 aa1 ab1$/m);
  });

  test("no path is exit 1, with the reason", async () => {
    for (const [args, input, reason] of [
      ["-", "S1E", "No route: the start cannot reach the target (UNREACHABLE)"],
      ["- --max-steps 6", MAZE, "No route: gave up after 6 steps (TOO_FAR)"],
      ["- --max-steps 6 --max-cost 2.5", MAZE, "No route: gave up after a cost of 2.5 (TOO_FAR)"],
    ]) {
      const result = await solve(args, { input });
      assert.deepEqual([result.status, lastLine(result), result.stderr], [1, reason, ""]);
    }
    assert.deepEqual(await json(["-"], "S1E"), { state: "UNREACHABLE", steps: null, cost: null, path: [] });
  });

  test("movement, corners, offsets, legend and targets reach the board", async () => {
    const octile = await solve("- --movement Octile --corners one-open", { input: "S1\n0E" });
    assert.equal(lastLine(octile), "1 step, cost 1.4142, 1 shortest path");
    const open = "--width 5 --height 4 --start 4,3".split(" ");
    assert.equal((await json([...open, "--target", "0,0", "--offsets", "-2,0 (0,-3)", "--offsets", "9,9"])).steps, 3);
    assert.equal((await json([...open, "--target", "0,0", "--target", "(4, 1)"])).steps, 2);
    assert.equal((await json(["-", "--legend", "~=2.5, 1=OPEN", "--legend", "0=wall"], "S~1E\n0000")).cost, 4.5);
  });

  test("a Moving AI map takes its ends from the flags", async () => {
    const map = "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n";
    assert.equal((await json(["-", "--start", "0,0", "--target", "2,0"], map)).steps, 4);
  });

  test("a huge knight board is neither drawn nor counted", async () => {
    const { status, stdout } = await solve("--size 100000 --start 0,0 --target 99999,99999");
    assert.equal(status, 0);
    assert.match(stdout, /^\(0,0\) .* … .*\n66666 steps \(the board is too large to count its shortest paths\)\n$/);
  });

  test("--trace is a table, or part of the JSON", async () => {
    const { stdout } = await solve("maze.txt --trace");
    assert.match(stdout, /^step +frontier +off board +blocked +visited +paths\n +1 +1 +2 +1 +0 +1\n/m);
    const { searchSteps } = await json(["maze.txt", "--trace"]);
    assert.deepEqual(searchSteps.at(-1), { step: 7, frontier: 1, paths: "3", offBoard: 4, blocked: 1, visited: 6 });
  });

  test("--all is one path a line, and nothing else", async () => {
    const lines = (await solve("--size 8 --start a1 --target h8 --all")).stdout.trimEnd().split("\n");
    assert.deepEqual([lines.length, new Set(lines).size], [108, 108]);
    const objects = (await solve("maze.txt --all --json")).stdout.trimEnd().split("\n");
    assert.deepEqual(
      objects.map((line) => JSON.parse(line).path.length),
      [8, 8, 8],
    );
    const none = await solve("- --all", { input: "S1E" });
    assert.deepEqual([none.status, none.stdout], [1, ""]);
  });

  test("--all streams paths without end, until the pipe closes", async () => {
    const args = "solve --width 40 --height 40 --start 0,0 --target 39,39 --all".split(" ");
    const child = start(process.execPath, [MAIN, ...args]);
    const [chunk] = await once(child.stdout, "data");
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([readAll(child.stderr), once(child, "close")]);
    assert.match(String(chunk), /^\(0,0\) \(1,0\) \(2,0\)/);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  });

  test("--out saves a picture", async () => {
    assert.equal(lastLine(await solve("maze.txt --out maze.svg")), "7 steps, 3 shortest paths");
    assert.match(readFileSync(join(scratch, "maze.svg"), "utf8"), /<svg /);
    assert.equal((await solve("- --out sealed.PNG", { input: "S1E" })).status, 1);
    const { width, height } = PNG.sync.read(readFileSync(join(scratch, "sealed.PNG")));
    assert.ok(width > height);
  });

  test("--help has examples", async () => {
    const { status, stdout } = await solve("--help");
    assert.equal(status, 0);
    assert.match(stdout, /Examples:[^]*--size 8 --start a1 --target h8/);
  });
});

describe("bad input is exit 2 and one line", { concurrency: 2 }, () => {
  for (const [args, message, input = ""] of [
    ["--json", /there is no board/],
    ["maze.txt --size 8", /both a file and a size/],
    ["--size 8 --start a1", /needs --start and --target/],
    ["missing.txt", /cannot read "missing.txt": no such file or directory/],
    ["-", /empty/],
    ["-", /line 2/, "S00\n0?0\n00E"],
    ["--size eight --start a1 --target a2", /--size is "eight", and must be a number/],
    ["--size 8 --start a1 --target i9", /--target i9 is outside the 8×8 board, which runs from a1 to h8/],
    ["maze.txt --start 1", /--start is "1", and must be a square/],
    ["maze.txt --start 0,1", /start \(0, 1\) is on a wall/],
    ["maze.txt --movement bishop", /must be orthogonal, knight, king, octile or custom/],
    ["maze.txt --legend ~=deep", /--legend is "~=deep"/],
    ["maze.txt --offsets 1,2,3", /--offsets is "1,2,3"/],
    ["maze.txt --movement octile --trace", /moves differ in cost/],
    ["maze.txt --all --trace", /cannot be used with/],
    ["maze.txt --out maze.gif", /ends in .svg or .png/],
    ["maze.txt --out nowhere/maze.svg", /cannot write "nowhere\/maze.svg"/],
    ["maze.txt --key secret", /only with --server/],
    ["--size 100000 --start a1 --target b3 --all", /--all needs all 10,000,000,000 squares/],
  ]) {
    test(`${args} ${JSON.stringify(input)}`, async () => {
      const { status, stdout, stderr } = await solve(args, { input });
      assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
      assert.match(stderr, /^.+\n$/);
      assert.match(stderr, message);
    });
  }
});
