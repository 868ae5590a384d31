import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pgm, rosYaml, sample } from "../maps/files.js";
import { connect } from "../support/client.js";
import { serpentine } from "../support/samples.js";
import { startService } from "../support/service.js";
import { assertRefused, convert, MAZE, scratch, solve } from "./run.js";

const KEY = "a-secret-for-these-tests";

describe("--server", () => {
  let service;
  before(async () => (service = await startService({ env: { API_KEYS: `tests:${KEY}`, MAX_SQUARES: "300000" } })));
  after(() => service.stop());
  const remotely = (args, input = "") =>
    solve(`${args} --server ${service.url}`, { input, env: { PATHBOARD_KEY: KEY } });

  test("stores the board, and prints its answer and id", async () => {
    writeFileSync(join(scratch, "maze.txt"), MAZE);
    const { status, stdout } = await remotely("maze.txt --legend ~=2 --max-cost 9");
    assert.equal(status, 0);
    assert.match(stdout, /\n7 steps, 3 shortest paths\n$/);
    const [, id] = /^Stored as board (\d+)$/m.exec(stdout);
    assert.deepEqual(await connect(service.url, KEY).read(id, "name state maxCost legend { cost }"), {
      name: "maze.txt",
      state: "SOLVED",
      maxCost: 9,
      legend: [{ cost: 2 }],
    });
  });

  test("stores a board whose grid is not text", async () => {
    const { stdout } = await remotely("- --start 0,0 --target 2,0 --json", sample("bool.npy"));
    assert.equal(JSON.parse(stdout).steps, 6);
  });

  test("takes --key, and a URL in any of its forms", async () => {
    const knight = "--size 15 --start d8 --target 6,0 --json";
    const local = JSON.parse((await solve(knight)).stdout);
    for (const url of [`${service.url}/query`, `${service.url}/graphql/`, new URL(service.url).host]) {
      const { id, ...answer } = JSON.parse((await solve(`${knight} --key ${KEY} --server ${url}`)).stdout);
      assert.match(id, /^\d+$/);
      assert.deepEqual(answer, local);
    }
  });

  test("the rules and the grid's options reach the service", async () => {
    const rules = "--exits 7=left --wrap vertical --turn-cost 0.5 --heading up --link 0,2\t1,0\t9 --json";
    const args = `- --format csv --legend A=start,B=target --numbers-are-costs ${rules}`;
    const grid = "A,7,B\n0,0,2\n3,1,1";
    const [remote, local] = await Promise.all([remotely(args, grid), solve(args, { input: grid })]);
    const { id, ...answer } = JSON.parse(remote.stdout);
    assert.deepEqual([answer.cost, answer], [7, JSON.parse(local.stdout)]);
    const stored = await connect(service.url, KEY).read(id, "links { cost } wrap");
    assert.deepEqual(stored, { links: [{ cost: 9 }], wrap: "VERTICAL" });
  });

  test("a map file is sent as a grid, and --within as the squares near the target", async () => {
    writeFileSync(join(scratch, "depot.yaml"), rosYaml());
    writeFileSync(join(scratch, "map.pgm"), pgm(4, 1, [254, 254, 254, 0]));
    const { stdout } = await remotely("depot.yaml --metres --start -1,2 --target 0.9,2 --within 0.5 --smooth --json");
    const { id, metres } = JSON.parse(stdout);
    assert.deepEqual([metres.length, metres.smoothPath.length], [1, 2]);
    const stored = await connect(service.url, KEY).read(id, "rows targets { x }");
    assert.deepEqual(stored, { rows: ["0001"], targets: [{ x: 2 }] });
    assertRefused(await remotely("- --target 3,0 --within 1", "S011"), /was not stored; give a larger --within/);
  });

  test("what convert prints is accepted by createBoard", async () => {
    const { stdout } = await convert("- --exits >=right --link 0,0\t2,0\t5 --movement hex-odd-r", { input: "S>E" });
    const query = "mutation ($board: NewBoard!) { createBoard(board: $board, waitMs: 30000) { cost } }";
    const reply = await fetch(`${service.url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${KEY}` },
      body: JSON.stringify({ query, variables: { board: JSON.parse(stdout) } }),
    });
    assert.deepEqual(await reply.json(), { data: { createBoard: { cost: 2 } } });
  });

  test("no path is exit 1", async () => {
    const { status, stdout } = await remotely("- --json", "S1E");
    assert.deepEqual([status, JSON.parse(stdout).state], [1, "UNREACHABLE"]);
  });

  test("a path longer than one answer is paged", async () => {
    const args = "- --start 0,0 --target 500,500 --json";
    const { grid } = serpentine(501, 501);
    const [remote, local] = await Promise.all([remotely(args, grid), solve(args, { input: grid })]);
    const { steps, path } = JSON.parse(remote.stdout);
    assert.equal(steps, 126_000);
    assert.deepEqual(path, JSON.parse(local.stdout).path);
  });

  test("the service's refusals are passed on, and the key is never shown", async () => {
    const args = `- --server ${service.url}`;
    assertRefused(await solve(args, { input: MAZE }), /needs a key; give one with --key or PATHBOARD_KEY/);
    assertRefused(await solve(`${args} --key wrong`, { input: MAZE }), /^(?!.*wrong).*does not accept this key/);
    assertRefused(await solve(`${args} --key wrong\nkey`, { input: MAZE }), /^(?!.*wrong).*printable/);
    assertRefused(await remotely("--width 600 --height 600 --start a1 --target a2"), /the service says: .*MAX_SQUARES/);
  });
});

test("a server that misbehaves gets one plain line", async (t) => {
  const busy = { data: { board: { id: "7", settled: null } }, errors: [{ message: "too many are waiting" }] };
  const server = createServer((request, response) => {
    if (request.url === "/drops/graphql") request.socket.destroy();
    else if (request.url === "/moves/graphql") response.writeHead(307, { location: "/drops/graphql" }).end();
    else if (request.url === "/shouts/graphql") response.end(JSON.stringify({ errors: [{ message: "a\x1b[2J\nb" }] }));
    else if (request.url === "/busy/graphql") response.end(JSON.stringify(busy));
    else response.end("<html>");
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const ask = (path) => solve(`- --server http://127.0.0.1:${server.address().port}${path}`, { input: MAZE });
  assertRefused(await ask("/"), /did not answer as a Pathboard service does \(HTTP 200\)/);
  assertRefused(await ask("/moves"), /HTTP 307/);
  assertRefused(await ask("/drops"), /cannot reach http:\/\/127.0.0.1:\d+\/drops\/graphql: \w/);
  assertRefused(await ask("/busy"), /board 7 was stored, but the service says: too many are waiting/);
  assertRefused(await ask("/shouts"), /the service says: a \[2J b/);
});
