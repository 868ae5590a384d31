// The questions about one map. They do not depend on the store, so one set-up is enough.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import fc from "fast-check";
import { toNewBoard } from "../../src/formats/write.js";
import { boardsWithRules, seeded } from "../support/boards.js";
import { readMetric } from "../support/client.js";
import { needs } from "../support/programs.js";
import { assertLegalPath, reachAll, referenceSearch, squaresOf } from "../support/reference.js";
import { MAZE, at, openBoard, scatteredBoard, serpentine } from "../support/samples.js";
import { runSql, startPostgres } from "../support/servers.js";
import { startService, type Service } from "../support/service.js";

const NO_BOUNDS = { maxSteps: null, maxCost: null };

function routesQuery(id: string, selection: string) {
  return `query ($between: [RouteEnds!]!, $blocked: [NewPoint!], $partial: Boolean! = false) {
    board(id: ${id}) { routes(between: $between, blocked: $blocked, partial: $partial) { ${selection} } } }`;
}

const matrixQuery = (id: string) =>
  `query ($from: [NewPoint!]!, $to: [NewPoint!]!) { board(id: ${id}) { distanceMatrix(from: $from, to: $to) } }`;

describe("questions about one map", () => {
  let service: Service;
  before(async () => (service = await startService({ env: { THREADS: "1" } })));
  after(() => service?.stop());

  const routes = async (id: string, variables: object, selection: string) =>
    (await service.query(routesQuery(id, selection), variables)).board.routes;
  const refusal = (id: string, field: string) => service.refusal(`{ board(id: ${id}) { ${field} } }`);

  it("agree with the tests' Dijkstra under random rules", () =>
    fc.assert(
      fc.asyncProperty(boardsWithRules({ maxSide: 5 }), async (board) => {
        const { id } = await service.create(toNewBoard(board));
        const { start, targets } = board;
        const [route] = await routes(id, { between: [{ start, targets }] }, "state cost path { x y }");
        const { state, cost } = referenceSearch(board);
        assert.deepEqual([route.state, route.cost], [state, cost]);
        if (cost !== null) assert.equal(assertLegalPath(board, route.path), cost);

        const costFrom = (start, targets) => referenceSearch({ ...board, ...NO_BOUNDS, start, targets }).cost;
        const ends = [start, ...targets];
        assert.deepEqual(
          (await service.query(matrixQuery(id), { from: ends, to: targets })).board.distanceMatrix,
          ends.map((from) => targets.map((to) => costFrom(from, [to]))),
        );
        if (board.turnCost)
          return assert.match(await refusal(id, "distanceField { costs }"), /^BAD_USER_INPUT.*turn cost/);
        const { costs } = (await service.read(id, "distanceField { costs }")).distanceField;
        for (const { point } of reachAll(board).values())
          assert.equal(costs[point.y][point.x], costFrom(point, targets));
      }),
      seeded(40),
    ));

  it("take each route's own targets, distance, blockers, heading and bounds", async () => {
    const { id } = await service.create({ grid: "S000E\n01110\n00000", turnCost: 0.5 });
    const across = { start: at(0, 0), target: at(4, 0) };
    const between = [
      { start: at(0, 0), targets: [at(4, 0), at(0, 2)] },
      { start: at(0, 0), target: at(3, 1), within: 1 },
      { ...across, blocked: [at(2, 0)] },
      { ...across, heading: "LEFT" },
      { ...across, maxCost: 3 },
    ];
    assert.deepEqual(
      (await routes(id, { between }, "state cost")).map(({ state, cost }) => cost ?? state),
      [2, 3, 9, 5, "TOO_FAR"],
    );
    const [open, closed] = await routes(
      id,
      { between: [across, { ...across, blocked: [at(2, 2)] }], blocked: [at(3, 0)] },
      "state cost closestPath { x y }",
    );
    assert.deepEqual([open.cost, open.closestPath.length], [9, 9]);
    assert.deepEqual(closed, { state: "UNREACHABLE", cost: null, closestPath: [at(0, 0), at(1, 0), at(2, 0)] });
  });

  it("fail only the bad routes under partial, and name the bad one without it", async () => {
    const { id } = await service.create({ grid: MAZE });
    const [start, target] = [at(0, 0), at(1, 0)];
    const between = [
      { start, target: at(0, 1) },
      { start, target },
      { start },
      { start, target, targets: [target] },
      { start, target, blocked: [at(9, 9)] },
    ];
    const selection = "state failure cost path { x } closestPath { x }";
    const [wall, good, ...others] = await routes(id, { between, blocked: [at(3, 3)], partial: true }, selection);
    assert.deepEqual([good.state, good.failure, good.cost], ["SOLVED", null, 1]);
    const causes = [/target \(0, 1\) is on a wall/, /no target/, /both target and targets/, /blocked\[0\] \(9, 9\)/];
    [wall, ...others].forEach(({ failure, ...rest }, index) => {
      assert.match(failure, causes[index]);
      assert.deepEqual(rest, { state: "FAILED", cost: null, path: [], closestPath: null });
    });
    await assert.rejects(routes(id, { between: between.slice(1) }, "cost"), /BAD_USER_INPUT: between\[1\]: /);
    await assert.rejects(routes(id, { between, blocked: [at(4, 0)], partial: true }, "cost"), /blocked\[0\] \(4, 0\)/);
  });

  it("smooth the stored path and a route's, around its blockers too", async () => {
    const { id, smoothPath } = await service.solve(openBoard(5, 3), "id smoothPath { x y }");
    assert.deepEqual(smoothPath, [at(0, 0), at(4, 2)]);
    const between = [{ start: at(0, 0), target: at(2, 0), blocked: [at(1, 0)] }];
    const [route] = await routes(id, { between }, "smoothPath { x y }");
    assert.deepEqual(route.smoothPath, [at(0, 0), at(0, 1), at(2, 1), at(2, 0)]);
    assert.deepEqual(await service.create({ grid: MAZE }, "smoothPath { x }"), { smoothPath: [] });
    assert.deepEqual(await service.solve({ grid: MAZE, turnCost: 1 }, "smoothPath { x }"), { smoothPath: null });
  });

  it("crop a distance field to its region, and search outside it", async () => {
    const { id } = await service.create({ grid: MAZE, maxSteps: 1 });
    const region = "region: { x: 0, y: 0, width: 2, height: 2 }";
    assert.deepEqual(
      await service.read(
        id,
        `all: distanceField(${region}) { costs next { x y } } near: distanceField(${region}, maxCost: 6) { costs }
         cut: distanceField(${region}, to: [{ x: 3, y: 0 }], blocked: [{ x: 2, y: 0 }]) { costs }`,
      ),
      // prettier-ignore
      {
        all: { costs: [[7, 6], [null, null]], next: [[at(1, 0), at(2, 0)], [null, null]] },
        near: { costs: [[null, 6], [null, null]] },
        cut: { costs: [[null, null], [null, null]] },
      },
    );
    for (const bad of [
      "x: 3, y: 0, width: 2, height: 1",
      "x: -1, y: 0, width: 2, height: 1",
      "x: 1, y: 1, width: 0, height: 1",
    ]) {
      assert.match(await refusal(id, `distanceField(region: { ${bad} }) { costs }`), /^BAD_USER_INPUT: region is/);
    }
  });

  it("grow a move tree from several squares, around blockers", async () => {
    const { moveTree } = await service.create(
      openBoard(6, 1),
      "moveTree(from: [{x: 0, y: 0}, {x: 5, y: 0}], blocked: [{x: 4, y: 0}], maxSteps: 1) { nodes { point { x } parent { x } cost } }",
    );
    assert.deepEqual(moveTree.nodes, [
      { point: { x: 0 }, parent: null, cost: 0 },
      { point: { x: 5 }, parent: null, cost: 0 },
      { point: { x: 1 }, parent: { x: 0 }, cost: 1 },
    ]);
  });

  describe("are charged the work that they do:", () => {
    const huge = { ...openBoard(4096), target: at(1, 0), walls: [at(4000, 4000)] };

    it("2,500 one-step routes and 20 small move trees on a 4096×4096 board", async () => {
      const { id } = await service.create(huge);
      const between = squaresOf({ width: 50, height: 50 }).map(({ x, y }) => ({
        start: at(x, y),
        target: at(x + 1, y),
      }));
      assert.deepEqual(await routes(id, { between }, "steps"), Array(2500).fill({ steps: 1 }));
      const trees = Array.from({ length: 20 }, (_, index) => `t${index}: moveTree(maxSteps: 1) { totalCount }`);
      assert.deepEqual(Object.values(await service.read(id, trees.join(" "))), Array(20).fill({ totalCount: 3 }));
    });

    it("an answer that is too large is refused before any search, with the way to a smaller one", async () => {
      const { id } = await service.create(huge);
      const lookUps = async () =>
        (await readMetric(service.url, 'pathboard_map_cache_total{result="miss"}')) +
        (await readMetric(service.url, 'pathboard_map_cache_total{result="hit"}'));
      const before = await lookUps();
      assert.match(await refusal(id, "distanceField { costs }"), /^LIMIT_EXCEEDED.*MAX_ANSWER_FIELDS.*region/);
      assert.match(
        await refusal(id, "distanceField(region: {x: 0, y: 0, width: 400, height: 400}) { next { x } }"),
        /^LIMIT_EXCEEDED.*MAX_ANSWER_POINTS.*smaller region/,
      );
      const many = Array(1001).fill(at(0, 0));
      assert.match(await service.refusal(matrixQuery(id), { from: many, to: many }), /MAX_ANSWER_FIELDS.*from or to/);
      assert.equal(await lookUps(), before);
    });
  });

  it("leave room for a mutation's id and path when a computed field would use all the points", async () => {
    const { data, errors } = await service.request(
      "mutation ($board: NewBoard) { createBoard(board: $board, waitMs: 60000) { distanceField { next { x } } id path { x } } }",
      { board: openBoard(400, 250) },
    );
    assert.deepEqual([data.createBoard.distanceField, data.createBoard.path.length], [null, 649]);
    assert.match(errors[0].message, /MAX_ANSWER_POINTS/);
  });

  it("scale a picture to maxSide", async () => {
    const { id } = await service.create(scatteredBoard(40, 20, 10));
    const png = Buffer.from(await (await fetch(`${service.url}/boards/${id}.png?maxSide=160`)).arrayBuffer());
    assert.equal(png.readUInt32BE(16), 160);
    const refused = await fetch(`${service.url}/boards/${id}.svg?maxSide=big`);
    assert.equal(refused.status, 400);
    assert.match(await refused.text(), /maxSide is/);
  });
});

