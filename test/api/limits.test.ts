import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { getIntrospectionQuery } from "graphql";
import { eventually } from "../support/processes.js";
import { KNIGHT, MAZE, at, openBoard, scatteredBoard, serpentine } from "../support/samples.js";
import { startService, type Env, type Service } from "../support/service.js";

const CREATE = "mutation ($board: NewBoard) { createBoard(board: $board) { id } }";
const CREATE_MANY = "mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { id } }";
const repeat = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join(" ");

function useService(role: "serve" | "api", env: Env = {}) {
  const service = {} as Service;
  before(async () => Object.assign(service, await startService({ role, env })));
  after(() => service.stop?.());
  async function refuses(setting: string, query: string, variables?: object) {
    assert.match(await service.refusal(query, variables), new RegExp(`^LIMIT_EXCEEDED: .*\\(${setting}\\)`));
  }
  return { service, refuses };
}

describe("the default limits", () => {
  const { service, refuses } = useService("serve");

  it("bound a board", async () => {
    await refuses("MAX_SQUARES", CREATE, { board: openBoard(4097, 4096) });
    await refuses("MAX_SQUARES", CREATE, { board: { ...openBoard(2 ** 31 - 1), walls: [at(1, 1)] } });
    await refuses("MAX_SQUARES", CREATE, { board: { ...KNIGHT, size: 5000, walls: [at(1, 1)] } });
    await refuses("MAX_KNIGHT_SIZE", CREATE, { board: { ...KNIGHT, size: 100_001 } });
  });

  it("take a list of 100,000 entries and no more", async () => {
    const walls = Array.from({ length: 100_001 }, (_, index) => at(index, 1));
    await refuses("MAX_LIST_ENTRIES", CREATE, { board: { ...openBoard(100_002, 2), walls } });
    assert.equal((await service.solve({ ...openBoard(100_002, 2), walls: walls.slice(1) }, "steps")).steps, 100_002);
  });

  it("take a batch of 1,000 boards and no more", async () => {
    await refuses("MAX_BATCH", CREATE_MANY, { boards: Array(1001).fill(KNIGHT) });
    assert.equal((await service.query(CREATE_MANY, { boards: Array(1000).fill(KNIGHT) })).createBoards.length, 1000);
  });

  it("bound a request's bytes, whether or not it declares them, and its values", async () => {
    const grid = "0".repeat(40_000_000);
    await refuses("MAX_REQUEST_BYTES", CREATE, { board: { grid } });
    const body = new Blob([JSON.stringify({ query: CREATE, variables: { board: { grid } } })]).stream();
    const init = { method: "POST", headers: { "content-type": "application/json" }, body, duplex: "half" };
    const streamed = await fetch(`${service.url}/graphql`, init as RequestInit);
    assert.equal(streamed.status, 413);
    assert.match(await streamed.text(), /MAX_REQUEST_BYTES/);
    await refuses("MAX_REQUEST_VALUES", CREATE_MANY, { boards: Array(900).fill({ walls: Array(1000).fill({}) }) });
    const sameGrid = `mutation ($grid: String) { createBoards(boards: [${repeat(50, () => "{grid: $grid}")}]) { id } }`;
    await refuses("MAX_REQUEST_BYTES", sameGrid, { grid: grid.slice(0, 1_000_000) });
  });

  it("bound a WebSocket message in the same ways", async () => {
    const messages = { MAX_REQUEST_BYTES: "0".repeat(40_000_000), MAX_REQUEST_VALUES: Array(800_000).fill(0) };
    for (const [setting, board] of Object.entries(messages)) {
      const { code, reason } = await service.subscribe(CREATE, { board }).waitForEnd();
      assert.equal(code, 1009);
      assert.match(reason, new RegExp(`^LIMIT_EXCEEDED.*${setting}`));
    }
    const [error] = await service.subscribe(`{ ${repeat(101, (index) => `a${index}: __typename`)} }`).waitForEnd();
    assert.match(error.message, /MAX_ALIASES/);
  });

  it("bound a query's shape, and let introspection through", async () => {
    assert.ok((await service.query(getIntrospectionQuery())).__schema.types.length > 20);
    await refuses("MAX_DEPTH", `{ board(id: 1) { ${"settled { ".repeat(20)} id ${"}".repeat(20)} } }`);
    await refuses("MAX_DEPTH", `{ board(id: ${"[".repeat(40_000)}) { id } }`);
    await refuses("MAX_ALIASES", `{ ${repeat(101, (index) => `a${index}: boards { id }`)} }`);
    await refuses("MAX_QUERY_FIELDS", `{ ${repeat(1001, () => "__typename")} }`);
    const doubling = repeat(40, (index) => `fragment f${index} on Query { ...f${index + 1} ...f${index + 1} }`);
    await refuses("MAX_QUERY_FIELDS", `{ ...f0 } ${doubling} fragment f40 on Query { __typename }`);
    await refuses(
      "MAX_QUERY_TOKENS",
      `mutation { createBoard(board: {walls: [${repeat(20_000, () => "{x: 1, y: 1}")}]}) { id } }`,
    );
    await refuses("MAX_QUERY_TOKENS", `mutation { createBoard(board: {grid: """${"0\n".repeat(200_000)}"""}) { id } }`);
    await refuses("MAX_QUERY_TOKENS", `mutation { ${repeat(300, () => "createBoard(board: {size: 8}) { id }")} }`);
    assert.match(await service.refusal("{ ...a } fragment a on Query { ...a }"), /^BAD_USER_INPUT: Cannot spread/);
  });

  it("give 100,000 points in one answer and no more, and say what to ask for instead", async () => {
    const { id, steps } = await service.solve(serpentine(1000, 201), "id steps");
    assert.match(await service.refusal(`{ board(id: ${id}) { path { x } } }`), /MAX_ANSWER_POINTS.*waypoints.*page/);
    assert.equal((await service.read(id, "path(first: 100000) { x y }")).path.length, 100_000);
    assert.equal((await service.read(id, "path(offset: 100000) { x }")).path.length, steps + 1 - 100_000);
    assert.equal((await service.read(id, "waypoints { x y }")).waypoints.length, 202);
    const route = "routes(between: [{start: {x: 0, y: 0}, target: {x: 0, y: 200}}])";
    assert.equal((await service.read(id, `${route} { steps path @skip(if: true) { x } }`)).routes[0].steps, 100_100);
    const tooMany = ["a: path(first: 60000) { x } b: path(first: 60000) { x }", `${route} { path { x } }`];
    for (const field of [
      ...tooMany,
      "shortestPaths { nodes { x } }",
      "closestPath { x }",
      "moveTree(first: 100001) { nodes { steps } }",
    ]) {
      await refuses("MAX_ANSWER_POINTS", `{ board(id: ${id}) { ${field} } }`);
    }
    await refuses(
      "MAX_ANSWER_FIELDS",
      `{ board(id: ${id}) { path(first: 90000) { ${repeat(50, (index) => `a${index}: x`)} } } }`,
    );
  });

  it("keep a request from multiplying the work on large boards", async () => {
    const large = { ...openBoard(4096), target: at(1, 0), walls: [at(9, 9)] };
    const before = await service.query("{ boardConnection { totalCount } }");
    await refuses("MAX_REQUEST_SQUARES", CREATE_MANY, { boards: Array(17).fill({ ...large, walls: null }) });
    assert.deepEqual(await service.query("{ boardConnection { totalCount } }"), before);

    const { id } = await service.create(large);
    const { data, errors } = await service.request(
      `{ board(id: ${id}) { ${repeat(20, (index) => `a${index}: closestPath { x }`)} } }`,
    );
    assert.deepEqual([data.board.a0, data.board.a19], [[{ x: 0 }, { x: 1 }], null]);
    assert.match(errors?.[0].message ?? "", /MAX_REQUEST_SQUARES/);
    await refuses("MAX_ANSWER_CHARACTERS", `{ board(id: ${id}) { a: rows b: rows c: rows } }`);
  });
});

