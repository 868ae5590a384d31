import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { Page } from "playwright-core";
import { COLOURS } from "../../src/formats/colours.js";
import { button, colourAt, drag, enter, expectSoon, expectStatus, expectText, pointAt } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { OPEN_ROOM, press, recordWriting, setUpEditor, squareText, STRAIGHT_ACROSS, view } from "./editor.js";

const LINKS = "links { from { x y } to { x y } cost oneWay }";

const expectColour = (page: Page, x: number, y: number, colour: string) =>
  expectSoon(async () => assert.equal(await colourAt(page, x, y), colour));

describe("the editor's rules and views", needs("chromium"), () => {
  const editor = setUpEditor();
  const { open, expectStored } = editor;

  it("hides the tools for rules until they are asked for, and then paints one-way squares, thin walls and links", async (t) => {
    const { page, id } = await open(t, { grid: OPEN_ROOM });
    assert.deepEqual(
      [await button(page, "One-way").isVisible(), await page.getByLabel("Wrap").isVisible()],
      [false, false],
    );
    await button(page, "More tools").click();
    await button(page, "One-way").click();
    for (const name of ["Right", "Left"]) await page.getByRole("group", { name: "Exits" }).getByLabel(name).click();
    await page.getByRole("group", { name: "Entries" }).getByLabel("Up").click();
    await drag(page, [2, 0], [2, 1]);
    await expectStatus(page, "6 steps, one of 4 shortest paths");
    await expectStored(id, "legend { cost exits entries }", {
      legend: [{ cost: 1, exits: ["LEFT"], entries: ["RIGHT", "DOWN", "LEFT"] }],
    });
    await expectText(squareText(page), "(2, 1) exits left, entries right/down/left");
    await expectColour(page, 2.15, 0, COLOURS.rule);
    await button(page, "Undo").click();

    await button(page, "Thin wall").click();
    await drag(page, [1.5, 0], [1.5, 2]);
    await expectStatus(page, "No route");
    await expectColour(page, 1.5, 0.2, COLOURS.wall);
    await drag(page, [1.45, 1]);
    await expectStatus(page, STRAIGHT_ACROSS);

    await button(page, "Link").click();
    await enter(page, "Link cost", "0.5");
    await drag(page, [0, 1]);
    await drag(page, [4, 0]);
    await expectStatus(page, "2 steps, cost 1.5, the only shortest path");
    await page.getByLabel("One-way link").check();
    await drag(page, [4, 2], [0, 2]);
    const oneWay = { from: at(4, 2), to: at(0, 2), cost: 0.5, oneWay: true };
    await expectStored(id, LINKS, { links: [{ from: at(0, 1), to: at(4, 0), cost: 0.5, oneWay: false }, oneWay] });
    await button(page, "Erase").click();
    await drag(page, [4, 0]);
    await expectStored(id, LINKS, { links: [oneWay] });
  });

  it("edits a map without ends, and saves its kept symbols", async (t) => {
    const legend = [
      { symbol: "D", keep: true },
      { symbol: "u", keep: true },
    ];
    const { page, id } = await open(t, { grid: "0D0\n000", legend, mapOnly: true });
    await expectStatus(page, "A map without a start or a target");
    await expectColour(page, 0.25, 0, COLOURS.paper);
    const fields = "rows mapOnly legend { symbol keep }";
    await drag(page, [0, 0], [1, 0]);
    await expectStored(id, fields, { rows: ["110", "000"], mapOnly: true, legend });
    await button(page, "Undo").click();
    await expectStored(id, fields, { rows: ["0D0", "000"], mapOnly: true, legend });
    await pointAt(page, 1, 0);
    await expectText(squareText(page), "(1, 0) symbol D");
  });

  it("uses those tools by keyboard alone, on hexes too", async (t) => {
    const { page, id } = await open(t, {
      width: 3,
      height: 3,
      movement: "HEX_ODD_R",
      start: at(0, 0),
      target: at(2, 2),
    });
    await page.getByRole("application").focus();
    await press(page, "9", "Space", "Escape", "ArrowRight", "Space", "ArrowRight", "Space", "8");
    await page.keyboard.down("Space");
    await page.keyboard.press("End");
    await page.keyboard.up("Space");
    await expectText(squareText(page), "(1, 1) exits right/down-right/down-left/left/up-left");
    await press(page, "ArrowLeft", "7", "Enter");
    await expectText(squareText(page), "(0, 1) exits right");
    await expectStored(id, `rows ${LINKS}`, {
      rows: ["00a", "cb0", "000"],
      links: [{ from: at(1, 0), to: at(2, 0), cost: 1, oneWay: false }],
    });
  });

  it("sets the wrap, the agent, the turn cost and the heading, and refuses a mix that cannot work", async (t) => {
    const { page, id } = await open(t, { grid: "S000E0\n000000\n001000\n000000" });
    await page.getByText("More rules").click();
    await page.getByLabel("Wrap").selectOption("HORIZONTAL");
    await expectStatus(page, "2 steps, the only shortest path");
    await expectColour(page, 5.4, 0, COLOURS.path);
    await expectColour(page, 2, 0, COLOURS.paper);
    await enter(page, "Agent size", "2");
    await expectText(
      page.getByRole("alert"),
      "Agent size cannot be used on a wrapped board, and wrap is Left and right",
    );
    await page.getByLabel("Wrap").selectOption("NONE");
    await enter(page, "Agent size", "2");
    await expectSoon(async () => assert.notEqual(await colourAt(page, 1, 2), await colourAt(page, 3, 2)));
    await enter(page, "Turn cost", "1.5");
    await page.getByLabel("Heading").selectOption("UP");
    await expectStatus(page, "4 steps, cost 5.5, the only shortest path");
    await expectStored(id, "wrap agentSize turnCost heading", {
      wrap: "NONE",
      agentSize: 2,
      turnCost: 1.5,
      heading: "UP",
    });
    await enter(page, "Agent radius", "1.5");
    await expectStored(id, "agentSize agentRadius", { agentSize: null, agentRadius: 1.5 });
    await page.getByLabel("Movement").selectOption("KNIGHT");
    await expectText(page.getByRole("alert"), /Knight moves have no direction/);
    assert.equal(await page.getByLabel("Movement").inputValue(), "ORTHOGONAL");
  });

  it("draws hexes as hexes, and keeps every rule of a board that it saves", async (t) => {
    const rules = {
      wrap: "BOTH",
      turnCost: 0.5,
      heading: "UP_RIGHT",
      maxCost: 50,
      legend: [{ symbol: ">", cost: 2, exits: ["UP_RIGHT"], entries: null }],
      links: [{ from: at(0, 3), to: at(3, 3), cost: 7, oneWay: true }],
    };
    const { page, id } = await open(t, { grid: "SE00\n0000\n0000\n0>00", movement: "HEX_ODD_R", ...rules });
    await drag(page, [2, 1]);
    const fields = `rows wrap turnCost heading maxCost legend { symbol cost exits entries } ${LINKS}`;
    await expectStored(id, fields, { rows: ["0000", "0010", "0000", "0>00"], ...rules });
    // A hex reaches further at its corner than a square would, and not as far beside the corner.
    await pointAt(page, 0, 0);
    await expectColour(page, 2, 1.55, COLOURS.wall);
    await expectColour(page, 2.42, 1.55, COLOURS.paper);
    await page.getByLabel("Movement").selectOption("HEX_EVEN_Q");
    await expectColour(page, 2.55, 1, COLOURS.wall);
    await expectColour(page, 2.55, 1.42, COLOURS.paper);
    await drag(page, [3, 2]);
    await expectStored(id, fields, { rows: ["0000", "0010", "0001", "0>00"], ...rules });
  });

  it("shows the smoothed path and the flow field, or says why a board has none", async (t) => {
    const { page } = await open(t, { grid: "S0000\n00000\n00000\n0000E\n00000" });
    await page.getByLabel("Smooth the path").check();
    await expectText(view(page), /1 straight line, 5 squares long/);
    await expectColour(page, 2, 1.5, COLOURS.path);

    await button(page, "Flow").click();
    // The arrow under the target is upright.
    await expectSoon(async () => assert.notEqual(await colourAt(page, 4, 4.15), await colourAt(page, 3.85, 4.15)));
    await pointAt(page, 4, 0);
    await expectText(squareText(page), "(4, 0) open · 3 steps to a target");
    await expectColour(page, 4, 1.5, "#111827");

    await page.getByText("More rules").click();
    await enter(page, "Turn cost", "1");
    await expectText(view(page), /no flow field under a turn cost/);
    await button(page, "Paths").click();
    await expectText(view(page), /Smoothing needs/);
  });

  it("plays BFS, Dijkstra and A* forwards and back, with their sets and values, and compares them", async (t) => {
    const { page } = await open(t, { grid: "0S~E\n0000", legend: [{ symbol: "~", cost: 5 }] });
    const written = await recordWriting(page);
    await button(page, "Search").click();
    const cells = (name: string) => page.getByRole("table", { name }).locator("tbody :is(th, td)").allTextContents();
    const expectCells = (name: string, expected: string) =>
      expectSoon(async () => assert.equal((await cells(name)).join(" "), expected));
    await expectCells("Searches", "BFS 5 6 Dijkstra 7 4 A* 5 4");

    await page.getByLabel("A*").check();
    await expectCells("This step", "Opens (1, 0) 0 2 2");
    await button(page, "Step forward").click();
    await expectCells("This step", "Expands (1, 0) 0 2 2 Opens (2, 0) 5 1 6 Opens (1, 1) 1 3 4 Opens (0, 0) 1 3 4");
    await expectText(view(page), /Open set: 3 Closed set: 1/);
    // f, then g, then h, of the four squares in reading order.
    await expectSoon(async () => assert.equal((await written()).slice(-12).join(""), "4264" + "1051" + "3213"));
    const openColour = await colourAt(page, -0.45, 0);
    assert.notEqual(openColour, await colourAt(page, -0.45, 1));

    await pointAt(page, 1, 1);
    await expectText(squareText(page), "(1, 1) open · in the open set, g 1, h 3, f 4");
    await page.keyboard.press("]");
    await expectText(squareText(page), "(1, 1) open · in the closed set, g 1, h 3, f 4");
    await press(page, "[", "[");
    await expectText(squareText(page), "(1, 1) open · not reached");

    await page.getByLabel("Dijkstra").check();
    await button(page, "Go to the end").click();
    await expectCells("This step", "Expands (3, 0) 4 0 4");
    await page.getByLabel("BFS").check();
    await button(page, "Play").click();
    await expectText(view(page), /Step [1-4] of 5/);
    await page.getByRole("slider").press("End");
    await expectCells("This step", "Expands (3, 0) 2 0 2");
  });
});
