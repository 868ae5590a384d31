import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import iconv from "iconv-lite";
import type { Browser, Page } from "playwright-core";
import { PNG } from "pngjs";
import { COLOURS } from "../../src/formats/colours.js";
import { defineBoard, solve } from "../../src/index.js";
import { drawing, MAZE_WITH_MARGIN, sample, tmx } from "../maps/files.js";
import {
  button,
  chromiumOnly,
  enter,
  expectSoon,
  expectStatus,
  expectText,
  launchBrowser,
  openPage,
  typeInto,
} from "../support/browser.js";
import { needs } from "../support/programs.js";
import { startService, type Service } from "../support/service.js";
import {
  assertInSight,
  caption,
  dialog,
  drop,
  field,
  importAndRead,
  importButton,
  LDTK,
  paste,
  PGM,
  question,
  ROS,
  TILED,
  TILESET,
} from "./dialogs.js";

const PHONE = { viewport: { width: 360, height: 640 } };
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
// A board can be deleted while the list is still fetching its thumbnail.
const DELETES_LISTED = { expectedErrors: /status of 404/ };
const USES_CLIPBOARD = chromiumOnly("grant clipboard permissions");
const STRAIGHT = "2 steps, the only shortest path";
const WHOLE_BOARD = `name rows legend { symbol cost exits entries } movement corners wrap turnCost heading maxCost
  links { from { x y } to { x y } cost oneWay } start { x y } targets { x y } state cost`;

