import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { freePort, startProcess } from "../support/processes.js";
import { needs, skipWithout } from "../support/programs.js";
import { runSql, startPostgres, startRedis } from "../support/servers.js";
import { buildWithoutDocker, type Stage } from "./image.js";
import { ROOT, assertServes, shell } from "./support.js";

const COMPOSE = process.env.COMPOSE ?? "docker compose";
const NEEDS_COMPOSE =
  spawnSync(`${COMPOSE} version`, { shell: true }).status === 0 ? {} : skipWithout("Docker Compose");

async function readCompose(env = {}) {
  return JSON.parse(await shell(`${COMPOSE} config --format json`, ROOT, { PORT: "", LISTEN_PORT: "", ...env }));
}

/** Does what the postgres image does with its settings: a user who needs a password, and a database of the same name. */
async function createUser(url: string, { POSTGRES_USER: user, POSTGRES_PASSWORD: password }: Record<string, string>) {
  await runSql(url, `CREATE ROLE ${user} LOGIN PASSWORD '${password}'`);
  await runSql(url, `CREATE DATABASE ${user} OWNER ${user}`);
  const [{ hba_file: file }] = await runSql(url, "SHOW hba_file");
  writeFileSync(file, `host all ${user} all scram-sha-256\n${readFileSync(file, "utf8")}`);
  await runSql(url, "SELECT pg_reload_conf()");
}

describe("the compose file", NEEDS_COMPOSE, () => {
  it("is valid, and publishes only the API, on loopback", async () => {
    const published = ({ services }: any) =>
      Object.entries<any>(services).flatMap(([name, { ports = [] }]) =>
        ports.map((port: any) => `${name} ${port.host_ip}:${port.published}`),
      );
    assert.deepEqual(published(await readCompose()), ["api 127.0.0.1:8080"]);
    assert.deepEqual(published(await readCompose({ PORT: "80" })), ["api 127.0.0.1:80"]);
    assert.deepEqual(published(await readCompose({ LISTEN_PORT: "81" })), ["api 127.0.0.1:81"]);
  });

  it("checks each service's health, and keeps Postgres on a volume", async () => {
    const { services } = await readCompose();
    assert.deepEqual(
      Object.keys(services).filter((name) => services[name].healthcheck),
      ["api", "postgres", "redis", "worker"],
    );
    assert.equal(services.postgres.volumes[0].type, "volume");
  });
});

// The steps give a folder to the image's user, and the programs run as that user.
const NEEDS_ROOT = process.getuid?.() === 0 ? needs("postgres", "redis-server") : skipWithout("root");

describe("the image's own steps", NEEDS_ROOT, () => {
  let image: Stage;
  before(async () => (image = await buildWithoutDocker()));

  function run([program, ...args]: string[], settings: object) {
    const [uid, gid] = String(image.user).split(":").map(Number);
    assert.ok(uid > 0, "the image runs as root");
    const env = {
      PATH: process.env.PATH,
      ...image.env,
      DATA_DIR: join(image.root, image.env.DATA_DIR),
      HOST: "127.0.0.1",
      ...settings,
    };
    return startProcess(program, args, { cwd: image.workdir, uid, gid, env });
  }

  it("put the data folder on a volume", () => assert.equal(image.volume, image.env.DATA_DIR));

  it("leave a production-only install, whose default command serves on LISTEN_PORT and is healthy", async () => {
    assert.equal(existsSync(join(image.workdir, "node_modules/typescript")), false);
    const settings = { LISTEN_PORT: String(await freePort()), METRICS_PORT: String(await freePort()) };
    // The image must not override this, or the checks below would use another port.
    assert.equal(image.env.PORT, undefined);
    assert.equal(await run(image.healthcheck, settings).exited, 1);
    const server = run([...image.entrypoint, ...image.command], settings);
    assert.equal(await assertServes(server), `http://127.0.0.1:${settings.LISTEN_PORT}`);
    assert.equal(await run(image.healthcheck, settings).exited, 0);
    assert.equal(await server.kill("SIGTERM"), 0);
  });

  it("run the compose file's API and worker, with a password unfit for a URL", NEEDS_COMPOSE, async (test) => {
    // Before any server starts, since one left running would keep a failed run from ending.
    const { services } = await readCompose({ POSTGRES_PASSWORD: "a/b#c?d@e%f g" });
    const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    test.after(() => Promise.all([postgres.stop(), redis.stop()]));
    await createUser(await postgres.createDatabase(), services.postgres.environment);
    const ports = {
      api: { PORT: String(await freePort()) },
      worker: { PORT: String(await freePort()), METRICS_PORT: String(await freePort()) },
    };
    const [api, worker] = Object.entries(ports).map(([name, port]) => {
      const { environment } = services[name];
      const DATABASE_URL = environment.DATABASE_URL.replace("@postgres:5432/", `@127.0.0.1:${postgres.port}/`);
      assert.match(DATABASE_URL, /@127\.0\.0\.1:/);
      const settings = { ...environment, DATABASE_URL, REDIS_URL: redis.url, ...port };
      return { child: run([...image.entrypoint, ...services[name].command], settings), settings };
    });
    await assertServes(api.child);
    for (const { child, settings } of [api, worker]) {
      assert.equal(await run(image.healthcheck, settings).exited, 0);
      assert.equal(await child.kill("SIGTERM"), 0);
    }
  });
});
