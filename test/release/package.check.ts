import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { scratchFolder, startProcess } from "../support/processes.js";
import { MAZE } from "../support/samples.js";
import { ROOT, assertIsPicture, assertServes, shell } from "./support.js";

const PROGRAM = `
  import { createRouter, defineBoard, solve } from "pathboard";
  import * as lite from "pathboard/lite";
  import { fromImage } from "pathboard/maps";
  const board = defineBoard({ grid: ${JSON.stringify(MAZE)} });
  const steps: number | null = solve(board).steps;
  // @ts-expect-error: the declarations are real ones, so they refuse this
  const wrong: string = solve(board).cost;
  console.log(steps, wrong, createRouter(board).route({ x: 0, y: 0 }, { x: 3, y: 0 }).waypoints.length);
  const image = fromImage(new TextEncoder().encode("P2 3 2 255 255 0 255 255 255 255"));
  console.log(createRouter(image).route({ x: 0, y: 0 }, { x: 2, y: 0 }).steps);
  console.log(lite.createRouter({ grid: [[0, 1], [0, 0]] }).route({ x: 0, y: 0 }, { x: 1, y: 1 }).steps);`;

const SOURCES = {
  async "npm pack's tarball"() {
    const folder = scratchFolder();
    return join(
      folder,
      (await shell(`npm pack --silent --ignore-scripts --pack-destination "${folder}"`, ROOT)).trim(),
    );
  },
  "a git URL, of the last commit": async () => `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`,
};

describe("the package, installed in an empty folder", { concurrency: true }, () => {
  for (const [name, source] of Object.entries(SOURCES)) {
    it(`from ${name}, gives the command, the libraries and the service`, async () => {
      const folder = scratchFolder();
      writeFileSync(join(folder, "package.json"), "{}");
      await shell(`npm install --engine-strict --prefer-offline --no-audit --no-fund "${await source()}"`, folder);
      const pathboard = join(folder, "node_modules/.bin/pathboard");

      const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
      assert.equal(await shell(`"${pathboard}" --version`, folder), `${version}\n`);
      assert.equal(
        JSON.parse(await shell(`"${pathboard}" solve --size 8 --start a1 --target h8 --json`, folder)).steps,
        6,
      );

      await shell(`"${pathboard}" solve --size 8 --start a1 --target h8 --out board.png`, folder);
      assertIsPicture(readFileSync(join(folder, "board.png")));

      writeFileSync(join(folder, "program.mts"), PROGRAM);
      await shell(`"${ROOT}/node_modules/.bin/tsc" --strict --module nodenext program.mts`, folder);
      assert.equal(await shell("node program.mjs", folder), "7 7 2\n4\n2\n");

      const server = startProcess(pathboard, ["serve"], { cwd: folder, env: { PATH: process.env.PATH, PORT: "0" } });
      await assertServes(server);
      assert.equal(await server.kill("SIGTERM"), 0);
    });
  }
});
