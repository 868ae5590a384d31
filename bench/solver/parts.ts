// The parts of the benchmark. A function runs on each map, and an object holds cases that make their own maps.
import type { MoveGraph } from "../../src/core/graph/move-graph.js";
import type { dijkstra } from "../../src/core/search/dijkstra.js";
import type * as Library from "../../src/index.js";
import { BUNDLES } from "./bundles.js";
import { LARGE_BOARDS } from "./large.js";
import { addTerrain, type BenchMap, createRandom, type Ends, type Matrix, pickOpenSquares } from "./maps.js";
import { COLD_PEERS, l1, type Movement } from "./peers.js";
import { load, loadRelease, RELEASE } from "./release.js";
import { assertSameCost, compare, findFastest, type Measurement, type Search, timed } from "./timing.js";

type MapPart = (map: BenchMap, allowanceMs: number) => Promise<Measurement[]>;
export type Cases = Record<string, () => Promise<Measurement[]>>;

const MOVEMENTS = ["ORTHOGONAL", "OCTILE"] as const;

function pair(title: string, ours: number, theirs: number, target: Partial<Measurement>): Measurement {
  return { title, unit: "µs", ours, theirs, ...target };
}

/** From the grid to the path's squares. */
function solveAfresh({ solve, defineBoard }: typeof Library, grid: Matrix, movement: Movement): Search<Ends> {
  return ({ start, target }) => {
    const { path, cost } = solve(defineBoard({ grid, movement, start, target }));
    return path.length === 0 ? null : cost;
  };
}

function routeBy({ route }: Library.Router): Search<Ends & { options?: Library.RouteOptions }> {
  return ({ start, target, options }) => {
    const { cost, waypoints } = route(start, target, options);
    return waypoints.length === 0 ? null : cost;
  };
}

async function preparedRouter(map: Library.NewMap): Promise<[Library.Router, number]> {
  const router = (await load()).createRouter(map);
  return [router, timed(router.prepare)[1]];
}

/** The release has no `prepare`, but prepares by its 256th route. */
async function releasedRouter(map: Library.NewMap, { start }: Ends): Promise<Library.Router> {
  const { createRouter, defineBoard } = await loadRelease();
  const router = createRouter(defineBoard({ ...map, start, target: start }));
  for (let asked = 0; asked < 300; asked++) router.route(start, start);
  return router;
}

const cold: MapPart = async ({ matrix, sample }, allowanceMs) => {
  const libraries = [await load(), await loadRelease()];
  const routes = sample(30);
  return MOVEMENTS.flatMap((movement) => {
    const peers = COLD_PEERS[movement].map(
      (peer): Search<Ends> =>
        (ends) =>
          peer(matrix, movement)(ends),
    );
    const [ours, released] = libraries.map((library) => solveAfresh(library, matrix, movement));
    const [time, releasedTime] = compare([ours, released], routes, 2 * allowanceMs);
    const [again, peerTime] = compare([ours, peers[findFastest(peers, routes)]], routes, allowanceMs);
    return [
      pair(`Cold ${movement} solve, against ${RELEASE}`, time, releasedTime, { atMost: 1 }),
      pair(`Cold ${movement} solve, against the fastest peer`, Math.min(time, again), peerTime, { faster: 20 }),
    ];
  });
};

function prepared(movement: Movement): MapPart {
  return async ({ matrix, sample }, allowanceMs) => {
    // The last row is open, and a row of walls seals it off.
    const grid = [...matrix, matrix[0].map(() => 1), matrix[0].map(() => 0)];
    const routes = sample(300);
    const [router, prepareMs] = await preparedRouter({ grid, movement });
    const ours = routeBy(router);
    const rivals = [routeBy(await releasedRouter({ grid, movement }, routes[0]))];
    if (movement === "ORTHOGONAL") rivals.push(l1(grid, movement));
    const [time, released, peer] = compare([ours, ...rivals], routes, allowanceMs);

    const random = createRandom();
    const variants = routes.map((ends) => [
      ends,
      { start: ends.start, target: { x: random(grid[0].length), y: grid.length - 1 } },
      { ...ends, options: { blocked: pickOpenSquares(matrix, 50, random) } },
    ]);
    const sides = [0, 1, 2].map((index) => (variant: Ends[]) => ours(variant[index]));
    const [usual, sealed, blocked] = compare(sides, variants, allowanceMs, false);
    const target = movement === "OCTILE" ? { faster: 4, fasterOnAll: 1.5 } : { atMost: 1.1 };
    return [
      pair(`Prepared ${movement} route, against ${RELEASE}`, time, released, target),
      ...(peer ? [pair(`Prepared ${movement} route, against l1-path-finder`, time, peer, { faster: 3 })] : []),
      pair(`Sealed-off ${movement} target, against the average route`, sealed, usual, { atMost: 1 }),
      pair(`${movement} route with 50 blocked squares, against none`, blocked, usual, { atMost: 2 }),
      { title: `Preparing for ${movement}`, unit: "ms", ours: prepareMs },
    ];
  };
}

const terrain: MapPart = async ({ matrix, sample }, allowanceMs) => {
  const measurements = [];
  const routes = sample(30);
  for (const movement of MOVEMENTS) {
    const map = { ...addTerrain(matrix), movement };
    const routers = [(await preparedRouter(map))[0], await releasedRouter(map, routes[0])];
    const [time, released] = compare(routers.map(routeBy), routes, allowanceMs);
    measurements.push(
      pair(`Prepared ${movement} route with terrain, against ${RELEASE}`, time, released, { faster: 6 }),
    );
  }
  return measurements;
};

