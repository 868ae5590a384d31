// What a game asks of a router: move ranges, profiles, doors, kept symbols and custom rules.
import type * as Library from "../../src/index.js";
import {
  addTerrain,
  boulders,
  createRandom,
  type Ends,
  type Matrix,
  openMap,
  scatter,
  withRandomEnds,
} from "./maps.js";
import { load } from "./release.js";
import { type Cases, compare, type Measurement, pair, type Search, timed } from "./timing.js";
import { MOVEMENTS, preparedRouter, routeBy } from "./work.js";

async function moveRange(): Promise<Measurement[]> {
  const { createRouter } = await load();
  const tile = scatter(64);
  const starts = withRandomEnds(tile)
    .sample(200)
    .filter(({ start }) => Math.max(start.x, start.y) < 58);
  const tiled = (side: number): Matrix =>
    Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => tile[y % 64][x % 64]));
  const kinds: Record<string, (grid: Matrix) => Library.NewMap> = {
    ORTHOGONAL: (grid) => ({ grid }),
    "OCTILE with terrain": (grid) => ({ ...addTerrain(grid), movement: "OCTILE" }),
    "a turn cost": (grid) => ({ grid, turnCost: 1 }),
  };
  return Object.entries(kinds).map(([kind, mapOf]) => {
    const sides = [2048, 64].map((side): Search<Ends> => {
      const { moveTree } = createRouter(mapOf(tiled(side)));
      return ({ start }) => [...moveTree(start, { maxCost: 6 })].length;
    });
    const [large, small] = compare(sides, starts, 300, false);
    return pair(`Move tree within a cost of 6 on 2048×2048, against 64×64: ${kind}`, large, small, { atMost: 2 });
  });
}

/** Each route counts with its best time of three runs, since other programs and the collector also make it wait. */
async function openWall(): Promise<Measurement[]> {
  const library = await load();
  const wallAcross = boulders(512, 40).map((row, y) =>
    row.map((square, x) => (x === 256 ? Number(y > 2) : Math.abs(x - 256) < 3 ? 0 : square)),
  );
  const maps = { "a door between rooms": openMap("rooms 512").matrix, "a door in a wall across the map": wallAcross };
  return Object.entries(maps).flatMap(([kind, matrix]) => {
    const routes = withRandomEnds(matrix).sample(1000);
    const door = { x: 256, y: matrix.findIndex((row, y) => y > 300 && row[255] + row[257] < row[256]), symbol: "0" };
    return MOVEMENTS.map((movement) => {
      const [ours, theirs] = [[door], []].map((squares) => {
        const runs = [1, 2, 3].map(() => {
          const router = preparedRouter(library, { ...addTerrain(matrix), movement });
          // The paint is timed with the first route.
          return routes.map(
            (ends, index) => timed(() => (index === 0 && router.paint(squares), routeBy(router)(ends)))[1],
          );
        });
        return Math.max(...routes.map((_, index) => Math.min(...runs.map((times) => times[index]))));
      });
      const title = `Slowest ${movement} route after opening ${kind}, against without`;
      return pair(title, ours, theirs, { unit: "ms", atMost: 3 });
    });
  });
}

async function profile(): Promise<Measurement[]> {
  const library = await load();
  const { matrix, sample } = openMap("caves 512");
  const map = addTerrain(matrix);
  const costing = (...costs: number[]): Library.NewTerrain[] =>
    costs.map((cost, index) => ({ symbol: String(2 + index), cost }));
  const profiles: Record<string, Library.Profile> = {
    "other costs": { legend: costing(5, 1.5, 3), movement: "OCTILE" },
    "all costs 1": { legend: costing(1, 1, 1) },
  };
  return Object.entries(profiles).map(([kind, rules]) => {
    const router = library.createRouter(map).withProfile(rules);
    router.prepare();
    const [ours, theirs] = compare(
      [router, preparedRouter(library, { ...map, ...rules })].map(routeBy),
      sample(300),
      1000,
    );
    return pair(`Prepared route under a profile, against a router with its rules: ${kind}`, ours, theirs, {
      atMost: 1.1,
    });
  });
}

