import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { Page } from "playwright-core";
import { button, chromiumOnly, enter, expectStatus, pixelOf } from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { OPEN_ROOM, setUpEditor, view } from "./editor.js";

const SCREENS = [
  { width: 667, height: 375 },
  { width: 568, height: 320 },
  { width: 320, height: 568 },
  { width: 375, height: 667 },
];

/** Scrolls to each control in turn, and names those that are then cut off or covered, or leave too little of the board. */
function findFaults(page: Page): Promise<string[]> {
  return page.locator(":is(header, main) :is(button, a, input, select, summary):visible").evaluateAll((controls) =>
    controls.flatMap((control) => {
      control.scrollIntoView({ block: "nearest" });
      const name = control.ariaLabel ?? control.textContent;
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
      if (left < 0 || right > clientWidth || scrollWidth > clientWidth) return `${name} is off the screen`;
      if (control.localName === "button" && control.scrollWidth > control.clientWidth) return `${name} is cut off`;
      const isOnTop = [top + 2, bottom - 2].every((y) =>
        control.contains(document.elementFromPoint((left + right) / 2, y)),
      );
      if (!isOnTop && !control.matches(":disabled, [aria-disabled=true]")) return `${name} is covered`;
      const board = document.querySelector(".board").getBoundingClientRect();
      const share =
        (board.width * (Math.min(board.bottom, clientHeight) - Math.max(board.top, 0))) / (clientWidth * clientHeight);
      return share > 0.5 ? [] : `${name} leaves the board ${share} of the screen`;
    }),
  );
}

describe("the editor on a phone", needs("chromium"), () => {
  const { open, expectStored } = setUpEditor();
  const phone = (viewport) => ({ viewport, hasTouch: true, isMobile: true });

  for (const screen of SCREENS) {
    const name = `gives the board most of ${screen.width}×${screen.height}, and has every control of each tool and view in reach`;
    it(name, chromiumOnly("tap"), async (t) => {
      const { page } = await open(t, { grid: OPEN_ROOM, movement: "KING", heading: "UP" }, phone(screen));
      await button(page, "More tools").tap();
      const tools = ["Terrain", "One-way", "Thin wall", "Link"].map((tool) => button(page, tool));
      for (const choice of [...tools, ...(await view(page).locator("> .segments button").all())]) {
        await choice.tap();
        assert.deepEqual(await findFaults(page), [], `with ${await choice.textContent()}`);
      }
      await page.getByLabel("Movement").selectOption("ORTHOGONAL");
      await enter(page, "Agents to scatter", "2");
      await button(page, "Scatter").tap();
      await button(page, "Plan").tap();
      await button(page, "Play").waitFor();
      assert.deepEqual(await findFaults(page), [], "with a plan");
    });
  }

  it(
    "held sideways, scrolls its controls by touch, and draws a one-way square and a link",
    chromiumOnly("tap"),
    async (t) => {
      const { page, id } = await open(t, { grid: OPEN_ROOM }, phone(SCREENS[0]));
      const tap = async (column: number, row: number) => {
        const { x, y } = await pixelOf(page, at(column, row));
        await page.touchscreen.tap(x, y);
      };
      const board = await page.getByRole("application").boundingBox();
      await button(page, "More tools").tap();
      await button(page, "One-way").tap();
      await page.getByRole("group", { name: "Entries" }).getByLabel("Right").tap();
      await tap(2, 1);
      await expectStatus(page, /^6 steps/);
      await button(page, "Link").tap();
      await tap(1, 1);
      await tap(3, 1);
      await expectStatus(page, "3 steps, the only shortest path");
      await expectStored(id, "legend { entries }", { legend: [{ entries: ["UP", "DOWN", "LEFT"] }] });

      const finger = await page.context().newCDPSession(page);
      await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at(660, 350)] });
      for (const y of [300, 200, 100])
        await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [at(660, y)] });
      await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await page.waitForFunction(() => scrollY > 150);
      assert.deepEqual(await page.getByRole("application").boundingBox(), board);
    },
  );
});
