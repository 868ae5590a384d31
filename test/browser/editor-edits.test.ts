import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  button,
  chromiumOnly,
  drag,
  enter,
  expectSoon,
  expectStatus,
  expectText,
  openPage,
  pixelOf,
} from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { SET_UPS } from "../support/service.js";
import { OPEN_ROOM, setUpEditor, squareText, STRAIGHT_ACROSS } from "./editor.js";
import { countStoredEdits, openWindow } from "./windows.js";

describe("the editor on Postgres and Redis loses no edit:", needs("chromium", "postgres", "redis-server"), () => {
  const editor = setUpEditor(SET_UPS[2]);
  const { open, expectStored } = editor;

  it("two windows stay in step, and each undoes only its own change", async (t) => {
    const { page: first, id } = await open(t, { grid: OPEN_ROOM });
    const second = await openPage(t, editor.browser, first.url());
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
    await editor.service.query(`mutation { deleteBoard(id: ${id}) }`);
    await expectText(second.getByRole("status"), `Board ${id} has been deleted`);
  });

  it("an undo leaves the other window's stroke, even one that was made during its own", async (t) => {
    const { page: first, id } = await open(t, { grid: OPEN_ROOM });
    const second = await openPage(t, editor.browser, first.url());
    await expectStatus(second, STRAIGHT_ACROSS);
    const [from, to] = [await pixelOf(first, at(1, 0)), await pixelOf(first, at(3, 0))];
    await first.mouse.move(from.x, from.y);
    await first.mouse.down();
    await editor.service.update({ id, addWalls: [at(2, 1)] });
    await expectStatus(first, /^6 steps/);
    await first.mouse.move(to.x, to.y);
    await first.mouse.up();
    await expectStored(id, "rows", { rows: ["01110", "00100", "00000"] });
    await button(second, "Terrain").click();
    await drag(second, [3, 0], [4, 0]);
    await expectStored(id, "rows", { rows: ["011aa", "00100", "00000"] });
    await expectStatus(first, "6 steps, one of 4 shortest paths");
    await first.getByLabel("Cost limit").waitFor();
    await button(first, "Undo").click();
    await expectStored(id, "rows", { rows: ["000aa", "00100", "00000"] });
  });

  it("two offline windows each add a target, a terrain and a link", async (t) => {
    const { id } = await editor.service.create({ grid: OPEN_ROOM });
    const windows = await Promise.all([openWindow(t, editor, id), openWindow(t, editor, id)]);
    for (const [index, { page, goOffline }] of windows.entries()) {
      const y = 2 * index;
      await goOffline();
      await button(page, "Target").click();
      await drag(page, [4, y]);
      await button(page, "Terrain").click();
      await enter(page, "Cost", ["3", "9"][index]);
      await drag(page, [2, y]);
      await page.keyboard.press("9");
      await drag(page, [0, y], [1, y]);
    }
    await expectStored(id, "version", { version: 1 });
    for (const { network } of windows) network.isUp = true;

    for (const { page } of windows) await expectStatus(page, STRAIGHT_ACROSS);
    const { rows, legend, targets, links } = await editor.service.read(
      id,
      "rows legend { symbol cost } targets { x y } links { from { y } }",
    );
    const costAt = (y: number) => legend.find(({ symbol }) => symbol === rows[y][2]).cost;
    assert.deepEqual([costAt(0), costAt(2)], [3, 9]);
    assert.deepEqual(
      targets.sort((a, b) => a.y - b.y),
      [at(4, 0), at(4, 1), at(4, 2)],
    );
    assert.deepEqual(links.map(({ from }) => from.y).sort(), [0, 2]);
  });

  it("edits made offline survive a rename, Back and a reload, and the wait is explained", async (t) => {
    const [{ id: earlier }, { id }] = [
      await editor.service.create({ grid: "SE" }),
      await editor.service.create({ name: "Later", grid: OPEN_ROOM }),
    ];
    const { page, url, network, goOffline } = await openWindow(t, editor, earlier);
    await button(page, "Boards").click();
    await page.getByRole("link", { name: /Later/ }).click();
    await expectStatus(page, STRAIGHT_ACROSS);
    await goOffline();
    await drag(page, [2, 1]);
    await enter(page, "Name of the board", "Renamed");
    await drag(page, [2, 0]);
    await page.getByText(/^The service cannot be reached\. \d+\ss so far\.$/).waitFor();
    await page.goBack();
    await expectSoon(async () => assert.equal(await countStoredEdits(page), 3));
    await page.goto("about:blank");
    await expectStored(id, "version", { version: 1 });

    network.isUp = true;
    await page.goto(`${url}?board=${earlier}`);
    await expectStored(id, "name rows", { name: "Renamed", rows: ["00100", "00100", "00000"] });
    await expectSoon(async () => assert.equal(await countStoredEdits(page), 0));
  });

  it("an edit whose answer is lost is saved once", async (t) => {
    const { id } = await editor.service.create({ grid: OPEN_ROOM });
    const { page, network } = await openWindow(t, editor, id);
    await button(page, "Target").click();
    network.losesAnswers = true;
    await drag(page, [1, 1]);
    await expectStored(id, "version", { version: 2 });
    network.losesAnswers = false;
    await expectStatus(page, "1 step, the only shortest path");
    await expectStored(id, "version targets { x y }", { version: 2, targets: [at(4, 1), at(1, 1)] });
  });

  it("Ctrl+Z in a field undoes the board's change, the wheel changes no field, and a movement keeps its settings", async (t) => {
    const jumps = [at(2, 0), at(0, 1)];
    const { page, id } = await open(
      t,
      { grid: OPEN_ROOM, movement: "CUSTOM", offsets: jumps },
      { viewport: { width: 400, height: 500 } },
    );
    await enter(page, "Width", "7");
    await enter(page, "Step limit", "1");
    await expectStored(id, "width maxSteps", { width: 7, maxSteps: 1 });
    await page.keyboard.press("Control+Z");
    await expectStored(id, "width maxSteps", { width: 7, maxSteps: null });
    await page.getByLabel("Width").press("Control+Z");
    await expectStored(id, "width", { width: 5 });

    await page.getByLabel("Width").click();
    const scrolled = await page.evaluate(() => scrollY);
    await page.mouse.wheel(0, -100);
    await expectSoon(async () => assert.ok((await page.evaluate(() => scrollY)) < scrolled));
    await page.keyboard.press("Tab");
    assert.equal(await page.getByLabel("Width").inputValue(), "5");

    await page.getByLabel("Movement").selectOption("OCTILE");
    await page.getByLabel("Corners").selectOption("ONE_OPEN");
    await page.getByLabel("Movement").selectOption("ORTHOGONAL");
    await page.getByLabel("Movement").selectOption("OCTILE");
    await expectStored(id, "width movement corners", { width: 5, movement: "OCTILE", corners: "ONE_OPEN" });
    await expectStatus(page, STRAIGHT_ACROSS);
    await page.reload();
    await page.getByLabel("Movement").selectOption("CUSTOM");
    await expectStored(id, "movement offsets { x y }", { movement: "CUSTOM", offsets: jumps });
  });

  it(
    "on a phone, a tap in the Distance, Flow and Search views shows the square's values and draws nothing",
    chromiumOnly("tap"),
    async (t) => {
      const { page, id } = await open(
        t,
        { grid: OPEN_ROOM },
        { viewport: { width: 360, height: 700 }, hasTouch: true },
      );
      const texts = {
        Distance: "3 steps from the start",
        Flow: "3 steps to a target",
        Search: "3 steps from the start",
      };
      for (const [name, text] of Object.entries(texts)) {
        await button(page, name).click();
        const { x, y } = await pixelOf(page, at(2, 0));
        await page.touchscreen.tap(x, y);
        await expectText(squareText(page), `(2, 0) open · ${text}`);
      }
      await page.keyboard.press("7");
      await page.getByLabel("Movement").selectOption("KING");
      await expectStored(id, "version rows", { version: 2, rows: null });
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
        0,
      );
    },
  );

  it("a board that is deleted while it is open can be restored from the window's copy", async (t) => {
    const { page, id } = await open(t, { grid: "S1E\n000", turnCost: 2 });
    await editor.service.query(`mutation { deleteBoard(id: ${id}) }`);
    await button(page, "Restore this window’s copy").click();
    await expectStatus(page, "4 steps, cost 8, the only shortest path");
  });

  it("a full backlog only delays an edit, a refusal takes back only its own, and a missing worker is named", async (t) => {
    const { id } = await editor.service.solve({ grid: OPEN_ROOM }, "id");
    await editor.restart("api", { MAX_BACKLOG: "1", MAX_SQUARES: "100" });
    const waiting = await editor.service.create({ grid: OPEN_ROOM });
    const page = await openPage(t, editor.browser, `${editor.service.url}/editor?board=${id}`);
    await expectStatus(page, STRAIGHT_ACROSS);
    await drag(page, [1, 0]);
    await expectText(page.getByRole("alert"), /MAX_BACKLOG/);
    await enter(page, "Width", "40");
    await drag(page, [2, 0]);
    await editor.service.query(`mutation { deleteBoard(id: ${waiting.id}) }`);
    await expectStored(id, "rows", { rows: ["01100", "00000", "00000"] });
    await expectText(page.getByRole("alert").first(), /^A change was not saved\. The 40×3 board .*MAX_SQUARES/);
    await page.getByText(/no worker is running/).waitFor();
  });
});