async function keptSymbols(): Promise<Measurement[]> {
  const { defineBoard, solve } = await load();
  const { matrix, sample } = openMap("caves 512");
  const { grid } = addTerrain(matrix);
  const legend = [..."234"].map((symbol) => ({ symbol, cost: 1, keep: true }));
  const routes = sample(30);
  const sides = [{ grid, legend }, { grid: matrix }].map((map): Search<number> => {
    const boards = routes.map((ends) => defineBoard({ ...map, ...ends }));
    return (index) => solve(boards[index]).cost;
  });
  const [ours, theirs] = compare(sides, [...routes.keys()], 500);
  return [pair("Solve with kept symbols that cost 1, against none", ours, theirs, { atMost: 1.1 })];
}

const LONGEST_RUN = 3;
const DIRECTIONS = ["UP", "RIGHT", "DOWN", "LEFT"];

/** What a user would write without a rule: Dijkstra's algorithm with a binary heap, and a `Map` whose keys are numbers. */
function plainDijkstra(costs: Matrix): number | null {
  const side = costs.length;
  const heap = [{ cost: 0, x: 0, y: 0, direction: 0, run: 0 }];
  const best = new Map<number, number>();
  const keyOf = ({ x, y, direction, run }: (typeof heap)[number]): number => ((y * side + x) * 4 + direction) * 4 + run;
  while (heap.length > 0) {
    const node = heap[0];
    const last = heap[heap.length - 1];
    let gap = 0;
    for (let child = 1; child < heap.length - 1; child = 2 * gap + 1) {
      if (heap[child + 1].cost < heap[child].cost) child++;
      if (heap[child].cost >= last.cost) break;
      heap[gap] = heap[child];
      gap = child;
    }
    heap[gap] = last;
    heap.pop();
    if (node.cost > (best.get(keyOf(node)) ?? Infinity)) continue;
    if (node.x === side - 1 && node.y === side - 1) return node.cost;
    for (let direction = 0; direction < 4; direction++) {
      const x = node.x + (direction === 1 ? 1 : direction === 3 ? -1 : 0);
      const y = node.y + (direction === 2 ? 1 : direction === 0 ? -1 : 0);
      const run = direction === node.direction ? node.run + 1 : 1;
      if (x < 0 || y < 0 || x >= side || y >= side || run > LONGEST_RUN) continue;
      if (node.run > 0 && direction === (node.direction + 2) % 4) continue;
      const next = { cost: node.cost + costs[y][x], x, y, direction, run };
      if (next.cost >= (best.get(keyOf(next)) ?? Infinity)) continue;
      best.set(keyOf(next), next.cost);
      for (gap = heap.length; gap > 0 && heap[(gap - 1) >> 1].cost > next.cost; gap = (gap - 1) >> 1) {
        heap[gap] = heap[(gap - 1) >> 1];
      }
      heap[gap] = next;
    }
  }
  return null;
}

async function customRule(): Promise<Measurement[]> {
  const { createRouter } = await load();
  const random = createRandom();
  const costs = Array.from({ length: 141 }, () => Array.from({ length: 141 }, () => 1 + random(9)));
  const rule: Library.MoveRule<number> = {
    initial: 0,
    step({ direction }, state) {
      const [heading, last, run] = [DIRECTIONS.indexOf(direction ?? ""), state >> 2, state & 3];
      if (run > 0 && heading === (last + 2) % 4) return null;
      if (heading !== last) return { state: 4 * heading + 1 };
      return run < LONGEST_RUN ? { state: state + 1 } : null;
    },
  };
  const ours: Search<Matrix> = (grid) =>
    createRouter({ grid, numbersAreCosts: true }).route({ x: 0, y: 0 }, { x: 140, y: 140 }, { rule }).cost;
  const [time, plain] = compare([ours, plainDijkstra], [costs], 3000);
  const title = "At most three moves in a straight line on 141×141 costs, against a plain Dijkstra";
  return [pair(title, time / 1000, plain / 1000, { unit: "ms", faster: 2 })];
}

export const GAME_CASES: Cases = { moveRange, openWall, profile, keptSymbols, customRule };
