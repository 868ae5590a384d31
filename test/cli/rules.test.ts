// The flags for movement rules and map queries, and the shared cases written as flags.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PNG } from "pngjs";
import { formatLegend } from "../../src/formats/parse-options.js";
import { assertRefused, json, readProblem, scratch, solve } from "./run.js";

const casesIn = (name) => JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), "utf8"));
const square = ({ x, y }) => `${x},${y}`;
const hyphenate = (name) => name.replace(/(?<=[a-z])(?=[A-Z])|_/g, "-").toLowerCase();

/** The arguments that say what a NewBoard says, with its grid on standard input. */
function toArguments({ legend = [], links = [], ...fields }): string[] {
  const args = legend.flatMap(({ exits, entries, ...entry }) =>
    exits
      ? [`--exits=${entry.symbol}=${exits}`, `--entries=${entry.symbol}=${entries}`]
      : `--legend=${formatLegend([entry])}`,
  );
  for (const { from, to, cost, oneWay } of links) {
    args.push(oneWay ? "--one-way-link" : "--link", `${square(from)} ${square(to)} ${cost}`);
  }
  for (const [field, value] of Object.entries(fields)) {
    const text = typeof value === "object" ? square(value) : hyphenate(String(value));
    args.push(field === "grid" ? "-" : `--${hyphenate(field)}${value === true ? "" : `=${text}`}`);
  }
  return args;
}

describe("the cases of the movement rules", { concurrency: 2 }, () => {
  for (const { name, board, expect } of casesIn("rules")) {
    test(name, async () => {
      const args = [...toArguments(board), "--all", "--json", "--encoding", "utf-8"];
      const { stdout, stderr } = await solve(args, { input: board.grid });
      assert.equal(stderr, "");
      const answers = stdout
        .trimEnd()
        .split("\n")
        .map((line) => JSON.parse(line));
      assert.deepEqual([answers[0].state, String(answers.length)], [expect.state, expect.pathCount]);
      assert.ok(Math.abs(answers[0].cost - expect.cost) < 1e-9);
    });
  }
});

describe("the cases of how boards are written", { concurrency: 2 }, () => {
  for (const [index, { name, board, expect }] of casesIn("written").entries()) {
    test(name, async () => {
      const file = `written-${index}.csv`;
      const args = [...toArguments(board), "--json", "--distances", file];
      const { status, stdout, stderr } = await solve(args, { input: board.grid });
      if (expect.error) return assertRefused({ status, stdout, stderr }, new RegExp(`--${expect.messageHas} `));
      const rows = readFileSync(join(scratch, file), "utf8").trimEnd().split("\n");
      assert.deepEqual([rows[0].split(",").length, rows.length], [expect.width, expect.height]);
      assert.equal(JSON.parse(stdout).cost, expect.cost);
      if (expect.warningLine) assert.match(stderr, new RegExp(`^pathboard: warning: line ${expect.warningLine}\\b`));
    });
  }
});

test("--exits and --entries join the legend, and a link may use chess names", async () => {
  const args = ["--legend", ">=3", "--exits", ">=Right,up-left v=down", "--entries", "v=", "--link", "a1 (3, 0)"];
  const { board } = await readProblem("S>vE\n0000", args);
  assert.deepEqual(board.legend, [
    { symbol: ">", cost: 3, exits: ["RIGHT", "UP_LEFT"] },
    { symbol: "v", cost: 1, exits: ["DOWN"], entries: [] },
  ]);
  assert.deepEqual(board.links, [{ from: { x: 0, y: 1 }, to: { x: 3, y: 0 }, cost: 1, oneWay: false }]);
});

