// What the editor's browser tests share.
import assert from "node:assert/strict";
import { after, before, type TestContext } from "node:test";
import type { Browser, Page } from "playwright-core";
import { expectSoon, expectStatus, launchBrowser, openPage } from "../support/browser.js";
import { SET_UPS, startService, type Service } from "../support/service.js";

export const OPEN_ROOM = "00000\nS000E\n00000";
export const STRAIGHT_ACROSS = "4 steps, the only shortest path";

export const view = (page: Page) => page.getByRole("region", { name: "View" });
export const squareText = (page: Page) => page.getByLabel("Square", { exact: true });

/** Starts a service and a browser for the suite in which it is called. */
export function setUpEditor(setUp = SET_UPS[0]) {
  let store: Awaited<ReturnType<typeof setUp.prepare>>;
  const editor = {
    service: undefined as unknown as Service,
    browser: undefined as unknown as Browser,
    /** The settings that name the store. */
    storeEnv: () => store.env,
    /** Replaces the service with another on the same store. */
    async restart(role: "serve" | "api", env: object) {
      await editor.service.stop();
      editor.service = await startService({ role, env: { ...store.env, ...env } });
    },
    /** Stores a board, and opens it once it is solved. */
    async open(t: TestContext, board: object, options = {}) {
      const { id } = await editor.service.create(board);
      const page = await openPage(t, editor.browser, `${editor.service.url}/editor?board=${id}`, options);
      await expectStatus(page, /./);
      return { page, id };
    },
    expectStored: (id: string, fields: string, expected: object) =>
      expectSoon(async () => assert.deepEqual(await editor.service.read(id, fields), expected)),
  };
  before(async () => {
    store = await setUp.prepare();
    [editor.service, editor.browser] = await Promise.all([startService({ env: store.env }), launchBrowser()]);
  });
  after(async () => {
    await Promise.all([editor.browser.close(), editor.service.stop()]);
    await store.stop();
  });
  return editor;
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Gives a function that lists the texts on the canvas, in the order in which its last frame wrote them. */
export async function recordWriting(page: Page): Promise<() => Promise<string[]>> {
  const texts = await page.getByRole("application").evaluateHandle((canvas: HTMLCanvasElement) => {
    const context = canvas.getContext("2d") as any;
    const { clearRect, fillText } = context;
    const written: string[] = [];
    context.clearRect = (...area: number[]) => clearRect.apply(context, area) ?? written.splice(0);
    context.fillText = (...text: any[]) => fillText.apply(context, text) ?? written.push(text[0]);
    return written;
  });
  return () => texts.jsonValue();
}
