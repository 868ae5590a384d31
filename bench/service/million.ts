import { claimJobs } from "../../dist/src/store/claims.js";
import { BOARDS } from "../../dist/src/store/tables.js";
import { openPostgres } from "../../dist/src/store/postgres.js";
import { KNIGHT, seededRandom } from "../../test/support/samples.js";
import { runSql } from "../../test/support/servers.js";
import { startService } from "../../test/support/service.js";
import { figure } from "../print.js";
import { POSTGRES_AND_REDIS, medianMs, post, printTable } from "./tools.js";

const COPIED = `owner, width, height, legend, "squareCost", movement, start, target, state, steps, cost, moves, lane`;

/** Whether reading and sweeping cost more when much is stored. */
export async function measureMillion() {
  const { env, stop } = await POSTGRES_AND_REDIS.prepare();
  const service = await startService({ env });
  const database = await openPostgres({ url: env.DATABASE_URL, connections: 1, timeoutMs: null });
  const random = seededRandom(1);
  await service.solve(KNIGHT, "id");
  let stored = 1;

  const ask = (query: string, variables = {}) => post(service.url, JSON.stringify({ query, variables }));
  const page =
    "query ($after: String, $state: SolveState) { boardConnection(after: $after, state: $state) { nodes { id steps } } }";
  const cursor = () => Buffer.from(`boardConnection///${random(stored - 50)}`).toString("base64url");
  const WORK: Record<string, () => Promise<unknown>> = {
    board: () => ask("query ($id: ID!) { board(id: $id) { state path { x y } } }", { id: 1 + random(stored) }),
    "boardConnection, 50 from anywhere": () => ask(page, { after: cursor() }),
    "the same, in the commonest state": () => ask(page, { after: cursor(), state: "SOLVED" }),
    "the same, in a state that none has": () => ask(page, { state: "FAILED" }),
    "the sweeper's look at one lane": () =>
      claimJobs(database.source, BOARDS, { lane: "small", limit: 256, leaseMs: 6000, takeExpired: true }),
    totalCount: () => ask("{ boardConnection(first: 0) { totalCount } }"),
  };

  const rows = Object.keys(WORK).map((name) => [name]);
  for (const count of [1000, 1_000_000]) {
    const copy = `INSERT INTO boards (${COPIED}) SELECT ${COPIED} FROM boards, generate_series(1, $1) WHERE id = 1`;
    await runSql(env.DATABASE_URL, copy, [count - stored]);
    // What autovacuum and the checkpointer would do in their own time, in the middle of the measure.
    for (const statement of ["VACUUM ANALYZE boards", "CHECKPOINT"]) await runSql(env.DATABASE_URL, statement);
    stored = count;
    for (const [index, [name, work]] of Object.entries(WORK).entries()) {
      const times = name === "totalCount" ? 15 : 500;
      await medianMs(times, work);
      rows[index].push(figure(await medianMs(times, work)));
    }
  }
  await Promise.all([service.stop(), database.close()]);
  await stop();
  printTable("Median ms by the number of boards stored", [["", "1,000", "1,000,000"], ...rows]);
}
