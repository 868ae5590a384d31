// Each part is a table, and each row is measured in a process of its own. Every plan is checked move by move.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { samePoint } from "../../src/core/point.js";
import type * as Library from "../../src/index.js";
import { checkMoves, checkPaths } from "../../test/support/plans.js";
import { figure } from "../print.js";
import { createRandom, pickOpenSquares } from "../solver/maps.js";
import { load } from "../solver/release.js";
import { timed } from "../solver/timing.js";
import { type MapName, openInstance } from "./instances.js";
import { runPeer } from "./peers.js";

interface Part {
  readonly head: string[];
  readonly rows: readonly ((folder?: string) => Promise<string[]>)[];
}

interface Case extends Library.PlanInput {
  readonly name: string;
  readonly map: Library.NewMap;
  readonly expect: { readonly state: string; readonly atMost?: number };
}

const CASES: Case[] = JSON.parse(readFileSync(new URL("../../test/cases/plans.json", import.meta.url), "utf8"));

const SECONDS = 5;
/** The first four targets are the optimum. */
const TARGETS: [map: MapName, agents: number, sumOfCosts: number][] = [
  ["random-32-32-20", 40, 837],
  ["room-32-32-4", 25, 682],
  ["maze-32-32-2", 20, 1110],
  ["warehouse-10-20-10-2-1", 50, 4114],
  ["random-32-32-20", 100, 2400],
  ["maze-32-32-2", 100, 7200],
  ["random-32-32-10", 400, 11_400],
  ["room-64-64-8", 400, 36_000],
  ["den312d", 400, 31_000],
  ["warehouse-10-20-10-2-1", 400, 34_200],
  ["warehouse-10-20-10-2-1", 1000, 156_000],
  ["Paris_1_256", 1000, 194_500],
  ["warehouse-20-40-10-2-2", 1000, 181_000],
];

const whole = (value?: number | null): string => value?.toLocaleString("en-US", { maximumFractionDigits: 0 }) ?? "";
const verdict = (isMet: boolean): string => (isMet ? "yes" : "NO");

/** The plan, the milliseconds that it took with the making of the router, and the peak memory in MB before its check. */
async function plan(
  map: Library.NewMap,
  input: Library.PlanInput,
): Promise<Library.Plan & { ms: number; peak: number }> {
  const { createRouter, findPlan } = await load();
  const [found, ms] = timed(() => findPlan(createRouter(map), input));
  const peak = process.resourceUsage().maxRSS / 1000;
  if (found.state === "SOLVED") assert.equal(checkPaths(map, input, found.paths).sumOfCosts, found.sumOfCosts);
  return { ...found, ms, peak };
}

const costs: Part = {
  head: ["Map", "Agents", "Lower bound", `Sum of costs after ${SECONDS} s`, "lacam3", "Target", "Met"],
  rows: TARGETS.map(([map, count, target]) => async (folder) => {
    const instance = openInstance(map, count, folder);
    const { name, grid, agents } = instance;
    const { lowerBound, sumOfCosts } = await plan({ grid }, { agents, improveMs: 1000 * SECONDS });
    const peer = runPeer("LACAM3", instance, SECONDS, "--no-multi-thread");
    const against = folder === undefined ? ["", ""] : [whole(target), verdict((sumOfCosts ?? Infinity) <= target)];
    return [name, ...[count, lowerBound, sumOfCosts, peer?.sumOfCosts].map(whole), ...against];
  }),
};

const cases: Part = {
  head: ["Case", "State", "Sum of costs", "At most", "Met"],
  rows: CASES.map(({ name, map, expect, ...input }) => async () => {
    const { state, sumOfCosts } = await plan(map, input);
    const isMet = state === expect.state && (sumOfCosts ?? 0) <= (expect.atMost ?? Infinity);
    return [name, state, whole(sumOfCosts), whole(expect.atMost), verdict(isMet)];
  }),
};

