import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { layOutPlan } from "../../src/formats/plans/picture.js";
import { animatePlan } from "../../src/formats/plans/svg.js";
import { expectSoon, launchBrowser } from "../support/browser.js";
import { planPicture } from "../support/plan-pictures.js";
import { needs } from "../support/programs.js";

const BOARD = { width: 6, height: 4, wrap: "HORIZONTAL", links: [{ from: { x: 1, y: 0 }, to: { x: 4, y: 3 } }] };
const PLAN = planPicture(BOARD, ["0,0 1,0 4,3 3,3", "4,1 5,1 0,1"], ["2,2 2,2 3,2 4,2 5,2"]);

describe("the animation of a plan", needs("chromium"), () => {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  it("has each agent where the plan has it, at and between the time steps", async () => {
    const page = await browser.newPage();
    await page.setContent(`<body style="margin: 0">${animatePlan(PLAN)}`);
    const { pixelOf, scale } = layOutPlan(PLAN);
    const origin = pixelOf({ x: 0, y: 0 });
    async function agentsAt(step) {
      // A short plan plays three steps a second, after a pause.
      const boxes = await page.evaluate(`{
        const svg = document.querySelector("svg");
        svg.pauseAnimations();
        svg.setCurrentTime(0.8 + ${step} / 3);
        [...svg.querySelectorAll("animateTransform")].map(({ parentNode: agent }) => ({
          ...agent.firstChild.getBoundingClientRect().toJSON(),
          opacity: getComputedStyle(agent).opacity,
        }));
      }`);
      const round = (value) => Math.round(10 * value) / 10 + 0;
      const place = ({ x, y, width, height }) =>
        [x + width / 2 - origin.x, y + height / 2 - origin.y].map((pixels) => round(pixels / scale));
      return boxes.map((box) => `${place(box)}${round(box.opacity) < 1 ? " faded" : ""}`);
    }
    assert.deepEqual(await agentsAt(-1), ["2,2", "0,0", "4,1"]);
    assert.deepEqual(await agentsAt(0.5), ["2,2", "0.5,0", "4.5,1"]);
    assert.deepEqual(await agentsAt(1.3), ["2.3,2", "1,0 faded", "5.3,1 faded"]);
    assert.deepEqual(await agentsAt(1.7), ["2.7,2", "4,3 faded", "-0.3,1 faded"]);
    assert.deepEqual(await agentsAt(3), ["4,2", "3,3", "0,1"]);
    assert.deepEqual(await agentsAt(6), ["5,2", "3,3", "0,1"]);
  });

  it("plays in an <img>", async () => {
    const page = await browser.newPage();
    await page.setContent(`<img src="data:image/svg+xml,${encodeURIComponent(animatePlan(PLAN))}">`);
    const first = await page.screenshot();
    await expectSoon(async () => assert.ok(!first.equals(await page.screenshot())));
  });
});
