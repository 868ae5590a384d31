import { type Point, samePoint } from "../../src/core/point.js";
import { createRandom as createSeededRandom, type Random } from "../../src/core/random.js";
import type { NewMap } from "../../src/index.js";
import { listMaps, readMap, readScenarios, sampleScenarios } from "../../test/support/movingai.js";

/** Rows of 0 for open and 1 for a wall: the form that every contender starts from. */
export type Matrix = number[][];

export interface Ends {
  readonly start: Point;
  readonly target: Point;
}

export interface BenchMap {
  readonly matrix: Matrix;
  /** Long and short routes, mixed. None ends where it starts, since ngraph.path answers that with a round trip. */
  readonly sample: (count: number) => Ends[];
}

/** Whole numbers below a bound, the same in every run. */
export function createRandom(): Random {
  return createSeededRandom(1);
}

function shuffle<Item>(items: Item[]): Item[] {
  const random = createRandom();
  return items
    .map((item) => ({ item, place: random(2 ** 30) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

export function readMatrix(name: string, folder: string): Matrix {
  const rows = readMap(name, folder).trim().split(/\r?\n/).slice(4);
  return rows.map((row) => Array.from(row, (symbol) => (".GS".includes(symbol) ? 0 : 1)));
}

function loadMap(name: string, folder: string): BenchMap {
  const scenarios = readScenarios(name, folder).filter(({ start, target }) => !samePoint(start, target));
  return {
    matrix: readMatrix(name, folder),
    sample: (count) => shuffle(sampleScenarios(scenarios, count)),
  };
}

function draw(size: number, isWall: (x: number, y: number) => boolean): Matrix {
  return Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => (isWall(x, y) ? 1 : 0)));
}

function neighbours({ x, y }: Point, reach: number): Point[] {
  return [
    { x, y: y - reach },
    { x: x + reach, y },
    { x, y: y + reach },
    { x: x - reach, y },
  ];
}

export function scatter(size: number): Matrix {
  const random = createRandom();
  return draw(size, () => random(4) === 0);
}

function maze(size: number): Matrix {
  const random = createRandom();
  const matrix = draw(size, (x, y) => x !== 1 || y !== 1);
  for (const trail = [{ x: 1, y: 1 }]; trail.length > 0;) {
    const from = trail[trail.length - 1];
    const choices = neighbours(from, 2).filter(({ x, y }) => matrix[y]?.[x] === 1);
    if (choices.length === 0) {
      trail.pop();
      continue;
    }
    const to = choices[random(choices.length)];
    matrix[to.y][to.x] = matrix[(from.y + to.y) / 2][(from.x + to.x) / 2] = 0;
    trail.push(to);
  }
  return matrix;
}

export function rooms(size: number, room: number): Matrix {
  const random = createRandom();
  const matrix = draw(size, (x, y) => x % room === 0 || y % room === 0);
  for (let y = 0; y < size; y += room) {
    for (let x = 0; x < size; x += room) {
      if (random(5) > 0) matrix[y][x + 1 + random(room - 1)] = 0;
      if (random(5) > 0) matrix[y + 1 + random(room - 1)][x] = 0;
    }
  }
  return matrix;
}

export function boulders(size: number, count: number): Matrix {
  const random = createRandom();
  const discs = Array.from({ length: count }, () => [random(size), random(size), 2 + random(size / 16)]);
  return draw(size, (x, y) => discs.some(([cx, cy, radius]) => (x - cx) ** 2 + (y - cy) ** 2 < radius ** 2));
}

/** Winding halls, as in a game level: random blocks, smoothed by a majority vote and then enlarged. */
export function caves(size: number, scale: number): Matrix {
  const random = createRandom();
  let blocks = draw(size / scale + 1, () => random(100) < 47);
  for (let round = 0; round < 3; round++) {
    const last = blocks;
    const wallsAround = (x: number, y: number): number =>
      [-1, 0, 1].flatMap((dy) => [-1, 0, 1].filter((dx) => last[y + dy]?.[x + dx] !== 0)).length;
    blocks = draw(last.length, (x, y) => wallsAround(x, y) >= 5);
  }
  const between = (x: number, y: number): number => {
    const [left, top, across, down] = [Math.floor(x), Math.floor(y), x % 1, y % 1];
    const along = (row: number[]): number => row[left] * (1 - across) + row[left + 1] * across;
    return along(blocks[top]) * (1 - down) + along(blocks[top + 1]) * down;
  };
  return draw(size, (x, y) => between(x / scale, y / scale) > 0.6);
}

/** Houses between streets that run at a slant. */
export function streets(size: number): Matrix {
  const random = createRandom();
  const houses = draw(size, () => random(3) > 0);
  return draw(size, (x, y) => {
    const [u, v] = [0.9 * x + 0.4 * y, size + 0.9 * y - 0.4 * x];
    return u % 96 > 12 && v % 72 > 10 && houses[Math.floor(v / 24)][Math.floor(u / 24)] === 1;
  });
}

function shelves(size: number): Matrix {
  return draw(size, (x, y) => x > 12 && x < size - 12 && x % 14 > 1 && y % 4 > 1);
}

/** The map with patches of 8×8 squares that cost 1, 2, 3.5 or 5. */
export function addTerrain(matrix: Matrix): NewMap {
  const random = createRandom();
  const patches = matrix.map((row, y) => (y % 8 === 0 ? row.map(() => [0, 0, 2, 3, 4][random(5)]) : []));
  return {
    grid: matrix.map((row, y) => row.map((square, x) => square || patches[y - (y % 8)][x >> 3])),
    legend: [2, 3.5, 5].map((cost, index) => ({ symbol: String(2 + index), cost })),
  };
}

/** Different squares. */
export function pickOpenSquares(matrix: Matrix, count: number, random: (bound: number) => number): Point[] {
  const points: Point[] = [];
  while (points.length < count) {
    const point = { x: random(matrix[0].length), y: random(matrix.length) };
    if (matrix[point.y][point.x] === 0 && !points.some((other) => samePoint(other, point))) points.push(point);
  }
  return points;
}

function largestArea(matrix: Matrix): Point[] {
  const taken = matrix.map((row) => [...row]);
  const take = ({ x, y }: Point): boolean => taken[y]?.[x] === 0 && (taken[y][x] = 1) === 1;
  let largest: Point[] = [];
  for (let y = 0; y < matrix.length; y++) {
    for (let x = 0; x < matrix[y].length; x++) {
      const area = [{ x, y }].filter(take);
      for (const square of area) area.push(...neighbours(square, 1).filter(take));
      if (area.length > largest.length) largest = area;
    }
  }
  return largest;
}

export function withRandomEnds(matrix: Matrix): BenchMap {
  const area = largestArea(matrix);
  return {
    matrix,
    sample(count) {
      const random = createRandom();
      return Array.from({ length: count }, () => {
        const start = random(area.length);
        return { start: area[start], target: area[(start + 1 + random(area.length - 1)) % area.length] };
      });
    },
  };
}

const GENERATED: Readonly<Record<string, () => Matrix>> = {
  "boulders 64": () => boulders(64, 30),
  "boulders 512": () => boulders(512, 80),
  "caves 256": () => caves(256, 4),
  "caves 512": () => caves(512, 8),
  "maze 511": () => maze(511),
  "rooms 512": () => rooms(512, 16),
  "scatter 512": () => scatter(512),
  "shelves 128": () => shelves(128),
  "streets 1024": () => streets(1024),
};

/** The maps in a folder, or without one the generated maps. */
export function nameMaps(folder?: string): string[] {
  return folder === undefined ? Object.keys(GENERATED) : listMaps(folder);
}

export function openMap(name: string, folder?: string): BenchMap {
  return folder === undefined ? withRandomEnds(GENERATED[name]()) : loadMap(name, folder);
}

/** For every contender to run on until V8 has compiled it. */
export function generateWarmUpMap(size: number): BenchMap {
  return withRandomEnds(rooms(size, 8));
}
