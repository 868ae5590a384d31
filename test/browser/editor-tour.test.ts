import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it } from "node:test";
import { COLOURS } from "../../src/formats/colours.js";
import { button, colourAt, drag, enter, expectSoon, expectStatus, expectText, pointAt } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { OPEN_ROOM, press, recordWriting, setUpEditor, squareText, view } from "./editor.js";

describe("the editor's Tour view", needs("chromium"), () => {
  const editor = setUpEditor();
  const { open } = editor;

  it("numbers the best order, returns to the start, and leaves out a target that is cut off", async (t) => {
    const { page } = await open(t, { width: 9, height: 1, start: at(2, 0), targets: [at(8, 0), at(0, 0), at(4, 0)] });
    const written = await recordWriting(page);
    await press(page, "v", "v", "v", "v");
    await expectStatus(page, "3 targets in 10 steps");
    await expectText(view(page), /proved to be the best.*\(0,\s0\)\(4,\s0\)\(8,\s0\)/);
    await expectSoon(async () => assert.deepEqual((await written()).slice(-4), ["3", "2", "1", "S"]));
    assert.equal(await colourAt(page, 6, 0), COLOURS.path);
    await pointAt(page, 4, 0);
    await expectText(squareText(page), "(4, 0) target · stop 2 of 3");

    await page.getByLabel("Return to the start").press("Space");
    await expectStatus(page, "3 targets and back in 16 steps");
    await drag(page, [6, 0]);
    await expectStatus(page, "2 of 3 targets and back in 8 steps");
    await expectText(view(page), /no route to and back from 1 target, marked ×: \(8,\s0\)\./);
    await expectSoon(async () => assert.ok((await written()).includes("×")));
    await enter(page, "Width", "6");
    await expectStatus(page, "3 targets and back in 10 steps");
  });

  it("exports a picture of the tour, and only from this view, and says that labels are left out", async (t) => {
    const board = { width: 9, height: 1, start: at(2, 0), targets: [at(8, 0), at(0, 0)], labels: ["user:17"] };
    const { page } = await open(t, board);
    async function exportTexts() {
      await button(page, "Export").click();
      await expectText(page.getByRole("dialog"), /Labels and expiry stay in the service/);
      const [download] = await Promise.all([page.waitForEvent("download"), button(page, "SVG").click()]);
      await press(page, "Escape");
      const svg = await readFile(await download.path(), "utf8");
      return Array.from(svg.matchAll(/>(\w)<\/text>/g), ([, text]) => text).sort();
    }
    await button(page, "Tour").click();
    await expectStatus(page, "2 targets in 10 steps");
    assert.deepEqual(await exportTexts(), ["1", "2", "S"]);
    await button(page, "Paths").click();
    assert.deepEqual(await exportTexts(), ["E", "E", "S"]);
  });

  it("says when an order is not proved best, when there is none, and when the targets are too many", async (t) => {
    const row = (count: number) => Array.from({ length: count }, (_, index) => at(index + 1, 0));
    const { page, id } = await open(t, { width: 1002, height: 1, start: at(0, 0), targets: row(40) });
    await button(page, "Tour").click();
    await expectStatus(page, "40 targets in 40 steps");
    await expectText(view(page), /best order found\. There are too many targets to prove/);
    await editor.service.update({ id, targets: row(1001) });
    await expectStatus(page, "The tour could not be computed");
    await expectText(view(page), /The tour has 1,001 stops.*1,000/);

    const legend = [
      { symbol: "<", exits: ["LEFT"] },
      { symbol: ">", exits: ["RIGHT"] },
    ];
    await editor.service.update({ id, grid: "E<S>E", legend });
    await expectStatus(page, "No tour");
    await expectText(view(page), /One-way moves rule out every order/);
  });

  it("opens the warehouse examples on a tour and on a plan", async (t) => {
    const { page } = await open(t, { grid: OPEN_ROOM });
    await button(page, "New").click();
    await page.getByRole("button", { name: /^Order picking/ }).click();
    await expectStatus(page, /^12 targets in \d+ steps$/);
    await button(page, "New").click();
    await page.getByRole("button", { name: /^Many agents/ }).click();
    await expectText(page.getByRole("status"), /^60 agents in \d+ steps, cost/);
    await expectText(view(page), /Cost [\d,]+ → [\d,]+/);
    await page.setViewportSize({ width: 667, height: 375 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 667);
  });
});
