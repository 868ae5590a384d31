// Map files, --metres and `pathboard convert`.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { defineBoard } from "../../src/index.js";
import { ldtkLevel, pgm, png, rosYaml, tmj, tmjLayer, tmx, tmxLayer, TSX_TILES } from "../maps/files.js";
import { assertRefused, convert, json, readProblem, scratch, solve } from "./run.js";

const LDTK = JSON.stringify({ levels: ["A", "B"].map((name) => ldtkLevel(name, { Ground: [0, 1, 0, 0, 2, 0] })) });
const DEPOT = [254, 205, 254, 254, 254, 0, 254, 254, 254, 254, 254, 254];

for (const [name, content] of Object.entries({
  "game/maps/level.tmx": tmx(`<tileset firstgid="1" source="../set.tsx"/>${tmxLayer("Walls")}`),
  "game/set.tsx": `<tileset name="t">${TSX_TILES}</tileset>`,
  "game/world.ldtk": LDTK,
  "robot/depot.yaml": rosYaml(),
  "robot/map.pgm": pgm(4, 3, DEPOT),
  "robot/lost.yaml": rosYaml({ image: "lost.pgm" }),
  "robot/folder.yaml": rosYaml({ image: ".." }),
  "robot/short.yaml": "image: map.pgm\n",
  "short.png": png([[[0]]]).subarray(0, 40),
})) {
  mkdirSync(dirname(join(scratch, name)), { recursive: true });
  writeFileSync(join(scratch, name), content);
}

describe("map files", { concurrency: 2 }, () => {
  test("a Tiled map finds its tileset from its own folder", async () => {
    const args = "game/maps/level.tmx --wall-property solid --cost-property cost --start 0,0 --target 2,0";
    const { steps, cost } = await json(args.split(" "));
    assert.deepEqual([steps, cost], [6, 10]);
  });

  test("without a needed flag, the error names the file and lists what it has", async () => {
    const listed = /^pathboard: game\/maps\/level.tmx: .*--wall-layer.*layers: "Walls".*"solid".*"cost"/;
    assertRefused(await solve("game/maps/level.tmx"), listed);
  });

  test("what a reader assumed is a warning on standard error", async () => {
    const { status, stdout, stderr } = await solve("game/world.ldtk --level B --start 0,0 --target 2,0 --json");
    assert.deepEqual([status, JSON.parse(stdout).state], [1, "UNREACHABLE"]);
    assert.match(stderr, /^pathboard: warning: game\/world.ldtk: .* walls: 1, 2; give --legend to change that\n$/);
  });

  test("--metres takes points in metres, and adds the path in metres", async () => {
    const args = "robot/depot.yaml --metres --start=-0.9,3.4 --target 0.1,3.1 --unknown open".split(" ");
    assert.deepEqual(await json(args), {
      state: "SOLVED",
      steps: 2,
      cost: 2,
      path: [0, 1, 2].map((x) => ({ x, y: 0 })),
      metres: { length: 1, path: [-0.75, -0.25, 0.25].map((x) => ({ x, y: 3.25 })) },
    });
  });

  test("--metres prints the path in metres", async () => {
    const { stdout } = await solve("robot/depot.yaml --metres --start 0.1,2.1 --target 0.9,3.4");
    assert.match(stdout, /^\(0.25,2.25\) \S+ \(0.75,3.25\)\n1.2071 m, 2 steps, cost 2.4142, 2 shortest paths\n$/m);
  });
});

test("a map is recognised by its content, and takes the flags for its kind", async () => {
  const corners = ["--start", "0,0", "--target", "2,0"];
  const squaresOf = async (content, args) => (await readProblem(content, [...corners, ...args])).board.squares.join("");
  assert.equal(await squaresOf(png([[[255], [150], [200]]]), ["--threshold", "200"]), "010");
  assert.equal(await squaresOf(pgm(3, 1, [255, 150, 255]), ["--legend", "100..200=3", "--threshold", "9"]), "020");
  assert.equal(await squaresOf(tmj([tmjLayer("Walls")]), ["--wall-layer", "Walls"]), "010001100001");
  assert.equal(await squaresOf(tmx(tmxLayer("A")), ["--legend", "3=wall", "--unlisted", "open"]), "000000100000");
  assert.equal(await squaresOf(LDTK, ["--level", "A", "--exits", "2=right", "--legend", "1=wall"]), "010020");
});

