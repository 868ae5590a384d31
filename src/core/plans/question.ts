import {
  checkFields,
  checkFunction,
  checkList,
  checkWholeNumber,
  describe,
  isGiven,
  MAX_INT,
} from "../board/values.js";
import { badField } from "../errors.js";
import type { MoveGraph } from "../graph/move-graph.js";
import { formatCount, limitExceeded } from "../limits.js";
import type { MapView } from "../map-view.js";
import { msg, term } from "../message.js";
import { formatPoint } from "../point.js";
import { checkOnMap, checkOpen, checkSearchable } from "../question.js";
import { checkMemory, type PlanLimits } from "./limits.js";
import { findObjection } from "./objection.js";
import type { Paths } from "./paths.js";
import type { PlanInput } from "./types.js";

/** A checked plan. It is plain data, with squares numbered row by row, so it can cross threads. */
export interface PlanQuestion {
  readonly starts: Int32Array;
  readonly targets: Int32Array;
  readonly avoid: Paths;
  readonly timeLimitMs: number;
  readonly improveMs: number;
  readonly seed: number;
}

export function checkPlan(view: MapView, input: PlanInput, limits: PlanLimits): PlanQuestion {
  checkFields(input, "the plan", ["agents", "avoid", "timeLimitMs", "improveMs", "seed", "onPlan"]);
  if (isGiven(input.onPlan)) checkFunction(input.onPlan, "onPlan");
  const graph = checkSuitable(view);
  const times = checkTimes(input, limits.timeMs);
  const seed = checkSeed(input.seed);

  const agents = checkList(input.agents, "agents", Infinity, (agent) => agent);
  const others = checkList(input.avoid ?? [], "avoid", Infinity, checkPath);
  checkAgentCount(agents.length, "agents", limits.agents);
  checkMemory(graph, { starts: agents, avoid: others }, limits.megabytes);

  const [starts, targets] = (["start", "target"] as const).map((end) => {
    const ends = agents.map((agent, index) => checkFields(agent, `agents[${index}]`)[end]);
    return checkDistinctSquares(graph, ends, (index) => `agents[${index}].${end}`);
  });
  return { starts, targets, avoid: checkAvoid(graph, others, starts), ...times, seed };
}

/** The graph, if its rules allow a plan. */
export function checkSuitable({ graph, shared, profile }: MapView): MoveGraph {
  checkSearchable(graph, shared.squareLimit);
  const objection = findObjection(graph.source, profile.meanings);
  if (objection !== null) throw objection;
  return graph;
}

export function checkSeed(seed: unknown, name = "seed"): number {
  return checkWholeNumber(seed ?? 0, name, -MAX_INT - 1, MAX_INT);
}

export function checkAgentCount(count: number, name: string, limit: number): void {
  if (count === 0) throw badField(name, "is empty, and needs at least one agent");
  if (count > limit)
    throw limitExceeded(`there are ${formatCount(count)} agents`, limit, "MAX_PLAN_AGENTS", undefined, name);
}

/** One open square for each agent. */
export function checkDistinctSquares(
  graph: MoveGraph,
  points: readonly unknown[],
  nameOf: (agent: number) => string,
): Int32Array {
  const owners = new Map<number, number>();
  return Int32Array.from(points, (value, agent) => {
    const point = checkOpen(graph, value, nameOf(agent));
    const square = graph.squareAt(point);
    const owner = owners.get(square);
    if (owner !== undefined) {
      const problem = msg`${formatPoint(point)} is the same as ${term(nameOf(owner))}, and two agents cannot share a square`;
      throw badField(nameOf(agent), problem);
    }
    owners.set(square, agent);
    return square;
  });
}

function checkTimes(input: PlanInput, limit: number): Pick<PlanQuestion, "timeLimitMs" | "improveMs"> {
  const timeLimitMs = checkWholeNumber(input.timeLimitMs ?? 10_000, "timeLimitMs", 0);
  const improveMs = checkWholeNumber(input.improveMs ?? 1000, "improveMs", 0);
  if (timeLimitMs + improveMs <= limit) return { timeLimitMs, improveMs };
  const found = msg`${term("timeLimitMs")} and ${term("improveMs")} add up to ${formatCount(timeLimitMs + improveMs)}`;
  throw limitExceeded(found, limit, "MAX_PLAN_MS", undefined, timeLimitMs > improveMs ? "timeLimitMs" : "improveMs");
}

function checkPath(path: unknown, name: string): readonly unknown[] {
  if (!Array.isArray(path)) throw badField(name, `is ${describe(path)}, and must be a list of points`);
  if (path.length === 0) throw badField(name, "is empty, and needs at least its square at time 0");
  return path;
}

function checkAvoid(graph: MoveGraph, paths: readonly (readonly unknown[])[], starts: Int32Array): Paths {
  const agentOn = new Map(Array.from(starts, (square, agent) => [square, agent]));
  return paths.map((points, index) => {
    const path = Int32Array.from(points, (point, time) =>
      graph.squareAt(checkOnMap(graph, point, `avoid[${index}][${time}]`)),
    );
    const agent = agentOn.get(path[0]);
    if (agent === undefined) return path;
    const square = formatPoint(graph.pointAt(path[0]));
    throw badField(`avoid[${index}]`, msg`begins on ${square}, which is ${term(`agents[${agent}].start`)}`);
  });
}
