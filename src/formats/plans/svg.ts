// A plan as an SVG that plays in a loop. It uses SMIL and no script, so it also plays in an <img>. A renderer
// without SMIL shows the agents on their starts.
import { formatCount, limitExceeded } from "../../core/limits.js";
import { makespan } from "../../core/plans/paths.js";
import type { Frame } from "../marks/frame.js";
import { listMarks, nameSquares } from "../marks/list.js";
import { clamp } from "../marks/shapes.js";
import type { PictureOptions } from "../output.js";
import type { Layout } from "../picture/layout.js";
import { paintMarks, wrapSvg } from "../svg.js";
import { type Keyframe, listKeyframes } from "./keyframes.js";
import { listAgents, markAgent, markAgentTargets, markFaintPaths } from "./marks.js";
import { layOutPlan, type PlanPicture } from "./picture.js";

/** About 35 MB. */
export const MAX_PLAN_KEYFRAMES = 2_000_000;
/** An agent's own elements are as long as this many keyframes. */
const KEYFRAMES_PER_AGENT = 20;

const SECONDS = { before: 0.8, after: 1.6, usualPlay: 20 };
const STEPS_A_SECOND = { least: 3, most: 10 };
/** Where squares are small, the eye can follow more steps than that. */
const PIXELS_A_SECOND = 60;

/** One loop of the animation. */
interface Timeline {
  readonly steps: number;
  /** The attributes that make an animation last one loop, and repeat. */
  readonly timing: string;
  /** A time step as a share of the loop. */
  readonly keyTime: (time: number) => string;
}

export function animatePlan(plan: PlanPicture, { maxSide }: Pick<PictureOptions, "maxSide"> = {}): string {
  const layout = layOutPlan(plan, maxSide);
  const agents = listAgents(plan);
  const paths = agents.map(({ path }) => path);
  checkSize(layout, paths);
  const timeline = makeTimeline(makespan(paths), layout.scale);
  const still = [
    ...markFaintPaths(layout, agents),
    ...markAgentTargets(layout, plan.targets),
    ...listMarks(layout, []),
    ...nameSquares(layout, "left"),
  ];
  const moving = agents.map(({ agent, path }) => {
    const keyframes = [...listKeyframes(layout, path)];
    const body = paintMarks(layout, markAgent(layout, agent, keyframes[0].centre));
    return keyframes.length === 1 ? body : `<g>${body}${animateAgent(keyframes, timeline)}</g>\n`;
  });
  return wrapSvg(layout, paintMarks(layout, still) + moving.join("") + animateProgress(layout, timeline), { maxSide });
}

function checkSize(frame: Frame, paths: readonly Int32Array[]): void {
  let count = KEYFRAMES_PER_AGENT * paths.length;
  for (const path of paths) {
    const keyframes = listKeyframes(frame, path);
    while (count <= MAX_PLAN_KEYFRAMES && !keyframes.next().done) count++;
  }
  if (count <= MAX_PLAN_KEYFRAMES) return;
  const found = `the animation of these ${formatCount(paths.length)} agents needs too many keyframes`;
  throw limitExceeded(found, MAX_PLAN_KEYFRAMES, "MAX_PLAN_KEYFRAMES", "a PNG has no such limit");
}

function makeTimeline(steps: number, scale: number): Timeline {
  const fastest = Math.max(STEPS_A_SECOND.most, PIXELS_A_SECOND / scale);
  const speed = clamp(steps / SECONDS.usualPlay, STEPS_A_SECOND.least, fastest);
  const seconds = SECONDS.before + steps / speed + SECONDS.after;
  // Enough for a twentieth of a step.
  const digits = Math.ceil(Math.log10(10 * seconds * speed));
  return {
    steps,
    timing: `dur="${seconds.toFixed(2)}s" repeatCount="indefinite"`,
    keyTime: (time) => ((SECONDS.before + time / speed) / seconds).toFixed(digits).slice(1),
  };
}

/** The first and the last value are held during the pauses. */
function listValues(times: readonly number[], values: readonly (string | number)[], timeline: Timeline): string {
  const keyTimes = `0;${times.map(timeline.keyTime).join(";")};1`;
  return `${timeline.timing} keyTimes="${keyTimes}" values="${values[0]};${values.join(";")};${values[values.length - 1]}"`;
}

function animateAgent(keyframes: readonly Keyframe[], timeline: Timeline): string {
  const times = keyframes.map(({ time }) => time);
  const { x, y } = keyframes[0].centre;
  const tenths = (pixels: number): number => Math.round(10 * pixels) / 10;
  const shifts = keyframes.map(({ centre }) => `${tenths(centre.x - x)} ${tenths(centre.y - y)}`);
  const motion = `<animateTransform attributeName="transform" type="translate" ${listValues(times, shifts, timeline)}/>`;
  const opacities = keyframes.map(({ opacity }) => opacity);
  if (!opacities.includes(0)) return motion;
  return `${motion}<animate attributeName="opacity" ${listValues(times, opacities, timeline)}/>`;
}

/** A bar along the foot of the picture shows how much of the plan has been played. */
function animateProgress({ colours, edges, area, height }: Layout, timeline: Timeline): string {
  if (timeline.steps === 0) return "";
  const growth = `<animate attributeName="width" ${listValues([0, timeline.steps], [0, area.width], timeline)}/>`;
  return `<rect x="${edges.left}" y="${height - 6}" width="0" height="2" fill="${colours.label}">${growth}</rect>\n`;
}
