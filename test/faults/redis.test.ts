import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, type AddressInfo } from "node:net";
import { after, before, describe, it, type TestContext } from "node:test";
import { createServer } from "node:tls";
import { Redis } from "ioredis";
import { locateRedis } from "../../src/jobs/redis.js";
import { makeCertificates } from "../support/certificates.js";
import { readMetric } from "../support/client.js";
import { eventually, freePort } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { KNIGHT, openBoard } from "../support/samples.js";
import { startPostgres, startRedis, type Postgres } from "../support/servers.js";
import { startService, startWorker } from "../support/service.js";

const PASSWORD = "p@ss/word";
const CREDENTIALS = `:${encodeURIComponent(PASSWORD)}@`;
const SLOTS = 16384;

async function startNode(test: TestContext, settings: string[]) {
  const server = await startRedis([`requirepass ${PASSWORD}`, ...settings]);
  const client = new Redis(server.port, "127.0.0.1", { password: PASSWORD }).on("error", () => undefined);
  test.after(() => (client.disconnect(), server.stop()));
  return { ...server, client, address: `127.0.0.1:${server.port}` };
}

describe("Redis as teams run it", { ...needs("postgres", "redis-server"), concurrency: true }, () => {
  let postgres: Postgres;
  before(async () => (postgres = await startPostgres()));
  after(() => postgres?.stop());

  /** The worker's sweeper is all but off, so a board is solved only if its job arrives. */
  async function startPair(test: TestContext, apiUrl: string, workerUrl: string, more = {}) {
    const env = { DATABASE_URL: await postgres.createDatabase(), SWEEP_MS: "3600000", ...more };
    const [api, worker] = await Promise.all([
      startService({ role: "api", env: { ...env, REDIS_URL: apiUrl } }),
      startWorker({ ...env, REDIS_URL: workerUrl }),
    ]);
    test.after(() => Promise.all([api.child.kill(), worker.child.kill()]));
    return { api, worker };
  }

  it("carries jobs through a Cluster, named by its hosts or by one node's plain URL", async (test) => {
    const busPorts = [await freePort(), await freePort()];
    const nodes = await Promise.all(
      busPorts.map((port) => startNode(test, ["cluster-enabled yes", `cluster-port ${port}`])),
    );
    await nodes[0].client.call("CLUSTER", "ADDSLOTSRANGE", 0, SLOTS / 2 - 1);
    await nodes[1].client.call("CLUSTER", "ADDSLOTSRANGE", SLOTS / 2, SLOTS - 1);
    await nodes[0].client.call("CLUSTER", "MEET", "127.0.0.1", nodes[1].port, busPorts[1]);
    for (const { client } of nodes) {
      await eventually("the cluster", async () => (await client.cluster("INFO")).includes("cluster_state:ok"));
    }

    const hosts = nodes.map(({ address }) => address);
    const { api, worker } = await startPair(
      test,
      `redis://${CREDENTIALS}${hosts[0]}`,
      `redis+cluster://${CREDENTIALS}${hosts[1]},${hosts[0]}`,
    );
    for (const side of [8, 200, 1100]) assert.equal((await api.solve(openBoard(side), "steps")).steps, 2 * side - 2);
    assert.equal(await readMetric(worker.url, 'pathboard_claims_total{woken_by="queue"}'), 3);
    assert.doesNotMatch(api.child.stdout + worker.child.stdout, /"level":"(warn|error)"/);

    for (const address of hosts) {
      const found = await locateRedis(`redis://${CREDENTIALS}${address}`, assert.ifError);
      assert.ok("isCluster" in found);
      found.disconnect();
    }
  });

  it("carries jobs through a Sentinel's master, before and after a failover", async (test) => {
    const master = await startNode(test, ["repl-diskless-sync-delay 0"]);
    const replica = await startNode(test, [`replicaof 127.0.0.1 ${master.port}`, `masterauth ${PASSWORD}`]);
    await eventually("the replica", async () => (await master.client.info("replication")).includes("state=online"));
    const sentinel = await startNode(test, [
      `sentinel monitor boards 127.0.0.1 ${master.port} 1`,
      `sentinel auth-pass boards ${PASSWORD}`,
      "sentinel down-after-milliseconds boards 1500",
    ]);
    const url = `redis+sentinel://${CREDENTIALS}${sentinel.address}/boards/2?sentinelPassword=${encodeURIComponent(PASSWORD)}`;
    const { api, worker } = await startPair(test, url, url);
    assert.deepEqual(await api.solve(KNIGHT, "steps"), { steps: 6 });
    assert.match(await master.client.info("keyspace"), /db2:keys/);

    await master.stop();
    await eventually("the failover", async () => (await replica.client.info("replication")).includes("role:master"));
    assert.deepEqual(await api.solve(KNIGHT, "steps"), { steps: 6 });
    assert.equal(await readMetric(worker.url, 'pathboard_claims_total{woken_by="queue"}'), 2);

    await assert.rejects(
      locateRedis(`redis://${CREDENTIALS}${sentinel.address}`, assert.ifError),
      /names a Sentinel; write it as redis\+sentinel:/,
    );
  });

  it(
    "sends each server its name over TLS, alone, in a Cluster and as a Sentinel's master",
    needs("openssl"),
    async (test) => {
      const file = makeCertificates();
      /** Like a hosting provider's proxy, it drops a connection that names no server. */
      async function startProxy(port: number, needsName = true) {
        const [key, cert] = ["server.key", "server.crt"].map((name) => readFileSync(file(name)));
        const proxy = createServer({ key, cert }, (client) => {
          client.on("error", () => undefined);
          if (needsName && client.servername !== "localhost") client.destroy();
          else client.pipe(connect(port, "127.0.0.1").on("error", () => undefined)).pipe(client);
        });
        await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
        return (proxy.address() as AddressInfo).port;
      }

      const masterPort = await startProxy((await startNode(test, [])).port);
      const sentinel = await startNode(test, [
        "sentinel resolve-hostnames yes",
        "sentinel announce-hostnames yes",
        `sentinel monitor boards localhost ${masterPort} 1`,
      ]);
      const node = await startNode(test, ["cluster-enabled yes", `cluster-port ${await freePort()}`]);
      const announced = [
        "cluster-announce-hostname",
        "localhost",
        "cluster-announce-port",
        await startProxy(node.port),
      ];
      await node.client.call("CONFIG", "SET", "cluster-preferred-endpoint-type", "hostname", ...announced);
      await node.client.call("CLUSTER", "ADDSLOTSRANGE", 0, SLOTS - 1);

      const [host, password] = [`${CREDENTIALS}localhost`, `sentinelPassword=${encodeURIComponent(PASSWORD)}`];
      const seedPort = await startProxy(node.port);
      for (const [apiUrl, workerUrl] of [
        [
          `rediss://${host}:${masterPort}`,
          `rediss+sentinel://${host}:${await startProxy(sentinel.port, false)}/boards?${password}`,
        ],
        [`rediss://${host}:${seedPort}`, `rediss+cluster://${host}:${seedPort}`],
      ]) {
        const { api } = await startPair(test, apiUrl, workerUrl, { NODE_EXTRA_CA_CERTS: file("root.crt") });
        assert.deepEqual(await api.solve(KNIGHT, "steps"), { steps: 6 });
      }
    },
  );

  it("refuses a malformed URL without repeating it", () => {
    for (const [url, message] of [
      ["redis+sentinel://:secret@127.0.0.1:1", /must end with the master's name/],
      ["redis+sentinel://:secret@127.0.0.1:1/boards/first", /must end with the master's name/],
      ["redis+cluster://:secret@127.0.0.1:1,", /must list its hosts/],
      ["redis+cluster://:secret@127.0.0.1:port", /must list its hosts/],
      ["redis://:secret@127.0.0.1:1,127.0.0.1:2", /redis\+cluster:\/\/ or redis\+sentinel:\/\/ for several hosts/],
    ] as const) {
      assert.throws(
        () => locateRedis(url, assert.ifError),
        (error: Error) => message.test(error.message) && !error.message.includes("secret"),
      );
    }
  });
});
