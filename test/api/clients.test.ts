import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { after, before, describe, it } from "node:test";
import { ApolloClient, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { serverAudits } from "graphql-http";
import { SABOTAGE, sabotagedBoard } from "../faults/sabotage.js";
import { connect, type Client } from "../support/client.js";
import { eventually } from "../support/processes.js";
import { KNIGHT, MAZE, serpentine } from "../support/samples.js";
import { startService, type Service } from "../support/service.js";

const GRAPHQL_RESPONSE = "application/graphql-response+json";
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

let service: Service;
let client: Client;
before(async () => {
  const limits = { MAX_ALIASES: "2", MAX_LIST_ENTRIES: "5", MAX_ANSWER_POINTS: "100", MAX_WAITERS: "3" };
  service = await startService({ env: { ...SABOTAGE, ...limits, API_KEYS: "ada:ada,bob:bob,eve:eve" } });
  client = connect(service.url, "ada");
});
after(() => service.child.kill());

function fetchAsAda(url: string | URL | Request, init: RequestInit = {}) {
  return fetch(url, { ...init, headers: { authorization: "Bearer ada", ...init.headers } });
}

async function post(body: object, headers = {}) {
  const init = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  const response = await fetchAsAda(`${service.url}/graphql`, { ...init, body: JSON.stringify(body) });
  return { status: response.status, type: response.headers.get("content-type"), ...((await response.json()) as any) };
}

describe("a request that offers an upgrade to another protocol", () => {
  for (const upgrade of ["h2c", "TLS/1.2, HTTP/1.1"]) {
    it(`${upgrade}, is answered over HTTP/1.1 on every route, and keeps its connection`, async (test) => {
      const agent = new Agent({ keepAlive: true, maxSockets: 1 });
      test.after(() => agent.destroy());
      const offer = { connection: "Upgrade, HTTP2-Settings", upgrade, "http2-settings": "AAMAAABkAAQCAAAAAAIAAAAA" };
      const headers = { ...offer, "content-type": "application/json", authorization: "Bearer ada" };
      const sockets = new Set();
      async function send(path: string, body?: string) {
        const sent = request(service.url + path, { agent, headers, method: body ? "POST" : "GET" }).end(body);
        const [response] = await once(sent, "response");
        sockets.add(response.socket);
        return `${response.statusCode} ${Buffer.concat(await response.toArray())}`;
      }
      const { id } = await client.create({ grid: MAZE });
      const longBody = JSON.stringify({ query: "{ __typename }", padding: " ".repeat(300_000) });
      assert.equal(await send("/graphql", longBody), '200 {"data":{"__typename":"Query"}}');
      assert.equal(await send("/query?query={__typename}"), '200 {"data":{"__typename":"Query"}}');
      assert.equal(await send("/healthz"), "200 alive\n");
      assert.match(await send(`/boards/${id}.svg`), /^200 .*<svg/s);
      assert.equal(sockets.size, 1);
    });
  }
});

describe("automatic persisted queries", () => {
  const extensionsFor = (query: string) => ({ persistedQuery: { version: 1, sha256Hash: sha256(query) } });
  const codeOf = async (body: object, headers = {}) => (await post(body, headers)).errors?.[0].extensions.code;

  it("work with Apollo Client, by POST and by GET", async () => {
    for (const method of ["POST", "GET"]) {
      const sent: string[] = [];
      const record = (url: any, init: any) => {
        sent.push(`${init.method} ${/__typename/.test(url + init.body) ? "query" : "hash"}`);
        return fetchAsAda(url, init);
      };
      const http = new HttpLink({ uri: `${service.url}/graphql`, fetch: record });
      const link = new PersistedQueryLink({ sha256, useGETForHashedQueries: method === "GET" }).concat(http);
      const apollo = new ApolloClient({ link, cache: new InMemoryCache() });
      const query = gql(`query By${method} { __typename }`);
      for (let count = 0; count < 2; count++) {
        assert.deepEqual((await apollo.query({ query, fetchPolicy: "no-cache" })).data, { __typename: "Query" });
      }
      assert.deepEqual(sent, [`${method} hash`, "POST query", `${method} hash`]);
    }
  });

  it("refuse a wrong hash, and keep each key's queries apart", async () => {
    const [query, extensions] = ["{ mine: __typename }", extensionsFor("{ mine: __typename }")];
    assert.equal(await codeOf({ query: "{ other: __typename }", extensions }), "BAD_USER_INPUT");
    assert.equal(await codeOf({ extensions: { persistedQuery: { version: 2 } } }), "BAD_USER_INPUT");
    assert.equal(await codeOf({ extensions }), "PERSISTED_QUERY_NOT_FOUND");
    await post({ query, extensions });
    assert.deepEqual((await post({ extensions })).data, { mine: "Query" });
    assert.equal(await codeOf({ extensions }, { authorization: "Bearer bob" }), "PERSISTED_QUERY_NOT_FOUND");
  });

  it("are held to the limits, and run no mutation by GET", async () => {
    const aliases = "{ a: __typename b: __typename c: __typename }";
    const mutation = "mutation ($ids: [ID!]!) { deleteBoards(ids: $ids) }";
    for (const query of [aliases, mutation]) {
      await post({ query, variables: { ids: [] }, extensions: extensionsFor(query) });
    }
    assert.match((await post({ extensions: extensionsFor(aliases) })).errors[0].message, /MAX_ALIASES/);
    const extensions = extensionsFor(mutation);
    const { errors } = await post({ extensions, variables: { ids: Array(6).fill("0") } });
    assert.match(errors[0].message, /MAX_LIST_ENTRIES/);
    const search = new URLSearchParams({ extensions: JSON.stringify(extensions), variables: '{"ids":[]}' });
    assert.equal((await fetchAsAda(`${service.url}/graphql?${search}`)).status, 405);
  });

  it("are forgotten, oldest first, when the cache is full", async () => {
    const queries = Array.from({ length: 110 }, (_, index) => `{ q${index}: __typename }`.padEnd(99_000));
    for (const query of queries) await post({ query, extensions: extensionsFor(query) });
    assert.equal(await codeOf({ extensions: extensionsFor(queries[0]) }), "PERSISTED_QUERY_NOT_FOUND");
    assert.deepEqual((await post({ extensions: extensionsFor(queries[109]) })).data, { q109: "Query" });
  });
});

describe("GraphQL over HTTP", () => {
  async function findFailedAudits(fetchFn: typeof fetchAsAda) {
    const audits = serverAudits({ url: `${service.url}/graphql`, fetchFn });
    const results = await Promise.all(audits.map(({ fn }) => fn()));
    assert.ok(results.length > 60);
    return results.filter(({ status }) => status !== "ok").map(({ id }) => id);
  }

  it("passes graphql-http's audit, except where clients of application/json keep their status codes", async () => {
    // These want 200 in place of 400 for an invalid query, and 400 in place of 200 for malformed extensions.
    const [invalidQuery, badExtensions] = ["572B FDE2 7B9B".split(" "), "58B0 58B1 58B2 58B3".split(" ")];
    assert.deepEqual(await findFailedAudits(fetchAsAda), [...badExtensions, ...invalidQuery]);
  });

  it("uses application/graphql-response+json only for a client that prefers it", async () => {
    const types = {
      [GRAPHQL_RESPONSE]: GRAPHQL_RESPONSE,
      [`${GRAPHQL_RESPONSE},application/json;q=0.9`]: GRAPHQL_RESPONSE,
      [`Application/GraphQL-Response+JSON; charset=utf-8, application/json`]: GRAPHQL_RESPONSE,
      [`application/json, ${GRAPHQL_RESPONSE};q=0.5`]: "application/json",
      [`${GRAPHQL_RESPONSE};q=0, */*`]: "application/json",
      "text/html": "application/json",
    };
    for (const [accept, type] of Object.entries(types)) {
      for (const query of ["{ __typename }", "{"]) {
        assert.equal((await post({ query }, { accept })).type, `${type}; charset=utf-8`, accept);
      }
    }
  });

  it("gives the status that each kind of client expects", async () => {
    const CASES = [
      [{ query: "{ board(id: 0) { id } }" }, 200, 200],
      [{ query: "{ nothing }" }, 400, 400],
      [{ query: "query ($id: ID!) { board(id: $id) { id } }" }, 400, 400],
      [{ query: "query A { __typename }", operationName: "B" }, 400, 400],
      [{ query: "{ __typename }", extensions: [] }, 200, 400],
    ] as const;
    for (const [body, ...statuses] of CASES) {
      const replies = [await post(body), await post(body, { accept: GRAPHQL_RESPONSE })];
      assert.deepEqual([replies[0].status, replies[1].status], statuses, JSON.stringify(body));
      assert.equal("data" in replies[1], replies[1].status === 200);
    }
  });
});

describe("waitMs", () => {
  const NEVER_SOLVED = sabotagedBoard("endlessAndLarge");
  const CREATE = `mutation ($board: NewBoard, $ms: Int) { createBoard(board: $board, waitMs: $ms) { id state path { x } } }`;

  it("gives Apollo Client and its cache the solved board, from each field that has it", async () => {
    const link = new HttpLink({ uri: `${service.url}/graphql`, fetch: fetchAsAda });
    const apollo = new ApolloClient({ link, cache: new InMemoryCache() });
    const fragment = gql("fragment Result on Board { state steps }");
    async function assertSolved(type: string, field: string, steps: number) {
      const text = gql(`${type} { result: ${field.replace(/\)$/, ", waitMs: 60000)")} { id state steps } }`);
      const reply = type === "query" ? apollo.query<any>({ query: text }) : apollo.mutate<any>({ mutation: text });
      const boards = [(await reply).data.result].flat();
      for (const { id, ...result } of boards) {
        assert.deepEqual(result, { __typename: "Board", state: "SOLVED", steps }, field);
        assert.deepEqual(apollo.readFragment({ id: `Board:${id}`, fragment }), result);
      }
      return boards[0].id;
    }
    const id = await assertSolved("mutation", 'createBoard(board: {grid: "S0E"})', 2);
    await assertSolved("mutation", 'createBoard(board: {grid: "S0E"}, requestId: "once")', 2);
    await assertSolved("mutation", 'createBoards(boards: [{grid: "S00E"}, {grid: "E00S"}])', 3);
    await assertSolved("mutation", `updateBoard(board: {id: ${id}, grid: "S000E"})`, 4);
    const slow = await client.create(sabotagedBoard("slow"), "id state");
    assert.equal(slow.state, "PENDING");
    await assertSolved("query", `board(id: ${slow.id})`, 104);
  });

  it("returns the PENDING board when the time is up", async () => {
    const { id, ...created } = (await client.query(CREATE, { board: NEVER_SOLVED, ms: 20 })).createBoard;
    assert.deepEqual(created, { state: "PENDING", path: [] });
    assert.equal((await client.query(`{ board(id: ${id}, waitMs: 20) { state } }`)).board.state, "PENDING");
  });

  it("is checked before anything is stored", async () => {
    const bob = connect(service.url, "bob");
    for (const ms of [-1, 60_001]) {
      assert.match(await bob.refusal(CREATE, { board: KNIGHT, ms }), /^BAD_USER_INPUT: waitMs .* 0 to 60,000/);
    }
    assert.deepEqual(await bob.query("{ boards { id } }"), { boards: [] });
  });

  it("returns a board that is deleted during the wait, with a warning", async () => {
    const waiting = post({ query: CREATE, variables: { board: { ...NEVER_SOLVED, name: "doomed" }, ms: 60_000 } });
    const find = async () =>
      (await client.query('{ boardConnection(search: "doomed") { nodes { id } } }')).boardConnection;
    const { id } = await eventually("the board", async () => (await find()).nodes[0]);
    await client.query(`mutation { deleteBoard(id: ${id}) }`);
    const { data, errors, extensions } = await waiting;
    assert.deepEqual([data.createBoard.id, errors], [id, undefined]);
    assert.match(extensions.warnings[0].message, /there is no board/);
  });

  it("returns every board of a batch that has more than MAX_WAITERS", async () => {
    const query = "mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards, waitMs: 60000) { state } }";
    const { data, errors, extensions } = await post({ query, variables: { boards: Array(4).fill(KNIGHT) } });
    assert.deepEqual([data.createBoards.length, errors], [4, undefined]);
    assert.match(extensions.warnings[0].message, /MAX_WAITERS/);
  });

  it("returns a board whose path is too long to send, with a warning, by HTTP and by WebSocket", async () => {
    const variables = { board: serpentine(20, 21), ms: 60_000 };
    const overSocket = client.subscribe(CREATE, variables);
    await overSocket.waitForEnd();
    for (const { data, errors, extensions } of [await post({ query: CREATE, variables }), overSocket.events[0]]) {
      assert.deepEqual([data.createBoard.state, errors], ["PENDING", undefined]);
      assert.match(extensions.warnings[0].message, /MAX_ANSWER_POINTS/);
    }
  });
});

describe("boardConnection", () => {
  const NAMES = ["Große Halle", "100% maze", "a_b", "MAZE (2)", null, "back\\slash", "ÉCOLE", "Maze.*"];
  const QUERY = `query ($search: String, $order: BoardOrder! = OLDEST, $after: String, $state: SolveState) {
    boardConnection(first: 2, search: $search, order: $order, after: $after, state: $state) {
      totalCount nodes { name } pageInfo { hasNextPage endCursor } } }`;
  let eve: Client;
  before(async () => {
    eve = connect(service.url, "eve");
    for (const name of NAMES) await eve.solve({ name, grid: name === "Maze.*" ? "S1E" : "S0E" }, "id");
    await client.create({ name: "another key's maze", grid: "S0E" });
  });

  async function listNames(variables: object) {
    const names = [];
    for (let after; ;) {
      const { totalCount, nodes, pageInfo } = (await eve.query(QUERY, { ...variables, after })).boardConnection as any;
      names.push(...nodes.map(({ name }: any) => name));
      after = pageInfo.endCursor;
      if (pageInfo.hasNextPage) continue;
      assert.equal(totalCount, names.length);
      return names;
    }
  }

  it("pages in either order, and refuses a cursor of the other order", async () => {
    assert.deepEqual(await listNames({}), NAMES);
    assert.deepEqual(await listNames({ order: "NEWEST", search: "" }), NAMES.toReversed());
    const after = (await eve.query(QUERY)).boardConnection.pageInfo.endCursor;
    assert.match(await eve.refusal(QUERY, { order: "NEWEST", after }), /^BAD_USER_INPUT/);
  });

  it("searches names as plain text in any letter case, together with order and state", async () => {
    assert.deepEqual(await listNames({ search: "mAzE", order: "NEWEST" }), ["Maze.*", "MAZE (2)", "100% maze"]);
    assert.deepEqual(await listNames({ search: "maze", state: "UNREACHABLE" }), ["Maze.*"]);
    const found = { "%": "100% maze", _: "a_b", "(": "MAZE (2)", "\\": "back\\slash", ".*": "Maze.*", école: "ÉCOLE" };
    for (const [search, name] of Object.entries(found)) assert.deepEqual(await listNames({ search }), [name]);
    for (const search of ["'", "\0", "\ud800", "maze ".repeat(20_000)])
      assert.deepEqual(await listNames({ search }), []);
  });
});
