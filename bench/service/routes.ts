import assert from "node:assert/strict";
import { WITHOUT_MOVINGAI, listMaps, readMap, readScenarios, sampleScenarios } from "../../test/support/movingai.js";
import { at, openBoard, seededRandom } from "../../test/support/samples.js";
import { startService, type Service } from "../../test/support/service.js";
import { figure } from "../print.js";
import { POSTGRES, median, post, printTable, timeMs } from "./tools.js";

const VERSION = "query ($id: ID!) { board(id: $id) { version } }";
const ROUTES = "query ($id: ID!, $between: [RouteEnds!]!) { board(id: $id) { routes(between: $between) { cost } } }";
const MATRIX = "query ($id: ID!, $ends: [NewPoint!]!) { board(id: $id) { distanceMatrix(from: $ends, to: $ends) } }";
const SAMPLES = 500;
const TABLE_SIDE = 50;

const send = (service: Service, query: string, variables: object) =>
  post(service.url, JSON.stringify({ query, variables }));

/** The median times of the two requests. They take turns, and no timed route has been asked for before. */
async function measureMap(service: Service, name: string) {
  const scenarios = sampleScenarios(readScenarios(name), SAMPLES);
  const { start, target } = scenarios[0];
  const { id } = await service.solve({ grid: readMap(name), movement: "OCTILE", start, target }, "id");
  // The reverse routes warm the service up, and make it prepare the map.
  for (const { start, target } of scenarios)
    await send(service, ROUTES, { id, between: [{ start: target, target: start }] });
  const [versions, routes]: number[][] = [[], []];
  for (const { start, target } of scenarios) {
    versions.push(await timeMs(() => send(service, VERSION, { id })));
    routes.push(await timeMs(() => send(service, ROUTES, { id, between: [{ start, target }] })));
  }
  return [median(versions), median(routes)];
}

async function measureSingleRoutes(service: Service) {
  const rows = [["", "board { version }, ms", "one route, ms", "ratio"]];
  let logSum = 0;
  for (const name of listMaps()) {
    const [version, route] = await measureMap(service, name);
    rows.push([name, figure(version), figure(route), `${figure(route / version)}×`]);
    logSum += Math.log(route / version);
  }
  rows.push(["geometric mean (target ≤ 1.5×)", "", "", `${figure(Math.exp(logSum / listMaps().length))}×`]);
  printTable("One OCTILE route a request on a stored map, on Postgres", rows);
}

/** Rows of shelves with rough edges, as a robot's scan shows them. */
function warehouse(width: number, height: number) {
  const random = seededRandom(1);
  const isShelf = (x: number, y: number) => x % 250 > 60 && y % 100 > 70 + random(2);
  const row = (y: number) => Array.from({ length: width }, (_, x) => (isShelf(x, y) ? "1" : "0")).join("");
  return Array.from({ length: height }, (_, y) => row(y)).join("\n");
}

async function measureManyRoutes(service: Service) {
  const rows = [["", "s"]];
  async function measure(label: string, board: object, query: string, variables: object) {
    const { id } = await service.solve(board, "id");
    const ms = await timeMs(async () =>
      assert.doesNotMatch(await send(service, query, { id, ...variables }), /errors/),
    );
    rows.push([label, figure(ms / 1000)]);
  }
  const steps = Array.from({ length: 961 }, (_, x) => ({ start: at(x, 0), target: at(x + 1, 0) }));
  await measure("961 one-step routes, 4096×4096", { ...openBoard(4096), walls: [at(9, 9)] }, ROUTES, {
    between: steps,
  });

  const map = { grid: warehouse(1006, 1674), movement: "OCTILE", start: at(0, 0), target: at(1, 0) };
  const [lines, random] = [map.grid.split("\n"), seededRandom(2)];
  const ends = Array.from({ length: 2 * TABLE_SIDE }, () => at(random(1006), random(1674)))
    .filter(({ x, y }) => lines[y][x] === "0")
    .slice(0, TABLE_SIDE);
  const between = ends.flatMap((start) => ends.map((target) => ({ start, target })));
  await measure("50×50 routes, 1006×1674 OCTILE warehouse", map, ROUTES, { between });
  // A copy with the same squares would be found in the cache.
  await measure("the same as a distanceMatrix", { ...map, walls: [at(1005, 0)] }, MATRIX, { ends });
  printTable("Many routes in one request, on a map that is not in the cache", rows);
}

/** The same batches of routes on the largest map, before and after a rename. */
async function measureRename(service: Service) {
  const name = listMaps().reduce((a, b) => (readMap(b).length > readMap(a).length ? b : a));
  const scenarios = sampleScenarios(readScenarios(name), 300);
  const between = scenarios.map(({ start, target }) => ({ start, target }));
  const { id } = await service.solve({ grid: readMap(name), movement: "OCTILE", ...between[0] }, "id");
  const time = (routes: object[]) => timeMs(() => send(service, ROUTES, { id, between: routes }));
  const unprepared = await time(between);
  const [before, after, shorter]: number[][] = [[], [], []];
  for (let round = 0; round < 9; round++) {
    before.push(await time(between));
    await service.update({ id, name: `name ${round}` }, "settled { id }");
    after.push(await time(between));
    shorter.push(await time(between.slice(-30)));
  }
  printTable(`300 OCTILE routes in one request on ${name}`, [
    ["", "ms"],
    ["the first time", figure(unprepared)],
    ["before a rename", figure(median(before))],
    ["after it", figure(median(after))],
    ["ratio (target ≤ 1.5×)", `${figure(median(after) / median(before))}×`],
    ["the 30 longest, which are in a smaller lane", figure(median(shorter))],
  ]);
}

export async function measureRoutes() {
  const store = await POSTGRES.prepare();
  const service = await startService({ env: store.env });
  try {
    if (WITHOUT_MOVINGAI) console.log(`\nThe routes on Moving AI maps are skipped: ${WITHOUT_MOVINGAI}`);
    else for (const measure of [measureRename, measureSingleRoutes]) await measure(service);
    await measureManyRoutes(service);
  } finally {
    await service.stop();
    await store.stop();
  }
}
