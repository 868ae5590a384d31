import { type Point, samePoint } from "../../src/core/point.js";
import { listMaps, readMap, readScenarios, sampleScenarios } from "../../test/support/movingai.js";

/** Rows of 0 for open and 1 for a wall: the form that every contender starts from. */
export type Matrix = number[][];

export interface Ends {
  readonly start: Point;
  readonly target: Point;
}

export interface BenchMap {
  readonly name: string;
  readonly matrix: Matrix;
  /** Long and short routes, mixed. None ends where it starts, since ngraph.path answers that with a round trip. */
  sample(count: number): Ends[];
}

/** Whole numbers below a bound, the same in every run. */
function createRandom(): (bound: number) => number {
  let state = 1;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

function shuffle<Item>(items: Item[]): Item[] {
  const random = createRandom();
  return items
    .map((item) => ({ item, place: random(2 ** 30) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

function loadMap(name: string, folder: string): BenchMap {
  const rows = readMap(name, folder).trim().split(/\r?\n/).slice(4);
  const scenarios = readScenarios(name, folder).filter(({ start, target }) => !samePoint(start, target));
  return {
    name,
    matrix: rows.map((row) => Array.from(row, (symbol) => (".GS".includes(symbol) ? 0 : 1))),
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

function scatter(size: number): Matrix {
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

function rooms(size: number, room: number): Matrix {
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

function boulders(size: number, count: number): Matrix {
  const random = createRandom();
  const discs = Array.from({ length: count }, () => [random(size), random(size), 2 + random(size / 16)]);
  return draw(size, (x, y) => discs.some(([cx, cy, radius]) => (x - cx) ** 2 + (y - cy) ** 2 < radius ** 2));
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

function withRandomEnds(name: string, matrix: Matrix): BenchMap {
  return {
    name,
    matrix,
    sample(count) {
      const random = createRandom();
      const area = largestArea(matrix);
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
  "maze 511": () => maze(511),
  "rooms 512": () => rooms(512, 16),
  "scatter 512": () => scatter(512),
};

/** The maps in a folder, or without one the generated maps. */
export function nameMaps(folder?: string): string[] {
  return folder === undefined ? Object.keys(GENERATED) : listMaps(folder);
}

export function openMap(name: string, folder?: string): BenchMap {
  return folder === undefined ? withRandomEnds(name, GENERATED[name]()) : loadMap(name, folder);
}

/** Small enough for every contender to run on until the engine has compiled it. */
export function generateWarmUpMap(): BenchMap {
  return withRandomEnds("warm-up", rooms(48, 8));
}
