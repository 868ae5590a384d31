// Cases on generated boards of a stated size.
import type * as Library from "../../src/index.js";
import { addTerrain, boulders, createRandom, type Ends, scatter, withRandomEnds } from "./maps.js";
import { load } from "./release.js";
import { type Cases, compare, type Measurement, type Search, timed } from "./timing.js";

const SIDE = 4096;
const CORNERS = { start: { x: 0, y: 0 }, target: { x: SIDE - 1, y: SIDE - 1 } };

/** Rows of text, with open ground near the two corners. With `isSealed`, walls enclose the last square. */
function drawLarge(pickSymbol: (random: (bound: number) => number) => string, isSealed: boolean): string[] {
  const random = createRandom();
  const symbolAt = (x: number, y: number): string => {
    if (isSealed && Math.min(x, y) === SIDE - 2) return "1";
    return Math.max(x, y) < 9 || Math.min(x, y) > SIDE - 9 ? "0" : pickSymbol(random);
  };
  return Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => symbolAt(x, y)).join(""));
}

async function solveLarge(
  title: string,
  input: Library.NewMap,
  state: string,
  seconds: number,
): Promise<Measurement[]> {
  const { defineBoard, solve } = await load();
  const board = defineBoard({ ...input, ...CORNERS });
  const [route, ms] = timed(() => solve(board));
  if (route.state !== state) throw new Error(`${title} is ${route.state}`);
  return [
    { title, unit: "s", ours: ms / 1000, atMost: seconds },
    { title: `${title}: peak memory`, unit: "MB", ours: process.resourceUsage().maxRSS / 1000, atMost: 2000 },
  ];
}

function memoryInUse(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

async function prepare(kind: string, map: Library.NewMap): Promise<Measurement[]> {
  const router = (await load()).createRouter(map);
  const before = memoryInUse();
  const [, ms] = timed(router.prepare);
  const title = `Preparing 1024×1024, ${kind}`;
  const memory = { title: `${title}: memory kept`, unit: "MB", ours: memoryInUse() - before, atMost: 100 };
  // This keeps the router alive until its memory has been measured.
  router.prepare();
  return [{ title, unit: "s", ours: ms / 1000, atMost: 1.2 }, memory];
}

async function largeAgent(): Promise<Measurement[]> {
  const { createRouter, defineBoard, moveTree } = await load();
  const grid = boulders(512, 60);
  const setUp = (agent: Library.NewMap): Search<unknown> => {
    return () => (createRouter({ grid, ...agent }), null);
  };
  const agents = [{ agentSize: 200 }, { agentSize: 2 }, { agentRadius: 200 }, { agentRadius: 2 }];
  const [large, small, wide, narrow] = compare(agents.map(setUp), [1, 2, 3], 200);

  // The same routes for a one-square agent, on a map that has a wall wherever the large one cannot go.
  const map = { grid, movement: "OCTILE", agentSize: 3 } as const;
  const { start } = withRandomEnds(grid).sample(1)[0];
  const grown = grid.map((row) => row.map(() => 1));
  for (const { point } of moveTree(defineBoard({ ...map, start, target: start }))) grown[point.y][point.x] = 0;
  const routes = withRandomEnds(grown).sample(100);
  const sides = [map, { grid: grown, movement: map.movement }].map((input): Search<Ends> => {
    const router = createRouter(input);
    router.prepare();
    return (ends) => router.route(ends.start, ends.target).cost;
  });
  const [route, usual] = compare(sides, routes, 200);
  const pair = { unit: "µs", atMost: 1.25 };
  return [
    { ...pair, title: "Set-up for agentSize 200, against 2", ours: large, theirs: small },
    { ...pair, title: "Set-up for agentRadius 200, against 2", ours: wide, theirs: narrow },
    { ...pair, title: "Prepared route for agentSize 3, against one square", ours: route, theirs: usual },
  ];
}

export const LARGE_BOARDS: Cases = {
  orthogonal: () => prepare("ORTHOGONAL among boulders", { grid: boulders(1024, 80) }),
  octile: () => prepare("OCTILE among scattered walls", { grid: scatter(1024), movement: "OCTILE" }),
  terrain: () => prepare("OCTILE with terrain", { ...addTerrain(boulders(1024, 80)), movement: "OCTILE" }),
  largeAgent,
  turnCost() {
    const grid = drawLarge((random) => (random(4) === 0 ? "1" : "0"), false);
    return solveLarge("4096×4096 ORTHOGONAL with a turn cost", { grid, turnCost: 2 }, "SOLVED", 60);
  },
  sealed() {
    const legend = Array.from({ length: 254 }, (_, index) => ({
      symbol: String.fromCodePoint(0x4e00 + index),
      cost: 1 + (index + 1) / 4,
    }));
    const grid = drawLarge((random) => legend[random(legend.length)].symbol, true);
    const title = "4096×4096 OCTILE with 254 terrains, sealed-off target";
    return solveLarge(title, { grid, legend, movement: "OCTILE" }, "UNREACHABLE", 7);
  },
};