test("--metres converts the radius, --within and links", async () => {
  const image = join(scratch, "robot/map.pgm");
  const args = "--metres --start 0.39,0 --target 0.3,0.2 --agent-radius 0.07 --within 0.3".split(" ");
  const yaml = rosYaml({ image, resolution: 0.1, origin: "[0, 0, 0]" });
  const { board, within } = await readProblem(yaml, [...args, "--link", "0,0 0.2,0.1"]);
  assert.deepEqual([board.start, board.targets, board.agentRadius, within], [{ x: 3, y: 2 }, [{ x: 3, y: 0 }], 0.7, 3]);
  assert.deepEqual(board.links, [{ from: { x: 0, y: 2 }, to: { x: 2, y: 1 }, cost: 1, oneWay: false }]);
});

test("a map that cannot be used gets an error that names the file and the cause", async () => {
  for (const [file, args, message] of [
    ["short.png", "", /short.png: the PNG is damaged or incomplete/],
    ["robot/lost.yaml", "", /lost.yaml: cannot read ".*robot.lost.pgm": no such file/],
    ["robot/folder.yaml", "", /it is not a regular file/],
    ["robot/short.yaml", "", /short.yaml: resolution is missing/],
    ["robot/depot.yaml", "", /the board has no start; give --start$/],
    ["robot/depot.yaml", "--start=0.5,2", /for points in metres, give --metres/],
    [
      "robot/depot.yaml",
      "--start 1,0 --target 1,1",
      /on a wall[^;]*; unknown space is a wall unless you give --unknown open/,
    ],
    [
      "robot/depot.yaml",
      "--metres --start 9,9",
      /9,9 is outside the map, which runs from \(-0.75,2.25\) to \(0.75,3.25\)/,
    ],
    ["robot/depot.yaml", "--metres --start a1", /must be a point in metres/],
    ["robot/depot.yaml", "--threshold 9", /--threshold does not apply to a ROS map, which takes --unknown/],
    ["robot/map.pgm", "--metres", /give the YAML file that describes it/],
    ["robot/map.pgm", "--numbers-are-costs", /for a map file, give costs with --legend/],
    ["robot/map.pgm", "--legend black=wall", /"black", but a map file holds only whole numbers/],
    ["robot/map.pgm", "--legend 254=start", /map.pgm: the grid has two starts, at \(0, 0\) and \(2, 0\)/],
    ["game/world.ldtk", "", /give --level with one of "A", "B"/],
  ]) {
    const content = readFileSync(join(scratch, file));
    await assert.rejects(readProblem(content, args.split(" ").filter(Boolean), file), { message });
  }
});

describe("convert", { concurrency: 2 }, () => {
  test("prints a NewBoard, in squares, that the library and solve read back", async () => {
    const args = "robot/depot.yaml --metres --start=-0.9,3.4 --target 0.1,3.1 --turn-cost 2";
    const { status, stdout } = await convert(args);
    assert.deepEqual(
      [status, JSON.parse(stdout)],
      [
        0,
        {
          name: "depot.yaml",
          grid: "0100\n0100\n0000",
          movement: "OCTILE",
          turnCost: 2,
          start: { x: 0, y: 0 },
          targets: [{ x: 2, y: 0 }],
        },
      ],
    );
    assert.deepEqual((await readProblem(stdout, [])).board, defineBoard(JSON.parse(stdout)));
  });

  test("keeps the ends that there are, and needs none", async () => {
    assert.deepEqual(JSON.parse((await convert("- --legend ~=2", { input: "S~\n01" })).stdout), {
      grid: "0~\n01",
      legend: [{ symbol: "~", cost: 2 }],
      movement: "ORTHOGONAL",
      start: { x: 0, y: 0 },
    });
  });

  test("bad input is exit 2, with nothing printed", async () => {
    assertRefused(await convert("robot/map.pgm --target 1,1"), /map.pgm: target \(1, 1\) is on a wall/);
  });
});

test("flags replace the fields of a board's JSON, and its legend symbol by symbol", async () => {
  const legend = ["~", "^"].map((symbol) => ({ symbol, cost: 2 }));
  const saved = { grid: "S~^0", legend, movement: "KING", corners: "ONE_OPEN", target: { x: 3, y: 0 }, maxCost: 9 };
  const { board } = await readProblem(
    JSON.stringify(saved),
    "--legend ^=5 --movement orthogonal --target c1".split(" "),
  );
  assert.deepEqual(
    [board.legend.map(({ cost }) => cost), board.movement, board.targets, board.maxCost],
    [[2, 5], "ORTHOGONAL", [{ x: 2, y: 0 }], 9],
  );
  const open = { size: 8, start: { x: 0, y: 0 }, target: { x: 1, y: 2 } };
  assert.equal((await readProblem(JSON.stringify(open), [])).board.movement, "KNIGHT");
  assert.equal((await readProblem(`{"grid": ["S0", "1E"]}`, [])).board.squares.join(""), "0010");
});
