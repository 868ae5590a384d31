// A still picture of a plan. It is SVG, which Node renders with resvg, and a browser on a canvas.
import { listMarks } from "../marks/list.js";
import type { Label } from "../marks/shapes.js";
import { drawHeatMap } from "../picture/heat-map.js";
import { paintMarks, wrapSvg } from "../svg.js";
import { pointOfSquare } from "./keyframes.js";
import { listAgents, markAgent, markAgentPaths, markAgentTargets } from "./marks.js";
import { layOutPlan, type PlanPicture } from "./picture.js";

/** Each agent's path from its start to its target. Where lines would hide each other, it is a heat map of the traffic. */
export function drawPlan(plan: PlanPicture, maxSide?: number, paintLabel?: (label: Label) => string): string {
  const layout = layOutPlan(plan, maxSide);
  const lines = markAgentPaths(layout, listAgents(plan));
  if (lines === null && plan.paths !== null) {
    const heatMap = drawHeatMap(layout, countVisitors(plan), null);
    return wrapSvg(layout, paintMarks(layout, [...listMarks(layout, []), ...heatMap.labels], paintLabel), {
      heatMap,
      maxSide,
    });
  }
  // Agents that the plan avoids may share a start, so there may be any number of them on one square.
  const onStarts = new Map(listAgents(plan).map(({ agent, path }) => [path[0], agent]));
  const marks = [
    ...(lines ?? []),
    ...markAgentTargets(layout, plan.targets),
    ...listMarks(layout, []),
    ...[...onStarts].flatMap(([start, agent]) =>
      markAgent(layout, agent, layout.pixelOf(pointOfSquare(layout, start))),
    ),
  ];
  return wrapSvg(layout, paintMarks(layout, marks, paintLabel), { maxSide });
}

/** How many agents visit each square. It is Infinity where none does, which a heat map leaves grey. */
function countVisitors(plan: PlanPicture): Float64Array {
  const counts = new Float64Array(plan.map.width * plan.map.height).fill(Infinity);
  for (const { path } of listAgents(plan)) {
    for (const square of new Set(path)) counts[square] = counts[square] === Infinity ? 1 : counts[square] + 1;
  }
  return counts;
}
