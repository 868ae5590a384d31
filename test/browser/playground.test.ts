import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import type { Browser } from "playwright-core";
import { EXAMPLES } from "../../src/web/playground/examples.js";
import { button, expectSoon, expectStatus, expectText, launchBrowser, openPage } from "../support/browser.js";
import { MOVINGAI_FOLDER, WITHOUT_MOVINGAI } from "../support/movingai.js";
import { needs } from "../support/programs.js";
import { startService, type Service } from "../support/service.js";
import { chooseOperation, chooseTab, readPane, run, runForAnswer, writePane } from "./graphiql.js";

/** What each tab's answer must hold, as JSON. */
const ANSWERS: Record<string, RegExp> = {
  Knight: /"path":\[\{"x":3,"y":7\},\{"x":4,"y":5\},\{"x":5,"y":3\},\{"x":4,"y":1\},\{"x":6,"y":0\}\]/,
  Maze: /"steps":7/,
  MapFile: /"state":"SOLVED"/,
  AllPaths: /"totalCount":"3"/,
  Search: /"state":"TOO_FAR"/,
  Reach: /"state":"UNREACHABLE"/,
  Terrain: /"state":"SOLVED"/,
  Rules: /"cost":7,.*move 2 crosses the edge.*takes the link/,
  Hexes: /"cost":10,/,
  Robot: /"smoothPath":\[\{"x":0,"y":0\},.*\{"x":5,"y":0\}\]/,
  Routes: /"routes":\[\{"state":"SOLVED","steps":8,.*"steps":3,/,
  Tour: /"order":\[1,2,0\],"cost":10,"optimal":true/,
  FlowField: /"costs":\[\[4,null,0\],\[3,2,1\]\].*"distanceMatrix":\[\[4,1\],\[2,1\]\]/,
  Agents: /"id":"\d+"/,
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

    await chooseTab(page, "Agents");
    await chooseOperation(page, "Plan");
    const { state, lowerBound, paths } = (await run(page)).createPlan;
    assert.deepEqual([state, lowerBound, paths.length], ["SOLVED", 21, 4]);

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

  it("fits a phone, links to the latest board, and shows no stack trace", async (t) => {
    const options = { viewport: { width: 360, height: 640 }, expectedErrors: /ERR_FAILED/ };
    const page = await openPage(t, browser, `${service.url}/?board=999999`, options);
    const link = page.locator(".toolbar a");
    async function runText(query: string) {
      await writePane(page, "operation", query);
      return runForAnswer(page);
    }
    await chooseTab(page, "Knight");
    const { data } = await runText(
      'mutation { made: createBoards(boards: [{ grid: "SE" }, { grid: "ES" }]) { n: id } }',
    );
    const [first, last] = data.made.map(({ n }) => n);
    assert.equal(await link.getAttribute("href"), `/editor?board=${last}`);
    assert.equal(new URL(page.url()).search, `?board=${last}`);
    await runText(`mutation { updateBoard(board: { id: ${first}, name: "First" }) { version } }`);
    assert.equal(await link.getAttribute("href"), `/editor?board=${first}`);
    await runText('mutation { createBoard(board: { grid: "SE" }) { state } }');
    assert.equal(await link.getAttribute("href"), "/editor");

    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "cave.tmx", mimeType: "", buffer: Buffer.from("<map") });
    await expectText(page.locator(".toolbar"), /cave.tmx: .* open this file with Import, in the editor/);
    const boxes = await page
      .locator(".graphiql-top-bar :is(a, button, input, p):visible")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length >= 5);
    const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
    for (const box of boxes) {
      assert.ok(box.left >= 0 && box.right <= 360 && !boxes.some((other) => other !== box && overlap(box, other)));
    }

    await page.route("**/graphql", (route) => route.abort());
    assert.deepEqual(await runText("{ __typename }"), {
      errors: [{ message: "The service did not answer. Check that it is running, then try again." }],
    });
    await writePane(page, "request-headers", '{ "no spaces allowed": "1" }');
    assert.deepEqual(Object.keys((await runForAnswer(page)).errors[0]), ["message"]);
  });

  it("solves the JSON that the editor exports, with its rules", async (t) => {
    const page = await openPage(t, browser, service.url);
    await chooseTab(page, "Knight");
    const buffer = Buffer.from(
      JSON.stringify({ grid: "S0\n0~\n0E", legend: [{ symbol: "~", cost: 3 }], movement: "KING" }),
    );
    await page.locator("input[type=file]").setInputFiles({ name: "cellar.json", mimeType: "", buffer });
    await expectText(page.locator(".toolbar"), /cellar.json is in \$board/);
    assert.equal((await run(page)).createBoard.cost, 2);

    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      for (const name of ["a.csv", "b.csv"]) dataTransfer.items.add(new File(["S,0,E"], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await expectText(page.locator(".toolbar"), /a.csv is in \$grid; not used: b.csv/);
  });

  it("solves Berlin_0_1024 from its file", { skip: WITHOUT_MOVINGAI }, async (t) => {
    const page = await openPage(t, browser, service.url);
    await chooseTab(page, "Knight");
    await page.locator("input[type=file]").setInputFiles(join(MOVINGAI_FOLDER, "Berlin_0_1024.map"));
    await expectText(page.locator(".toolbar"), /Berlin_0_1024.map is in \$grid/);
    const { id, width, state, steps } = (await run(page)).createBoard;
    assert.deepEqual([width, state], [1024, "SOLVED"]);
    assert.ok(steps > 1000);
    assert.deepEqual(await service.read(id, "movement"), { movement: "OCTILE" });
  });
});
