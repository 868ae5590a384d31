// The marks of a plan: its agents, their targets and their paths. An agent is known by its index, and one that the
// plan avoids by null.
import { hexLayout } from "../../core/graph/movement.js";
import { type Paths, squareAtTime } from "../../core/plans/paths.js";
import type { Agent } from "../../core/plans/types.js";
import type { Point } from "../../core/point.js";
import { AGENT_COLOURS, COLOURS, mix } from "../colours.js";
import { type Frame, isInView, VISIBLE_FROM } from "../marks/frame.js";
import { along, clamp, disc, type Figure, line, type Mark, type Shape, withHalo } from "../marks/shapes.js";
import { listKeyframes, pointOfSquare, poseAt } from "./keyframes.js";
import type { PlanPicture } from "./picture.js";

/** With more paths or steps than these, lines would hide each other. */
const MOST_LINES = 100;
const MOST_LINE_STEPS = 30_000;
/** With more agents in motion, the lines of their paths would hide them. */
const MOST_FAINT_LINES = 30;
/** Paths lie side by side in this many lanes, so that one does not cover another. */
const LANES = 5;

interface AgentPath {
  readonly agent: number | null;
  readonly path: Int32Array;
}

export function agentColour({ colours }: Frame, agent: number | null): string {
  return agent === null ? colours.label : AGENT_COLOURS[agent % AGENT_COLOURS.length];
}

/** On a map whose squares are too small to see, an agent is drawn larger than its square. */
function agentRadius({ scale }: Frame): number {
  return scale < 3 ? 4 : Math.max(2, 0.36 * scale);
}

/** A disc with the agent's number, where there is room for it. An agent that the plan avoids is a grey diamond. */
export function markAgent(frame: Frame, agent: number | null, centre: Point): Mark[] {
  const { colours, scale } = frame;
  const radius = agentRadius(frame);
  const shape = agent === null ? diamond(centre, 1.25 * radius) : disc(centre, radius);
  const rim = scale >= VISIBLE_FROM.gridLines && { stroke: colours.halo, width: clamp(0.04 * scale, 1, 2) };
  const body = { shapes: [shape], fill: agentColour(frame, agent), ...rim };
  if (agent === null || scale < VISIBLE_FROM.numbers) return [body];
  const size = 1.1 * radius;
  return [body, { text: String(agent), centre, size, colour: COLOURS.paper, isBold: true, maxWidth: 1.6 * radius }];
}

/** The agents in view at any time. One whose square is -1 is left out. The chosen one lies on top, in a ring. */
export function markAgentsAt(frame: Frame, paths: Paths, time: number, chosen: number | null): Mark[] {
  const mark = (agent: number): Mark[] => {
    const path = paths[agent];
    const [from, to] = [Math.floor(time), Math.ceil(time)].map((step) =>
      pointOfSquare(frame, squareAtTime(path, step)),
    );
    if (path[0] < 0 || !isInView(frame, from, to)) return [];
    const { centre, opacity } = poseAt(frame, path, time);
    const ring = { shapes: [disc(centre, agentRadius(frame) + 4)], stroke: agentColour(frame, agent), width: 2.5 };
    const marks = [...(agent === chosen ? withHalo(frame, ring) : []), ...markAgent(frame, agent, centre)];
    return opacity === 1 ? marks : marks.map((each) => ({ ...each, opacity }));
  };
  return [
    ...paths.flatMap((_, agent) => (agent === chosen ? [] : mark(agent))),
    ...(chosen === null ? [] : mark(chosen)),
  ];
}

function diamond(centre: Point, radius: number): Shape {
  const corner = (forwards: number, sideways: number): Point => along(centre, { x: radius, y: 0 }, forwards, sideways);
  return line(corner(1, 0), corner(0, 1), corner(-1, 0), corner(0, -1), corner(1, 0));
}

