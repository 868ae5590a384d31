import { KNIGHT, at, openBoard, scatteredBoard, seededRandom, serpentine } from "../../test/support/samples.js";
import { startService, type Service } from "../../test/support/service.js";
import { figure } from "../print.js";
import {
  CREATE,
  CREATE_MANY,
  EMBEDDED,
  POSTGRES_AND_REDIS,
  post,
  printTable,
  startProber,
  timeMs,
  untilAllFinal,
} from "./tools.js";

const list = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

/** The heaviest requests that the default limits allow. Ids count up from the boards stored here. */
async function prepareRequests(service: Service): Promise<Record<string, { query: string; variables?: object }>> {
  const random = seededRandom(1);
  const huge = scatteredBoard(4096, 4096, 20);
  const symbols = "abcdfhijklmnopqrtuvwxyz";
  const terrain = {
    ...huge,
    grid: list(4096, () => list(4096, () => symbols[random(symbols.length)]).join("")).join("\n"),
    legend: [...symbols].map((symbol, index) => ({ symbol, cost: index + 2 })),
    target: at(9, 9),
  };
  const ids = [];
  for (const board of [huge, serpentine(4096, 4095), openBoard(2048), openBoard(300), terrain])
    ids.push((await service.solve(board, "id")).id);
  for (let batch = 0; batch < 10; batch++) await service.query(CREATE_MANY, { boards: Array(1000).fill(KNIGHT) });
  const [hugeId, windingId, openId, smallId, terrainId] = ids;
  const on = (id: string, fields: string) => ({ query: `{ board(id: ${id}) { ${fields} } }` });
  const ends = () => ({ start: at(random(300), random(300)), target: at(random(300), random(300)) });

  return {
    "4096×4096 as 34 MB of CSV": {
      query: CREATE,
      variables: { board: { ...huge, grid: huge.grid.replace(/\d(?=\d)/g, "$&,") } },
    },
    "4096×4096 in the query's text": {
      query: `mutation { createBoard(board: {grid: """${huge.grid}""", start: {x: 0, y: 0}, target: {x: 1, y: 1}}) { id } }`,
    },
    "4096×4096 of random terrain": { query: CREATE, variables: { board: terrain } },
    "update of that terrain": { query: `mutation { updateBoard(board: {id: ${terrainId}, name: "n"}) { id } }` },
    "100,000 walls and 100,000 targets": {
      query: CREATE,
      variables: {
        board: {
          width: 100_000,
          height: 3,
          start: at(0, 0),
          walls: list(100_000, (x) => at(x, 2)),
          targets: list(100_000, (x) => at(x, 1)),
        },
      },
    },
    "100,000 tokens of query": {
      query: `mutation { createBoard(board: {width: 20000, height: 2, start: {x: 0, y: 0}, target: {x: 1, y: 0},
        walls: [${list(12_400, (x) => `{x: ${x}, y: 1}`).join()}]}) { id } }`,
    },
    "1,000 fields that overlap": {
      query: `{ ${list(499, (index) => `${index % 2 ? "__schema" : "boardConnection"} { __typename }`).join(" ")} }`,
    },
    "a batch of 1,000 boards, settled": {
      query: "mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { settled { path { x y } } } }",
      variables: { boards: Array(1000).fill(KNIGHT) },
    },
    "10,000 boards with their paths": {
      query: "{ boardConnection(first: 10000) { nodes { id name state start { x y } path(first: 7) { x y } } } }",
    },
    "100,000 points from the end of a path": on(windingId, "path(offset: 8000000, first: 100000) { x y }"),
    "1,000,000 fields": on(windingId, `path(first: 99000) { ${list(10, (index) => `a${index}: x`).join(" ")} }`),
    "rows of 4096×4096, twice": on(hugeId, "a: rows b: rows"),
    "text of 4096×4096": on(hugeId, "text"),
    "shortestPaths of an open 2048×2048": on(openId, "shortestPaths { totalCount nodes { x y } }"),
    "moveTree, 50,000 nodes": on(
      openId,
      "moveTree(first: 50000) { nodes { point { x y } parent { x y } steps cost } }",
    ),
    "100,000 routes": {
      query: `query ($between: [RouteEnds!]!) { board(id: ${smallId}) { routes(between: $between) { state steps } } }`,
      variables: { between: list(100_000, ends) },
    },
  };
}

/** The longest that another client waits for a whole small solve, while each heavy request runs and its board is solved. */
export async function measureHoldUps() {
  const rows = new Map<string, string[]>();
  for (const setUp of [POSTGRES_AND_REDIS, EMBEDDED]) {
    const { env, stop } = await setUp.prepare();
    const service = await startService({ env });
    const requests = await prepareRequests(service);
    const prober = startProber(service.url);
    for (const [name, request] of Object.entries(requests)) {
      const body = Buffer.from(JSON.stringify(request));
      await untilAllFinal(service);
      await prober.takeLongestWait();
      const ownMs = await timeMs(() => post(service.url, body));
      await untilAllFinal(service);
      rows.set(name, [...(rows.get(name) ?? [name]), figure(ownMs), figure(await prober.takeLongestWait())]);
    }
    await prober.stop();
    await service.stop();
    await stop();
  }
  const heading = ["", "Postgres: its ms", "others' longest ms", "embedded: its ms", "others' longest ms"];
  printTable("How long the heaviest permitted requests hold up another client", [heading, ...rows.values()]);
}
