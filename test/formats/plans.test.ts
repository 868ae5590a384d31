import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { AGENT_COLOURS, COLOURS } from "../../src/formats/colours.js";
import { listKeyframes } from "../../src/formats/plans/keyframes.js";
import { layOutPlan } from "../../src/formats/plans/picture.js";
import { drawPlanPng } from "../../src/formats/plans/png.js";
import { animatePlan } from "../../src/formats/plans/svg.js";
import { writePlanText } from "../../src/formats/plans/text.js";
import { planPicture } from "../support/plan-pictures.js";
import { refuses } from "./support.js";

const OPEN = { width: 6, height: 4 };

/** Each keyframe as "time x,y", in squares, with a ! where the agent is not seen. */
function keyframesOf(board, path) {
  const plan = planPicture(board, [path]);
  const layout = layOutPlan(plan);
  const origin = layout.pixelOf({ x: 0, y: 0 });
  const inSquares = (pixels) => Number((pixels / layout.scale).toFixed(2));
  return Array.from(
    listKeyframes(layout, plan.paths[0]),
    ({ time, centre: { x, y }, opacity }) =>
      `${time} ${inSquares(x - origin.x)},${inSquares(y - origin.y)}${opacity ? "" : "!"}`,
  ).join("; ");
}

function colourReader(plan) {
  const { width, data } = PNG.sync.read(Buffer.from(drawPlanPng(plan)));
  const { pixelOf } = layOutPlan(plan);
  return (x, y) => {
    const pixel = pixelOf({ x, y });
    const at = 4 * (Math.floor(pixel.y) * width + Math.floor(pixel.x));
    return `#${data.subarray(at, at + 3).toString("hex")}`;
  };
}

test("a run or a wait has keyframes only at its ends", () => {
  assert.equal(keyframesOf(OPEN, "0,0 1,0 2,0 3,0 3,0 3,0 3,1"), "0 0,0; 3 3,0; 5 3,0; 6 3,1");
  assert.equal(keyframesOf(OPEN, "2,2"), "0 2,2");
  assert.equal(keyframesOf({ size: 8 }, "0,0 2,1 4,2 3,4"), "0 0,0; 2 4,2; 3 3,4");
  assert.equal(keyframesOf({ ...OPEN, movement: "HEX_ODD_R" }, "0,0 0,1 1,2 0,3"), "0 0,0; 2 1,1.73; 3 0.5,2.6");
});

test("an agent does not slide across the board at a link or a wrapped edge", () => {
  const links = [{ from: { x: 1, y: 0 }, to: { x: 1, y: 3 } }];
  const board = { ...OPEN, links, wrap: "HORIZONTAL" };
  assert.equal(keyframesOf(board, "0,0 1,0 1,3 2,3"), "0 0,0; 1 1,0; 1.5 1,0!; 1.5 1,3!; 2 1,3; 3 2,3");
  assert.equal(
    keyframesOf(board, "5,1 0,1 5,1"),
    "0 5,1; 0.5 5.5,1!; 0.5 -0.5,1!; 1 0,1; 1.5 -0.5,1!; 1.5 5.5,1!; 2 5,1",
  );
});

test("the text has a line for each time step, in which an agent that has arrived stays", () => {
  const plan = planPicture(OPEN, ["0,0 1,0 1,1", "5,3 4,3"], ["2,2 2,3 1,3 0,3"]);
  assert.equal(writePlanText(plan), "0:(0,0),(5,3),\n1:(1,0),(4,3),\n2:(1,1),(4,3),\n");
  refuses(() => writePlanText({ ...plan, paths: null }), /has no paths/);
});

test("the PNG shows each agent on its start, and its line", () => {
  const colourAt = colourReader(planPicture({ grid: "S....E\n......\n......" }, ["0,1 1,1 2,1 3,1"], ["5,2 4,2"]));
  assert.equal(colourAt(-0.28, 1), AGENT_COLOURS[0]);
  assert.equal(colourAt(1.5, 0.9), AGENT_COLOURS[0]);
  assert.equal(colourAt(5, 2), COLOURS.label);
  assert.deepEqual([colourAt(0, 0), colourAt(5, 0)], [COLOURS.open, COLOURS.open], "the board's ends are not drawn");
});

test("with more than 100 agents, the PNG is darker where more of them pass", () => {
  const paths = Array.from({ length: 101 }, (_, x) => (x === 1 ? "1,0 2,0 2,1" : `${x},0 ${x},0`));
  const colourAt = colourReader(planPicture({ width: 101, height: 3 }, paths));
  assert.equal(colourAt(2, 2), COLOURS.unreached);
  assert.equal(colourAt(2, 1), colourAt(50, 0), "an agent counts once");
  assert.ok(colourAt(2, 0) < colourAt(2, 1));
});

test("without paths, the pictures show the starts, and nothing moves", () => {
  const plan = { ...planPicture(OPEN, ["0,1 1,1 2,1 3,1"]), paths: null };
  const colourAt = colourReader(plan);
  assert.deepEqual([colourAt(-0.28, 1), colourAt(1.2, 0.9)], [AGENT_COLOURS[0], COLOURS.open]);
  assert.doesNotMatch(animatePlan(plan), /<animate/);
});

test("the board's name stays text, and maxSide scales the animation", () => {
  const svg = animatePlan(planPicture({ ...OPEN, name: "<script>" }, ["0,0 1,0"]), { maxSide: 100 });
  assert.match(svg, /^<svg [^>]* width="100" .*\n<title>&#60;script&#62;<\/title>/);
});

test("an output that would be too large is refused", () => {
  const plan = planPicture(OPEN, ["0,0"]);
  const pacing = Int32Array.from({ length: 2_000_001 }, (_, time) => time % 2);
  refuses(() => animatePlan({ ...plan, avoid: [pacing] }), /MAX_PLAN_KEYFRAMES/, "LIMIT_EXCEEDED");
  refuses(() => writePlanText({ ...plan, paths: Array(5).fill(pacing) }), /10,000,005 positions/, "LIMIT_EXCEEDED");
});
