// Plans for the tests of the service.
import { MoveGraph } from "../../src/core/graph/move-graph.js";
import { randomAgents } from "../../src/core/plans/random-agents.js";
import { defineBoard } from "../../src/formats/define.js";
import type { Client } from "./client.js";
import { eventually } from "./processes.js";
import { at } from "./samples.js";

export const WAIT = { waitMs: 60_000 };
export const PATHS = "paths { x y }";

/** Two agents pass each other on opposite sides of a pillar. That reaches the lower bound of 8, so the work ends at once. */
export const RING = { grid: "000\n010\n000", mapOnly: true };
export const PASSING = [
  { start: at(0, 0), target: at(2, 2) },
  { start: at(2, 2), target: at(0, 0) },
];

export function crowd(side: number, count: number, seed = 1) {
  const map = { width: side, height: side, mapOnly: true };
  return { map, agents: randomAgents(new MoveGraph(defineBoard(map)), count, seed) };
}

/** It never reaches its lower bound, so it is improved for all of its time. */
export const CROWD = crowd(16, 120);

/** Creates a plan for that crowd, and resolves once it has paths. */
export async function startImproving(client: Client, improveMs = 600_000) {
  const { id: boardId } = await client.create(CROWD.map);
  const { id } = await client.createPlan({ boardId, agents: CROWD.agents, improveMs });
  await eventually(`plan ${id} to have paths`, async () => (await client.readPlan(id, "sumOfCosts")).sumOfCosts);
  return { id: id as string, boardId: boardId as string };
}

export async function stopPlan(client: Client, id: string, fields = "state") {
  return (await client.query(`mutation { stopPlan(id: ${id}) { ${fields} } }`)).stopPlan;
}
