import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, it, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { AGENT_COLOURS } from "../../src/formats/colours.js";
import {
  button,
  chromiumOnly,
  colourAt,
  drag,
  enter,
  expectSoon,
  expectStatus,
  expectText,
  openPage,
  pixelOf,
} from "../support/browser.js";
import { needs } from "../support/programs.js";
import { at } from "../support/samples.js";
import { runSql } from "../support/servers.js";
import { SET_UPS, startWorker } from "../support/service.js";
import { press, setUpEditor, squareText, view } from "./editor.js";

const ROOM = { width: 6, height: 3, mapOnly: true };
/** Agents cannot keep to their shortest paths here, so a plan is improved until its time is up. */
const PASSING_PLACE = { grid: "00000\n11011", mapOnly: true };
const SWAP = [
  { start: at(0, 0), target: at(4, 0) },
  { start: at(4, 0), target: at(0, 0) },
];
const LONG_MS = 600_000;

const status = (page: Page) => page.getByRole("status");

/** Waits until the moving layer has this agent on a square. */
function expectAgentAt(page: Page, agent: number, x: number, y: number) {
  return expectSoon(async () => {
    const pixel = await pixelOf(page, at(x, y - 0.28));
    const channels = await page.locator("canvas.moving").evaluate((canvas: HTMLCanvasElement, { x, y }) => {
      const { left, top } = canvas.getBoundingClientRect();
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy?.drawImage(canvas, Math.round((left - x) * devicePixelRatio), Math.round((top - y) * devicePixelRatio));
      return [...(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
    }, pixel);
    assert.equal(`#${Buffer.from(channels).toString("hex")}`, AGENT_COLOURS[agent]);
  });
}

describe("the editor's Agents view", needs("chromium"), () => {
  const editor = setUpEditor();
  const plansOf = async (id: string, fields: string) =>
    (await editor.service.read(id, `plans { nodes { ${fields} } }`)).plans.nodes;

  async function open(t: TestContext, board: object, options = {}) {
    const opened = await editor.open(t, board, options);
    await button(opened.page, "Agents").click();
    await expectStatus(opened.page, /^No agents yet|allow no plan/);
    return opened;
  }

  it("places agents, says why it refuses one, and keeps them over a reload and a stray click", async (t) => {
    const { page } = await open(t, ROOM);
    await button(page, "Wall").click();
    await drag(page, [3, 1]);
    await button(page, "Agent").click();
    await drag(page, [0, 0], [5, 0]);
    await drag(page, [0, 2]);
    await drag(page, [5, 2]);
    await expectStatus(page, "2 agents, not planned yet");
    const refusals = [
      [[3, 1], [1, 1], "An agent’s start cannot be on a wall."],
      [[0, 2], [1, 1], "(0, 2) is the start of agent 1, and two agents cannot share one."],
      [[1, 1], [5, 0], "(5, 0) is the target of agent 0, and two agents cannot share one."],
      [[1, 1], [3, 1], "An agent’s target cannot be on a wall."],
    ] as [[number, number], [number, number], string][];
    for (const [from, to, reason] of refusals) {
      await drag(page, from, to);
      await expectText(page.getByRole("alert"), reason);
      await press(page, "Escape");
    }

    await button(page, "Paths").click();
    assert.equal(await button(page, "Wall").getAttribute("aria-pressed"), "true");
    await button(page, "Agents").click();
    await button(page, "Remove all").click();
    await expectStatus(page, "No agents yet");
    await page.reload();
    await button(page, "Undo").click();
    await page.reload();
    await expectStatus(page, "2 agents, not planned yet");
    await expectAgentAt(page, 1, 0, 2);

    await enter(page, "Agents to scatter", "18");
    await button(page, "Scatter").click();
    await expectText(page.getByRole("alert"), /^Scatter asks for 18 agents, .* room for 17\.$/);
    await enter(page, "Agents to scatter", "9");
    await button(page, "Scatter").click();
    await expectStatus(page, "9 agents, not planned yet");
    await button(page, "Undo").click();
    await button(page, "Remove").click();
    await drag(page, [5, 0]);
    await expectStatus(page, "1 agent, not planned yet");
    await expectAgentAt(page, 0, 0, 2);
    await button(page, "Pan").click();
    await drag(page, [0, 2], [2, 2]);
    await expectAgentAt(page, 0, 2, 2);
  });

  it("adds, plans, plays, points at and removes agents by keyboard alone", async (t) => {
    const { page } = await editor.open(t, ROOM);
    await press(page, "v");
    await expectStatus(page, "No agents yet");
    while (!(await page.evaluate(() => document.activeElement instanceof HTMLCanvasElement))) await press(page, "Tab");
    await press(page, "Space", "ArrowRight", "ArrowRight", "ArrowRight", "Space", "ArrowDown");
    await page.keyboard.down("Space");
    await press(page, "ArrowDown");
    await page.keyboard.up("Space");
    await press(page, "g");
    await expectStatus(page, "2 agents in 3 steps, cost 4");
    await expectText(view(page), /No plan can cost less\./);

    await press(page, "]", "]", "[");
    await expectText(view(page), /Step 1 of 3/);
    await expectAgentAt(page, 0, 1, 0);
    await press(page, "ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft");
    await expectText(squareText(page), "(1, 0) open · agent 0, from (0, 0) to (3, 0) in 3 steps");
    await expectSoon(async () => assert.equal(await colourAt(page, 2, 0), AGENT_COLOURS[0]));
    await press(page, "p");
    await expectText(view(page), /Step 3 of 3/);
    await expectAgentAt(page, 0, 3, 0);
    await press(page, "Delete");
    await expectStatus(page, "1 agent, not planned yet");
    await press(page, "Control+Z");
    await expectStatus(page, "2 agents in 3 steps, cost 4");
    await button(page, "Remove all").press("Enter");
    await expectStatus(page, "No agents yet");
    await page.reload();
    await expectStatus(page, "2 agents in 3 steps, cost 4");
  });

  it("works by touch on a phone held sideways, and fits 320 pixels", chromiumOnly("tap"), async (t) => {
    const { page } = await open(t, ROOM, { viewport: { width: 667, height: 375 }, hasTouch: true, isMobile: true });
    const tap = (x: number, y: number) => pixelOf(page, at(x, y)).then((on) => page.touchscreen.tap(on.x, on.y));
    await tap(0, 1);
    await tap(4, 1);
    await button(page, "Plan").tap();
    await expectStatus(page, "1 agent in 4 steps, cost 4");
    await button(page, "Play").tap();
    await expectAgentAt(page, 0, 4, 1);
    const board = await page.getByRole("application").boundingBox();
    assert.ok(board && board.y >= 0 && board.height > 250, "the board stays in view beside the player");
    await tap(4, 1);
    await expectText(squareText(page), /agent 0, from \(0, 1\) to \(4, 1\)/);

    for (const size of [
      { width: 667, height: 375 },
      { width: 320, height: 568 },
    ]) {
      await page.setViewportSize(size);
      const cutOff = await view(page)
        .locator("button")
        .evaluateAll(
          (all, width) =>
            all
              .filter((one) => one.getBoundingClientRect().right > width || one.scrollWidth > one.clientWidth)
              .map((one) => one.textContent),
          size.width,
        );
      assert.deepEqual(cutOff, []);
    }
    await button(page, "Remove").tap();
    await tap(4, 1);
    await expectStatus(page, "No agents yet");
  });

  it("plans on the board on screen, says when that has changed, and exports the board as it was", async (t) => {
    const { page, id } = await open(t, { ...ROOM, name: "Level v1.2" }, { expectedErrors: /Failed to load resource/ });
    await drag(page, [0, 0], [5, 0]);
    await page.route("**/graphql", (route) => route.abort());
    await button(page, "Wall").click();
    await drag(page, [2, 0]);
    await button(page, "Plan").dblclick();
    await expectText(status(page), "Planning 1 agent…");
    await page.unroute("**/graphql");
    await expectStatus(page, "1 agent in 7 steps, cost 7");
    const [plan, ...others] = await plansOf(id, "id boardVersion");
    assert.deepEqual([plan.boardVersion, others], [2, []]);
    assert.doesNotMatch(await view(page).innerText(), /has changed/);

    await drag(page, [4, 2]);
    await expectText(view(page), /The board has changed since this plan/);
    await enter(page, "Width", "3");
    await expectStatus(page, "The board is now too small for the plan");
    await expectText(view(page), /The target of agent 0 is off the board/);
    await page.getByText("Export the plan").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Animated SVG").click()]);
    assert.equal(download.suggestedFilename(), "Level v1.2 plan.svg");
    const svg = await readFile(await download.path(), "utf8");
    assert.match(svg, /<animateTransform/);
    assert.equal(svg, await (await fetch(`${editor.service.url}/plans/${plan.id}.svg`)).text());
    await button(page, "Undo").click();
    await page.getByRole("slider").press("End");
    await expectAgentAt(page, 0, 5, 0);
  });

  it("finds a running plan after a reload, follows it without a WebSocket, stops it and sees it deleted", async (t) => {
    const { page, id } = await open(t, PASSING_PLACE);
    await editor.service.createPlan({ boardId: id, agents: SWAP, improveMs: LONG_MS });
    await page.routeWebSocket("**/graphql", (socket) => socket.close());
    await page.reload();
    await expectText(view(page), /Cost (\d+ → )?11Improving… No plan can cost less than 8\./);
    await button(page, "Stop").click();
    await expectStatus(page, "2 agents in 6 steps, cost 11");
    await expectText(view(page), /Stopped\./);
    assert.deepEqual(await plansOf(id, "state"), [{ state: "SOLVED" }]);

    await enter(page, "Seconds to improve", "600");
    await button(page, "Plan").click();
    await expectText(view(page), /Improving…/);
    await editor.service.query(`mutation { deletePlan(id: ${(await plansOf(id, "id"))[0].id}) }`);
    await expectStatus(page, "The plan has been deleted");
    await expectAgentAt(page, 1, 4, 0);
  });

  it("says why there is no plan: the rules, a misplaced agent, a proof or a limit", async (t) => {
    const { page, id } = await open(t, { grid: "00000\n11111", movement: "OCTILE", mapOnly: true });
    await drag(page, [0, 0], [4, 0]);
    await drag(page, [4, 0], [0, 0]);
    await expectStatus(page, "This board’s rules allow no plan");
    await expectText(view(page), /A plan needs moves that all cost the same, and they differ under Octile/);
    assert.ok(await button(page, "Plan").isDisabled());
    await page.getByLabel("Movement").selectOption("ORTHOGONAL");
    await button(page, "Plan").click();
    await expectStatus(page, "No plan exists");
    await expectText(view(page), /Agents 0 and 1 cannot get past each other\./);

    await editor.service.createPlan({ boardId: id, agents: SWAP, timeLimitMs: 0 });
    await page.reload();
    await expectStatus(page, "Gave up without a plan");
    await expectText(view(page), /within the time limit of 0 s\. A plan may still exist\./);
    await button(page, "Wall").click();
    await drag(page, [4, 0]);
    await expectText(view(page), /The target of agent 0 is on a wall/);
    await button(page, "Remove 2 misplaced agents").click();
    await expectStatus(page, "No agents yet");
  });

  it(
    "reads a large plan in pages, and begins again if it changes between two",
    chromiumOnly("read the body of a request"),
    async (t) => {
      const { page, id } = await open(t, { width: 1100, height: 102, mapOnly: true });
      // Two agents swap places, so the plan never reaches its lower bound.
      const agents = Array.from({ length: 100 }, (_, y) => ({ start: at(0, y + 2), target: at(1099, y + 2) }));
      const plan = await editor.service.createPlan({ boardId: id, agents: [...SWAP, ...agents], improveMs: LONG_MS });
      const offsets: number[] = [];
      await page.route("**/graphql", async (route) => {
        const { offset } = route.request().postDataJSON().variables;
        if (offset !== undefined) offsets.push(offset);
        if (offset > 0) await editor.service.query(`mutation { stopPlan(id: ${plan.id}) { id } }`);
        await route.continue();
      });
      await page.reload();
      await expectStatus(page, /^102 agents in 1,099 steps, cost 109,9\d\d$/);
      assert.deepEqual(offsets, [0, 45, 0, 45, 90]);
    },
  );
});

describe("the editor's Agents view with no worker", needs("chromium", "postgres"), () => {
  const editor = setUpEditor(SET_UPS[1]);

  it("says that a plan was stopped before it had paths, also after a reload, and that one failed", async (t) => {
    await editor.restart("api", {});
    const { id } = await editor.service.create(ROOM);
    const page = await openPage(t, editor.browser, `${editor.service.url}/editor?board=${id}`);
    await button(page, "Agents").click();
    await drag(page, [0, 0], [5, 0]);
    await button(page, "Plan").click();
    await expectText(view(page), /The plan is stored, and has no paths yet/);
    await button(page, "Stop").click();
    await expectStatus(page, "Stopped before a plan was found");
    await page.reload();
    await expectText(view(page), /You stopped it\. A plan may still exist\./);

    await button(page, "Plan").click();
    await expectText(view(page), /has no paths yet/);
    await runSql(editor.storeEnv().DATABASE_URL, "UPDATE plans SET attempts = 99");
    const worker = await startWorker(editor.storeEnv());
    t.after(worker.stop);
    await expectStatus(page, "The planner failed");
    await expectText(view(page), /the worker stopped during the solve\./);
  });
});
