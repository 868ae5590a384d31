// The kinds of work that the parts measure. Each can be done by this checkout's library or by the last release's.
import type * as Library from "../../src/index.js";
import { type BenchMap, createRandom, type Ends, type Matrix, pickOpenSquares } from "./maps.js";
import type { Movement } from "./peers.js";
import type { Measurement, Search } from "./timing.js";

export type MapPart = (map: BenchMap, allowanceMs: number) => Promise<Measurement[]>;

export const MOVEMENTS = ["ORTHOGONAL", "OCTILE"] as const;

/** From the grid to the path's squares. */
export function solveAfresh({ solve, defineBoard }: typeof Library, grid: Matrix, movement: Movement): Search<Ends> {
  return ({ start, target }) => {
    const { path, cost } = solve(defineBoard({ grid, movement, start, target }));
    return path.length === 0 ? null : cost;
  };
}

export function routeBy({ route }: Library.Router): Search<Ends & { options?: Library.RouteOptions }> {
  return ({ start, target, options }) => {
    const { cost, waypoints } = route(start, target, options);
    return waypoints.length === 0 ? null : cost;
  };
}

export function preparedRouter({ createRouter }: typeof Library, map: Library.NewMap): Library.Router {
  const router = createRouter(map);
  router.prepare();
  return router;
}

export function fieldBy(router: Library.Router): Search<Ends> {
  return ({ start, target }) => router.distanceField(target).cost(start);
}

export interface Edit {
  readonly question: Ends;
  readonly x: number;
  readonly y: number;
  readonly square: number;
}

/** Before each route, a random square that is no route's end is swapped between wall and open. */
export function drawEdits(matrix: Matrix, routes: readonly Ends[]): Edit[] {
  const ends = new Set(routes.flatMap(({ start, target }) => [`${start.x},${start.y}`, `${target.x},${target.y}`]));
  const random = createRandom();
  const grid = matrix.map((row) => [...row]);
  return routes.map((question) => {
    const [x, y] = [random(grid[0].length), random(grid.length)];
    if (!ends.has(`${x},${y}`)) grid[y][x] ^= 1;
    return { question, x, y, square: grid[y][x] };
  });
}

export function paintAndRoute(router: Library.Router): Search<Edit> {
  const route = routeBy(router);
  return ({ question, x, y, square }) => (router.paint([{ x, y, symbol: String(square) }]), route(question));
}

/** The map under each movement rule. */
export function drawRules(matrix: Matrix): [name: string, map: Library.NewMap][] {
  const random = createRandom();
  const linkEnds = pickOpenSquares(matrix, 16, random);
  const RULES: Record<string, Library.NewMap> = {
    "one-way squares": {
      grid: matrix.map((row) => row.map((square) => (square === 0 && random(50) === 0 ? 2 : square))),
      legend: [{ symbol: "2", exits: ["UP", "RIGHT", "DOWN"] }],
    },
    "8 links": { links: linkEnds.slice(8).map((to, index) => ({ from: linkEnds[index], to })) },
    wrap: { wrap: "BOTH" },
    hexes: { movement: "HEX_ODD_R" },
    "a turn cost": { turnCost: 2 },
  };
  return Object.entries(RULES).map(([name, rule]) => [name, { grid: matrix, ...rule }]);
}
