import assert from "node:assert/strict";
import { describe, it, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { button, chromiumOnly, drag, enter, expectSoon, expectStatus, expectText } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { OPEN_ROOM, setUpEditor, STRAIGHT_ACROSS } from "./editor.js";
import { countStoredEdits, openWindow } from "./windows.js";

const question = (page: Page) => page.getByRole("dialog", { name: "Apply your change?" });
const expectNoStoredEdits = (page: Page) => expectSoon(async () => assert.equal(await countStoredEdits(page), 0));

describe("the editor, after a failure of the network,", needs("chromium"), () => {
  const editor = setUpEditor();
  const { expectStored } = editor;

  async function open(t: TestContext, board: object = { grid: OPEN_ROOM }) {
    const { id } = await editor.service.create(board);
    return { id, ...(await openWindow(t, editor, id)) };
  }

  /** Makes an edit that is saved, and leaves the window offline without the answer. */
  async function loseAnswer(window: Awaited<ReturnType<typeof open>>, makeEdit: () => Promise<void>) {
    window.network.losesAnswers = true;
    await makeEdit();
    await expectStored(window.id, "version", { version: 2 });
    await window.goOffline();
  }

  it("asks before it draws again a wall that was saved and then erased, and keeps its later edits", async (t) => {
    const window = await open(t);
    const { page, id } = window;
    await loseAnswer(window, () => drag(page, [2, 1]));
    await drag(page, [0, 0]);
    await editor.service.update({ id, removeWalls: [at(2, 1)] });
    window.goOnline();
    await expectText(question(page), /Missing from the board: the wall at \(2, 1\)\./);
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await expectStored(id, "version", { version: 3 });
    await button(page, "Leave the board as it is").click();
    await expectStored(id, "rows", { rows: ["10000", "00000", "00000"] });
    await expectStatus(page, STRAIGHT_ACROSS);
    await expectNoStoredEdits(page);
  });

  it("asks in a later tab too, and applies the change if the user says so", async (t) => {
    const window = await open(t);
    const { page, id, url } = window;
    await loseAnswer(window, () => enter(page, "Name of the board", "Mine"));
    await page.close();
    await editor.service.update({ id, name: "Theirs" });
    window.goOnline();
    const later = await page.context().newPage();
    await later.goto(`${url}?board=${id}`);
    await expectText(question(later), /Missing from the board: the name\./);
    await button(later, "Apply my change").click();
    await expectStored(id, "version name", { version: 4, name: "Mine" });
    await expectNoStoredEdits(later);
  });

  it("asks when the browser itself repeats a save whose connection broke", async (t) => {
    const { page, id, network, goOnline, breakConnections } = await open(t);
    network.holdsAnswers = true;
    await drag(page, [2, 1]);
    await expectStored(id, "version", { version: 2 });
    await editor.service.update({ id, removeWalls: [at(2, 1)] });
    breakConnections();
    goOnline();
    await question(page).waitFor();
    await expectStored(id, "version", { version: 3 });
  });

  it("does not repeat a rename in the list over a later one", chromiumOnly("read a request's body"), async (t) => {
    const { id } = await editor.service.create({ name: "First", grid: "SE" });
    const { page } = await open(t);
    await button(page, "Boards").click();
    await button(page, "Rename First").click();
    await page.route("**/graphql", async (route) => {
      if (!route.request().postData()?.includes("updateBoard")) return route.continue();
      const response = await route.fetch();
      if ((await response.json()).errors) return route.fulfill({ response });
      await editor.service.update({ id, name: "Theirs" });
      return route.abort("connectionreset");
    });
    await enter(page, "New name", "Mine");
    await expectText(page.getByRole("dialog").getByRole("alert"), /was changed elsewhere .* is named “Theirs”$/);
    await expectStored(id, "version name", { version: 3, name: "Theirs" });
  });

  it("saves without a question an edit that never arrived", async (t) => {
    const { page, id, network, goOffline, goOnline } = await open(t);
    network.losesRequests = true;
    await drag(page, [2, 1]);
    await expectSoon(async () => assert.ok(network.lostSaves > 0));
    await goOffline();
    await editor.service.update({ id, addWalls: [at(0, 0)] });
    goOnline();
    await expectStored(id, "rows", { rows: ["10000", "00100", "00000"] });

    // One that is made while the service is away is not sent, so any number of versions may pass.
    await expectStatus(page, /^6 steps/);
    await goOffline();
    await drag(page, [2, 2]);
    for (const x of [1, 4]) await editor.service.update({ id, addWalls: [at(x, 0)] });
    goOnline();
    await expectStored(id, "rows", { rows: ["11001", "00100", "00100"] });
  });

  it("does not save again what another tab has saved for it", async (t) => {
    const { page: first, id, url, goOffline, goOnline } = await open(t);
    await first.route("**/graphql", (route) => route.abort("connectionrefused"));
    await goOffline();
    await drag(first, [2, 1]);
    await expectSoon(async () => assert.equal(await countStoredEdits(first), 1));
    goOnline();
    const second = await first.context().newPage();
    await second.goto(`${url}?board=${id}`);
    await expectStatus(second, /^6 steps/);
    await drag(second, [2, 1]);
    await expectStatus(second, STRAIGHT_ACROSS);

    await drag(first, [0, 0]);
    await first.unroute("**/graphql");
    await expectStored(id, "version rows", { version: 4, rows: ["10000", "00000", "00000"] });
    await expectStatus(first, STRAIGHT_ACROSS);
  });

  it("names the edits that no longer fit, until the message is dismissed", async (t) => {
    const { page, id, goOffline, goOnline } = await open(t, { grid: "00000\nS0E00\n00000" });
    await page.clock.install();
    await goOffline();
    await drag(page, [4, 0], [4, 1]);
    await drag(page, [1, 2], [2, 2]);
    await editor.service.update({ id, width: 3, start: at(1, 2) });
    goOnline();
    await expectStored(id, "rows", { rows: ["000", "000", "001"] });
    await expectStatus(page, /^2 steps/);
    await page.clock.fastForward("00:09");
    await expectText(
      page.getByRole("alert"),
      `Some of your changes no longer fit board ${id}. ` +
        "Left out, because the start or a target is there: the wall at (1, 2). " +
        "Outside the board, which is now 3×3: the wall at (4, 0) and (4, 1).",
    );
    await button(page, "Dismiss").click();
    await page.getByRole("alert").waitFor({ state: "detached" });
  });

  it("saves the changes that release 0.2 left in the browser", async (t) => {
    const { page } = await editor.open(t, { grid: "SE" });
    const { id, createdAt } = await editor.service.create({ grid: OPEN_ROOM }, "id createdAt");
    for (const x of [0, 1]) await editor.service.update({ id, addWalls: [at(x, 2)] });
    await page.evaluate(
      async (board) => {
        const kinds = [{ cost: 1 }, "wall"];
        const patch = {
          points: Int32Array.of(1, 0, 2, 0),
          before: { properties: { name: null, targets: [{ x: 4, y: 1 }] }, codes: Uint8Array.of(0, 0), kinds },
          after: {
            properties: { name: "Old", targets: [{ x: 4, y: 2 }] },
            codes: Uint8Array.of(1, 2),
            kinds: [...kinds, { cost: 3, exits: ["RIGHT"], symbol: "a" }],
          },
          isUndo: false,
        };
        const opening = indexedDB.open("pathboard", 1);
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const transaction = opening.result.transaction("edits", "readwrite");
        transaction.objectStore("edits").add({ ...board, scope: "", patch });
        await new Promise((resolve) => (transaction.oncomplete = resolve));
      },
      { boardId: id, createdAt },
    );
    await page.reload();
    await expectStored(id, "name rows legend { symbol cost exits } targets { x y }", {
      name: "Old",
      rows: ["01a00", "00000", "11000"],
      legend: [{ symbol: "a", cost: 3, exits: ["RIGHT"] }],
      targets: [at(4, 2)],
    });
    await expectNoStoredEdits(page);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
});