const LARGE: [map: MapName, agents: number][] = [
  ["Paris_1_256", 1000],
  ["warehouse-20-40-10-2-2", 1000],
  ["warehouse-20-40-10-2-2", 5000],
];

const first: Part = {
  head: ["Map", "Agents", "First plan, ms", "lacam0, ms", "With lazy distances", "Peak memory, MB", "Target", "Met"],
  rows: LARGE.map(([map, count]) => async (folder) => {
    const instance = openInstance(map, count, folder);
    const { state, ms, peak } = await plan(
      { grid: instance.grid },
      { agents: instance.agents, improveMs: 0, timeLimitMs: 120_000 },
    );
    assert.equal(state, "SOLVED");
    const peer = runPeer("LACAM0", instance, 120);
    const lazy = runPeer("LACAM0", instance, 120, "--no_dist_table_init");
    const against =
      count > 1000
        ? ["10 s and 1 GB", verdict(ms < 10_000 && peak < 1000)]
        : ["half of lacam0", peer === null ? "" : verdict(ms <= peer.ms / 2)];
    return [instance.name, ...[count, ms, peer?.ms, lazy?.ms, peak].map(whole), ...against];
  }),
};

/** The median of the first 100 steps, when few agents have arrived. */
async function timeStep(folder?: string): Promise<string[]> {
  const { createFleet, createRouter } = await load();
  const { grid, agents } = openInstance("warehouse-20-40-10-2-2", 1000, folder);
  const starts = agents.map(({ start }) => start);
  const fleet = createFleet(createRouter({ grid }), starts);
  agents.forEach(({ target }, agent) => fleet.setTarget(agent, target));
  const steps = Array.from({ length: 100 }, () => timed(() => fleet.step()));
  checkMoves(
    { grid },
    starts.map((start, agent) => [start, ...steps.map(([squares]) => squares[agent])]),
  );
  const median = steps.map(([, ms]) => ms).sort((a, b) => a - b)[steps.length / 2];
  return ["One step of 1,000 agents on the large warehouse", `${figure(median)} ms`, "2 ms", verdict(median < 2)];
}

/** Progress is the fall in an agent's distance to its target. */
async function runShift(folder?: string): Promise<string[]> {
  const { createFleet, createRouter } = await load();
  const { grid, agents } = openInstance("warehouse-10-20-10-2-1", 200, folder);
  const router = createRouter({ grid });
  const random = createRandom();
  const robots = agents.map(({ start }) => ({ path: [start], target: start, tasks: 0 }));
  const fleet = createFleet(
    router,
    agents.map(({ start }) => start),
  );
  const distance = (from: Library.Point, to: Library.Point): number => router.route(from, to).steps ?? NaN;
  let progress = 0;
  for (let time = 0; time < 1000; time++) {
    robots.forEach((robot, agent) => {
      if (!samePoint(robot.path[time], robot.target)) return;
      [robot.target] = pickOpenSquares(grid, 1, random);
      robot.tasks++;
      progress += distance(robot.path[time], robot.target);
      fleet.setTarget(agent, robot.target);
    });
    fleet.step().forEach((square, agent) => robots[agent].path.push(square));
  }
  checkMoves(
    { grid },
    robots.map(({ path }) => path),
  );
  const mean =
    robots.reduce((sum, { path, target }) => sum - distance(path[1000], target), progress) / robots.length / 1000;
  const arrivals = Math.min(...robots.map(({ tasks }) => tasks - 1));
  const result = `${figure(mean)} squares for each agent and step; each arrived at least ${arrivals} times`;
  return [
    "200 agents with new targets on the small warehouse, 1,000 steps",
    result,
    "0.8; once",
    verdict(mean >= 0.8 && arrivals > 0),
  ];
}

export const PARTS: Record<string, Part> = {
  costs,
  cases,
  first,
  fleet: { head: ["Fleet", "Result", "Target", "Met"], rows: [timeStep, runShift] },
};
