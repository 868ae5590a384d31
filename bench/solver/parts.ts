// The parts of the benchmark. A function runs on each map, and an object holds cases that make their own maps.
import type { referenceSearch } from "../../src/core/search/reference.js";
import type { MoveGraph } from "../../src/core/graph/move-graph.js";
import type { dijkstra } from "../../src/core/search/dijkstra.js";
import type * as Library from "../../src/index.js";
import { BUNDLES } from "./bundles.js";
import { GAME_CASES } from "./game.js";
import { LARGE_BOARDS } from "./large.js";
import { addTerrain, createRandom, type Ends, pickOpenSquares } from "./maps.js";
import { COLD_PEERS, l1, type Movement } from "./peers.js";
import { againstRelease } from "./regression.js";
import { load } from "./release.js";
import { assertSameCost, type Cases, compare, findFastest, pair, type Search, timed } from "./timing.js";
import { TOURS } from "./tours.js";
import {
  drawEdits,
  drawRules,
  type Edit,
  fieldBy,
  type MapPart,
  MOVEMENTS,
  paintAndRoute,
  preparedRouter,
  routeBy,
  solveAfresh,
} from "./work.js";

/** Breadth-first search or Dijkstra's algorithm, on a map that is already defined. */
async function referenceOn(map: Library.NewMap, { start }: Ends): Promise<Search<Ends>> {
  const board = (await load()).defineBoard({ ...map, start, target: start });
  const reference = await load<{ referenceSearch: typeof referenceSearch }>("core/search/reference.js");
  return (ends) => reference.referenceSearch({ ...board, start: ends.start, targets: [ends.target] }).cost;
}

const cold: MapPart = async ({ matrix, sample }, allowanceMs) => {
  const library = await load();
  const routes = sample(30);
  return MOVEMENTS.map((movement) => {
    const peers = COLD_PEERS[movement].map(
      (peer): Search<Ends> =>
        (ends) =>
          peer(matrix, movement)(ends),
    );
    const sides = [solveAfresh(library, matrix, movement), peers[findFastest(peers, routes)]];
    const [time, peerTime] = compare(sides, routes, 2 * allowanceMs);
    return pair(`Cold ${movement} solve, against the fastest peer`, time, peerTime, { faster: 20 });
  });
};

function prepared(movement: Movement): MapPart {
  return async ({ matrix, sample }, allowanceMs) => {
    // The last row is open, and a row of walls seals it off.
    const grid = [...matrix, matrix[0].map(() => 1), matrix[0].map(() => 0)];
    const routes = sample(300);
    const router = (await load()).createRouter({ grid, movement });
    const [, prepareMs] = timed(router.prepare);
    const ours = routeBy(router);
    const [name, rival, raced] =
      movement === "ORTHOGONAL"
        ? (["l1-path-finder", l1(grid, movement), routes] as const)
        : (["the reference search", await referenceOn({ grid, movement }, routes[0]), sample(30)] as const);
    const [time, rivalTime] = compare([ours, rival], raced, allowanceMs);

    const random = createRandom();
    const variants = routes.map((ends) => [
      ends,
      { start: ends.start, target: { x: random(grid[0].length), y: grid.length - 1 } },
      { ...ends, options: { blocked: pickOpenSquares(matrix, 50, random) } },
    ]);
    const sides = [0, 1, 2].map((index) => (variant: Ends[]) => ours(variant[index]));
    const [usual, sealed, blocked] = compare(sides, variants, allowanceMs, false);
    return [
      pair(`Prepared ${movement} route, against ${name}`, time, rivalTime, { faster: 3 }),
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
    const sides = [routeBy(preparedRouter(await load(), map)), await referenceOn(map, routes[0])];
    const [time, reference] = compare(sides, routes, allowanceMs);
    const title = `Prepared ${movement} route with terrain, against the reference search`;
    measurements.push(pair(title, time, reference, { faster: 6 }));
  }
  return measurements;
};

/** There is one pass, so all repairs and preparations count. */
const paint: MapPart = async ({ matrix, sample }, allowanceMs) => {
  const measurements = [];
  const edits = drawEdits(matrix, sample(allowanceMs < 100 ? 3000 : 300));
  for (const movement of MOVEMENTS) {
    const grid = matrix.map((row) => [...row]);
    const solve = solveAfresh(await load(), grid, movement);
    const sides: Search<Edit>[] = [
      paintAndRoute(preparedRouter(await load(), { grid, movement })),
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
  const ours: Search<Library.Board> = (board) => solve(board).cost;
  const theirs: Search<Library.Board> = (board) => {
    const tree = reference.dijkstra(new graphs.MoveGraph(board), { ...board, starts: [board.start] });
    return tree.state === "SOLVED" ? tree.costOf(tree.ends[0]) : null;
  };
  return drawRules(matrix).map(([name, map]) => {
    const boards = sample(8).map(({ start, target }) => defineBoard({ ...map, start, target }));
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
  game: GAME_CASES,
  release: againstRelease,
  tours: TOURS,
  large: LARGE_BOARDS,
  bundle: BUNDLES,
};
