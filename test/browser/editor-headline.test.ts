import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { COLOURS } from "../../src/formats/colours.js";
import { button, colourAt, drag, expectSoon, expectStatus, expectText, pointAt } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { OPEN_ROOM, press, setUpEditor, squareText } from "./editor.js";

describe("the editor's headline and tools", needs("chromium"), () => {
  const { open, expectStored } = setUpEditor();

  it("describes the path that is drawn in Distance, Flow and Search", async (t) => {
    const { page } = await open(t, { grid: "S~E\n000", legend: [{ symbol: "~", cost: 9 }], maxCost: 3 });
    await expectStatus(page, "Gave up at a cost of 3");
    await button(page, "Distance").click();
    await pointAt(page, 1, 1);
    await expectStatus(page, "To (1, 1): 2 steps");
    await button(page, "Flow").click();
    await expectStatus(page, "Gave up at a cost of 3");
    await pointAt(page, 0, 0);
    await expectStatus(page, "From (0, 0): 4 steps, over the cost limit");

    await button(page, "Search").click();
    await expectStatus(page, "BFS is at the start");
    await press(page, "]", "]");
    await expectStatus(page, "BFS expands (1, 0), 1 step from the start");
    await button(page, "Go to the end").click();
    await expectStatus(page, "BFS: 2 steps, cost 10, over the cost limit");
    await page.getByLabel("Dijkstra").check();
    await expectStatus(page, "Dijkstra is at the start");
    await button(page, "Go to the end").click();
    await expectStatus(page, "Dijkstra: Gave up at a cost of 3");
    await expectSoon(async () => assert.notEqual(await colourAt(page, 1.5, 0), COLOURS.path));
  });

  it("shows a square's cheapest heading under a turn cost", async (t) => {
    const { page } = await open(t, { grid: "S01000\n00000E", turnCost: 0.25, heading: "RIGHT", maxCost: 4 });
    await button(page, "Search").click();
    await page.getByLabel("Dijkstra").check();
    await expectStatus(page, "Dijkstra is at the start");
    await button(page, "Go to the end").click();
    await pointAt(page, 0, 0);
    await expectText(squareText(page), "(0, 0) start · in the closed set, g 0, h 0, f 0");
  });

  for (const agent of [{ agentSize: 2 }, { agentRadius: 1.5 }]) {
    it(`drags an agent with ${Object.keys(agent)} by its body, by pointer and by keyboard`, async (t) => {
      const { page, id } = await open(t, { width: 12, height: 8, start: at(1, 1), target: at(8, 1), ...agent });
      await drag(page, [2, 2], [3, 4]);
      await pointAt(page, 9, 2);
      await page.keyboard.down("Space");
      await press(page, "ArrowDown", "ArrowDown");
      await page.keyboard.up("Space");
      await expectStored(id, "rows start { x y } targets { x y }", {
        rows: null,
        start: at(2, 3),
        targets: [at(8, 3)],
      });
    });
  }

  it("says why a press draws no thin wall, and draws one as it advises", async (t) => {
    const { page } = await open(t, { grid: OPEN_ROOM });
    await press(page, "8");
    await drag(page, [2, -0.45]);
    await expectText(page.getByRole("alert"), "A thin wall needs an open square on each side.");
    await pointAt(page, 2, 1);
    await press(page, "Space");
    await expectText(page.getByRole("alert"), /hold Space and press an arrow/);
    await page.keyboard.down("Space");
    await press(page, "ArrowRight");
    await page.keyboard.up("Space");
    await expectStatus(page, /^6 steps/);
  });
});