/** A pale square in the agent's colour, which holds the agent once it has arrived. A target of -1 is left out. */
export function markAgentTargets(frame: Frame, targets: Int32Array): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  const radius = 1.12 * agentRadius(frame);
  const corner = (hexLayout(board.movement) === null ? 0.4 : 0.7) * radius;
  const centres = Array.from(targets, (target) => pixelOf(pointOfSquare(frame, target)));
  const isShown = (agent: number): boolean =>
    targets[agent] >= 0 && isInView(frame, pointOfSquare(frame, targets[agent]));
  const outlines = AGENT_COLOURS.map((colour, first) => ({
    shapes: centres
      .filter((_, agent) => agent % AGENT_COLOURS.length === first && isShown(agent))
      .map((centre) => ({ centre, radius, corner: scale < VISIBLE_FROM.gridLines ? 0 : corner })),
    fill: mix(colours.paper, colour, 0.12),
    stroke: mix(colours.paper, colour, 0.65),
    width: clamp(0.05 * scale, 0.8, 2.5),
  }));
  if (scale < VISIBLE_FROM.numbers) return outlines;
  const numbers = centres.map((centre, agent) => {
    return {
      text: String(agent),
      centre,
      size: 0.85 * radius,
      colour: agentColour(frame, agent),
      maxWidth: 1.4 * radius,
    };
  });
  return [...outlines, ...numbers.filter((_, agent) => isShown(agent))];
}

function laneOf(agent: number | null): number {
  return agent === null ? 0 : ((2 * agent + 1) % LANES) - (LANES - 1) / 2;
}

/** The line breaks off at a link or a wrapped edge. That of an agent which the plan avoids is dashed. */
function markAgentPath(frame: Frame, agent: number | null, path: Int32Array, lane: number): Figure {
  const { scale } = frame;
  const shift = { x: lane * 0.1 * scale, y: lane * 0.1 * scale };
  const lines: Point[][] = [[]];
  let previous = -1;
  for (const { time, centre } of listKeyframes(frame, path)) {
    if (time === previous) lines.push([]);
    lines[lines.length - 1].push(along(centre, shift, 1));
    previous = time;
  }
  const width = clamp(0.08 * scale, 1.2, 4.5);
  const dash = agent === null ? [width, 2.2 * width] : undefined;
  return { shapes: lines.map((points) => ({ points })), stroke: agentColour(frame, agent), width, dash };
}

/** The path of the one agent that is pointed at. */
export function markChosenPath(frame: Frame, agent: number, path: Int32Array): Figure[] {
  return withHalo(frame, { ...markAgentPath(frame, agent, path, 0), width: clamp(0.16 * frame.scale, 3, 7) });
}

/** A dashed line to the target of an agent that has no path yet. */
export function markAgentAim(frame: Frame, agent: number, { start, target }: Agent): Figure[] {
  const shapes = [line(frame.pixelOf(start), frame.pixelOf(target))];
  return withHalo(frame, { shapes, stroke: agentColour(frame, agent), width: 2.5, dash: [2, 7] });
}

/** Null if there are too many to tell apart. */
export function markAgentPaths(frame: Frame, agents: readonly AgentPath[], most = MOST_LINES): Figure[] | null {
  if (agents.length > most || agents.reduce((sum, { path }) => sum + path.length, 0) > MOST_LINE_STEPS) return null;
  return agents.map(({ agent, path }) => markAgentPath(frame, agent, path, laneOf(agent)));
}

/** The lines under agents in motion, if they are few. */
export function markFaintPaths(frame: Frame, agents: readonly AgentPath[]): Mark[] {
  return (markAgentPaths(frame, agents, MOST_FAINT_LINES) ?? []).map((mark) => ({ ...mark, opacity: 0.3 }));
}

/** Each agent with its path, from the lowest to the highest. Without a plan, the agents stay on their starts. */
export function listAgents({ starts, paths, avoid }: PlanPicture): AgentPath[] {
  return [
    ...avoid.map((path) => ({ agent: null, path })),
    ...Array.from(starts, (start, agent) => ({ agent, path: paths?.[agent] ?? Int32Array.of(start) })),
  ];
}
