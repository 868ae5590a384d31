// Boards that are large in something other than their squares, and statements about many rows.
import assert from "node:assert/strict";
import { copyBoard, linkedBoard, oneWayLegend } from "../../test/api/large-lists.js";
import { connect, type Client } from "../../test/support/client.js";
import { KNIGHT, at, openBoard } from "../../test/support/samples.js";
import { runSql } from "../../test/support/servers.js";
import { startService } from "../../test/support/service.js";
import { figure } from "../print.js";
import { POSTGRES, countIn, peakMegabytes, printTable, startProber, timeMs, untilAllFinal } from "./tools.js";

interface Load {
  /** Stored first. Its id is 1. */
  readonly board: object;
  readonly copies?: number;
  /** SQL for the columns in which the copies differ. */
  readonly changes?: Record<string, string>;
  readonly run: (client: Client, databaseUrl: string) => Promise<unknown>;
}

const atOnce = (length: number, send: (index: number) => Promise<unknown>) =>
  Promise.all(Array.from({ length }, (_, index) => send(index)));
const route = (ends: string) => `routes(between: [{start: {x: 0, y: 0}, ${ends}}]) { state }`;

const LONG_LEGENDS = { board: { ...openBoard(2, 1), legend: oneWayLegend(254) }, copies: 9999 };
const ID_LIST = "boardConnection(first: 10000) { nodes { id } }";

const LOADS: Record<string, Load> = {
  "the ids of 10,000 boards with 254 one-way symbols": {
    ...LONG_LEGENDS,
    run: (client) => client.query(`{ ${ID_LIST} }`),
  },
  "the same under eight aliases": {
    ...LONG_LEGENDS,
    run: (client) => client.query(`{ ${[..."abcdefgh"].map((alias) => `${alias}: ${ID_LIST}`).join(" ")} }`),
  },
  "solving 256 boards of 128×128 with 90,000 links": {
    board: linkedBoard(90_000),
    copies: 255,
    async run(client, databaseUrl) {
      await runSql(databaseUrl, "UPDATE boards SET state = 'PENDING' WHERE owner = 'busy'");
      await untilAllFinal(client);
      assert.equal(await countIn(client, "SOLVED"), 256);
    },
  },
  "50 requests for a route on such a board": {
    board: linkedBoard(90_000),
    run: (client) => atOnce(50, (y) => client.read("1", route(`target: {x: 127, y: ${y}}`))),
  },
  "50 name searches among 200,000 boards": {
    board: KNIGHT,
    copies: 199_999,
    changes: { name: "'board ' || copy" },
    run: (client) =>
      atOnce(50, (index) => client.query(`{ boardConnection(search: "absent ${index}") { totalCount } }`)),
  },
  "4 routes with within: 2890 on 4096×4096": {
    board: openBoard(4096),
    run: (client) => atOnce(4, () => client.read("1", route("target: {x: 2048, y: 2048}, within: 2890"))),
  },
  "4 routes with agentRadius: 3000 and a blocked square on 4096×4096": {
    board: { ...openBoard(4096), agentRadius: 3000, target: at(1, 1) },
    run: (client) => atOnce(4, () => client.read("1", route("target: {x: 9, y: 9}, blocked: [{x: 4095, y: 4095}]"))),
  },
};

export async function measureSizes() {
  const rows = [["", "peak MB", "another key's longest wait, ms", "seconds"]];
  for (const [name, { board, copies = 0, changes, run }] of Object.entries(LOADS)) {
    const store = await POSTGRES.prepare();
    const env = { ...store.env, API_KEYS: "busy:busy,other:other" };
    // Another process stores the board, so that the peak belongs to the load alone.
    const loader = await startService({ env });
    await connect(loader.url, "busy").solve(board, "id");
    await loader.stop();
    await copyBoard(store.env.DATABASE_URL, "1", copies, changes);
    for (const statement of ["VACUUM ANALYZE boards", "CHECKPOINT"]) await runSql(store.env.DATABASE_URL, statement);

    const service = await startService({ env });
    const prober = startProber(service.url, "other");
    await prober.takeLongestWait();
    const ms = await timeMs(() => run(connect(service.url, "busy"), store.env.DATABASE_URL));
    rows.push([name, ...[peakMegabytes(service.child.pid), await prober.takeLongestWait(), ms / 1000].map(figure)]);
    await prober.stop();
    await service.stop();
    await store.stop();
  }
  printTable("One key's load, on Postgres", [...rows, ["target", "< 1,000; the first < 400", "< 2,000", ""]]);
}
