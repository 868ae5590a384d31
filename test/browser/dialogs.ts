// What the tests of the editor's dialogs share.
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import type { Service } from "../support/service.js";

export const TILED = `<?xml version="1.0"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="../sets/cave.tsx"/>
 <layer name="Ground" width="3" height="2"><data encoding="csv">1,1,1,1,2,1</data></layer>
 <layer name="Rocks" width="3" height="2"><data encoding="csv">0,3,0,0,0,0</data></layer>
</map>`;
export const TILESET = `<tileset name="cave" tilecount="3">
 <tile id="1"><properties><property name="mud" type="float" value="4"/></properties></tile></tileset>`;
const level = (identifier, intGridCsv) => ({
  identifier,
  layerInstances: [{ __identifier: "Solid", __type: "IntGrid", __cWid: 3, __cHei: 1, intGridCsv }],
});
export const LDTK = JSON.stringify({ levels: [level("First", [0, 0, 0]), level("Second", [2, 1, 3])] });
export const ROS =
  "image: depot.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
export const PGM = "P2\n4 1\n255\n254 254 205 0\n";

export const dialog = (page: Page) => page.getByRole("dialog");
export const field = (page: Page, label: string) => dialog(page).getByLabel(label, { exact: true });
export const importButton = (page: Page) => dialog(page).getByRole("button", { name: "Import", exact: true });
export const caption = (page: Page) => page.locator("[aria-busy=false] figcaption");

export async function drop(page: Page, files: Record<string, string | Buffer>) {
  const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content as string)]] as const);
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of all) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

export async function paste(page: Page, text: string) {
  await page.evaluate((each) => navigator.clipboard.writeText(each), text);
  await page.keyboard.press("Control+V");
}

export async function assertInSight(locator: Locator) {
  const isInSight = await locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    return isOnTop && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  });
  assert.ok(isInSight, `${locator} is out of sight`);
}

export const question = (page: Page) => page.locator(".import-question > p");

/** Presses Import, and gives these fields of the board that it stored. */
export async function importAndRead(page: Page, service: Service, fields: string) {
  await importButton(page).click();
  await dialog(page).waitFor({ state: "detached" });
  return service.read(new URL(page.url()).searchParams.get("board") ?? "", fields);
}
