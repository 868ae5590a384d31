import { claimJobs } from "../../dist/src/store/claims.js";
import { BOARDS } from "../../dist/src/store/tables.js";
import { openPostgres } from "../../dist/src/store/postgres.js";
import { KNIGHT, seededRandom } from "../../test/support/samples.js";
import { runSql } from "../../test/support/servers.js";
import { startService } from "../../test/support/service.js";
import { figure } from "../print.js";
import { POSTGRES_AND_REDIS, median, post, printTable, timeMs } from "./tools.js";

const COPIED = `owner, width, height, legend, "squareCost", movement, start, target, state, steps, cost, moves, lane`;
const PAGE = 50;
const LIST = `query ($after: String, $state: SolveState, $where: BoardFilter, $order: BoardOrder! = OLDEST) {
  boardConnection(after: $after, state: $state, where: $where, order: $order) { nodes { id steps } } }`;
const random = seededRandom(1);

/** Boards are created a second apart. All have one label, and each user's label is on 100 boards spread over the table. */
async function startStore(count: number) {
  const { env, stop } = await POSTGRES_AND_REDIS.prepare();
  const service = await startService({ env });
  const database = await openPostgres({ url: env.DATABASE_URL, connections: 1, timeoutMs: null });
  const users = count / 100;
  await service.solve(KNIGHT, "id");
  for (const statement of [
    `INSERT INTO boards (${COPIED}, "updatedAt", labels)
     SELECT ${COPIED}, to_timestamp(n), ARRAY['all', 'user:' || n % ${users}]
     FROM boards, generate_series(2, ${count + 1}) AS n WHERE id = 1`,
    "DELETE FROM boards WHERE id = 1",
    // What autovacuum and the checkpointer would do in their own time, in the middle of the measure.
    "VACUUM ANALYZE",
    "CHECKPOINT",
  ]) {
    await runSql(env.DATABASE_URL, statement);
  }

  const ask = (query: string, variables = {}) => post(service.url, JSON.stringify({ query, variables }));
  async function page(variables: object) {
    const { length } = (await ask(LIST, variables)).match(/"id"/g) ?? [];
    if (length !== PAGE) throw new Error(`a page has ${length} boards: ${JSON.stringify(variables)}`);
  }
  const anyId = () => 2 + random(count - 2 * PAGE);
  const cursor = () => Buffer.from(`boardConnection///${anyId()}`).toString("base64url");
  const timeOf = (id: number) => new Date(id * 1000);
  const user = () => `user:${random(users)}`;
  const total = (where = "{}") => ask(`{ boardConnection(first: 0, where: ${where}) { totalCount } }`);
  const work: Record<string, () => Promise<unknown>> = {
    board: () => ask("query ($id: ID!) { board(id: $id) { state path { x y } } }", { id: anyId() }),
    "a page from anywhere": () => page({ after: cursor() }),
    "the same, in the commonest state": () => page({ after: cursor(), state: "SOLVED" }),
    "the same, in a state that none has": () => ask(LIST, { state: "FAILED" }),
    "by ids": () => page({ where: { ids: Array.from({ length: 2 * PAGE }, anyId) } }),
    "by a rare label": () => page({ where: { labels: [user()] } }),
    "by a label that all have": () => page({ after: cursor(), where: { labels: ["all"] } }),
    "by both": () => page({ where: { labels: ["all", user()] } }),
    "by the common label and a recent time": () =>
      page({ where: { labels: ["all"], updatedAfter: timeOf(count - PAGE) } }),
    "updated before any time": () => page({ where: { updatedBefore: timeOf(anyId() + PAGE) } }),
    "updated after any time": () => page({ where: { updatedAfter: timeOf(anyId()) } }),
    "updated last, oldest first": () => page({ where: { updatedAfter: timeOf(count - PAGE) } }),
    "updated first, newest first": () => page({ order: "NEWEST", where: { updatedBefore: timeOf(2 + PAGE) } }),
    "the sweeper's look at one lane": () =>
      claimJobs(database.source, BOARDS, { lane: "small", limit: 256, leaseMs: 6000, takeExpired: true }),
    totalCount: () => total(),
    "totalCount of a label that all have": () => total('{ labels: "all" }'),
    "totalCount of a time that all meet": () => total('{ updatedAfter: "1970-01-01T00:00:00Z" }'),
  };
  return { work, stop: () => Promise.all([service.stop(), database.close()]).then(stop) };
}

/** Whether reading and sweeping cost more when much is stored. */
export async function measureMillion() {
  const stores = [await startStore(1000), await startStore(1_000_000)];
  const rows = [["", "1,000", "1,000,000", "ratio"]];
  for (const name of Object.keys(stores[0].work)) {
    const times = name.startsWith("totalCount") ? 3 : 300;
    const samples: number[][] = [[], []];
    // The two take turns, so that other load on the machine affects both equally. The first half warms them up.
    for (let turn = 0; turn < 2 * times; turn++) {
      for (const [index, { work }] of stores.entries()) samples[index].push(await timeMs(work[name]));
    }
    const [few, many] = samples.map((all) => median(all.slice(times)));
    rows.push([name, figure(few), figure(many), `${figure(many / few)}×`]);
  }
  for (const { stop } of stores) await stop();
  printTable(`Median ms by the number of boards stored, for pages of ${PAGE}`, rows);
}
