import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pgm, rosYaml } from "../maps/files.js";
import { assertRefused, json, scratch, solve } from "./run.js";

const RING = "S..E.\n.###.\nE...E\n";
const targets = (...squares) => squares.flatMap((square) => ["--target", square]);

describe("solve --tour", { concurrency: 2 }, () => {
  test("visits the file's targets in the best order, and --return comes back", async () => {
    const { order, cost, optimal, legs } = await json(["-", "--tour"], RING);
    assert.deepEqual([order, cost, optimal, legs.length], [[1, 2, 0], 9, true, 3]);
    const { path, steps } = await json(["-", "--tour", "--return"], RING);
    assert.deepEqual([steps, path.at(-1)], [12, { x: 0, y: 0 }]);
  });

  test("--keep-order keeps the flags' order and their repeats", async () => {
    const { order, legs } = await json(["-", "--keep-order", ...targets("4,0", "1,0", "4,0")], RING);
    assert.deepEqual(
      [order, legs.map(({ steps }) => steps)],
      [
        [0, 1, 2],
        [4, 3, 3],
      ],
    );
  });

  test("--within and --in-sight apply to each target", async () => {
    const args = ["-", "--tour", "--within", "2", ...targets("2,0", "1,0")];
    const maze = "S#.\n.#.\n...";
    assert.equal((await json(args, maze)).steps, 0);
    assert.equal((await json([...args, "--in-sight"], maze)).steps, 4);
  });

  test("with --metres, the legs and the whole have lengths", async () => {
    writeFileSync(join(scratch, "map.pgm"), pgm(4, 1, [254, 254, 254, 254]));
    writeFileSync(join(scratch, "hall.yaml"), rosYaml({ resolution: 0.5, origin: "[0, 0, 0]" }));
    const args = ["hall.yaml", "--metres", "--return", "--start", "0.2,0.2", ...targets("1.7,0.2")];
    assert.equal((await json(args)).metres.length, 3);
    assert.match(
      (await solve(args)).stdout,
      /^1\. \(1\.75,0\.25\): 1\.5 m, 3 steps\nBack to .*\n3 m, 6 steps, 1 stop /m,
    );
  });

  test("a picture numbers the stops, and not a knight's jumps", async () => {
    await solve(["--size", "8", "--start", "a1", ...targets("h8", "b3"), "--tour", "--out", "tour.svg"]);
    const labels = [...readFileSync(join(scratch, "tour.svg"), "utf8").matchAll(/<text[^>]*font-weight[^>]*>(\w+)</g)];
    assert.deepEqual(labels.map(([, text]) => text).sort(), ["1", "2", "S"]);
  });

  test("without a tour, it names every target at fault, and exits with 1", async () => {
    const sealed = await solve("- --tour", { input: "E#SE#E" });
    assert.equal(sealed.status, 1);
    assert.match(sealed.stdout, /^E # S E # E\n\nNo tour: the start cannot reach \(0,0\) \(5,0\) \(UNREACHABLE\)\n$/);
    const parted = await solve(["-", "--tour", "--exits", "<=left >=right"], { input: "E<S>E" });
    assert.match(parted.stdout, /each target can be reached, but not all in one tour/);
  });

  for (const [args, input, message] of [
    [["--tour", ...targets("0,2", "2,1")], RING, /target number 2 \(2, 1\) is on a wall/],
    [["--tour", "--within", "1", ...targets("9,9")], RING, /target number 1 \(9, 9\) is outside/],
    [["--tour"], `S${"E".repeat(1001)}`, /1,001 stops.*MAX_TOUR_STOPS/],
    [["--tour", "--within", "3"], `S${"E".repeat(900)}`, /MAX_TOUR_STATES.*--keep-order/],
    [
      ["--tour", "--within", "1", "--in-sight", "--wrap", "both"],
      RING,
      /^pathboard: target number 1: --in-sight cannot/,
    ],
    [["--return", "--all"], RING, /cannot be used with option '--all'/],
    [["--tour", "--server", "127.0.0.1:1"], RING, /cannot be used with option '--server/],
  ] as const) {
    test(`refuses ${args.join(" ")}`, async () => assertRefused(await solve(["-", ...args], { input }), message));
  }
});
