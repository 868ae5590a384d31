import assert from "node:assert/strict";
import { once } from "node:events";
import { after, afterEach, before, describe, it } from "node:test";
import WebSocket from "ws";
import { SABOTAGE, sabotagedBoard } from "../faults/sabotage.js";
import { connect, readMetric, type Client } from "../support/client.js";
import { countBoardReads, openSocket, sendWithoutReading } from "../support/connections.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, at, openBoard, scatteredBoard } from "../support/samples.js";
import { startPostgres, type Postgres } from "../support/servers.js";
import { startService, type Env, type Service } from "../support/service.js";

const CREATE = "mutation ($board: NewBoard) { createBoard(board: $board) { id } }";
const ADA = { authorization: "Bearer ada" };

describe("under overload", needs("postgres"), () => {
  let postgres: Postgres;
  before(async () => (postgres = await startPostgres()));
  after(() => postgres.stop());

  let service: Service;
  let ada: Client;
  let bob: Client;
  let counter: Awaited<ReturnType<typeof countBoardReads>>;
  const metric = (name: string) => readMetric(service.url, `pathboard_${name}`);
  const until = (name: string, value: number) =>
    eventually(`${name} to be ${value}`, async () => (await metric(name)) === value);

  function useService(env: Env) {
    before(async () => {
      counter = await countBoardReads(await postgres.createDatabase());
      const common = { DATABASE_URL: counter.url, API_KEYS: "ada:ada,bob:bob", MAX_BYTES_IN_FLIGHT: "4000000" };
      service = await startService({ env: { ...common, ...env } });
      [ada, bob] = [connect(service.url, "ada"), connect(service.url, "bob")];
    });
    afterEach(
      () => service.child.isRunning() && Promise.all([until("bytes_in_flight", 0), until("waiting_requests", 0)]),
    );
    after(() => service.child.kill());
  }

  /** Starts an upload that never ends, which takes all the memory that ada's large requests may have. */
  async function holdMemory() {
    const socket = sendWithoutReading(service.url, "{", { ...ADA, "content-length": 2_000_000 });
    await until("bytes_in_flight", 2_000_000);
    return socket;
  }

  describe("with long timeouts", () => {
    useService({ ...SABOTAGE, THREADS: "1" });

    it("large uploads wait for memory, while small requests and other keys go on", async () => {
      const holder = await holdMemory();
      const board = scatteredBoard(1100, 1100, 5);
      const [overHttp, overSocket] = [ada.create(board), ada.subscribe(CREATE, { board })];
      await until("waiting_requests", 2);
      assert.equal((await ada.solve(KNIGHT, "steps")).steps, 6);
      assert.equal((await bob.create(scatteredBoard(500, 500, 5), "width")).width, 500);
      assert.equal(await metric("waiting_requests"), 2);
      holder.destroy();
      await Promise.all([overHttp, overSocket.waitFor(({ createBoard }) => createBoard.id)]);
    });

    it("a small request with a long response waits for memory too", async () => {
      const { id } = await ada.solve(openBoard(50), "id");
      const holder = await holdMemory();
      const trees = ada.read(id, "moveTree(first: 2500) { nodes { point { x } } }");
      const list = ada.query("{ boardConnection(first: 1000) { nodes { id } } }");
      await until("waiting_requests", 2);
      holder.destroy();
      assert.equal((await trees).moveTree.nodes.length, 2500);
      assert.equal((await list).boardConnection.nodes.at(-1).id, id);
    });

    it("a WebSocket that has sent no key gets no memory", async () => {
      const socket = new WebSocket(`${service.url.replace("http", "ws")}/graphql`, "graphql-transport-ws");
      await once(socket, "open");
      socket.on("error", () => undefined).send(" ".repeat(1_000_000));
      assert.equal((await once(socket, "close"))[0], 1006);
    });

    it("a key whose searches never end does not delay another key's", async () => {
      const [endless, { id }] = await Promise.all([ada.create(sabotagedBoard("endless")), bob.create({ grid: "S0E" })]);
      const cancel = new AbortController();
      const searches = Array.from({ length: 6 }, () =>
        ada.request(`{ board(id: ${endless.id}) { closestPath { x } } }`, {}, cancel.signal).catch(() => "cancelled"),
      );
      await ada.read(endless.id, "id");
      for (let count = 0; count < 3; count++) {
        assert.deepEqual(await bob.read(id, "validMoves(from: {x: 0, y: 0}) { x }"), { validMoves: [{ x: 1 }] });
      }
      cancel.abort();
      assert.deepEqual(await Promise.all(searches), Array(6).fill("cancelled"));
    });

    it("the subscribers of a board share one read for each change, and each gets its own fields", async () => {
      const { id } = await bob.solve({ ...openBoard(300), walls: [at(9, 9)] }, "id");
      const sockets = await Promise.all(Array.from({ length: 20 }, () => openSocket(service.url, "bob")));
      const events = new Map<string, number>();
      for (const socket of sockets) {
        socket.on("message", (message) => {
          const { version, state, path, rows } = JSON.parse(String(message)).payload.data.boardChanged;
          const event = `${version} ${state} ${path?.length ?? `${rows.length} rows`}`;
          events.set(event, (events.get(event) ?? 0) + 1);
        });
        for (const fields of ["rows", ...Array(10).fill("path { x y }")]) {
          socket.subscribe(`subscription { boardChanged(id: ${id}) { version state ${fields} } }`);
        }
      }
      const untilAllHave = (path: string, rows: string) =>
        eventually(path, () => events.get(path) === 200 && events.get(rows) === 20);
      await untilAllHave("1 SOLVED 599", "1 SOLVED 300 rows");

      const readsBy = async (work: () => Promise<unknown>) => {
        const before = counter.reads;
        await work();
        return counter.reads - before;
      };
      const withSubscribers = await readsBy(async () => {
        await bob.update({ id, target: at(299, 0) });
        await untilAllHave("2 SOLVED 300", "2 SOLVED 300 rows");
      });
      assert.deepEqual([events.get("2 PENDING 0"), events.get("2 PENDING 300 rows"), events.size], [200, 20, 6]);
      // The update reads the board twice, and the update and the worker's claim each return it. That leaves two changes.
      assert.ok(withSubscribers > 0 && withSubscribers <= 4 + 2, `${withSubscribers} reads`);
      for (const socket of sockets) socket.terminate();
    });
  });

  describe("with a short ADMISSION_TIMEOUT_MS", () => {
    useService({ ADMISSION_TIMEOUT_MS: "50" });

    it("a large request or response that finds no memory is UNAVAILABLE, with Retry-After", async () => {
      const board = scatteredBoard(1100, 1100, 5);
      const { id } = await ada.solve(board, "id");
      const holder = await holdMemory();
      const post = (body: object) => {
        const headers = { ...ADA, "content-type": "application/json" };
        return fetch(`${service.url}/graphql`, { method: "POST", headers, body: JSON.stringify(body) });
      };
      const responses = [
        await post({ query: CREATE, variables: { board } }),
        await post({ query: `{ board(id: ${id}) { rows } }` }),
        await fetch(`${service.url}/boards/${id}.svg`, { headers: ADA }),
      ];
      assert.deepEqual(
        responses.map(({ status, headers }) => `${status} ${headers.get("retry-after")}`),
        ["503 2", "200 2", "503 2"],
      );
      for (const response of responses) assert.match(await response.text(), /MAX_BYTES_IN_FLIGHT.*UNAVAILABLE/);
      assert.equal((await ada.subscribe(CREATE, { board }).waitForEnd()).code, 1013);
      holder.destroy();
      await until("bytes_in_flight", 0);
      assert.deepEqual(await ada.query("{ boards { id } }"), { boards: [{ id }] });
    });
  });

  describe("with a short STALL_TIMEOUT_MS", () => {
    useService({ STALL_TIMEOUT_MS: "400", MAX_BYTES_IN_FLIGHT: "300000000", ...SABOTAGE });

    it("a client that stops sending gets 408, and is disconnected", async () => {
      const socket = sendWithoutReading(service.url, "{", { ...ADA, "content-length": 2_000_000 });
      assert.match(String(Buffer.concat(await socket.toArray())), /^HTTP\/1.1 408.*STALL_TIMEOUT_MS/s);
    });

    it("a client that stops reading is disconnected, by HTTP and by WebSocket", async () => {
      const { id } = await ada.create({ ...openBoard(4096), target: at(1, 0), walls: [at(9, 9)] });
      const query = `{ board(id: ${id}) { rows } }`;
      const overHttp = sendWithoutReading(service.url, JSON.stringify({ query }), ADA);
      await until('request_seconds_count{route="graphql",status="499"}', 1);
      overHttp.destroy();

      const overSocket = await openSocket(service.url, "ada");
      overSocket.subscribe(query);
      overSocket.pause();
      await service.child.waitFor(/socket operation/);
      overSocket.resume();
      assert.equal((await once(overSocket, "close"))[0], 1006);
    });

    it("a client that waits for a slow board is not disconnected", async () => {
      const query = "mutation ($board: NewBoard) { createBoard(board: $board, waitMs: 60000) { state } }";
      const variables = { board: sabotagedBoard("slow") };
      const overSocket = bob.subscribe(query, variables);
      assert.equal((await ada.query(query, variables)).createBoard.state, "SOLVED");
      assert.equal(await overSocket.waitForEnd(), "complete");
    });

    // This is the last test, since it stops both servers.
    it("a mutation that is waiting returns its board when the database and the service stop", async () => {
      const query = "mutation ($board: NewBoard) { createBoard(board: $board, waitMs: 60000) { name state } }";
      const waiting = ada.request(query, { board: { ...sabotagedBoard("endless"), name: "kept" } });
      const find = () => ada.query('{ boardConnection(search: "kept") { totalCount } }');
      await eventually("the board", async () => (await find()).boardConnection.totalCount);
      await postgres.crash();
      service.child.signal("SIGTERM");
      const { data, errors } = await waiting;
      await service.child.kill();
      assert.deepEqual([data, errors], [{ createBoard: { name: "kept", state: "PENDING" } }, undefined]);
    });
  });
});