/** Each paint swaps a random square between wall and open. There is one pass, so all repairs and preparations count. */
const paint: MapPart = async ({ matrix, sample }, allowanceMs) => {
  const measurements = [];
  const routes = sample(allowanceMs < 100 ? 3000 : 300);
  const ends = new Set(routes.flatMap(({ start, target }) => [`${start.x},${start.y}`, `${target.x},${target.y}`]));
  for (const movement of MOVEMENTS) {
    const random = createRandom();
    const grid = matrix.map((row) => [...row]);
    const edits = routes.map((question) => {
      const [x, y] = [random(grid[0].length), random(grid.length)];
      if (!ends.has(`${x},${y}`)) grid[y][x] ^= 1;
      return { question, x, y, square: grid[y][x] };
    });
    matrix.forEach((row, y) => (grid[y] = [...row]));
    const [router] = await preparedRouter({ grid, movement });
    const [route, solve] = [routeBy(router), solveAfresh(await load(), grid, movement)];
    const sides: Search<(typeof edits)[number]>[] = [
      ({ question, x, y, square }) => (router.paint([{ x, y, symbol: String(square) }]), route(question)),
      ({ question, x, y, square }) => ((grid[y][x] = square), solve(question)),
    ];
    const [ours, theirs] = compare(sides, edits, 0);
    measurements.push(pair(`Paint and route under ${movement}, against a cold solve`, ours, theirs, { faster: 2 }));
  }
  return measurements;
};

/** The steps to each square, by the least code that finds them. */
function bareBfs(walls: Uint8Array, width: number, source: number): Int32Array {
  const steps = new Int32Array(walls.length).fill(-1);
  const queue = new Int32Array(walls.length);
  steps[(queue[0] = source)] = 0;
  for (let head = 0, tail = 1; head < tail; head++) {
    const at = queue[head];
    const x = at % width;
    const next = steps[at] + 1;
    const below = at + width;
    if (x > 0 && walls[at - 1] === 0 && steps[at - 1] < 0) steps[(queue[tail++] = at - 1)] = next;
    if (x < width - 1 && walls[at + 1] === 0 && steps[at + 1] < 0) steps[(queue[tail++] = at + 1)] = next;
    if (at >= width && walls[at - width] === 0 && steps[at - width] < 0) steps[(queue[tail++] = at - width)] = next;
    if (below < walls.length && walls[below] === 0 && steps[below] < 0) steps[(queue[tail++] = below)] = next;
  }
  return steps;
}

const fields: MapPart = async ({ matrix: grid, sample }, allowanceMs) => {
  const { createRouter } = await load();
  const routes = sample(50);
  const [walls, width] = [Uint8Array.from(grid.flat()), grid[0].length];
  const fieldBy = (router: Library.Router): Search<Ends> => {
    return ({ start, target }) => router.distanceField(target).cost(start);
  };
  const bare: Search<Ends> = ({ start, target }) =>
    bareBfs(walls, width, target.y * width + target.x)[start.y * width + start.x];
  const [field, bfs] = compare([fieldBy(createRouter({ grid })), bare], routes.slice(0, 10), 2 * allowanceMs);

  const [from, to] = [routes.map(({ start }) => start), routes.map(({ target }) => target)];
  const matrices = MOVEMENTS.map((movement) => {
    // The router is new, so any preparation is timed too.
    const router = createRouter({ grid, movement });
    const [costs, ms] = timed(() => router.distanceMatrix(from, to));
    const [answers, fieldsMs] = timed(() => routes.slice(0, 5).map(fieldBy(router)));
    answers.forEach((cost, index) => assertSameCost(costs[index][index], cost, routes[index]));
    return pair(`50×50 ${movement} matrix, against 50 fields`, ms, 10 * fieldsMs, { unit: "ms", atMost: 1 });
  });
  return [pair("ORTHOGONAL distance field, against a bare BFS", field, bfs, { atMost: 1.5 }), ...matrices];
};

/** One route on a defined board, with no preparation. */
const rules: MapPart = async ({ matrix, sample }, allowanceMs) => {
  const { defineBoard, solve } = await load();
  const reference = await load<{ dijkstra: typeof dijkstra }>("core/search/dijkstra.js");
  const graphs = await load<{ MoveGraph: typeof MoveGraph }>("core/graph/move-graph.js");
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
  const ours: Search<Library.Board> = (board) => solve(board).cost;
  const theirs: Search<Library.Board> = (board) => {
    const tree = reference.dijkstra(new graphs.MoveGraph(board), { ...board, starts: [board.start] });
    return tree.state === "SOLVED" ? tree.costOf(tree.ends[0]) : null;
  };
  return Object.entries(RULES).map(([name, rule]) => {
    const boards = sample(8).map(({ start, target }) => defineBoard({ grid: matrix, ...rule, start, target }));
    const [time, dijkstraTime] = compare([ours, theirs], boards, allowanceMs);
    return pair(`Solve with ${name}, against the reference Dijkstra`, time, dijkstraTime, { faster: 2 });
  });
};

export const PARTS: Record<string, MapPart | Cases> = {
  cold,
  orthogonal: prepared("ORTHOGONAL"),
  octile: prepared("OCTILE"),
  terrain,
  paint,
  fields,
  rules,
  large: LARGE_BOARDS,
  bundle: BUNDLES,
};
