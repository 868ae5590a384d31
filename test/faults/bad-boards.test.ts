import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { connect } from "../support/client.js";
import { eventually } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, MAZE, at, openBoard } from "../support/samples.js";
import { runSql, startPostgres } from "../support/servers.js";
import { startService } from "../support/service.js";
import { startCluster, type Cluster } from "./cluster.js";
import { assertNothingLostOrStale, createLedger } from "./ledger.js";
import { SABOTAGE, sabotagedBoard } from "./sabotage.js";

const CREATE_MANY = "mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { id version name } }";

describe("boards that harm their worker", needs("postgres", "redis-server"), () => {
  let cluster: Cluster;
  before(
    async () =>
      (cluster = await startCluster({
        SOLVE_TIMEOUT_MS: "1000",
        MAX_ATTEMPTS: "3",
        LEASE_MS: "1000",
        SWEEP_MS: "200",
      })),
  );
  after(() => cluster?.stop());

  const REASONS = {
    endless: /^gave up after 1 attempt: .*deadline of 1,000 ms \(SOLVE_TIMEOUT_MS\)$/,
    killsThread: /^gave up after 3 attempts: the solve ended its thread$/,
    killsProcess: /^gave up after 3 attempts: the worker stopped during the solve$/,
  };
  for (const [kind, reason] of Object.entries(REASONS)) {
    it(`one that ${kind === "endless" ? "never ends" : kind} is FAILED, its batch is solved, and an update queues it again`, async () => {
      const [api] = cluster.apis;
      const ledger = createLedger();
      const boards = [sabotagedBoard(kind as keyof typeof REASONS), ledger.named(KNIGHT), ledger.named({ grid: MAZE })];
      const [{ id }, ...neighbours] = (await api.query(CREATE_MANY, { boards })).createBoards;
      neighbours.forEach(ledger.acknowledge);

      const failed = await eventually(
        "the board to fail",
        async () => {
          await cluster.restartEnded();
          const board = await api.read(id, "state failure path { x }");
          return board.state === "PENDING" ? undefined : board;
        },
        60_000,
      );
      assert.deepEqual([failed.state, failed.path], ["FAILED", []]);
      assert.match(failed.failure, reason);
      await assertNothingLostOrStale(ledger, api);
      assert.deepEqual(await api.update({ id, grid: MAZE }, "failure settled { steps }"), {
        failure: null,
        settled: { steps: 7 },
      });
    });
  }

  it("one that passes its deadline is solved once, even in a batch", async () => {
    const [api] = cluster.apis;
    const boards = [sabotagedBoard("endlessAndMedium"), openBoard(200)];
    const [{ id }, other] = (await api.query(CREATE_MANY, { boards })).createBoards;
    assert.deepEqual(await api.read(other.id, "settled(timeoutMs: 30000) { steps }"), { settled: { steps: 398 } });
    assert.match((await api.read(id, "settled(timeoutMs: 30000) { failure }")).settled.failure, REASONS.endless);
    const starts = cluster.workers.flatMap(({ child }) => child.stderr.match(/endlessAndMedium/g) ?? []);
    assert.equal(starts.length, 1);
  });

  it("a backlog of huge ones does not hold up small ones", async () => {
    const [api] = cluster.apis;
    const huge = { ...openBoard(4096), movement: "CUSTOM", offsets: [at(1, 0), at(0, 1)] };
    for (let batch = 0; batch < 4; batch++) await api.query(CREATE_MANY, { boards: Array(15).fill(huge) });
    assert.deepEqual(await Promise.all([KNIGHT, openBoard(500)].map((board) => api.solve(board, "steps"))), [
      { steps: 6 },
      { steps: 998 },
    ]);
    const { boardConnection } = await api.query("{ boardConnection(state: PENDING) { totalCount } }");
    assert.ok(boardConnection.totalCount > 30, `only ${boardConnection.totalCount} of 60 huge boards still wait`);
  });
});

describe("a worker with one thread, and a key whose boards never end", needs("postgres"), () => {
  it("solves another key's large boards meanwhile, and gives the first key no second thread", async (test) => {
    const postgres = await startPostgres();
    const DATABASE_URL = await postgres.createDatabase();
    const env = { DATABASE_URL, API_KEYS: "ada:a,bob:b,cy:c", THREADS: "1", SWEEP_MS: "50", ...SABOTAGE };
    const service = await startService({ env });
    test.after(() => service.child.kill().finally(postgres.stop));
    const [ada, ...others] = ["a", "b", "c"].map((key) => connect(service.url, key));
    await ada.query(CREATE_MANY, { boards: Array(3).fill(sabotagedBoard("endlessAndLarge")) });
    const boards = await Promise.all(others.map((other) => other.solve(openBoard(1100), "steps")));
    assert.deepEqual(boards, [{ steps: 2198 }, { steps: 2198 }]);
    assert.deepEqual(
      await runSql(DATABASE_URL, "SELECT state, attempts FROM boards WHERE owner = 'ada' ORDER BY attempts"),
      [0, 0, 1].map((attempts) => ({ state: "PENDING", attempts })),
    );
  });
});
