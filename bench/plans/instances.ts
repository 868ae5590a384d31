// The instances of the MAPF benchmark (Stern et al., SoCS 2019), or generated ones of the same kinds.
import { join } from "node:path";
import { randomAgents } from "../../src/core/plans/random-agents.js";
import { internalOf } from "../../src/core/router.js";
import type { Agent } from "../../src/index.js";
import { readScenarioFile } from "../../test/support/movingai.js";
import { routerOn, warehouse } from "../../test/support/plans.js";
import { caves, type Matrix, readMatrix, rooms, scatter, streets } from "../solver/maps.js";

export interface Instance {
  readonly name: string;
  readonly grid: Matrix;
  readonly agents: readonly Agent[];
}

const shelves = (width: number, height: number): Matrix =>
  warehouse(width, height).grid.map((row) => Array.from(row, Number));

/** Each of the benchmark's maps, and a generated one to use without it. */
const MAPS = {
  "random-32-32-10": () => scatter(40),
  "random-32-32-20": () => scatter(32),
  "room-32-32-4": () => rooms(32, 4),
  "room-64-64-8": () => rooms(64, 8),
  "maze-32-32-2": () => rooms(36, 6),
  den312d: () => caves(80, 4),
  Paris_1_256: () => streets(256),
  "warehouse-10-20-10-2-1": () => shelves(161, 63),
  "warehouse-20-40-10-2-2": () => shelves(340, 203),
};

export type MapName = keyof typeof MAPS;

/** The first agents of the map's scenario. If it has too few, or there is no folder, they are random. */
export function openInstance(map: MapName, count: number, folder?: string): Instance {
  const grid = folder === undefined ? MAPS[map]() : readMatrix(map, folder);
  const given = folder === undefined ? [] : readScenarioFile(join(folder, `${map}-random-1.scen`));
  const agents =
    given.length >= count ? given.slice(0, count) : randomAgents(internalOf(routerOn({ grid })).graph, count, 1);
  return { name: folder === undefined ? `In place of ${map}` : map, grid, agents };
}
