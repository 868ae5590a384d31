// Tours: against proved optima, against longer searches on new instances, and at a large size.
import { readFileSync } from "node:fs";
import type * as Library from "../../src/index.js";
import { addTerrain, createRandom, type Matrix, pickOpenSquares } from "./maps.js";
import { load } from "./release.js";
import { type Cases, type Measurement, timed } from "./timing.js";

interface Case extends Library.TourInput {
  readonly name: string;
  readonly map: Library.NewMap;
  readonly expect: { readonly cost: number };
}

const CASES: Case[] = JSON.parse(readFileSync(new URL("../../test/cases/tours.json", import.meta.url), "utf8"));

const ONE_WAY: Library.NewTerrain[] = [
  { symbol: "2", exits: ["RIGHT"], entries: ["RIGHT"] },
  { symbol: "3", exits: ["LEFT"], entries: ["LEFT"] },
];

/** Each odd row has shelves, between cross aisles. One-way aisles run right and left in turn. */
function warehouse(width: number, height: number, isOneWay = false): Matrix {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      if (x % 20 < 2 || x >= width - 2 || y === 0 || y === height - 1) return 0;
      return y % 2 === 1 ? 1 : isOneWay ? 2 + ((y >> 1) % 2) : 0;
    }),
  );
}

/** A round trip from a corner to the sides of some shelves. */
function pickList(matrix: Matrix, count: number, random = createRandom()): Library.TourInput {
  const shelves = matrix.map((row) => row.map((square) => Number(square !== 1)));
  const stops = pickOpenSquares(shelves, count, random).map((target) => ({ target, within: 1 }));
  return { start: { x: 0, y: 0 }, end: { x: 0, y: 0 }, stops };
}

/** The cost, and the seconds that it took with the making of the router. */
async function measure(map: Library.NewMap, input: Library.TourInput): Promise<[cost: number, seconds: number]> {
  const { createRouter, findTour } = await load();
  const [{ cost }, ms] = timed(() => findTour(createRouter(map), input));
  if (cost === null) throw new Error("A tour of the benchmark is UNREACHABLE");
  return [cost, ms / 1000];
}

/** In percent, without the error of a rounded optimum. */
function gap(cost: number, best: number): number {
  return Math.max(0, Number((100 * (cost / best - 1)).toFixed(4)));
}

async function againstOptimum({ name, map, expect, ...input }: Case): Promise<Measurement[]> {
  const [cost, seconds] = await measure(map, input);
  return [
    {
      title: `${name}: above the optimum`,
      unit: "%",
      ours: gap(cost, expect.cost),
      atMost: input.stops.length > 50 ? 2 : 0,
    },
    { title: name, unit: "s", ours: seconds, atMost: 1 },
  ];
}

/** Given the stops in another order, the local search takes another course. */
async function againstMoreRuns(kind: string, map: Library.NewMap & { grid: Matrix }): Promise<Measurement[]> {
  const random = createRandom();
  const gaps = [];
  for (const count of [20, 30, 40, 50, 80, 100]) {
    const { stops, ...ends } = pickList(map.grid, count, random);
    const costs = [];
    for (let run = 0; run < 8; run++) {
      costs.push((await measure(map, { ...ends, stops: [...stops.slice(run), ...stops.slice(0, run)] }))[0]);
    }
    gaps.push(gap(costs[0], Math.min(...costs)));
  }
  const title = `${kind}, 20 to 100 picks: above the best of 8 runs`;
  return [
    { title: `${title}, mean`, unit: "%", ours: gaps.reduce((sum, each) => sum + each) / gaps.length, atMost: 0.5 },
    { title: `${title}, worst`, unit: "%", ours: Math.max(...gaps), atMost: 2 },
  ];
}

async function large(kind: string, mapOf: (grid: Matrix) => Library.NewMap, isOneWay = false): Promise<Measurement[]> {
  const grid = warehouse(512, 512, isOneWay);
  const [, seconds] = await measure(mapOf(grid), pickList(grid, 500));
  const title = `500 picks on 512×512, ${kind}`;
  return [
    { title, unit: "s", ours: seconds, atMost: 15 },
    { title: `${title}: peak memory`, unit: "MB", ours: process.resourceUsage().maxRSS / 1000, atMost: 500 },
  ];
}

export const TOURS: Cases = {
  ...Object.fromEntries(CASES.map((each) => [each.name, () => againstOptimum(each)])),
  twoWay: () => againstMoreRuns("Two-way aisles", { grid: warehouse(82, 61) }),
  oneWay: () => againstMoreRuns("One-way aisles", { grid: warehouse(82, 61, true), legend: ONE_WAY }),
  turns: () => againstMoreRuns("A turn cost", { grid: warehouse(82, 61), turnCost: 2 }),
  large: () => large("ORTHOGONAL", (grid) => ({ grid })),
  largeTerrain: () => large("OCTILE with terrain", (grid) => ({ ...addTerrain(grid), movement: "OCTILE" })),
  largeOneWay: () => large("one-way aisles", (grid) => ({ grid, legend: ONE_WAY }), true),
  largeTurns: () => large("a turn cost", (grid) => ({ grid, turnCost: 2 })),
};
