import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import type { Browser } from "playwright-core";
import { EXAMPLES } from "../../src/web/playground/examples.js";
import { button, expectSoon, expectStatus, expectText, launchBrowser, openPage } from "../support/browser.js";
import { MOVINGAI_FOLDER, WITHOUT_MOVINGAI } from "../support/movingai.js";
import { needs } from "../support/programs.js";
import { startService, type Service } from "../support/service.js";
import { chooseOperation, chooseTab, readPane, run } from "./graphiql.js";

/** What each tab's answer must hold, as JSON. */
const ANSWERS: Record<string, RegExp> = {
  Knight: /"path":\[\{"x":3,"y":7\},\{"x":4,"y":5\},\{"x":5,"y":3\},\{"x":4,"y":1\},\{"x":6,"y":0\}\]/,
  Maze: /"steps":7/,
  MapFile: /"state":"SOLVED"/,
  AllPaths: /"totalCount":"3"/,
  Search: /"state":"TOO_FAR"/,
  Reach: /"state":"UNREACHABLE"/,
  Terrain: /"state":"SOLVED"/,
  Routes: /"routes":\[\{"state":"SOLVED"/,
  Live: /"id":"\d+"/,
  Boards: /"totalCount":0/,
};

describe("the playground", needs("chromium"), () => {
  let service: Service;
  let browser: Browser;
  before(async () => ([service, browser] = await Promise.all([startService(), launchBrowser()])));
  after(() => Promise.all([browser.close(), service.stop()]));

  it("runs every example tab on an empty service, last first, with Monaco's workers", async (t) => {
    const page = await openPage(t, browser, service.url);
    assert.equal(Object.keys(ANSWERS).length, EXAMPLES.length);
    for (const [tab, answer] of Object.entries(ANSWERS).reverse()) {
      await chooseTab(page, tab);
      assert.match(JSON.stringify(await run(page)), answer, tab);
    }

    await chooseTab(page, "Live");
    const { id } = (await run(page)).createBoard;
    await chooseOperation(page, "Change");
    assert.equal((await run(page)).updateBoard.version, 2);
    await chooseOperation(page, "Watch");
    assert.equal((await run(page)).boardChanged.version, 2);
    await service.query(`mutation { updateBoard(board: { id: ${id}, name: "Seen" }) { id } }`);
    await expectSoon(async () => assert.match(await readPane(page, "response"), /"version": 3/));
    await button(page, "Stop operation").click();
    await chooseOperation(page, "Delete");
    assert.deepEqual(await run(page), { deleteBoard: true });

    await chooseTab(page, "Boards");
    await page.getByRole("region", { name: "Operation Editor" }).click();
    await page.keyboard.press("Control+A");
    await page.keyboard.insertText("{ noSuchField }");
    await page.locator(".graphiql-query-editor .squiggly-error").waitFor({ state: "attached" });
  });

  it("shows the editor's board as GraphQL, and links back", async (t) => {
    const board = '{ grid: "S~0\\n010\\n00E", legend: [{ symbol: "~", cost: 2.5 }], movement: KING, maxCost: 9 }';
    const { id } = (await service.query(`mutation { createBoard(board: ${board}) { id } }`)).createBoard;
    const page = await openPage(t, browser, `${service.url}/editor?board=${id}`);
    await expectStatus(page, "3 steps, the only shortest path");
    await page.getByRole("link", { name: "Open in the playground" }).click();
    await expectSoon(async () => assert.match(await readPane(page, "operation"), /mutation Copy/));
    assert.equal((await run(page)).board.steps, 3);

    await chooseOperation(page, "Copy");
    const copy = (await run(page)).createBoard.id;
    const fields = "{ rows legend { symbol cost } movement corners maxCost start { x y } targets { x y } }";
    const boards = await service.query(`{ original: board(id: ${id}) ${fields} copy: board(id: ${copy}) ${fields} }`);
    assert.deepEqual(boards.copy, boards.original);
    await page.getByRole("link", { name: `Board ${copy} in the editor` }).click();
    await expectStatus(page, "3 steps, the only shortest path");
  });

  it("solves Berlin_0_1024 from its file", { skip: WITHOUT_MOVINGAI }, async (t) => {
    const page = await openPage(t, browser, service.url);
    await chooseTab(page, "Knight");
    await page.locator("input[type=file]").setInputFiles(join(MOVINGAI_FOLDER, "Berlin_0_1024.map"));
    await expectText(page.locator(".toolbar"), /Berlin_0_1024.map is in \$grid/);
    const { width, settled } = (await run(page)).createBoard;
    assert.deepEqual([width, settled.state], [1024, "SOLVED"]);
    assert.ok(settled.steps > 1000);
  });
});
