import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { planCommand } from "../../src/cli/plan/command.js";
import { pgm, rosYaml } from "../maps/files.js";
import { checkPaths } from "../support/plans.js";
import { skipWithout } from "../support/programs.js";
import { assertRefused, finish, MAIN, scratch, start } from "./run.js";

const SIDING = "S...S\n##E##\n";
const SWAP = ["--agent", "0,0 4,0", "--agent", "4,0 0,0"];
const PAGE = readFileSync(new URL("../../docs/plan-command.md", import.meta.url), "utf8");

const save = (name, content) => writeFileSync(join(scratch, name), content);
const load = (name) => readFileSync(join(scratch, name), "utf8");
const plan = (args, input = "") => finish(start(process.execPath, [MAIN, "plan", ...args], { input }));

/** Checks the printed plan against the rules, and returns it. */
function checkJson(map, stdout) {
  const printed = JSON.parse(stdout);
  const { sumOfCosts, makespan } = checkPaths(map, printed, printed.paths);
  assert.deepEqual([printed.state, printed.sumOfCosts, printed.makespan], ["SOLVED", sumOfCosts, makespan]);
  return printed;
}

async function solved(map, args, input = "") {
  const { status, stdout, stderr } = await plan([...args, "--json"], input);
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return checkJson(map, stdout);
}

const agent = (x, y, targetX, targetY) => ({ start: { x, y }, target: { x: targetX, y: targetY } });

save("siding.txt", SIDING);
save("siding.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n");
save(
  "siding.scen",
  `version 1\n${["0 0 4 0", "4 0 0 0", "0 0 2 1"].map((ends) => `0 siding.map 5 2 ${ends} 4\n`).join("")}`,
);
save("depot.pgm", pgm(4, 2, [254, 0, 254, 254, 254, 254, 254, 254]));
save("depot.yaml", rosYaml({ image: "depot.pgm", resolution: 0.5, origin: "[-1, 0, 0]" }));

