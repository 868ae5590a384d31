import assert from "node:assert/strict";
import { describe, it, type TestContext } from "node:test";
import type { Locator, Page } from "playwright-core";
import { button, chromiumOnly, expectSoon, expectStatus, expectText } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { OPEN_ROOM, setUpEditor, STRAIGHT_ACROSS } from "./editor.js";

async function nearRightEnd(control: Locator) {
  const box = await control.boundingBox();
  assert.ok(box);
  return { x: box.x + box.width - 20, y: box.y + box.height / 2 };
}

/** One click of a double-click, so that a test can wait for the page between the two. */
async function click(page: Page, { x, y }: { x: number; y: number }, clickCount: number) {
  await page.mouse.move(x, y);
  await page.mouse.down({ clickCount });
  await page.mouse.up({ clickCount });
}

describe("the second half of a double press", needs("chromium"), () => {
  const editor = setUpEditor();
  const countBoards = async (): Promise<number> =>
    (await editor.service.query("{ boardConnection { totalCount } }")).boardConnection.totalCount;

  async function selectAll(t: TestContext, options = {}) {
    // A board can be deleted while the list is still fetching its thumbnail.
    const { page } = await editor.open(t, { grid: OPEN_ROOM }, { expectedErrors: /status of 404/, ...options });
    while ((await countBoards()) < 11) await editor.service.create({ grid: "SE" });
    await button(page, "Boards").dblclick();
    await page.getByLabel("Select the 11 listed").check();
    return { page, ask: button(page, "Delete 11 selected"), question: page.getByText("Delete 11 boards?") };
  }

  it("confirms nothing by mouse or keyboard", async (t) => {
    const { page, ask, question } = await selectAll(t);
    const { x, y } = await nearRightEnd(ask);
    await page.mouse.dblclick(x, y);
    assert.ok(await question.isVisible());
    await page.keyboard.press("Enter");

    await ask.focus();
    for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    assert.ok(await question.isVisible());
    assert.equal(await countBoards(), 11);
    await button(page, "Delete").press("Enter");
    await expectSoon(async () => assert.equal(await countBoards(), 0));
  });

  it("confirms nothing by touch", chromiumOnly("tap"), async (t) => {
    const { page, ask, question } = await selectAll(t, { viewport: { width: 667, height: 375 }, hasTouch: true });
    const { x, y } = await nearRightEnd(ask);
    const input = await page.context().newCDPSession(page);
    const began = Date.now() / 1000;
    // The events carry their own times, so a busy machine does not stretch the double tap.
    async function tap(seconds: number, offset: number) {
      const timestamp = began + seconds;
      await input.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [{ x: x - offset, y }],
        timestamp,
      });
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.02 });
    }
    await tap(0, 0);
    await question.waitFor();
    await tap(0.2, 9);
    await page.keyboard.press("Shift");
    assert.ok(await question.isVisible());
    assert.equal(await countBoards(), 11);
    await tap(2, 0);
    await expectSoon(async () => assert.equal(await countBoards(), 0));
  });

  it("stores no second board, and chooses nothing in a dialog that the first half opened", async (t) => {
    const { page, id } = await editor.open(t, { grid: OPEN_ROOM });
    await editor.service.query(`mutation { deleteBoard(id: ${id}) }`);
    await expectText(page.getByRole("status"), `Board ${id} has been deleted`);
    const before = await countBoards();

    const newButton = await nearRightEnd(button(page, "Make a new board"));
    await click(page, newButton, 1);
    const example = page.locator(".examples button").first();
    await example.waitFor();
    await click(page, newButton, 2);
    await button(page, "Close").click();
    await button(page, "Restore this window’s copy").dblclick();
    await expectStatus(page, STRAIGHT_ACROSS);
    assert.equal(await countBoards(), before + 1);

    await button(page, "New").focus();
    for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await example.dblclick();
    await example.waitFor({ state: "detached" });
    await expectStatus(page, /shortest path/);
    assert.equal(await countBoards(), before + 2);
  });
});
