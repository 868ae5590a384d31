import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { after, before, describe, it } from "node:test";
import WebSocket from "ws";
import { connect, readMetric } from "../support/client.js";
import { KNIGHT } from "../support/samples.js";
import { emptyDataFolder, startService, type Service } from "../support/service.js";

const DATA_DIR = emptyDataFolder();
const FRIEND = "https://game.example";
const CREATE = JSON.stringify({ query: 'mutation { createBoard(board: {grid: "SE"}) { id } }' });

/** fetch will not set Host. */
async function send(url: string, headers: Record<string, string>, body?: string, method = body ? "POST" : "GET") {
  const sent = request(url, { method, headers: { "content-type": "application/json", ...headers } }).end(body);
  const [response] = await once(sent, "response");
  return {
    status: response.statusCode,
    headers: response.headers,
    text: Buffer.concat(await response.toArray()).toString(),
  };
}

async function socketOpens(url: string, headers: Record<string, string>) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/graphql`, "graphql-transport-ws", { headers });
  const opened = await once(socket, "open").then(
    () => true,
    (error) => assert.match(error.message, /403/),
  );
  socket.terminate();
  return opened === true;
}

describe("without keys, on loopback", () => {
  let service: Service;
  before(async () => {
    service = await startService({ env: { DATA_DIR, CORS_ORIGINS: `${FRIEND}/`, ALLOWED_HOSTS: "boards.example" } });
  });
  after(() => service.stop());

  it("refuses pages from other origins, by HTTP or WebSocket", async () => {
    const strangers: Record<string, string>[] = [
      { origin: "https://evil.example" },
      { origin: "null" },
      { origin: "http://127.0.0.1:1" },
      { host: "rebound.example", origin: "http://rebound.example" },
      { host: "127.0.0.1.rebound.example" },
      { "sec-fetch-site": "cross-site", "sec-fetch-dest": "image" },
    ];
    for (const headers of strangers) {
      const { status, text } = await send(`${service.url}/graphql`, headers, CREATE);
      assert.deepEqual([status, JSON.parse(text).errors[0].extensions.code], [403, "UNAUTHENTICATED"]);
      assert.equal((await send(`${service.url}/boards/1.svg`, headers)).status, 403);
      assert.equal(await socketOpens(service.url, headers), false);
    }
    assert.equal((await send(`${service.url}/graphql`, { "content-type": "text/plain" }, CREATE)).status, 415);
    assert.equal((await send(`${service.url}/graphql?${new URLSearchParams(JSON.parse(CREATE))}`, {})).status, 405);
    assert.deepEqual(await service.query("{ boards { id } }"), { boards: [] });
  });

  it("lets in its own pages, programs, named hosts and named origins", async () => {
    const friends: Record<string, string>[] = [
      {},
      { origin: service.url },
      { host: "localhost:1" },
      { host: "boards.example" },
      { origin: FRIEND },
    ];
    for (const headers of friends) {
      const reply = await send(`${service.url}/graphql`, headers, CREATE);
      assert.equal(reply.status, 200);
      assert.equal(reply.headers["access-control-allow-origin"], headers.origin === FRIEND ? FRIEND : undefined);
      assert.equal(await socketOpens(service.url, headers), true);
    }
    const asked = { origin: FRIEND, "access-control-request-headers": "authorization,content-type" };
    const preflight = await send(`${service.url}/graphql`, asked, undefined, "OPTIONS");
    assert.deepEqual(
      [preflight.status, preflight.headers["access-control-allow-headers"]],
      [204, "authorization,content-type"],
    );
    assert.doesNotMatch(service.child.stdout, /beyond loopback/);
  });

  it("answers a request that is not GraphQL with the cause", async () => {
    for (const body of ["{", "[]", "null", '{"query":7}', '{"query":"{__typename}","variables":[]}']) {
      const { status, text } = await send(`${service.url}/graphql`, {}, body);
      assert.deepEqual([status, JSON.parse(text).errors[0].extensions.code], [400, "BAD_USER_INPUT"]);
    }
    for (const path of ["/nothing", "/assets/..%2f..%2fsrc%2findex.js", "/%", "/assets/%00"]) {
      assert.equal((await send(service.url + path, {})).status, 404, path);
    }
  });

  it("logs each request as JSON with its id and its boards, and counts it", async () => {
    const { headers, text } = await send(`${service.url}/graphql`, { "x-request-id": "trace-42" }, CREATE);
    assert.equal(headers["x-request-id"], "trace-42");
    const { id } = JSON.parse(text).data.createBoard;
    const [line] = await service.child.waitFor(/^(?=.*"status").*trace-42.*$/m);
    assert.deepEqual([JSON.parse(line).boardIds, JSON.parse(line).status], [[id], 200]);
    await service.child.waitFor(new RegExp(`"boardId":"${id}","version":1,"state":"SOLVED"`));
    assert.match(
      (await send(`${service.url}/healthz`, { "x-request-id": '"}{' })).headers["x-request-id"],
      /^[\da-f-]{36}$/,
    );

    await service.query("{ boards { settled { id } } }");
    assert.equal(await readMetric(service.url, 'pathboard_outcomes_total{state="SOLVED"}'), 6);
    assert.equal(await readMetric(service.url, 'pathboard_solve_seconds_count{lane="small"}'), 6);
    assert.equal(await readMetric(service.url, 'pathboard_request_seconds_count{route="graphql",status="403"}'), 6);
  });
});

describe("with keys, on the same boards", () => {
  const SECRETS = { default: "first-secret", ada: "ada:secret", bob: "bob-secret", eve: "eve-secret" };
  let service: Service;
  const as = (name: keyof typeof SECRETS) => connect(service.url, SECRETS[name]);
  before(async () => {
    const API_KEYS = Object.entries(SECRETS)
      .map((key) => key.join(":"))
      .join(", ");
    const ksp = { MYSQL_HOST: "db", MYSQL_PASSWORD: "mysql-secret" };
    service = await startService({
      env: { ...ksp, DATA_DIR, API_KEYS, MAX_REQUESTS_PER_SECOND: "25", LOG_LEVEL: "debug" },
    });
  });
  after(() => service.stop());

  it("refuses everything that shows a board without a good key", async () => {
    for (const stranger of [connect(service.url), connect(service.url, "bob-secre"), connect(service.url, "bob")]) {
      const { status, errors } = await stranger.request("{ boards { id } }");
      assert.deepEqual([status, errors?.[0].extensions.code], [401, "UNAUTHENTICATED"]);
      assert.equal((await stranger.subscribe("subscription { boardChanged(id: 1) { id } }").waitForEnd()).code, 4403);
    }
    for (const path of ["/boards/1.svg", "/boards/1.png"]) assert.equal((await fetch(service.url + path)).status, 401);
    for (const path of ["/healthz", "/readyz", "/metrics"]) assert.equal((await fetch(service.url + path)).status, 200);
  });

  it("gives the earlier boards to the name default", async () => {
    assert.equal((await as("default").query("{ boards { id } }")).boards.length, 6);
    assert.deepEqual(await as("ada").query("{ boards { id } }"), { boards: [] });
  });

  it("hides one name's board from another as if it did not exist", async () => {
    const [ada, bob] = [as("ada"), as("bob")];
    const create = 'mutation ($board: NewBoard) { createBoard(board: $board, requestId: "same") { id } }';
    const { id } = (await ada.query(create, { board: KNIGHT })).createBoard;
    const missing = await bob.refusal("{ board(id: 999) { id } }");
    assert.equal(await bob.refusal(`{ board(id: ${id}) { id } }`), missing.replace("999", id));
    await assert.rejects(bob.update({ id, size: 9, expectedVersion: 5 }), /NOT_FOUND/);
    assert.deepEqual(await bob.query(`mutation { deleteBoard(id: ${id}) }`), { deleteBoard: false });
    assert.deepEqual(await bob.query("{ boardConnection { totalCount nodes { id } } }"), {
      boardConnection: { totalCount: 0, nodes: [] },
    });
    const watch = `subscription { boardChanged(id: ${id}) { version } }`;
    assert.equal((await bob.subscribe(watch).waitForEnd())[0].extensions.code, "NOT_FOUND");
    const picture = (key: string) =>
      fetch(`${service.url}/boards/${id}.png`, { headers: { authorization: `bearer ${key}` } });
    assert.deepEqual([(await picture(SECRETS.bob)).status, (await picture(SECRETS.ada)).status], [404, 200]);
    assert.notEqual((await bob.query(create, { board: KNIGHT })).createBoard.id, id);
    await ada.subscribe(watch).waitFor(({ boardChanged }) => boardChanged.version === 1);
  });

  it("limits the rate of one name without affecting another", async () => {
    const replies = await Promise.all(Array.from({ length: 200 }, () => as("eve").request("{ __typename }")));
    const refused = replies.filter(({ status }) => status === 429);
    assert.ok(refused.length > 0 && refused.length <= 175);
    assert.match(refused[0].errors?.[0].message ?? "", /MAX_REQUESTS_PER_SECOND/);
    assert.equal((await as("default").request("{ __typename }")).status, 200);
  });

  it("warns about ksp's MySQL settings by name", () => {
    assert.match(service.child.stdout, /"warn".*ignoring MYSQL_HOST, MYSQL_PASSWORD: .*DATABASE_URL/);
  });

  it("logs names and never secrets", async () => {
    await service.stop();
    assert.match(service.child.stdout, /"key":"ada"/);
    assert.doesNotMatch(service.child.stdout + service.child.stderr, /secre/);
  });
});
