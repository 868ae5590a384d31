import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { button, drag, enter, expectSoon, expectStatus, expectText, typeInto } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { OPEN_ROOM, setUpEditor, STRAIGHT_ACROSS } from "./editor.js";

const LATER = "2100-01-31T09:30:00.000Z";
const RESTORE = "Restore this window’s copy";

describe("the editor's stored boards", needs("chromium"), () => {
  const editor = setUpEditor();
  const { open, expectStored } = editor;
  const idIn = (url: string) => new URL(url).searchParams.get("board") ?? "";

  it("are found by id or title, and a refused name is not listed", async (t) => {
    const { page, id } = await open(t, { grid: OPEN_ROOM });
    const { id: other } = await editor.service.create({ name: `Floor ${id}`, grid: "SE" });
    await editor.service.update({ id: other, name: `Floor ${id}${other}` });
    const floor = `Floor ${id}${other}`;
    await button(page, "Boards").click();
    async function expectFound(search: string, titles: string[], count: string) {
      await typeInto(page.getByRole("searchbox"), search);
      await expectSoon(async () => assert.deepEqual(await page.locator(".boards strong").allTextContents(), titles));
      await expectText(page.locator(".search"), count);
    }
    await expectFound(`board ${id}`, [`Board ${id}`], "1 board");
    await expectFound(other, [floor], "1 board");
    await expectFound("9".repeat(30), [], "0 boards");
    await expectFound(id, [`Board ${id}`, floor], "2 boards");

    for (const title of [`Board ${id}`, floor]) {
      await button(page, `Rename ${title}`).click();
      await page.getByLabel("New name").selectText();
      await page.keyboard.insertText("x".repeat(1001));
      await page.keyboard.press("Enter");
      await expectText(page.getByRole("alert"), /at most 1,000 characters/);
      assert.deepEqual(await page.locator(".boards strong").allTextContents(), [`Board ${id}`, floor]);
    }
  });

  it("are listed with their labels as text and their expiry, on a narrow phone too", async (t) => {
    const labels = Array.from({ length: 32 }, (_, n) => `<img src=x>${n}`.padEnd(200, "W"));
    const { page } = await open(
      t,
      { name: "Tagged", grid: OPEN_ROOM, labels, expiresAt: LATER },
      { viewport: { width: 320, height: 568 }, locale: "en-GB", timezoneId: "Europe/Paris" },
    );
    await button(page, "Boards").click();
    const row = page.getByRole("listitem").filter({ hasText: "Tagged" });
    await expectText(row, /expires 31 Jan 2100, 10:30/);
    assert.ok((await row.evaluate(({ clientHeight }) => clientHeight)) < 284);
    await button(page, "Show 32 labels in full").click();
    assert.deepEqual(await row.locator("bdi").allTextContents(), labels);
    assert.equal(await page.locator(".dialog-body").evaluate((body) => body.scrollWidth - body.clientWidth), 0);
  });

  it("keep their labels, expiry, kept symbols and lack of ends when they are edited and restored", async (t) => {
    const fields = "rows legend { symbol cost keep } mapOnly labels expiresAt";
    const legend = [
      { symbol: "D", cost: 1, keep: true },
      { symbol: "#", cost: 2, keep: true },
    ];
    const kept = { legend, mapOnly: true, labels: ["user:17"], expiresAt: LATER };
    const { page, id } = await open(t, { grid: "1D0\n0#0\n00D", ...kept });
    const drawn = { ...kept, rows: ["110", "0#0", "00D"] };
    await drag(page, [1, 0]);
    await expectStored(id, fields, drawn);

    // The maze, and its undo, change too many squares for a list.
    await enter(page, "Width", "340");
    await enter(page, "Height", "340");
    await button(page, "Make a maze").click();
    await expectSoon(async () => assert.match((await editor.service.read(id, "rows")).rows[339], /^1+$/));
    await expectStored(id, fields.replace("rows", ""), kept);
    await button(page, "Undo").click();
    await expectSoon(async () => assert.match((await editor.service.read(id, "rows")).rows[1], /^0#0{338}$/));
    for (let undone = 0; undone < 2; undone++) await button(page, "Undo").click();
    await expectStored(id, fields, drawn);

    await editor.service.query(`mutation { deleteBoard(id: ${id}) }`);
    await expectText(page.getByRole("status"), `Board ${id} has been deleted`);
    await button(page, RESTORE).click();
    await expectStatus(page, "A map without a start or a target");
    await expectStored(idIn(page.url()), fields, drawn);
  });

  it("are said to have expired, whatever the browser's clock says, and are restored with their labels", async (t) => {
    const { page, id } = await open(t, { grid: OPEN_ROOM });
    await page.clock.setFixedTime(0);
    const expiresAt = new Date(Date.now() + 5000).toISOString();
    await editor.service.update({ id, labels: ["user:17"], expiresAt });
    await expectText(page.getByRole("status"), `Board ${id} has expired`);
    await button(page, RESTORE).click();
    await expectStatus(page, STRAIGHT_ACROSS);
    await expectStored(idIn(page.url()), "labels expiresAt", { labels: ["user:17"], expiresAt: null });
  });
});
