// Pictures of mazes, sheets and arrays in the command.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { drawing, MAZE_WITH_MARGIN, rosYaml, sample } from "../maps/files.js";
import { assertRefused, json, MAIN, modulesLoadedBy, scratch, solve } from "./run.js";

const input = drawing(MAZE_WITH_MARGIN);

test("--maze needs nothing else, but takes no end from a gap once one is given", async () => {
  assert.equal((await json(["-", "--maze"], input)).steps, 8);
  assertRefused(await solve("- --maze --start 2,5", { input }), /has no target/);
  assertRefused(await solve("- --maze --start 0,0 --target 2,5", { input }), /with --maze, the margin/);
  assertRefused(await solve("-", { input }), /has no start.*--maze finds its ends/);
  assertRefused(await solve("- --maze", { input: "S0E" }), /--maze applies only to/);
});

test("a path or a tour that leaves the hull of an image's walls is reported", async () => {
  for (const flags of ["", " --tour"]) {
    assert.match((await solve(`- --start 2,1 --target 0,3${flags}`, { input })).stderr, /warning: .* give --maze\n$/);
    assert.equal((await solve(`- --start 2,1 --target 2,5${flags}`, { input })).stderr, "");
  }
});

test("each kind of file loads only its own decoder", async () => {
  const decoders = {
    "grey.jpg": "jpeg-js",
    "plain.gif": "omggif",
    "8-bit.bmp": "bmp-ts",
    "bool.npy": "npyjs",
    "titled.xlsx": "read-excel-file",
  };
  for (const [name, decoder] of Object.entries(decoders)) {
    const urls = await modulesLoadedBy([MAIN, "solve", "-", "--start", "0,0", "--target", "4,0"], {
      input: sample(name),
    });
    assert.deepEqual(
      Object.values(decoders).filter((each) => urls.some((url) => url.includes(`/${each}/`))),
      [decoder],
    );
  }
  const library = await modulesLoadedBy([
    "--input-type=module",
    "--eval",
    `import "${new URL("../../dist/src/maps.js", import.meta.url)}";`,
  ]);
  assert.ok(!library.some((url) => Object.values(decoders).some((each) => url.includes(`/${each}/`))));
});

test("a ROS map may have any image that is read", async () => {
  writeFileSync(join(scratch, "floor.bmp"), sample("1-bit.bmp"));
  writeFileSync(join(scratch, "floor.yaml"), rosYaml({ image: "floor.bmp" }));
  assert.equal((await json("floor.yaml --start 0,0 --target 2,0".split(" "))).cost, 6);
});

test("a board's JSON may have a list of rows", async () => {
  assert.equal((await json(["-"], JSON.stringify({ grid: ["S0", "0E"], movement: "KING" }))).steps, 1);
});
