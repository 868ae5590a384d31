import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import type { Page } from "playwright-core";
import { sample } from "../maps/files.js";
import { button, chromiumOnly, expectSoon, expectStatus, expectText, typeInto } from "../support/browser.js";
import { needs } from "../support/programs.js";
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
import { setUpEditor } from "./editor.js";

const BOARD = { grid: "S0E" };
const SMALL_SCREENS = [
  { width: 320, height: 568 },
  { width: 667, height: 375 },
];

const area = (page: Page) => field(page, "The board as text");
const otherFiles = (page: Page) => field(page, "Other files");
const row = (page: Page, symbol: string) =>
  page.locator(".symbols .row", { has: page.getByLabel(`Meaning of ${symbol}`, { exact: true }) });

async function chooseFiles(page: Page, files: Record<string, string | Buffer>) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose files").click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content as string) })),
  );
}

async function download(page: Page, label: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

const noteOf = async (page: Page, label: string) =>
  (await page.locator(`[id="${await button(page, label).getAttribute("aria-describedby")}"]`).textContent()).trim();

/** Waits until the marks cover these squares, as they are drawn in the picture under them, and no others. */
function expectMarked(page: Page, rows: string[]) {
  return expectSoon(async () => {
    const marked = await page.locator(".preview figure").evaluate(
      (figure, [width, height]) => {
        const [image, path] = [figure.querySelector("img"), figure.querySelector("path")];
        const picture = new DOMParser().parseFromString(decodeURIComponent(image.src.split(",")[1]), "image/svg+xml");
        const [, , across, down] = picture.documentElement.getAttribute("viewBox").split(" ").map(Number);
        const box = image.getBoundingClientRect();
        const zoom = Math.min(box.width / across, box.height / down);
        const side = (zoom * Number(picture.querySelector("g > rect").getAttribute("width"))) / width;
        return Array.from({ length: height }, (_, y) =>
          Array.from({ length: width }, (_, x) => {
            const centre = new DOMPoint(
              box.x + box.width / 2 + (x + 0.5 - width / 2) * side,
              box.y + box.height / 2 + (y + 0.5 - height / 2) * side,
            );
            return path?.isPointInFill(centre.matrixTransform(path.getScreenCTM().inverse())) ? "x" : ".";
          }).join(""),
        );
      },
      [rows[0].length, rows.length],
    );
    assert.deepEqual(marked, rows);
  });
}

describe("the editor's import and export", needs("chromium"), () => {
  const editor = setUpEditor();
  const store = (page: Page, fields: string) => importAndRead(page, editor.service, fields);

  it("gives a chosen CSV of costs back as numbers, with the same name and the same route", async (t) => {
    const { page } = await editor.open(t, BOARD);
    async function importCosts(name: string, text: string) {
      await button(page, "Import").click();
      await chooseFiles(page, { [name]: text });
      await button(page, "Read all numbers as costs").click();
      const stored = await store(page, "id name");
      await expectStatus(page, /^4 steps, cost 14,/);
      await button(page, "Export").click();
      return stored;
    }
    const first = await importCosts("Level v1.2.csv", "2,3,5\n0,9,2\n0,10.5,4\n");
    assert.equal(await noteOf(page, "CSV"), "Holds the whole board. Import it with “Numbers are costs”.");
    const csv = await download(page, "CSV");
    assert.deepEqual(csv, { name: "Level v1.2.csv", text: "S:2,3,5\n0,9,2\n0,10.5,E:4\n" });
    assert.equal((await download(page, "JSON")).name, "Level v1.2.json");
    await button(page, "Close").click();

    const second = await importCosts(csv.name, csv.text);
    assert.deepEqual([first.name, second.name, first.id === second.id], ["Level v1.2", "Level v1.2", false]);
    assert.deepEqual(await download(page, "CSV"), csv);

    const legend = await dialog(page).locator("code").textContent();
    await drop(page, { "level.txt": (await download(page, "Text")).text });
    await typeInto(field(page, "Legend"), legend);
    const { id } = await store(page, "id");
    await editor.expectStored(id, "cost", { cost: 14 });
  });

  it("says what each format leaves out, and keeps a map with kept symbols whole as JSON", async (t) => {
    const fields = "name rows mapOnly legend { symbol cost keep } turnCost links { cost }";
    const links = [{ from: { x: 0, y: 0 }, to: { x: 3, y: 0 } }];
    const map = {
      name: "Depot",
      grid: "0D10",
      legend: [{ symbol: "D", keep: true }],
      mapOnly: true,
      turnCost: 2,
      links,
    };
    const { page, id } = await editor.open(t, map);
    await button(page, "Export").click();
    const grid =
      "Leaves out the kept symbols, 1 link, the turn cost and the fact that it has no start or target. Import it with this legend: D=open+keep";
    const picture = "the kept symbols, the costs of links and the turn cost.";
    assert.deepEqual(await Promise.all(["Text", "CSV", "JSON", "SVG", "PNG"].map((label) => noteOf(page, label))), [
      grid,
      grid,
      "Holds the whole board.",
      `A picture, not for importing. Leaves out ${picture}`,
      `A picture, not for importing. Leaves out the name, ${picture}`,
    ]);
    const { name, text } = await download(page, "JSON");
    await drop(page, { [name]: text });
    assert.deepEqual(await store(page, fields), await editor.service.read(id, fields));
  });

  it(
    "keeps edited text through another encoding, a wrong file, a paste and a stray click",
    chromiumOnly("grant clipboard permissions"),
    async (t) => {
      const { page } = await editor.open(t, BOARD, { permissions: ["clipboard-read", "clipboard-write"] });
      const expectWork = async () => {
        await expectText(caption(page), /^5×1 .* 4 steps$/);
        assert.deepEqual([await area(page).inputValue(), await field(page, "Legend").inputValue()], ["S.~.E", "~=3"]);
      };
      await drop(page, { "a.txt": "S.E" });
      await typeInto(area(page), "S.~.E");
      await typeInto(field(page, "Legend"), "~=3");
      await typeInto(field(page, "Encoding"), "cp437");
      await expectWork();

      await chooseFiles(page, { "empty.txt": "" });
      await expectText(page.getByRole("alert"), '"empty.txt" is empty');
      await paste(page, "S0000000E");
      await expectText(caption(page), /8 steps$/);
      await expectText(otherFiles(page), "Not used: a.txt and empty.txt.");
      await field(page, "Board to import").selectOption({ label: "a.txt" });
      await expectWork();

      await page.mouse.click(5, 5);
      await dialog(page).waitFor({ state: "detached" });
      await button(page, "Import").click();
      await expectWork();
      await page.keyboard.press("Escape");
      await drop(page, { "b.txt": "SE" });
      await field(page, "Board to import").selectOption({ label: "a.txt" });
      await expectWork();
      await button(page, "Discard the edits").click();
      await expectText(caption(page), /2 steps$/);
      await dialog(page).getByRole("button", { name: "Reset" }).click();
      await expectSoon(async () => assert.equal(await area(page).inputValue(), ""));
    },
  );

  it("keeps a map and its choices when more files are given, in any order", async (t) => {
    const { page } = await editor.open(t, BOARD);
    await drop(page, { "cave.tmx": TILED });
    await field(page, "Rocks").check();
    await field(page, "Meaning of 2").selectOption("Terrain");
    await drop(page, { "tiles.gif": sample("plain.gif") });
    await drop(page, { "cave.tsx": TILESET });
    await expectText(otherFiles(page), "Also used: cave.tsx. Not used: tiles.gif.");
    for (const layer of ["Rocks", "Ground"]) await field(page, "Layer").selectOption(layer);
    // The map was changed in Tiled, and is given again.
    await drop(page, { "cave.tmx": TILED.replace("0,3,0,0,0,0", "0,0,3,0,0,0") });
    await expectText(otherFiles(page), "Also used: cave.tsx. Not used: cave.tmx and tiles.gif.");
    assert.deepEqual(await store(page, "name rows legend { cost }"), {
      name: "cave",
      rows: ["001", "0~0"],
      legend: [{ cost: 2 }],
    });

    await drop(page, { "depot.yaml": ROS });
    await field(page, "Unknown space").selectOption("Open");
    await drop(page, { "other.pgm": PGM });
    await expectText(otherFiles(page), "Not used: other.pgm.");
    await expectText(question(page), /needs the file "depot.pgm"/);
    await chooseFiles(page, { "depot.pgm": PGM });
    assert.deepEqual(await store(page, "name rows"), { name: "depot", rows: ["0001"] });

    await drop(page, { "depot.pgm": PGM });
    await drop(page, { "notes.txt": "S0E" });
    await drop(page, { "depot.yaml": ROS });
    await expectText(otherFiles(page), "Also used: depot.pgm. Not used: notes.txt.");
  });

  it("offers each of two files, and names the one that is not used", async (t) => {
    const { page } = await editor.open(t, BOARD);
    await drop(page, { "a.csv": "S,0,E", "b.csv": "S,0,0,E" });
    await expectText(caption(page), /2 steps$/);
    await expectText(otherFiles(page), "Not used: b.csv.");
    await field(page, "Board to import").selectOption({ label: "b.csv" });
    await expectText(otherFiles(page), "Not used: a.csv.");
    assert.deepEqual(await store(page, "name width"), { name: "b", width: 4 });
  });

  it("asks which squares are walls, and shows how often and where each value occurs", async (t) => {
    const { page } = await editor.open(t, BOARD);
    const expectListed = (expected: string[]) =>
      expectSoon(async () => assert.deepEqual(await page.locator(".symbol").allInnerTexts(), expected));
    await drop(page, { "cave.tmx": TILED, "cave.tsx": TILESET });
    await expectText(question(page), /^Which squares are walls\?/);
    assert.deepEqual([await page.getByRole("alert").count(), await importButton(page).isDisabled()], [0, true]);
    await expectListed(["1\n5 squares · cave 0", "2\n1 square · cave 1"]);
    await row(page, "2").hover();
    await expectMarked(page, ["...", ".x."]);
    await question(page).hover();
    await expectMarked(page, ["...", "..."]);
    await field(page, "Meaning of 1").focus();
    await expectMarked(page, ["xxx", "x.x"]);
    await field(page, "Meaning of 2").selectOption("Wall");
    assert.deepEqual(await store(page, "rows"), { rows: ["000", "010"] });

    await drop(page, { "world.ldtk": LDTK });
    await expectListed(["0\n3 squares"]);
    await field(page, "Level").selectOption("Second");
    await row(page, "3").hover();
    await expectMarked(page, ["..x"]);

    await drop(page, { "a.txt": "My cave\n\nS.x\nx.E" });
    await expectText(question(page), 'What does "x" mean? Choose a meaning for it.');
    await expectListed([".\n2 squares", "x\n2 squares", "S\n1 square", "E\n1 square"]);
    await row(page, "x").hover();
    await expectMarked(page, ["..x", "x.."]);

    await drop(page, { "plan.pgm": PGM });
    await expectListed(["254\n2 squares", "205\n1 square", "0\n1 square"]);
    await row(page, "205").hover();
    await expectMarked(page, ["..x."]);
  });

  for (const viewport of SMALL_SCREENS) {
    it(
      `fits ${viewport.width}×${viewport.height}: a tapped tile's marks, a long error, and every export`,
      chromiumOnly("use touch"),
      async (t) => {
        const { page } = await editor.open(
          t,
          { grid: "S~E", legend: [{ symbol: "~", cost: 2 }], turnCost: 1 },
          { viewport, hasTouch: true },
        );
        const assertNothingCut = async () => {
          const cut = await dialog(page).evaluate((element) =>
            [element, ...element.querySelectorAll(".dialog-body, .problem, pre")]
              .filter(
                (each) =>
                  each.scrollWidth > each.clientWidth ||
                  (each.matches(".problem") && each.scrollHeight > each.clientHeight),
              )
              .map(({ className }) => className),
          );
          assert.deepEqual(cut, []);
        };
        await drop(page, { "cave.tmx": TILED });
        await row(page, "2").locator(".symbol").tap();
        await expectMarked(page, ["...", ".x."]);
        await assertInSight(page.locator(".preview svg"));
        await assertNothingCut();

        await drop(page, { "a.txt": "S.E" });
        await area(page).waitFor();
        await field(page, "Legend").fill("the swamp is slow, and the river is much slower than that");
        await expectText(page.getByRole("alert"), /A=start$/);
        await assertInSight(page.getByRole("alert"));
        await assertInSight(button(page, "Choose files"));
        await assertNothingCut();

        await button(page, "Close").tap();
        await button(page, "Export").tap();
        await assertNothingCut();
        for (const label of ["Text", "PNG", "Copy"]) {
          await button(page, label).evaluate((element) => element.scrollIntoView({ block: "center" }));
          await assertInSight(button(page, label));
        }
      },
    );
  }
});
