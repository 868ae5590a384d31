import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it } from "node:test";
import { freePort, startProcess } from "../support/processes.js";
import { needs } from "../support/programs.js";
import { startPostgres, startRedis } from "../support/servers.js";
import { buildWithoutDocker, type Stage } from "./image.js";
import { assertServes } from "./serves.js";
import { ROOT, shell } from "./shell.js";

async function readCompose(env = {}) {
  return JSON.parse(
    await shell(`${process.env.COMPOSE ?? "docker compose"} config --format json`, ROOT, { PORT: "", ...env }),
  );
}

describe("the compose file", () => {
  it("is valid, and publishes only the API, on loopback", async () => {
    const published = ({ services }: any) =>
      Object.entries<any>(services).flatMap(([name, { ports = [] }]) =>
        ports.map((port: any) => `${name} ${port.host_ip}:${port.published}`),
      );
    assert.deepEqual(published(await readCompose()), ["api 127.0.0.1:8080"]);
    assert.deepEqual(published(await readCompose({ PORT: "80" })), ["api 127.0.0.1:80"]);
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
const skip = process.getuid?.() === 0 ? needs("postgres", "redis-server").skip : !process.env.CI && "needs root";

describe("the image's own steps", { skip }, () => {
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

  it("leave a production-only install, whose default command serves and is healthy", async () => {
    assert.equal(existsSync(join(image.workdir, "node_modules/typescript")), false);
    const settings = { PORT: String(await freePort()) };
    assert.equal(await run(image.healthcheck, settings).exited, 1);
    const server = run([...image.entrypoint, ...image.command], settings);
    await assertServes(server);
    assert.equal(await run(image.healthcheck, settings).exited, 0);
    assert.equal(await server.kill("SIGTERM"), 0);
  });

  it("run the compose file's API and worker", async (test) => {
    // Before any server starts, since one left running would keep a failed run from ending.
    const { services } = await readCompose();
    const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
    test.after(() => Promise.all([postgres.stop(), redis.stop()]));
    const servers = { DATABASE_URL: await postgres.createDatabase(), REDIS_URL: redis.url };
    const ports = { api: { PORT: String(await freePort()) }, worker: { METRICS_PORT: String(await freePort()) } };
    const [api, worker] = Object.entries(ports).map(([name, port]) => {
      const settings = { ...services[name].environment, ...servers, ...port };
      return { child: run([...image.entrypoint, ...services[name].command], settings), settings };
    });
    await assertServes(api.child);
    for (const { child, settings } of [api, worker]) {
      assert.equal(await run(image.healthcheck, settings).exited, 0);
      assert.equal(await child.kill("SIGTERM"), 0);
    }
  });
});
