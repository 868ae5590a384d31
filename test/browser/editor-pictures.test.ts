import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { Page } from "playwright-core";
import { PNG } from "pngjs";
import { COLOURS, toRgb } from "../../src/formats/colours.js";
import { defineBoard } from "../../src/formats/define.js";
import { drawSvg } from "../../src/formats/svg.js";
import { button, colourAt, drag, enter, expectSoon, expectStatus, expectText, openPage } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { OPEN_ROOM, setUpEditor, STRAIGHT_ACROSS } from "./editor.js";

const DOOR = { symbol: ">", exits: ["RIGHT"] };

const expectColours = (page: Page, ...expected: [x: number, y: number, colour: string][]) =>
  expectSoon(async () => {
    for (const [x, y, colour] of expected) {
      const found = await colourAt(page, x, y);
      // A thin line is blended a little with what is under it.
      const isNear = toRgb(found).every((value, channel) => Math.abs(value - toRgb(colour)[channel]) < 24);
      assert.ok(isNear, `(${x}, ${y}) is ${found}, not ${colour}`);
    }
  });

describe("the editor's pictures", needs("chromium"), () => {
  const editor = setUpEditor();
  const { open, expectStored } = editor;

  it("show one-way squares and thin walls in every view, on the path and on S and E", async (t) => {
    const legend = [DOOR, { symbol: "l", exits: ["RIGHT"], entries: ["RIGHT"] }];
    const { page } = await open(t, { grid: ">0>0l\n00000", legend, start: at(0, 0), target: at(4, 0) });
    const marks: [number, number, string][] = [
      [0.34, 0, COLOURS.rule],
      [2.34, 0, COLOURS.rule],
      [3.66, 0, COLOURS.rule],
      [4.2, 0.5, COLOURS.wall],
    ];
    await expectColours(page, ...marks, [1.5, 0, COLOURS.path]);
    for (const name of ["Distance", "Flow", "Search"]) {
      const before = await colourAt(page, 0.4, 1.4);
      await button(page, name).click();
      if (name === "Search") await button(page, "Go to the end").click();
      await expectSoon(async () => assert.notEqual(await colourAt(page, 0.4, 1.4), before));
      await expectColours(page, ...marks);
    }
  });

  it("cross out a door whose exit the new movement lacks, and say so", async (t) => {
    const { page } = await open(t, { grid: "S0>0E", legend: [DOOR], agentSize: 1 });
    await page.getByLabel("Movement").selectOption("HEX_ODD_Q");
    await expectStatus(page, "No route");
    await expectText(page.getByRole("alert"), /has no move right.* closes squares such as \(2, 0\)/);
    await expectColours(page, [2, 0, COLOURS.rule]);
  });

  it("keep no half of a thin wall, and an undo stores the board as it was", async (t) => {
    const legend = [DOOR, { symbol: "D", keep: true }];
    const { page, id } = await open(t, { grid: "S000\n0000\nD00E", legend });
    const fields = "rows legend { symbol cost exits keep } path { x y }";
    const original = await editor.service.read(id, fields);
    await page.keyboard.press("8");
    await drag(page, [1.45, 0], [1.45, 1]);
    await expectStored(id, "rows", { rows: ["0ab0", "0ab0", "D000"] });
    await page.getByLabel("Movement").selectOption("KING");
    await expectText(page.getByRole("alert"), /thin walls, such as \(1, 0\), are now one-way squares/);
    await button(page, "Undo").click();

    await button(page, "Erase").click();
    await drag(page, [1, 0]);
    await expectStored(id, "rows", { rows: ["0000", "0ab0", "D000"] });
    await enter(page, "Width", "2");
    await expectStored(id, "rows", { rows: ["00", "00", "D0"] });
    for (let step = 0; step < 3; step++) await button(page, "Undo").click();
    await expectStored(id, fields, original);
  });

  it("show a link as inactive under a wall, and refuse one that would end on a wall", async (t) => {
    const links = [{ from: at(1, 0), to: at(3, 0) }];
    const { page, id } = await open(t, { grid: OPEN_ROOM, links });
    await expectColours(page, [1, 0.4, COLOURS.rule]);
    await drag(page, [3, 0]);
    await expectText(page.getByRole("alert"), /^1 link is inactive/);
    await expectColours(page, [1, 0.4, COLOURS.inactive]);
    await page.keyboard.press("9");
    await drag(page, [1, 2], [3, 0]);
    await expectText(page.getByRole("alert"), "A link cannot end on a wall, and (3, 0) is one");
    await expectStatus(page, STRAIGHT_ACROSS);
    await expectStored(id, "links { from { x y } to { x y } }", { links });
  });

  it("put no dot in a cost when there is no route", async (t) => {
    const { page } = await open(t, { grid: "S01E1\n~01~1", legend: [{ symbol: "~", cost: 0.5 }] });
    await expectSoon(async () => assert.notEqual(await colourAt(page, 1, 1), await colourAt(page, 1.3, 1.3)));
    assert.equal(await colourAt(page, 0, 1), await colourAt(page, 0.3, 1.3));
  });

  it("have no pale lines across solid wall when a large map is shown small", async (t) => {
    // The ragged room splits the wall beside it into blocks, some of them one square high.
    const isWall = (x: number, y: number) => Math.hypot(x - 250, y - 250) > 175 + 9 * Math.sin(y / 3);
    const grid = Array.from({ length: 500 }, (_, y) => Array.from({ length: 500 }, (_, x) => Number(isWall(x, y))));
    const svg = drawSvg(defineBoard({ grid, mapOnly: true }), [], { maxSide: 800 });
    const page = await openPage(t, editor.browser, "about:blank");
    await page.setContent(`<img height="300" src="data:image/svg+xml,${encodeURIComponent(svg)}">`);
    const { width, data } = PNG.sync.read(await page.getByRole("img").screenshot());
    const reds = Array.from({ length: 260 }, (_, y) => data[4 * ((y + 20) * width + 20)]);
    assert.ok(Math.max(...reds) - toRgb(COLOURS.wall)[0] <= 6, `the palest red is ${Math.max(...reds)}`);
  });
});