describe("two processes with low limits on one database", needs("postgres"), () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let url: string;
  let reader: Service;
  let writer: Service;
  before(async () => {
    postgres = await startPostgres();
    url = await postgres.createDatabase();
    const env = { DATABASE_URL: url, THREADS: "1", MAX_REQUEST_SQUARES: "100000", MAX_LIST_ENTRIES: "50" };
    [reader, writer] = await Promise.all([startService({ role: "api", env }), startService({ role: "api", env })]);
  });
  after(async () => {
    await Promise.all([reader?.stop(), writer?.stop()]);
    await postgres?.stop();
  });

  it("keep a prepared map, and never use it after the other's update", async () => {
    const { grid } = scatteredBoard(100, 100, 30);
    const { id } = await writer.create({ grid: `S000E${"1".repeat(95)}\n${"1".repeat(100)}\n${grid}` });
    const ask = async () =>
      (await reader.query(routesQuery(id, "cost"), { between: [{ start: at(0, 0), target: at(4, 0) }] })).board
        .routes[0].cost;
    for (let cost = 2; cost < 7; cost++) {
      await writer.update({
        id,
        legend: [{ symbol: "~", cost }],
        paint: [
          { ...at(2 + (cost % 2), 0), symbol: "~" },
          { ...at(3 - (cost % 2), 0), symbol: "0" },
        ],
      });
      assert.deepEqual([await ask(), await ask(), await ask()], Array(3).fill(3 + cost));
    }
    await writer.update({ id, addWalls: [at(1, 0)] });
    assert.equal(await ask(), null);
    const count = (result: string) => readMetric(reader.url, `pathboard_map_cache_total{result="${result}"}`);
    assert.deepEqual([await count("miss"), await count("hit")], [6, 10]);
    await writer.query(`mutation { deleteBoard(id: ${id}) }`);
    await assert.rejects(ask(), /NOT_FOUND/);
  });

  it("draw the stored path, and solve only a board that has none", async () => {
    const { id } = await writer.create({ grid: "S0\n0E" });
    const draw = async () => [
      (await reader.read(id, "text")).text,
      await (await fetch(`${reader.url}/boards/${id}.svg`)).text(),
    ];
    const pending = await draw();
    const drawings = [];
    // The moves are right then down, and down then right.
    for (const moves of ["0102", "0201"]) {
      await runSql(
        url,
        `UPDATE boards SET state = 'SOLVED', steps = 2, cost = 2, moves = '\\x${moves}' WHERE id = ${id}`,
      );
      drawings.push(await draw());
    }
    assert.deepEqual(
      drawings.map(([text]) => text),
      ["S *\n. E", "S .\n* E"],
    );
    assert.notEqual(drawings[0][1], drawings[1][1]);
    assert.ok(drawings.some((drawing) => drawing.join() === pending.join()));
  });

  it("refuse searches once their work passes MAX_REQUEST_SQUARES, and start no more", async () => {
    const board = serpentine(200, 199);
    const { id } = await writer.create(board);
    const from = Array.from({ length: 50 }, (_, x) => at(x, 0));
    assert.equal(
      (await reader.query(matrixQuery(id), { from: [board.start], to: [board.target] })).board.distanceMatrix[0][0],
      20_098,
    );
    const tree = (alias: string, bound = "") => `${alias}: moveTree${bound} { totalCount }`;
    const { data, errors } = await reader.request(
      `{ board(id: ${id}) { ${[..."abcdef"].map((alias) => tree(alias)).join(" ")} ${tree("last", "(maxSteps: 0)")} } }`,
    );
    assert.deepEqual([data.board.a, data.board.f, data.board.last], [{ totalCount: 20_099 }, null, null]);
    assert.match(errors[0].message, /MAX_REQUEST_SQUARES/);
    const to = from.map(({ x }) => at(x, 198));
    assert.match(await reader.refusal(matrixQuery(id), { from, to }), /^LIMIT_EXCEEDED.*MAX_REQUEST_SQUARES/);
  });

  it("count a turn cost's headings as work, and in the choice of a lane", async () => {
    await assert.rejects(writer.create({ ...openBoard(200), turnCost: 1 }), /160,000 squares.*MAX_REQUEST_SQUARES/);
    const { id } = await writer.create(openBoard(100));
    const lane = async () => (await runSql(url, `SELECT lane FROM boards WHERE id = ${id}`))[0].lane;
    assert.equal(await lane(), "small");
    await writer.update({ id, turnCost: 1 });
    assert.match(await lane(), /^medium\b/);
  });

  it("bound every list by MAX_LIST_ENTRIES", async () => {
    const { id } = await writer.create(openBoard(60, 3));
    const points = Array.from({ length: 51 }, (_, x) => at(x, 0));
    const links = points.map((from) => ({ from, to: at(0, 2) }));
    await assert.rejects(writer.update({ id, links }), /links has 51 entries.*MAX_LIST_ENTRIES/);
    const [list, one] = [`[${points.map(({ x }) => `{x: ${x}, y: 0}`)}]`, "{x: 0, y: 1}"];
    for (const field of [
      `routes(between: [{start: ${one}, targets: ${list}}]) { cost }`,
      `routes(between: [{start: ${one}, target: ${one}, blocked: ${list}}]) { cost }`,
      `routes(between: [], blocked: ${list}) { cost }`,
      `moveTree(from: ${list}) { totalCount }`,
      `moveTree(blocked: ${list}) { totalCount }`,
      `distanceMatrix(from: ${list}, to: [])`,
      `distanceMatrix(from: [], to: ${list})`,
      `distanceField(to: ${list}) { costs }`,
      `distanceField(blocked: ${list}) { costs }`,
    ]) {
      assert.match(await reader.refusal(`{ board(id: ${id}) { ${field} } }`), /51 entries.*MAX_LIST_ENTRIES/, field);
    }
  });
});
