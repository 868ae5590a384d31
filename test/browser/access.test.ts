import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import type { Browser } from "playwright-core";
import {
  button,
  drag,
  enter,
  expectSoon,
  expectStatus,
  expectText,
  launchBrowser,
  openPage,
} from "../support/browser.js";
import { connect } from "../support/client.js";
import { needs } from "../support/programs.js";
import { emptyDataFolder, startService, type Service } from "../support/service.js";
import { chooseOperation, chooseTab, readPane, run, runForAnswer } from "./graphiql.js";

describe("the pages of a service with keys", needs("chromium"), () => {
  let env: Record<string, string>;
  let service: Service;
  let browser: Browser;
  before(async () => {
    env = { API_KEYS: "games:a-secret-for-tests,depot:another-secret-for-tests", DATA_DIR: emptyDataFolder() };
    [service, browser] = await Promise.all([startService({ env }), launchBrowser()]);
  });
  after(() => Promise.all([browser.close(), service.stop()]));

  it("the playground sends the key, for subscriptions too", async (t) => {
    const page = await openPage(t, browser, service.url, { expectedErrors: /status of 401/ });
    await expectText(page.locator(".toolbar"), /This service needs a key/);
    await expectSoon(async () => assert.match(await readPane(page, "response"), /needs a key/));
    await enter(page, "API key", "a-secret-for-tests");
    await expectSoon(async () => assert.equal(await readPane(page, "response"), ""));
    assert.equal(await page.locator(".toolbar [role=alert]").count(), 0);
    await chooseTab(page, "Live");
    await run(page);
    await chooseOperation(page, "Watch");
    assert.equal((await run(page)).boardChanged.version, 1);

    await chooseTab(page, "Boards");
    await enter(page, "API key", "wrong");
    await expectText(page.locator(".toolbar"), /That key was refused/);
    await chooseTab(page, "Watch");
    assert.match((await runForAnswer(page)).errors[0].message, /needs a valid API key/);

    await page.getByText("Headers", { exact: true }).click();
    await page.locator(".graphiql-editor-tool .view-lines:visible").click();
    await page.keyboard.insertText('{ "Authorization": "Bearer a-secret-for-tests" }');
    assert.equal((await run(page)).boardChanged.version, 1);
  });

  it("the editor's key can be changed and removed, and each key has its own last board", async (t) => {
    const page = await openPage(t, browser, `${service.url}/editor`, { expectedErrors: /status of 401/ });
    async function useKey(key: string) {
      await enter(page, "API key", key);
      await expectStatus(page, /shortest paths/);
      return page.url();
    }
    const first = await useKey("a-secret-for-tests");
    await button(page, "Change the key").click();
    assert.notEqual(await useKey("another-secret-for-tests"), first);
    await button(page, "Boards").click();
    await expectText(page.locator(".search"), "1 board");
    await page.locator(".thumbnail img").waitFor();
    await page.keyboard.press("Escape");

    await button(page, "Change the key").click();
    await button(page, "Remove the key").click();
    await page.getByRole("dialog", { name: "This service needs a key" }).waitFor();
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage])), /secret/);
    assert.equal(await useKey("a-secret-for-tests"), first);
  });

  it("the editor asks for the key, says when the service is away, and loses no change", async (t) => {
    const expectedErrors = /status of (401|503)|ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE/;
    const page = await openPage(t, browser, `${service.url}/editor`, { expectedErrors });
    await enter(page, "API key", "wrong");
    await expectText(page.getByRole("alert"), "That key was refused.");
    await enter(page, "API key", "a-secret-for-tests");
    await expectStatus(page, /shortest paths/);

    await service.stop();
    await expectText(page.getByRole("alert"), /The service is away/);
    await drag(page, [1, 1], [3, 1], [3, 3], [1, 3], [1, 1]);
    service = await startService({ env: { ...env, PORT: new URL(service.url).port } });
    await expectStatus(page, "No route");
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  it("another key does not make the open board a deleted one, and its changes wait for its own key", async (t) => {
    const expectedErrors = /status of (401|503)|ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE|WebSocket/;
    const games = connect(service.url, "a-secret-for-tests");
    const { id } = await games.create({ grid: "S0E\n000" });
    const page = await openPage(t, browser, `${service.url}/editor?board=${id}`, { expectedErrors });
    await enter(page, "API key", "a-secret-for-tests");
    await expectStatus(page, /^2 steps/);

    await service.stop();
    await expectText(page.getByRole("alert"), /The service is away/);
    await drag(page, [1, 0]);
    const API_KEYS = "games:a-new-secret-for-tests,depot:another-secret-for-tests";
    service = await startService({ env: { ...env, API_KEYS, PORT: new URL(service.url).port } });
    await enter(page, "API key", "another-secret-for-tests");
    await expectText(page.getByRole("status"), `Board ${id} was opened with another key`);
    await expectText(
      page.getByRole("alert"),
      `Your last changes to board ${id} will be saved when you open it with its own key.`,
    );

    await button(page, "Change the key").click();
    await enter(page, "API key", "a-new-secret-for-tests");
    await expectStatus(page, /shortest path/);
    await page.goBack();
    await expectStatus(page, /^4 steps/);
  });
});
