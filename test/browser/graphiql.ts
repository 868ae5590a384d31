import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { button, expectSoon } from "../support/browser.js";

/** Monaco puts only the visible lines in the page, so this reads its model. */
export function readPane(page: Page, pane: "operation" | "response"): Promise<string> {
  return page.evaluate((name) => {
    const models = (globalThis as any).__MONACO?.editor.getModels() ?? [];
    return models.find((model: any) => model.uri.path.includes(`${name}.`))?.getValue() ?? "";
  }, pane);
}

export function writePane(page: Page, pane: "operation" | "request-headers", text: string): Promise<void> {
  return page.evaluate(
    ([name, value]) => {
      const models = (globalThis as any).__MONACO.editor.getModels();
      models.find((model: any) => model.uri.path.includes(`${name}.`)).setValue(value);
    },
    [pane, text],
  );
}

export async function chooseTab(page: Page, name: string): Promise<void> {
  await page.locator(".graphiql-query-editor .view-lines").waitFor();
  await page.locator(`[id^=graphiql-session-tab-][title^=${name}]`).click();
}

export async function chooseOperation(page: Page, name: string): Promise<void> {
  await page.locator("button.graphiql-execute-button-operation").click();
  await page.getByRole("menu").getByText(name, { exact: true }).click();
}

/** Presses Run, which first empties the response, and gives the whole answer. */
export async function runForAnswer(page: Page): Promise<any> {
  await button(page, "Run operation").click();
  await expectSoon(async () => assert.notEqual(await readPane(page, "response"), ""));
  return JSON.parse(await readPane(page, "response"));
}

export async function run(page: Page): Promise<any> {
  const { data, errors } = await runForAnswer(page);
  assert.equal(errors, undefined);
  return data;
}
