import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { COLOURS } from "../../src/formats/colours.js";
import {
  button,
  chromiumOnly,
  colourAt,
  drag,
  enter,
  expectSoon,
  expectStatus,
  expectText,
  openPage,
  pixelOf,
  pointAt,
} from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at, MAZE } from "../support/samples.js";
import { OPEN_ROOM, press, recordWriting, setUpEditor, squareText, STRAIGHT_ACROSS, view } from "./editor.js";

describe("the editor", needs("chromium"), () => {
  const editor = setUpEditor();
  const { open, expectStored } = editor;

  it("shows a new user an example, comes back to it, and loads nothing of GraphiQL", async (t) => {
    const page = await openPage(t, editor.browser, `${editor.service.url}/editor`);
    await expectStatus(page, /^\d+ steps, one of [\d,]+ shortest paths$/);
    const link = page.url();
    assert.match(link, /\/editor\?board=\d+$/);
    await page.goto(`${editor.service.url}/editor`);
    await page.waitForURL(link);
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    for (const script of loaded.filter((name) => name.endsWith(".js"))) {
      assert.doesNotMatch(await (await fetch(script)).text(), /graphiql|monaco/i, script);
    }
  });

  it("changes the path when a wall is drawn, and undoes and redoes the whole stroke", async (t) => {
    const { page, id } = await open(t, { grid: OPEN_ROOM });
    await expectStatus(page, STRAIGHT_ACROSS);
    const [path, floor] = [await colourAt(page, 2, 1), await colourAt(page, 2, 2)];
    assert.notEqual(path, floor);
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.postData() ?? ""));

    await drag(page, [2, 0], [2, 1]);
    await expectStatus(page, "6 steps, one of 4 shortest paths");
    await expectStored(id, "rows", { rows: ["00100", "00100", "00000"] });
    await expectSoon(async () => assert.equal(await colourAt(page, 2, 2), path));

    await button(page, "Undo").click();
    await expectStatus(page, STRAIGHT_ACROSS);
    await expectStored(id, "rows", { rows: null });
    await page.keyboard.press("Control+Shift+Z");
    await expectStatus(page, "6 steps, one of 4 shortest paths");
    assert.doesNotMatch(requests.join(), /\b(rows|path)\b/, "paths come by subscription, and rows are not fetched");
  });

  it("moves ends, adds targets, paints terrain, resizes and changes the rules", async (t) => {
    const { page, id } = await open(t, { grid: OPEN_ROOM, maxSteps: 9 });
    await drag(page, [0, 1], [0, 0]);
    await button(page, "Target").click();
    await drag(page, [0, 2]);
    await expectStatus(page, "2 steps, the only shortest path");
    await button(page, "Terrain").click();
    await enter(page, "Cost", "1.5");
    await drag(page, [0, 1]);
    await expectStatus(page, "2 steps, cost 2.5, the only shortest path");
    await expectText(page.getByRole("alert"), /step limit is a cost limit of 9/);
    await enter(page, "Width", "3");
    await page.getByLabel("Movement").selectOption("KING");
    await page.getByLabel("Corners").selectOption("ONE_OPEN");
    const fields = "rows start { x y } targets { x y } movement corners maxSteps maxCost";
    await expectStored(id, fields, {
      rows: ["000", "a00", "000"],
      start: at(0, 0),
      targets: [at(2, 1), at(0, 2)],
      movement: "KING",
      corners: "ONE_OPEN",
      maxSteps: null,
      maxCost: 9,
    });
    for (let edit = 0; edit < 6; edit++) await button(page, "Undo").click();
    await expectStored(id, `width ${fields}`, {
      width: 5,
      rows: null,
      start: at(0, 1),
      targets: [at(4, 1)],
      movement: "ORTHOGONAL",
      corners: null,
      maxSteps: 9,
      maxCost: null,
    });
  });

  it("shows a knight's board as a chess board, and says when the knight gives up", async (t) => {
    const { page } = await open(t, { grid: OPEN_ROOM });
    await button(page, "New").click();
    await page.getByRole("button", { name: /^Knight/ }).click();
    await expectStatus(page, "6 steps, one of 108 shortest paths");
    const [a1, b1, b2] = [
      await colourAt(page, -0.42, 7.42),
      await colourAt(page, 1.42, 7.42),
      await colourAt(page, 1.42, 6.42),
    ];
    assert.equal(a1, b2);
    assert.ok(a1 < b1, "a1 is a dark square");
    await enter(page, "Step limit", "5");
    await expectStatus(page, "Gave up after 5 steps");
  });

  it("draws a path too long for one answer, on a board too large to search", async (t) => {
    const { page } = await open(t, { size: 60_001, start: at(0, 0), target: at(60_000, 30_000) });
    await expectStatus(page, "30,000 steps");
    await expectSoon(async () => assert.equal(await colourAt(page, 56_000, 28_000), COLOURS.path));
  });

  it("shows what can be reached and the closest path when there is no route", async (t) => {
    const { page } = await open(t, { grid: "S0100\n0010E\n00100" });
    await expectStatus(page, "No route");
    await expectText(view(page), /can reach 6 squares\. The dashed path comes closest: 2 steps, to \(1,\s1\)/);
    await expectSoon(async () => assert.notEqual(await colourAt(page, 0.3, 2.3), await colourAt(page, 3.3, 2.3)));
  });

  it("pages through the shortest paths, traces a square back and plays the search", async (t) => {
    const { page } = await open(t, { grid: MAZE });
    await expectStatus(page, "7 steps, one of 3 shortest paths");
    // The three paths go down from the third row in different columns.
    const drawn = async () => (await Promise.all([0, 1, 2].map((x) => colourAt(page, x, 2.5)))).join();
    const seen = new Set([await drawn()]);
    for (const number of [2, 3]) {
      await button(page, "Next path").click();
      await expectText(view(page), new RegExp(`Path ${number} of 3`));
      await expectSoon(async () => assert.equal(seen.has(await drawn()), false));
      seen.add(await drawn());
    }
    assert.ok(await button(page, "Next path").isDisabled());

    await button(page, "Distance").click();
    await pointAt(page, 3, 3);
    await expectText(page.getByLabel("Square", { exact: true }), "(3, 3) open · 6 steps from the start");

    await button(page, "Search").click();
    await expectText(view(page), /Step 0 of 7/);
    await button(page, "Step forward").click();
    await expectText(view(page), /Step 1 of 7New frontier1Off the board2Blocked1Already visited0/);
    await button(page, "Play").click();
    await expectText(view(page), /Step [2-6] of 7/);
    await button(page, "Pause").click();
    await page.getByRole("slider").press("End");
    await expectText(view(page), /Step 7 of 7/);
  });

  it("never lets a slow answer overwrite a newer one", chromiumOnly("read the body of a request"), async (t) => {
    const { page } = await open(t, { grid: OPEN_ROOM });
    const held: (() => Promise<void>)[] = [];
    await page.route("**/graphql", async (route) => {
      if (held.length > 0 || !route.request().postData()?.includes("totalCount")) return route.continue();
      const response = await route.fetch();
      held.push(() => route.fulfill({ response }));
    });
    await drag(page, [2, 1]);
    await expectSoon(async () => assert.equal(held.length, 1));
    await drag(page, [2, 0]);
    await expectStatus(page, "6 steps, one of 4 shortest paths");
    await held[0]();
    await button(page, "Next path").click();
    await expectText(view(page), /Path 2 of 4/);
  });

  it("still gets its paths where no WebSocket gets through", async (t) => {
    const { page } = await open(t, { grid: OPEN_ROOM });
    await page.routeWebSocket("**/graphql", (socket) => socket.close());
    await page.reload();
    await drag(page, [2, 1]);
    await expectStatus(page, "6 steps, one of 8 shortest paths");
  });

  it("works by keyboard alone", async (t) => {
    const { page, id } = await open(t, { grid: OPEN_ROOM });
    while (!(await page.evaluate(() => document.activeElement instanceof HTMLCanvasElement)))
      await page.keyboard.press("Tab");
    for (const key of ["ArrowRight", "ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
    await page.keyboard.down("Space");
    for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    await page.keyboard.up("Space");
    await expectStatus(page, "No route");
    await expectText(page.getByLabel("Square", { exact: true }), /^\(2, 2\) wall/);
    for (const key of ["2", "Enter", "ArrowLeft", "s"]) await page.keyboard.press(key);
    await expectStored(id, "rows start { x y }", { rows: ["00100", "00100", "00000"], start: at(1, 2) });
    for (let edit = 0; edit < 3; edit++) await page.keyboard.press("Control+Z");
    await expectStatus(page, STRAIGHT_ACROSS);
  });

  it("works by touch on a phone in the dark, where a pinch zooms and draws nothing", chromiumOnly("tap"), async (t) => {
    const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
    const { page, id } = await open(t, { grid: OPEN_ROOM }, phone);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.ok((await colourAt(page, 1, 0)) < "#444444");
    const { x, y } = await pixelOf(page, at(2, 1));
    await page.touchscreen.tap(x, y);
    await expectStatus(page, "6 steps, one of 8 shortest paths");

    const wall = await colourAt(page, 2, 1);
    assert.notEqual(await colourAt(page, 2.8, 1), wall);
    const fingers = await page.context().newCDPSession(page);
    const apart = (gap: number) => [at(x - gap, y), at(x + gap, y)];
    await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: apart(40) });
    await fingers.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: apart(90) });
    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expectSoon(async () => assert.equal(await colourAt(page, 2.8, 1), wall));
    await expectStored(id, "version", { version: 2 });
  });

  it("counts the steps of the path on show, and writes exact distances on every square, the path's too", async (t) => {
    const { page } = await open(t, { grid: "S~E\n000", legend: [{ symbol: "~", cost: 3 }] });
    const headlines = ["2 steps, cost 4, one of 2 shortest paths", "4 steps, one of 2 shortest paths"];
    const takesDetour = async () => (await colourAt(page, 0.5, 1)) === COLOURS.path;
    await expectSoon(async () =>
      assert.equal(await page.getByRole("status").textContent(), headlines[Number(await takesDetour())]),
    );
    const tookDetour = await takesDetour();
    await button(page, "Next path").click();
    await expectStatus(page, headlines[Number(!tookDetour)]);
    await expectSoon(async () => assert.equal(await takesDetour(), !tookDetour));

    await button(page, "Terrain").click();
    await enter(page, "Cost", "1.25");
    await drag(page, [1, 0]);
    await expectStatus(page, "2 steps, cost 2.25, the only shortest path");
    const written = await recordWriting(page);
    await button(page, "Distance").click();
    await expectSoon(async () => assert.deepEqual((await written()).slice(-6), ["0", "1.25", "2.25", "1", "2", "3"]));
  });

  it("keeps the ends apart and connected when the board shrinks, and says what is wrong in its own words", async (t) => {
    const { page, id } = await open(t, { grid: "00S10E" });
    await enter(page, "Width", "5");
    await expectText(page.getByRole("alert"), "1 target moved to the nearest free square.");
    await expectStatus(page, "1 step, the only shortest path");
    await expectStored(id, "start { x y } targets { x y }", { start: at(2, 0), targets: [at(1, 0)] });
    await enter(page, "Width", "1");
    await expectText(page.getByRole("alert"), "The 1×1 board has no room for both a start and a target");
    await enter(page, "Step limit", "2.5");
    await expectText(page.getByRole("alert"), /^Step limit is "2.5", and must be a whole number/);
    assert.equal(await page.getByLabel("Width").inputValue(), "5");
    await expectStored(id, "version", { version: 2 });
  });

  it("adds a terrain to a board that has many, and says when the board can hold no more", async (t) => {
    const legend = Array.from({ length: 253 }, (_, index) => ({
      symbol: String.fromCodePoint(0x4e00 + index),
      cost: index + 10,
    }));
    const squares = legend
      .map(({ symbol }) => symbol)
      .join("")
      .padEnd(16 * 17, "0");
    const { page, id } = await open(t, {
      grid: squares.match(/.{16}/g)?.join("\n"),
      legend,
      start: at(0, 16),
      target: at(1, 16),
    });
    await button(page, "Terrain").click();
    await drag(page, [5, 16]);
    await enter(page, "Cost", "4");
    await drag(page, [6, 16]);
    await expectText(page.getByRole("alert"), /can have 254 kinds of terrain/);
    await expectSoon(async () =>
      assert.deepEqual((await editor.service.read(id, "legend { cost }")).legend.slice(253), [{ cost: 3 }]),
    );
  });

  it("names a knight's squares as in chess only on a board that has such names", async (t) => {
    const { page } = await open(t, { size: 8, start: at(0, 0), target: at(1, 2) });
    const written = await recordWriting(page);
    await pointAt(page, 0, 1);
    await expectSoon(async () => assert.ok((await written()).includes("h")));
    await enter(page, "Height", "27");
    await expectSoon(async () =>
      assert.deepEqual(
        (await written()).filter((text) => text === "25" || text === "h"),
        ["25"],
      ),
    );
  });

  it("shows the cursor on focus, drops no fast key press, and keeps every button readable under the pointer", async (t) => {
    const { page, id } = await open(t, { width: 9, height: 9, start: at(0, 0), target: at(8, 8) });
    await button(page, "Redo").focus();
    await page.keyboard.press("Tab");
    await expectText(squareText(page), "(0, 0) start");
    await expectSoon(async () => assert.ok((await colourAt(page, 0.5, 0.3)) < "#444444"));

    // All in one task, so the page cannot render or fetch between them.
    const pressAtOnce = (keys: string[]) =>
      page.getByRole("application").evaluate((canvas, all) => {
        for (const key of all)
          for (const type of ["keydown", "keyup"])
            canvas.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
      }, keys);
    await pressAtOnce(Array(25).fill("]"));
    await expectText(view(page), /Path 26 of 12,870/);
    await pressAtOnce(Array(4).fill(["ArrowRight", " "]).flat());
    await expectSoon(async () => assert.equal((await editor.service.read(id, "rows")).rows[0], "011110000"));
    await press(page, "v", "v", "v", "]", "]", "]", "[");
    await expectText(view(page), /Step 2 of 16/);

    for (const name of ["Play", "Search", "Wall", "Erase", "Clear"]) {
      await button(page, name).hover();
      const [text, background] = await button(page, name).evaluate((element) => {
        const { color, backgroundColor } = getComputedStyle(element);
        return [color, backgroundColor].map((colour) => Number(colour.match(/\d+/g)?.[1]));
      });
      assert.ok(Math.abs(text - background) > 100, `${name} has too little contrast`);
    }
  });

  it("keeps a path on screen, marked as out of date, while a 2048×2048 board is edited without a pause", async (t) => {
    const { page, id } = await open(t, { width: 2048, height: 2048, start: at(0, 1024), target: at(2047, 1024) });
    const mark = page.getByText("This path is out of date");
    const isPathAt = async (y: number) => (await colourAt(page, 1500, y)) !== COLOURS.paper;
    assert.equal(await isPathAt(1024), true);
    // Requests are held back, so the old path is all that the window has.
    const network = await page.evaluateHandle(() => {
      const realFetch = fetch;
      const held = Promise.withResolvers();
      window.fetch = (...request) => held.promise.then(() => realFetch(...request));
      return held;
    });
    await pointAt(page, 1900, 980);
    await page.mouse.down();
    await pointAt(page, 1000, 980);
    await pointAt(page, 1000, 1500);
    await mark.waitFor();
    await expectSoon(async () => assert.notEqual(await colourAt(page, 1500, 1024), COLOURS.path));
    assert.equal(await isPathAt(1024), true);

    await network.evaluate((held) => held.resolve(null));
    let x = 1000;
    await expectSoon(async () => {
      await pointAt(page, (x -= 4), 1500);
      assert.equal(await isPathAt(1024), false, "a newer path arrives while the drag goes on");
    });
    await page.mouse.up();
    await mark.waitFor({ state: "hidden" });
    await expectSoon(async () => assert.ok((await editor.service.read(id, "steps")).steps > 2047));
  });
});
