import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { launchBrowser } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { ldtkLevel, MAZE_SAMPLES, pgm, picture, png, rosYaml, sample, tmx, tmxLayer, ZSTD_TILES } from "./files.js";

test("every reader works in a browser", needs("chromium"), async (t) => {
  const lib = {
    entry: fileURLToPath(new URL("../../dist/src/maps.js", import.meta.url)),
    name: "maps",
    formats: ["iife"],
  };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    build: { lib, write: false, minify: false },
  });
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: output[0].code });

  const tiled = tmx(tmxLayer("Walls", [], `<data encoding="base64" compression="zstd">${ZSTD_TILES}</data>`));
  const results = await page.evaluate(`[
    maps.fromTiled(${JSON.stringify(tiled)}, { wallLayers: ["Walls"] }),
    maps.fromLdtk(${JSON.stringify(JSON.stringify(ldtkLevel("Cave", { Ground: [0, 1, 0, 0, 0, 1] })))}),
    maps.fromImage(Uint8Array.of(${png([[[0], [255]]]).join()})),
    maps.fromRosMap(${JSON.stringify(rosYaml())}, { readImage: () => Uint8Array.of(${pgm(2, 1, [254, 0]).join()}) }).map,
  ]`);
  assert.deepEqual(results.map(picture), [".#../.##./...#", ".#./..#", "#.", ".#"]);
  for (const name of MAZE_SAMPLES) {
    const { grid } = await page.evaluate(`maps.fromFile(Uint8Array.of(${sample(name).join()}))`);
    assert.equal(grid, "01000\n01010\n00011", name);
  }
  assert.equal(await page.evaluate("typeof Buffer"), "undefined");
});
