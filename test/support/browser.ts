import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { chromium, firefox, type Browser, type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import type { Movement } from "../../src/core/graph/movement.js";
import type { Point } from "../../src/core/point.js";
import { centreOf, fit } from "../../src/web/editor/canvas/camera.js";
import { findProgram } from "./programs.js";

const TIMEOUT_MS = 20_000;

/** FIREFOX names a Firefox to use in place of Chromium. Playwright drives it over WebDriver BiDi. */
export function launchBrowser(): Promise<Browser> {
  if (process.env.FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  return chromium.launch({
    executablePath: findProgram("chromium"),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
    ],
  });
}

/** The options for a test that needs what Playwright cannot do in Firefox, such as touch. */
export function chromiumOnly(need: string): { skip: string | false } {
  return { skip: process.env.FIREFOX ? `Playwright cannot ${need} in Firefox` : false };
}

interface PageOptions extends BrowserContextOptions {
  /** Console errors that the test provokes, such as Chromium's own report of a 401. */
  readonly expectedErrors?: RegExp;
}

/** Opens a page in a fresh profile. The test fails if the page logs an error or asks anything of another origin. */
export async function openPage(t: TestContext, browser: Browser, url: string, options: PageOptions = {}) {
  const { expectedErrors, ...contextOptions } = options;
  const context = await browser.newContext({ viewport: { width: 1200, height: 760 }, ...contextOptions });
  context.setDefaultTimeout(TIMEOUT_MS);
  const faults: string[] = [];
  const checkOrigin = (address: string) => {
    const { protocol, host } = new URL(address.replace(/^blob:/, ""));
    if (protocol !== "data:" && host !== new URL(url).host) faults.push(`a request to ${address}`);
  };
  context.on("request", (request) => checkOrigin(request.url()));
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => {
    if (message.type() === "error" && !expectedErrors?.test(message.text())) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  page.on("websocket", (socket) => checkOrigin(socket.url()));
  await page.goto(url);
  return page;
}

/** Waits for an assertion to hold, and fails with its last error. */
export async function expectSoon(check: () => Promise<unknown>): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return void (await check());
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

export function expectText(locator: Locator, expected: string | RegExp): Promise<void> {
  return expectSoon(async () => {
    const text = (await locator.textContent()) ?? "";
    if (typeof expected === "string") assert.equal(text, expected);
    else assert.match(text, expected);
  });
}

/** Waits until the editor has stored every change, and says this of the result. */
export function expectStatus(page: Page, expected: string | RegExp): Promise<void> {
  return expectText(page.locator("[role=status][aria-busy=false]"), expected);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** Types over a field's text. In Firefox, Playwright's `fill` sets the value in a way that React does not notice. */
export async function typeInto(field: Locator, text: string): Promise<void> {
  await field.selectText();
  await field.page().keyboard.press("Delete");
  await field.page().keyboard.type(text);
}

export async function enter(page: Page, label: string, text: string): Promise<void> {
  await typeInto(page.getByLabel(label, { exact: true }), text);
  await page.keyboard.press("Enter");
}

/** Where the middle of a square is in the window, while the whole board is in view. */
export async function pixelOf(page: Page, square: Point): Promise<Point> {
  const canvas = page.getByRole("application");
  const [width, height] = ((await canvas.getAttribute("aria-label"))?.match(/\d+/g) ?? []).map(Number);
  const box = await canvas.boundingBox();
  assert.ok(box);
  const movement = (await page.getByLabel("Movement").inputValue()) as Movement;
  const { x, y } = centreOf(fit({ width, height, movement }, box), square);
  return { x: box.x + x, y: box.y + y };
}

export async function pointAt(page: Page, x: number, y: number): Promise<void> {
  const pixel = await pixelOf(page, { x, y });
  await page.mouse.move(pixel.x, pixel.y);
}

/** Drags the mouse through these squares. One square is a click. */
export async function drag(page: Page, first: [number, number], ...rest: [number, number][]): Promise<void> {
  await pointAt(page, ...first);
  await page.mouse.down();
  for (const square of rest) await pointAt(page, ...square);
  await page.mouse.up();
}

/** The colour that the canvas has at a point of the board, counted in squares from the middle of (0, 0). */
export async function colourAt(page: Page, x: number, y: number): Promise<string> {
  const pixel = await pixelOf(page, { x, y });
  const channels = await page.getByRole("application").evaluate((canvas: HTMLCanvasElement, at) => {
    const { left, top } = canvas.getBoundingClientRect();
    // Reading the page's own canvas would make Chromium draw it differently from then on.
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy?.drawImage(canvas, Math.round((left - at.x) * devicePixelRatio), Math.round((top - at.y) * devicePixelRatio));
    return [...(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
  }, pixel);
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}
