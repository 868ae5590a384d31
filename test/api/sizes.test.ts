// Boards that are large in something other than their squares.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import pg from "pg";
import { connect, readMetric, type Client } from "../support/client.js";
import { sendWithoutReading } from "../support/connections.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, at, openBoard } from "../support/samples.js";
import { runSql, startPostgres, type Postgres } from "../support/servers.js";
import { startService, type Service } from "../support/service.js";
import { copyBoard, linkedBoard, oneWayLegend } from "./large-lists.js";

const CREATE = "mutation ($board: NewBoard) { createBoard(board: $board) { id } }";
const OFFSETS = Array.from({ length: 64 }, (_, index) => at(1 + (index >> 3), index & 7));

describe("a board's real size", needs("postgres"), () => {
  let postgres: Postgres;
  let url: string;
  let service: Service;
  let ada: Client;
  let bob: Client;
  const metric = (name: string) => readMetric(service.url, `pathboard_${name}`);
  const until = (name: string, value: number) =>
    eventually(`${name} to be ${value}`, async () => (await metric(name)) === value);

  before(async () => {
    postgres = await startPostgres();
    url = await postgres.createDatabase();
    const limits = { MAX_BYTES_IN_FLIGHT: "4000000", MAX_REQUEST_SQUARES: "20000000", DATABASE_TIMEOUT_MS: "30000" };
    service = await startService({ env: { DATABASE_URL: url, API_KEYS: "ada:ada,bob:bob,eve:eve", ...limits } });
    [ada, bob] = [connect(service.url, "ada"), connect(service.url, "bob")];
  });
  after(() => service.child.kill().finally(postgres.stop));

  it("decides its lane", async () => {
    const targets = Array.from({ length: 2000 }, (_, index) => at(index % 100, 1 + Math.floor(index / 100)));
    const boards: [object, string][] = [
      [{ ...openBoard(128), legend: oneWayLegend(3), links: linkedBoard(3).links }, "small"],
      [{ ...openBoard(128), turnCost: 1 }, "medium"],
      [{ ...openBoard(128), movement: "CUSTOM", offsets: OFFSETS }, "medium"],
      [{ ...openBoard(2, 1), legend: oneWayLegend(254) }, "medium"],
      [{ ...openBoard(100), target: undefined, targets }, "medium"],
      [linkedBoard(1000), "medium"],
      [linkedBoard(20_000), "large"],
    ];
    for (const [board, lane] of boards) {
      const { id } = await ada.solve(board, "id");
      const sql = "SELECT split_part(lane, ':', 1) AS lane FROM boards WHERE id = $1";
      assert.deepEqual(await runSql(url, sql, [id]), [{ lane }]);
    }
  });

  it("is charged before a list reads long legends, and only if a field needs them", async () => {
    const eve = connect(service.url, "eve");
    const legend = oneWayLegend(254);
    await copyBoard(url, (await eve.solve({ ...openBoard(2, 1), legend }, "id")).id, 99);
    assert.equal((await eve.query("{ boards { id start { x } } }")).boards.length, 100);
    assert.match(await eve.refusal("{ boards { legend { symbol } } }"), /MAX_REQUEST_SQUARES/);
    const { nodes } = (await eve.query("{ boardConnection(first: 2) { nodes { legend { symbol exits entries } } } }"))
      .boardConnection;
    assert.deepEqual(nodes, [{ legend }, { legend }]);
  });

  it("leaves no field without the long lists that it needs", async () => {
    const { id } = await ada.solve({ ...openBoard(9, 8), movement: "CUSTOM", offsets: OFFSETS }, "id");
    assert.deepEqual(await ada.read(id, "path { x y }"), { path: [at(0, 0), at(8, 7)] });
    assert.deepEqual(await ada.read(id, "offsets { x y }"), { offsets: OFFSETS });
    assert.deepEqual(await ada.update({ id, name: "renamed" }, "offsets { x y }"), { offsets: OFFSETS });
  });

  it("is reserved before the work starts", async () => {
    const open = await ada.solve(openBoard(700), "id");
    const round = await ada.solve({ ...openBoard(700), agentRadius: 400 }, "id");
    const linked = await ada.solve(linkedBoard(2000), "id");
    const route = (options: string, target = "{x: 699, y: 699}") =>
      `routes(between: [{start: {x: 0, y: 0}, target: ${target}, ${options}}]) { state }`;

    // An upload that never ends takes half of the memory, and a second, smaller one all that is left for work.
    const hold = (bytes: number, key: string) =>
      sendWithoutReading(service.url, "{", { authorization: `Bearer ${key}`, "content-length": bytes });
    const holders = [hold(2_000_000, "bob")];
    await until("bytes_in_flight", 2_000_000);
    holders.push(hold(1_000_000, "eve"));
    await until("bytes_in_flight", 3_000_000);

    assert.deepEqual(await ada.read(open.id, route("within: 3")), { routes: [{ state: "SOLVED" }] });
    // A distance far beyond a small board still makes a small estimate.
    const far = `routes(between: [{start: {x: 0, y: 0}, targets: [], within: 1e200}])`;
    assert.match(
      await ada.refusal(`{ board(id: ${(await ada.create(KNIGHT)).id}) { ${far} { state } } }`),
      /^BAD_USER/,
    );
    const waiting = [
      ada.read(open.id, route("within: 400")),
      ada.read(round.id, route("blocked: [{x: 699, y: 699}]", "{x: 1, y: 1}")),
      ada.read(linked.id, route("", "{x: 1, y: 1}")),
      ada.read(open.id, "moveTree { totalCount }"),
      ada.read(open.id, "validMoves(from: {x: 0, y: 0}, profile: {agentSize: 2}) { x }"),
      ada.read(open.id, 'validMoves(from: {x: 0, y: 0}, profile: {legend: [{symbol: "0", cost: 2}]}) { x }'),
      ada.query(CREATE, { board: linkedBoard(2000) }),
    ];
    await until("waiting_requests", waiting.length);
    for (const holder of holders) holder.destroy();
    await Promise.all(waiting);
    await until("bytes_in_flight", 0);
  });

  it("lets no key's searches and counts take every connection", async (test) => {
    const { id } = await bob.solve(KNIGHT, "id");
    // While the table is locked, each statement that has a connection is seen waiting.
    const locker = new pg.Client(url);
    await locker.connect();
    test.after(() => locker.end());
    await locker.query("BEGIN; LOCK TABLE boards");
    const countReads = async () => {
      const sql = `SELECT count(*)::int FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%SELECT "id"%'`;
      return (await runSql(url, sql))[0].count;
    };
    const searches = Array.from({ length: 30 }, (_, index) =>
      ada.query(`{ boardConnection(search: "name ${index}") { totalCount } }`),
    );
    await eventually("the searches to start", async () => (await countReads()) >= 2);
    const read = bob.read(id, "steps");
    await eventually("the read to get a connection", async () => (await countReads()) >= 3);
    assert.equal(await countReads(), 3);
    await locker.query("COMMIT");
    assert.deepEqual(await read, { steps: 6 });
    assert.deepEqual(await Promise.all(searches), Array(30).fill({ boardConnection: { totalCount: 0 } }));
  });

  it("does not make a long log line", async () => {
    const ids = await copyBoard(url, (await bob.solve(KNIGHT, "id")).id, 3000);
    await bob.query("mutation ($ids: [ID!]!) { deleteBoards(ids: $ids) }", { ids });
    const [line] = await service.child.waitFor(/^.*"moreBoards".*$/m);
    assert.deepEqual([JSON.parse(line).boardIds, JSON.parse(line).moreBoards], [ids.slice(0, 1000), 2000]);
  });
});
