import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { eventually, scratchFolder, startProcess } from "../../../test/support/processes.js";
import { needs } from "../../../test/support/programs.js";
import { runSql, startPostgres, type Postgres } from "../../../test/support/servers.js";
import { openPostgres } from "../postgres.js";
import { negotiateTls } from "./tls.js";

const IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";

/** "encrypted" or "plain" with any warning, or the error. */
async function connect(url: string) {
  const warnings: string[] = [];
  try {
    const { client } = await negotiateTls(url, {}, (text) => warnings.push(text));
    const { rows } = await client.query(IS_ENCRYPTED).finally(() => client.end());
    return [rows[0].ssl ? "encrypted" : "plain", ...warnings].join(": ");
  } catch (error) {
    return `refused: ${(error as Error).message}`;
  }
}

describe("sslmode", needs("postgres", "openssl"), () => {
  const folder = scratchFolder();
  const [trusted, other] = [join(folder, "server.crt"), join(folder, "other.crt")];
  let postgres: Postgres;
  let url: string;

  before(async () => {
    for (const name of ["server", "other"]) {
      const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost";
      execFileSync("openssl", `${flags} -keyout ${name}.key -out ${name}.crt`.split(" "), {
        cwd: folder,
        stdio: "pipe",
      });
    }
    postgres = await startPostgres();
    url = await postgres.createDatabase();
  });
  after(() => postgres?.stop());

  async function check(cases: [query: string, expected: RegExp, host?: string][]) {
    for (const [query, expected, host = "localhost"] of cases) {
      assert.match(await connect(`${url.replace("127.0.0.1", host)}?${query}`), expected, `${host}?${query}`);
    }
  }

  it("without TLS on the server, connects only where libpq would", () =>
    check([
      ["", /^plain$/],
      ["sslmode=disable", /^plain$/],
      ["sslmode=allow", /^plain: .*not encrypted/],
      ["sslmode=prefer", /^plain: .*not encrypted, as sslmode=prefer allows/],
      ["sslmode=prefer&uselibpqcompat=true", /^plain$/],
      ...["sslmode=require", "sslmode=verify-ca", "sslmode=verify-full", "sslrootcert=system", "ssl=true"].map(
        (query): [string, RegExp] => [query, /^refused: .*does not support SSL/],
      ),
    ]));

  it("with TLS, verifies all that it can, and warns of what it cannot", async () => {
    for (const name of ["server.crt", "server.key"]) postgres.writeFile(name, readFileSync(join(folder, name), "utf8"));
    postgres.writeFile("postgresql.auto.conf", "ssl = on");
    postgres.writeFile("pg_hba.conf", "hostssl all all 127.0.0.1/32 trust");
    await runSql(url, "SELECT pg_reload_conf()");
    await eventually("TLS to be on", async () => (await connect(`${url}?sslmode=no-verify`)) === "encrypted");

    await check([
      ["sslmode=require", /^encrypted: .*cannot be verified.*sslmode=require allows/],
      ["sslmode=prefer", /^encrypted: .*cannot be verified/],
      ["", /^encrypted: .*cannot be verified.*without sslmode/],
      ["sslmode=require&uselibpqcompat=true", /^encrypted$/],
      ["ssl=no-verify", /^encrypted$/],
      ["sslmode=disable", /^refused: no pg_hba.conf entry/],
      ["sslmode=verify-full", /^refused: self.signed/],
      ["sslmode=verify-ca", /^refused: self.signed/],
      ["sslmode=requier", /^refused: self.signed/],
      ["ssl=true", /^refused: self.signed/],
      ["sslrootcert=system", /^refused: self.signed/],
      ["sslmode=require&sslrootcert=system", /^refused: self.signed/],
      [`sslmode=require&sslrootcert=${trusted}`, /^encrypted$/],
      [`sslmode=verify-full&sslrootcert=${trusted}`, /^encrypted$/],
      [`sslmode=require&sslrootcert=${other}`, /^refused: self.signed/],
      [`sslmode=verify-ca&sslrootcert=${other}`, /^refused: self.signed/],
      [`sslmode=require&sslrootcert=${trusted}`, /^encrypted: .*another host name/, "127.0.0.1"],
      [`sslmode=verify-ca&sslrootcert=${trusted}`, /^encrypted: .*another host name/, "127.0.0.1"],
      [`sslmode=verify-full&sslrootcert=${trusted}`, /^refused: Hostname\/IP does not match/, "127.0.0.1"],
    ]);
  });

  it("is read from PGSSLMODE when the URL has none", async (test) => {
    process.env.PGSSLMODE = "verify-full";
    test.after(() => delete process.env.PGSSLMODE);
    await check([
      ["", /^refused: self.signed/],
      ["sslmode=require", /^encrypted: /],
    ]);
  });

  it("holds for the connections of the pool and of the queue", async (test) => {
    const database = await openPostgres({ url: `${url}?sslmode=require`, connections: 1, timeoutMs: null });
    test.after(database.close);
    assert.deepEqual(await database.source.query(IS_ENCRYPTED), [{ ssl: true }]);
    assert.deepEqual((await (await database.openQueue?.())?.pool.query(IS_ENCRYPTED))?.rows, [{ ssl: true }]);
  });

  it("takes sslrootcert=system to mean the authorities that Node trusts", async () => {
    const script = `import { negotiateTls } from ${JSON.stringify(new URL("./tls.ts", import.meta.url))};
      await (await negotiateTls(process.argv[1], {}, console.error)).client.end();`;
    const target = `${url.replace("127.0.0.1", "localhost")}?sslmode=verify-full&sslrootcert=system`;
    const child = startProcess(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script, target], {
      env: { NODE_EXTRA_CA_CERTS: trusted },
    });
    assert.deepEqual([await child.exited, child.stderr], [0, ""]);
  });
});