describe("limits that are set lower, with no worker", () => {
  const limits = {
    MAX_BACKLOG: "5",
    MAX_BOARDS: "4",
    MAX_WAITERS: "2",
    MAX_SUBSCRIPTIONS: "2",
    MAX_ANSWER_POINTS: "20",
  };
  const { service, refuses } = useService("api", { ...limits, MAX_SQUARES: "40000", MAX_REQUEST_SQUARES: "60000" });
  const wait = (ms: number, id = 1) => `{ board(id: ${id}) { settled(timeoutMs: ${ms}) { state } } }`;

  it("refuse a mutation whose answer is too large before it stores anything", async () => {
    const targets = Array.from({ length: 21 }, (_, x) => at(x, 0));
    const board = { width: 21, height: 1, start: at(0, 0), targets };
    await refuses(
      "MAX_ANSWER_POINTS",
      "mutation ($board: NewBoard) { createBoard(board: $board) { id targets { x } } }",
      { board },
    );
    assert.deepEqual(await service.query("{ boards { id } }"), { boards: [] });
  });

  it("read large parts only when they are selected, and pay for them first", async () => {
    for (let count = 0; count < 2; count++) await service.create(scatteredBoard(200, 200, 50));
    assert.equal((await service.query("{ boards { id width state path { x } } }")).boards.length, 2);
    const { data, errors } = await service.request("{ boards { rows } }");
    assert.deepEqual([data, errors?.length], [null, 1]);
    assert.match(errors?.[0].message ?? "", /MAX_REQUEST_SQUARES/);
  });

  it("bound the backlog exactly, even for requests that come at once", async () => {
    await refuses("MAX_BACKLOG", CREATE_MANY, { boards: Array(4).fill(KNIGHT) });
    const results = await Promise.allSettled(Array.from({ length: 10 }, () => service.create({ grid: MAZE })));
    assert.equal(results.filter(({ status }) => status === "fulfilled").length, 3);
    await service.update({ id: 3, name: "a board that waits already adds nothing" });
    await refuses("MAX_BACKLOG", CREATE, { board: KNIGHT });
  });

  it("make boards an error that points to boardConnection, never a shorter list", async () => {
    assert.match(await service.refusal("{ boards { id } }"), /^LIMIT_EXCEEDED.*MAX_BOARDS.*boardConnection/);
    await refuses("MAX_BOARDS", "{ boardConnection(first: 5) { totalCount } }");
    await service.query("mutation { deleteBoard(id: 5) }");
    assert.equal((await service.query("{ boards { id } }")).boards.length, 4);
    await service.create(KNIGHT);
  });

  it("bound the waiters, and free the place of one whose client has gone", async () => {
    assert.equal((await service.query(wait(10))).board.settled.state, "PENDING");
    const leaving = new AbortController();
    const overHttp = service.request(wait(60_000), {}, leaving.signal).catch(() => "left");
    const overSocket = service.subscribe(wait(60_000));
    await eventually("both places to be taken", async () =>
      (await service.request(wait(0))).errors?.[0].message.includes("MAX_WAITERS"),
    );
    leaving.abort();
    overSocket.unsubscribe();
    assert.equal(await overHttp, "left");
    const both = "{ board(id: 1) { a: settled(timeoutMs: 20) { id } b: settled(timeoutMs: 20) { id } } }";
    await eventually("both places to be free", async () => !(await service.request(both)).errors);
  });

  it("tell a waiter that its board was deleted", async () => {
    const waiting = service.refusal(wait(60_000, 4));
    await service.query(wait(50, 4));
    await service.query("mutation { deleteBoard(id: 4) }");
    assert.match(await waiting, /^NOT_FOUND/);
  });

  it("bound the subscriptions, and free the place of one that ends", async () => {
    const subscribe = () => service.subscribe("subscription { boardChanged(id: 1) { id } }");
    const open = [subscribe(), subscribe()];
    await Promise.all(open.map((subscription) => subscription.waitFor(() => true)));
    assert.match((await subscribe().waitForEnd())[0].message, /MAX_SUBSCRIPTIONS/);
    open[0].unsubscribe();
    await open[1].close();
    await eventually(
      "both to be logged as ended",
      () => service.child.stdout.match(/"boardIds":\["1"\][^\n]*socket operation/g)?.length === 3,
    );
    const again = [subscribe(), subscribe()];
    await Promise.all(again.map((subscription) => subscription.waitFor(() => true)));
  });
});

describe("limits on labels and filters", () => {
  const { service, refuses } = useService("api", { MAX_BOARDS: "2", MAX_REQUEST_BYTES: "100000" });

  it("let deleteBoardsWhere take MAX_BOARDS at a time, oldest first", async () => {
    for (let count = 0; count < 3; count++) await service.create({ ...KNIGHT, labels: ["old"] });
    const remove = 'mutation { deleteBoardsWhere(where: { labels: "old" }) }';
    assert.deepEqual(await service.query(remove), { deleteBoardsWhere: 2 });
    assert.deepEqual(await service.query("{ boards { id } }"), { boards: [{ id: "3" }] });
  });

  it("count the labels that one variable gives to every board of a batch", async () => {
    const board = { ...KNIGHT, labels: Array(32).fill("x".repeat(200)) };
    const text = `mutation ($board: NewBoard!) { createBoards(requestId: "x", boards: [${"$board ".repeat(20)}]) { id } }`;
    await refuses("MAX_REQUEST_BYTES", text, { board });
  });
});
