import assert from "node:assert/strict";
import { after, before, describe, it, type TestContext } from "node:test";
import type { Browser, Page } from "playwright-core";
import { COLOURS } from "../../src/formats/colours.js";
import {
  button,
  colourAt,
  drag,
  enter,
  expectSoon,
  expectStatus,
  expectText,
  launchBrowser,
  openPage,
  pixelOf,
  pointAt,
} from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at, MAZE } from "../support/samples.js";
import { startService, type Service } from "../support/service.js";

const OPEN_ROOM = "00000\nS000E\n00000";
const STRAIGHT_ACROSS = "4 steps, the only shortest path";

describe("the editor", needs("chromium"), () => {
  let service: Service;
  let browser: Browser;
  before(async () => ([service, browser] = await Promise.all([startService(), launchBrowser()])));
  after(() => Promise.all([browser.close(), service.stop()]));

  async function open(t: TestContext, board: object, options = {}) {
    const { id } = await service.create(board);
    const page = await openPage(t, browser, `${service.url}/editor?board=${id}`, options);
    await expectStatus(page, /./);
    return { page, id };
  }
  function expectStored(id: string, fields: string, expected: object): Promise<void> {
    return expectSoon(async () => assert.deepEqual(await service.read(id, fields), expected));
  }
  const view = (page: Page) => page.getByRole("region", { name: "View" });

  it("greets a newcomer with an example, comes back to it, and loads nothing of GraphiQL", async (t) => {
    const page = await openPage(t, browser, `${service.url}/editor`);
    await expectStatus(page, /^\d+ steps, one of [\d,]+ shortest paths$/);
    const link = page.url();
    assert.match(link, /\/editor\?board=\d+$/);
    await page.goto(`${service.url}/editor`);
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

  it("keeps two windows in step, and undoes only a window's own change", async (t) => {
    const { page: first, id } = await open(t, { grid: OPEN_ROOM });
    const second = await openPage(t, browser, first.url());
    await expectStatus(second, STRAIGHT_ACROSS);
    await drag(first, [2, 1]);
    await expectStatus(second, "6 steps, one of 8 shortest paths");
    await drag(second, [2, 0]);
    await expectStatus(first, "6 steps, one of 4 shortest paths");
    await button(first, "Undo").click();
    await expectStatus(second, STRAIGHT_ACROSS);
    await expectStored(id, "rows", { rows: ["00100", "00000", "00000"] });

    await Promise.all([drag(first, [1, 0], [1, 1]), drag(second, [3, 2], [3, 1])]);
    await expectStored(id, "rows", { rows: ["01100", "01010", "00010"] });
    for (const page of [first, second]) await expectStatus(page, "No route");
    await service.query(`mutation { deleteBoard(id: ${id}) }`);
    await expectText(second.getByRole("status"), `Board ${id} has been deleted`);
  });

  it("never lets a slow answer overwrite a newer one", async (t) => {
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

  it("works by touch on a phone in the dark, where a pinch zooms and draws nothing", async (t) => {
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
});