describe("pathboard plan", { concurrency: 2 }, () => {
  test("plans for typed agents, and ignores the map's own ends", async () => {
    const { agents, lowerBound } = await solved(
      { grid: SIDING },
      ["-", "--agent", "(0, 0) e2", "--agent", "4,0 a2"],
      SIDING,
    );
    assert.deepEqual([agents, lowerBound], [[agent(0, 0, 4, 0), agent(4, 0, 0, 0)], 8]);
  });

  test("reads a Moving AI instance as orthogonal, with no advice on octile", async () => {
    const { agents } = await solved({ grid: SIDING }, ["siding.map", "--agents", "siding.scen", "--count", "2"]);
    assert.deepEqual(agents, [agent(0, 0, 4, 0), agent(4, 0, 0, 0)]);
  });

  test("follows the flags of the rules, and ignores a saved board's ends and bounds", async () => {
    const board = { grid: "0000\n1111", start: { x: 0, y: 0 }, target: { x: 1, y: 0 }, maxSteps: 0 };
    const args = ["-", "--wrap", "horizontal", "--agent", "0,0 3,0", "--agent", "3,0 2,0"];
    const { sumOfCosts } = await solved({ grid: board.grid, wrap: "HORIZONTAL" }, args, JSON.stringify(board));
    assert.equal(sumOfCosts, 2);
  });

  test("reads the picture of a maze that has no gaps, and keeps the agents inside it", async () => {
    const grid = [".......", ".#####.", ".#...#.", ".#####.", "......."];
    save(
      "maze.pgm",
      pgm(
        7,
        5,
        Array.from(grid.join(""), (symbol) => (symbol === "#" ? 0 : 255)),
      ),
    );
    const { agents } = await solved({ grid }, ["maze.pgm", "--maze", "--random", "1"]);
    assert.deepEqual([agents[0].start.y, agents[0].target.y], [2, 2]);
  });

  test("takes metres in flags and in a CSV", async () => {
    const map = { grid: "0100\n0000" };
    const flags = ["depot.yaml", "--metres", "--movement", "orthogonal"];
    const typed = await solved(map, [...flags, "--agent=-0.8,0.8 0.1,0.2"]);
    assert.deepEqual(typed.agents, [agent(0, 0, 2, 1)]);
    assert.deepEqual(typed.metres.paths[0].at(-1), { x: 0.25, y: 0.25 });
    assert.deepEqual(await solved(map, [...flags, "--agents", "-"], "-0,8;0,8;0,1;0,2"), typed);
  });

  test("the seed decides the random agents, and with --improve 0 the plan", async () => {
    const args = ["--width", "8", "--height", "6", "--random", "21", "--improve", "0"];
    const withSeed = (seed) => solved({ width: 8, height: 6 }, [...args, "--seed", seed]);
    const first = await withSeed("1");
    assert.equal(first.agents.length, 21);
    assert.deepEqual(await withSeed("1"), first);
    assert.notDeepEqual((await withSeed("2")).agents, first.agents);
    assert.match(
      (await plan([...args, "--seed", "1"])).stdout,
      new RegExp(`^21 agents, makespan ${first.makespan}, sum of costs ${first.sumOfCosts} .*\n$`),
    );
  });

  test("saves the one plan in each format", async () => {
    const outputs = ["a.svg", "a.PNG", "a.txt"].flatMap((name) => ["--out", name]);
    const { paths, makespan } = await solved({ grid: SIDING }, ["siding.txt", ...SWAP, ...outputs]);
    const at = (time) => paths.map((path) => path[time] ?? path.at(-1)).map(({ x, y }) => `(${x},${y}),`);
    assert.equal(
      load("a.txt"),
      Array.from({ length: makespan + 1 }, (_, time) => `${time}:${at(time).join("")}\n`).join(""),
    );
    assert.equal(load("a.svg").match(/<animateTransform/g).length, 2);
    assert.equal(PNG.sync.read(readFileSync(join(scratch, "a.PNG"))).width, 5 * 72 + 48);
  });

  test("an output that fails loses neither the answer nor the other outputs", async () => {
    mkdirSync(join(scratch, "folder.svg"));
    const { status, stdout, stderr } = await plan(["siding.txt", ...SWAP, "--out", "folder.svg", "--out", "b.txt"]);
    assert.equal(status, 2);
    assert.match(stderr, /^pathboard: cannot write "folder.svg"/);
    assert.match(stdout, /^2 agents, /m);
    assert.match(load("b.txt"), /^0:\(0,0\),\(4,0\),\n/);
  });

  test("exits with 1 when there is no plan, and saves only pictures", async () => {
    const { status, stdout, stderr } = await plan(["-", ...SWAP, "--out", "none.txt", "--out", "none.svg"], "00000");
    assert.equal(status, 1);
    assert.match(stdout, /^No plan: .* \(UNREACHABLE\)\n$/);
    assert.equal(stderr, "pathboard: warning: there is no plan, so none.txt was not written\n");
    assert.deepEqual(
      ["none.txt", "none.svg"].map((name) => existsSync(join(scratch, name))),
      [false, true],
    );
    const late = await plan(["--width", "60", "--height", "60", "--random", "2000", "--time-limit", "0", "--json"]);
    assert.deepEqual([late.status, JSON.parse(late.stdout).state], [1, "GAVE_UP"]);
  });

  for (const [args, message, input] of [
    [["siding.txt"], /there are no agents; give --agent /],
    [["siding.txt", ...SWAP, "--random", "2"], /'--agent <squares>' cannot be used with option '--random/],
    [["siding.txt", "--agent", "0,0", "4,0"], /"4,0" is given too; an agent's two squares need quotes/],
    [["siding.txt", "--agent", "0,0,4,0"], /--agent is "0,0,4,0", and must be a start and a target/],
    [["siding.txt", "--agent", "0,0 4,1"], /--agent '0,0 4,1': target \(4, 1\) is on a wall/],
    [
      ["siding.map", "--agents", "siding.scen"],
      /line 4 of siding.scen: start \(0, 0\) is the same as the start of line 2 of/,
    ],
    [["-", "--agents", "siding.scen"], /the map is 6×1, but line 2 of siding.scen is for a map of 5×2/, "000000"],
    [["siding.map", "--agents", "siding.scen", "--count", "4"], /--count is 4, but siding.scen has only 3 agents/],
    [["siding.txt", "--agents", "-"], /standard input: line 2: target y is "x"/, "0,0,4,0\n4,0,0,x"],
    [["siding.txt", "--agents", "-"], /standard input is longer than the limit of 5 MB/, "0".repeat(5e6 + 1)],
    [["-", "--agents", "-"], /cannot both be standard input/],
    [["siding.txt", "--random", "2", "--count", "1"], /--count .* needs --agents/],
    [["siding.txt", "--random", "7"], /--random asks for 7 agents, .* room for 6/],
    [["siding.txt", ...SWAP, "--time-limit", "5"], /--time-limit is "5", and must be a time with its unit/],
    [["siding.txt", ...SWAP, "--out", "plan.gif"], /--out is "plan.gif", .* ends in .svg, .png or .txt/],
    [["siding.txt", ...SWAP, "--out", "./siding.txt"], /which it would overwrite/],
    [["siding.txt", ...SWAP, "--improve", "1h", "--out", "missing/plan.svg"], /cannot write "missing\/plan.svg"/],
    [
      ["-", "--random", "1", "--legend", "~=3"],
      /differ on this board's terrain; .* give every open square the same cost/,
      "0~",
    ],
    [["-", "--random", "1", "--link", "0,0 2,0 3"], /give every link the cost of a square/, "000"],
  ]) {
    test(`refuses ${args.join(" ")}`, async () => assertRefused(await plan(args, input), message));
  }

  test("the flags that an error advises make the rules suitable", async () => {
    for (const rules of [{ movement: "OCTILE", turnCost: 2, agentSize: 2, heading: "UP" }, { agentRadius: 1 }]) {
      const board = JSON.stringify({ width: 4, height: 4, ...rules });
      const refusal = await plan(["-", "--random", "2"], board);
      assertRefused(refusal, /; to plan on this map, give --/);
      const advised = refusal.stderr
        .split("; ")[1]
        .match(/--[\w-]+ [\w-]+/g)
        .flatMap((flag) => flag.split(" "));
      assert.equal((await plan(["-", "--random", "2", ...advised], board)).status, 0);
    }
  });

  for (const [, block] of PAGE.matchAll(/^```console\n([^]*?)^```$/gm)) {
    test(`the manual's example ${block.split("\n")[0]}`, async () => {
      for (const [, command, shown] of block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        const script = `exec 2>&1; pathboard() { "$NODE" "$MAIN" "$@"; }; ${command}`;
        const { stdout } = await finish(start("sh", ["-c", script], { env: { NODE: process.execPath, MAIN } }));
        assert.equal(stdout, shown, command);
      }
    });
  }

  test("the manual has every flag", () => {
    const pages = PAGE + readFileSync(new URL("../../docs/command.md", import.meta.url), "utf8");
    assert.deepEqual(
      planCommand().options.filter(({ long }) => !new RegExp(`\`${long}[\` ]`).test(pages)),
      [],
    );
  });
});

const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

test(
  "a terminal shows the cost falling, and Ctrl+C gives the best plan so far",
  skipWithout(...(hasScript ? [] : ["script"])),
  async () => {
    const command = `exec "$NODE" "$MAIN" plan --width 16 --height 16 --random 120 --improve 1h --out best.txt --json > best.json`;
    const env = { ...process.env, NODE: process.execPath, MAIN, SHELL: "/bin/sh", TERM: "xterm" };
    const child = spawn("script", ["-qec", command, "/dev/null"], { cwd: scratch, env, timeout: 60_000 });
    const exit = once(child, "close");
    let screen = "";
    const costs = () =>
      Array.from(screen.matchAll(/Improving… .*?sum of costs ([\d,]+) /g), ([, cost]) => Number(cost.replace(",", "")));
    for await (const text of child.stdout.setEncoding("utf8")) {
      screen += text;
      if (costs().at(-1) < costs()[0] && child.stdin.writable) child.stdin.end("\x03");
    }
    assert.deepEqual(await exit, [0, null]);
    const { sumOfCosts, makespan } = checkJson({ width: 16, height: 16 }, load("best.json"));
    assert.ok(sumOfCosts <= costs().at(-1) && sumOfCosts < costs()[0]);
    assert.equal(load("best.txt").split("\n").length, makespan + 2);
    assert.ok(screen.endsWith("\r\x1b[K"), "the line is wiped");
  },
);