describe("the editor's dialogs", needs("chromium"), () => {
  let service: Service;
  let browser: Browser;
  before(async () => ([service, browser] = await Promise.all([startService(), launchBrowser()])));
  after(() => Promise.all([browser.close(), service.stop()]));

  const countBoards = async (search?: string) =>
    (await service.query("query ($search: String) { boardConnection(search: $search) { totalCount } }", { search }))
      .boardConnection.totalCount;

  async function open(t, board: object = { grid: "S0E" }, options = {}) {
    const { id } = await service.create(board);
    const page = await openPage(t, browser, `${service.url}/editor?board=${id}`, options);
    await expectStatus(page, /step/);
    return { page, id };
  }

  const store = (page: Page, fields: string) => importAndRead(page, service, fields);

  it(
    "previews pasted text, points to a mistake, and stores nothing until Import is pressed",
    USES_CLIPBOARD,
    async (t) => {
      const { page } = await open(t, undefined, CLIPBOARD);
      const before = await countBoards();
      const scripts: string[] = [];
      page.on("request", (request) => request.url().endsWith(".js") && scripts.push(request.url()));
      await paste(page, "See you at noon");
      await page.getByRole("alert").or(question(page)).waitFor();
      assert.ok(await importButton(page).isDisabled());
      assert.match(scripts.join(" "), /worker/, "the readers are loaded on first use");
      await page.keyboard.press("Escape");

      await paste(page, "S,0,0\n1,1,?\nE,0,0");
      await expectText(question(page), 'What does "?" mean? Choose a meaning for it.');
      await expectText(dialog(page).locator("details"), /Line 2, column 5: /);
      await expectText(page.locator("pre"), "Line 21,1,?");
      await expectText(page.locator("mark"), "?");
      await page.keyboard.type("0");
      await expectText(caption(page), "3×3 · Four ways · 6 steps");
      assert.equal(await countBoards(), before);
      await importButton(page).click();
      await expectStatus(page, "6 steps, the only shortest path");
    },
  );

  it("leaves no board when the dialog is closed during an import", USES_CLIPBOARD, async (t) => {
    const { page, id } = await open(t, undefined, { ...CLIPBOARD, expectedErrors: /ERR_FAILED/ });
    const before = await countBoards();
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/graphql", (route) => released.then(() => route.continue()));
    await paste(page, "S00E");
    await importButton(page).click();
    await page.keyboard.press("Escape");
    const deleted = page.waitForResponse((response) => /deleteBoards/.test(response.request().postData() ?? ""));
    release();
    await deleted;
    assert.equal(await countBoards(), before);

    // While the service is away, the import is not sent again.
    let attempts = 0;
    await page.route("**/graphql", (route) => route.abort().then(() => attempts++));
    await paste(page, "S00E");
    await importButton(page).click();
    await page.getByText(/The service is away/).waitFor({ state: "attached" });
    await button(page, "Close").click();
    const attemptsAtClose = attempts;
    await page.waitForTimeout(1300);
    assert.deepEqual([attempts, new URL(page.url()).search], [attemptsAtClose, `?board=${id}`]);
  });

  it("lets the user say what each symbol means, and shows warnings and errors in the page's words", async (t) => {
    const { page } = await open(t, undefined, PHONE);
    await drop(page, { "cave.csv": "My little cave\n7,255,-1\n30,30,9\n" });
    await expectText(dialog(page).locator("details"), /“(Legend: .*|Other symbols: .*|Numbers are costs)”/);
    await assertInSight(question(page));
    await assertInSight(button(page, "Choose files"));
    for (const [symbol, meaning] of Object.entries({ 7: "Start", 9: "Target", "-1": "Wall", 30: "Terrain" })) {
      await field(page, `Meaning of ${symbol}`).selectOption(meaning);
    }
    await enter(page, "Cost of 30", "2,5");
    assert.equal(await field(page, "Legend").inputValue(), "7=start, 9=target, -1=wall, 30=2.5");
    await field(page, "Other symbols").selectOption("Wall");
    await expectText(field(page, "Warnings"), /^Line 1: .*My little cave/);
    const { rows, legend, target } = await store(page, "rows legend { symbol cost } target { x y }");
    const [{ symbol, cost }] = legend;
    assert.deepEqual([rows, cost, target], [["011", `${symbol}${symbol}0`], 2.5, { x: 2, y: 1 }]);
  });

  it("reads each kind of file, with the options that it needs", async (t) => {
    const { page } = await open(t);
    await drop(page, { "yard.map": "type octile\nheight 2\nwidth 5\nmap\n.@...\n@@.@.\n" });
    await expectText(field(page, "Warnings"), /^No start is marked, so it is put at \(2, 0\).*No target .* \(4, 1\)/);
    assert.deepEqual(await store(page, "name movement"), { name: "yard", movement: "OCTILE" });
    await expectStatus(page, "3 steps, the only shortest path");

    await drop(page, { "cave.tmx": TILED });
    await expectText(question(page), /^Which squares are walls.*cave\.tsx/);
    await field(page, "Rocks").check();
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "cave.tsx", mimeType: "", buffer: Buffer.from(TILESET) });
    await field(page, "Cost property").selectOption("mud");
    assert.deepEqual(await store(page, "rows legend { cost }"), { rows: ["010", "0~0"], legend: [{ cost: 4 }] });

    await drop(page, { "world.ldtk": LDTK });
    await field(page, "Level").selectOption("Second");
    for (const [value, meaning] of Object.entries({ 1: "Open", 2: "Target", 3: "Start" })) {
      await field(page, `Meaning of ${value}`).selectOption(meaning);
    }
    assert.deepEqual(await store(page, "rows start { x }"), { rows: null, start: { x: 2 } });

    await drop(page, { "depot.yaml": ROS });
    await expectText(question(page), /needs the file "depot.pgm"/);
    await drop(page, { "depot.pgm": PGM });
    await expectText(caption(page), /^4×1 · Octile .* 1 step$/);
    await field(page, "Unknown space").selectOption("Open");
    assert.deepEqual(await store(page, "name rows"), { name: "depot", rows: ["0001"] });

    const data = Buffer.from([255, 150, 255].flatMap((grey) => [grey, grey, grey, 255]));
    await drop(page, { "plan.png": PNG.sync.write({ width: 3, height: 1, data } as PNG) });
    await expectText(caption(page), /2 steps$/);
    await field(page, "Threshold").press("End");
    assert.deepEqual(await store(page, "rows"), { rows: ["010"] });

    await drop(page, { "old.txt": iconv.encode("S█E\n...", "cp437") });
    await typeInto(field(page, "Encoding"), "klingon");
    await expectText(page.getByRole("alert"), /^“Encoding” is "klingon"/);
    await typeInto(field(page, "Encoding"), "cp437");
    await field(page, "Meaning of █").selectOption("Wall");
    assert.deepEqual(await store(page, "rows"), { rows: ["010", "000"] });
  });

  it("reads pictures of mazes, sheets, arrays and walls drawn as objects", async (t) => {
    const { page } = await open(t);
    await drop(page, { "maze.pgm": drawing(MAZE_WITH_MARGIN) });
    await expectText(field(page, "Warnings"), /round the outside .* “Maze”/);
    await field(page, "Maze").check();
    await expectText(caption(page), /8 steps$/);
    assert.deepEqual(await store(page, "start { x y }"), { start: { x: 2, y: 1 } });

    for (const name of ["orientation-6.jpg", "plain.gif", "rle.bmp", "uint64.npy", "titled.xlsx"]) {
      await drop(page, { [name]: sample(name) });
      assert.deepEqual(await store(page, "name rows"), { name: name.split(".")[0], rows: ["01000", "01010", "00011"] });
    }
    await drop(page, { "costs.npy": sample("costs.npy") });
    await expectText(question(page), /^What do .*"0.1"/);
    await field(page, "Numbers are costs").check();
    assert.deepEqual(await store(page, "rows"), { rows: ["~1^", "01+"] });

    const rocks = '<objectgroup name="Rocks"><object x="8" width="8" height="16"/></objectgroup>';
    await drop(page, { "cave.tmx": tmx(rocks, { tilewidth: 8, tileheight: 8 }) });
    await field(page, "Rocks").check();
    assert.deepEqual(await store(page, "rows"), { rows: ["0100", "0100", "0000"] });

    await drop(page, { "pac.lay": "%%%%%\n%S E%\n% % %\n%%%%%" });
    await field(page, "Meaning of %").selectOption("Wall");
    await expectText(caption(page), /2 steps$/);
  });

  it("exports files and code that make the same board again, rules included", USES_CLIPBOARD, async (t) => {
    const board = {
      name: 'The "lift"',
      grid: 'S"100\n0010E\n00100',
      legend: [{ symbol: '"', cost: 2.5, exits: ["DOWN", "LEFT"] }],
      movement: "KING",
      corners: "ONE_OPEN",
      wrap: "VERTICAL",
      links: [{ from: { x: 1, y: 2 }, to: { x: 3, y: 0 }, cost: 4, oneWay: true }],
      turnCost: 0.5,
      heading: "UP",
      maxCost: 50,
    };
    const { page, id } = await open(t, board, CLIPBOARD);
    const original = await service.read(id, WHOLE_BOARD);
    await button(page, "Export").press("Enter");
    async function download(label: string) {
      const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
      return readFileSync(await file.path());
    }
    assert.equal(String(await download("Text")), "S~#..\n..#.E\n..#..\n");
    assert.equal(String(await download("CSV")), "S,~,1,0,0\n0,0,1,0,E\n0,0,1,0,0\n");
    await expectText(dialog(page).locator("code").first(), "~=2.5+exits:down/left");
    assert.equal(String(await download("SVG")), await (await fetch(`${service.url}/boards/${id}.svg`)).text());
    const png = PNG.sync.read(await download("PNG"));
    const wall = 4 * (230 * png.width + 204);
    assert.deepEqual([png.width, png.height, `#${png.data.toString("hex", wall, wall + 3)}`], [408, 264, COLOURS.wall]);

    async function copy(kind: string) {
      await button(page, kind).click();
      await button(page, "Copy").click();
      await page.getByText("Copied.").waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    }
    const program = `${(await copy("Library call")).replace(/^import .*"pathboard";/, "")} return [board.name, cost];`;
    assert.deepEqual(new Function("defineBoard", "solve", program)(defineBoard, solve), [original.name, original.cost]);
    const { createBoard } = await service.query(await copy("GraphQL mutation"));
    assert.deepEqual(await service.read(createBoard.id, WHOLE_BOARD), original);

    await drop(page, { "lift.json": await download("JSON") });
    const imported = await store(page, "id");
    await expectSoon(async () => assert.deepEqual(await service.read(imported.id, WHOLE_BOARD), original));
    assert.notEqual(imported.id, id);
  });

  it("lists, renames, opens and deletes boards, whose names stay text", async (t) => {
    const name = "<img src=x> & co";
    const { id: other } = await service.create({ name, grid: "S000\n1100\n0000\nE000" });
    const { page } = await open(t, undefined, DELETES_LISTED);
    await button(page, "Boards").click();
    await button(page, `Rename ${name}`).click();
    await enter(page, "New name", "Cellar");
    await page.getByRole("link", { name: /^Cellar/ }).click();
    await expectStatus(page, "7 steps, one of 3 shortest paths");
    await enter(page, "Name of the board", "Attic");
    await expectSoon(async () => assert.deepEqual(await service.read(other, "name"), { name: "Attic" }));
    await page.goBack();
    await expectStatus(page, STRAIGHT);
    await button(page, "Boards").click();
    await button(page, "Delete Attic").click();
    await button(page, "Delete").click();
    await expectSoon(() => assert.rejects(service.read(other, "id")));
  });

  it("searches a thousand boards on a phone, newest first, and deletes several by keyboard", async (t) => {
    const boards = Array.from({ length: 1000 }, (_, n) => ({ name: `Aisle ${n}`, grid: "S0E" }));
    await service.query("mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { id } }", { boards });
    const { page } = await open(t, { name: "Latest", grid: "S0E" }, { ...PHONE, ...DELETES_LISTED });
    let pictures = 0;
    page.on("request", (request) => (pictures += Number(request.url().includes("/boards/"))));
    for (const control of await page.locator("nav > *").all()) await assertInSight(control);
    await button(page, "Boards").press("Enter");
    const names = page.locator(".boards strong");
    await expectSoon(async () =>
      assert.deepEqual((await names.allTextContents()).slice(0, 2), ["Latest", "Aisle 999"]),
    );
    await page
      .locator(".thumbnail img")
      .nth(4)
      .evaluate((image: HTMLImageElement) => image.decode());
    assert.ok(pictures < 12, "only the boards in view have their pictures fetched");

    await page.keyboard.type("aisle 1");
    await expectText(page.locator(".search"), "111 boards");
    await button(page, "Show more").click();
    await expectSoon(async () => assert.equal(await names.count(), 100));
    for (const n of [199, 197]) await field(page, `Select Aisle ${n}`).press("Space");
    await button(page, "Delete 2 selected").press("Enter");
    await assertInSight(page.getByText("Delete 2 boards?"));
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expectText(page.locator(".search"), "109 boards");
    assert.deepEqual((await names.allTextContents()).slice(0, 2), ["Aisle 198", "Aisle 196"]);
    assert.equal(await countBoards("Aisle"), 998);
    await field(page, "Select the 98 listed").check();
    await button(page, "Delete 98 selected").click();
    await button(page, "Delete").click();
    await expectSoon(async () => assert.equal(await names.count(), 11));
    assert.equal(await countBoards("Aisle"), 900);
    await button(page, "Close").press("Enter");
    await expectSoon(async () => assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Boards"));
  });
});