describe("map queries", { concurrency: 2 }, () => {
  test("--within stops beside a wall, and the paths to every such square are counted", async () => {
    const { stdout } = await solve("- --target 2,2 --within 1", { input: "S00\n000\n001" });
    assert.match(stdout, /\n3 steps, 6 shortest paths\n$/);
  });

  test("--within finds no path to a target that is buried in walls", async () => {
    assert.equal((await json(["-", "--target", "3,0", "--within", "1"], "S011")).state, "UNREACHABLE");
  });

  test("--in-sight goes on until no wall hides the target", async () => {
    const steps = async (...flags) => (await json(["-", "--within", "3", ...flags], "S#E\n.#.\n...")).steps;
    assert.deepEqual([await steps(), await steps("--in-sight")], [0, 4]);
  });

  test("a map without ends is solved with --start and --target", async () => {
    const map = JSON.stringify({ grid: "#S.", mapOnly: true });
    assert.equal((await json(["-", "--start", "1,0", "--target", "2,0"], map)).steps, 1);
    await assert.rejects(readProblem(map, []), { message: /give --start and --target/ });
  });

  test("--smooth adds the short cuts", async () => {
    const { steps, smoothPath } = await json(["-", "--smooth"], "S000\n0000\n000E");
    assert.deepEqual([steps, smoothPath.map(square)], [5, ["0,0", "3,2"]]);
  });

  test("--distances writes the costs as CSV, or as a heat map", async () => {
    const input = "S~E\n011\n1.1";
    await solve("- --legend ~=2.5 --distances field.CSV", { input });
    assert.equal(readFileSync(join(scratch, "field.CSV"), "utf8"), "3.5,1,0\n4.5,,\n,,\n");
    await solve("- --legend ~=2.5 --distances heat.png --out plain.png", { input });
    const [heat, plain] = ["heat.png", "plain.png"].map((file) => PNG.sync.read(readFileSync(join(scratch, file))));
    assert.ok(!heat.data.equals(plain.data));
  });

  test("--distances refuses another kind of file", async () => {
    assertRefused(await solve("- --distances d.txt", { input: "SE" }), /ends in .csv, .svg or .png/);
  });

  test("--encoding names an encoding that is not detected", async () => {
    writeFileSync(join(scratch, "dos.txt"), Buffer.from("S\xdbE\n000", "latin1"));
    assert.equal((await json(["dos.txt", "--encoding", "cp437", "--legend", "█=wall"])).steps, 4);
  });
});

test("a flag that is wrong, or does not suit the board, is named in the error", async () => {
  for (const [args, message, grid = "S00\n01E"] of [
    [["--exits", "right"], /--exits is "right", and must be a symbol and its directions/],
    [["--entries", ">=east"], /a direction of --entries is "east", and must be up, right, down, left, up-right/],
    [["--exits", ">=up", "--exits", ">=left"], /--exits gives ">" twice/],
    [["--link", "0,0"], /--link is "0,0", and must be two squares/],
    [["--one-way-link", "0,0 9,9"], /\(9, 9\) is outside the 3×2 board/],
    [["--wrap", "vertical"], /height is 2, which is too short/],
    [["--movement", "hex"], /or on hexes hex-odd-r, hex-even-r, hex-odd-q or hex-even-q/],
    [["--agent-size", "2"], /does not fit at start \(0, 0\).*\(--agent-size\)/],
    [["--agent-size", "1", "--agent-radius", "0"], /both --agent-size and --agent-radius/],
    [["--turn-cost", "1", "--max-steps", "5"], /--max-steps is 5, but .* use --max-cost/],
    [["--heading", "up-left"], /ORTHOGONAL has no such move/],
    [["--in-sight"], /--in-sight needs --within/],
    [["--in-sight", "--within", "2", "--wrap", "horizontal"], /--in-sight .*wrap/],
    [["--within", "-1"], /--within is -1/],
    [["--within", "1", "--target", "7,0"], /target \(7, 0\) is outside/],
    [["--within", "1"], /no target; give --target/, "S00"],
    [["--within", "1", "--target", "1,1", "--distances", "d.csv"], /for --distances, target \(1, 1\) is on a wall/],
    [["--turn-cost", "1", "--distances", "d.csv"], /--distances cannot be used with a turn cost/],
    [["--smooth", "--movement", "knight"], /--smooth needs the movement orthogonal, king or octile/],
    [["--format", "tmx"], /must be auto, rows, csv, list, moving-ai or thin-walls/],
    [["--encoding", "klingon"], /--encoding is "klingon"/],
    [["--wall-layer", "Walls"], /--wall-layer applies only to a Tiled/],
    [["--metres"], /--metres applies only to a ROS map/],
  ]) {
    await assert.rejects(readProblem(grid, args), { code: "BAD_USER_INPUT", message });
  }
});
