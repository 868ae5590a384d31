import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { connect as connectTcp, createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { promisify } from "node:util";
import { openPostgres } from "../../src/store/postgres.js";
import { readParameters } from "../../src/store/postgres/parameters.js";
import { negotiateTls } from "../../src/store/postgres/tls.js";
import { makeCertificates } from "../support/certificates.js";
import { scratchFolder } from "../support/processes.js";
import { findProgram, needs } from "../support/programs.js";
import { runSql, startPgBouncer, startPostgres, type Postgres } from "../support/servers.js";
import { runPathboard, type Env } from "../support/service.js";

const IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
const HBA = `
  local all all trust
  hostssl all secure all trust
  hostnossl all clear all trust
  hostssl all holder all cert
  host all scram all scram-sha-256
  host all hashed all md5
  host all told all password
  host all test all trust`;

/** "encrypted" or "plain" with any warnings, or "refused" with the error. */
async function connect(url: string, env: Env) {
  const [warnings, saved] = [[] as string[], process.env];
  process.env = env;
  try {
    const { client } = await negotiateTls(readParameters(url), (text) => warnings.push(text));
    const { rows } = await client.query(IS_ENCRYPTED).finally(() => client.end());
    return [rows[0].ssl ? "encrypted" : "plain", ...warnings].join(": ");
  } catch (error) {
    return `refused: ${(error as Error).message}`;
  } finally {
    process.env = saved;
  }
}

function connectWithPsql(url: string, env: Env) {
  return promisify(execFile)(findProgram("psql") as string, ["-XAtwc", IS_ENCRYPTED, url], { env }).then(
    ({ stdout }) => (stdout.trim() === "t" ? "encrypted" : "plain"),
    () => "refused",
  );
}

describe("TLS to Postgres", needs("postgres", "psql", "pgbouncer", "openssl"), () => {
  const HOME = scratchFolder();
  let file: (name: string) => string;
  let postgres: Postgres;
  let database: string;

  /** `text` is `user@host?query`, and each part is optional. A value that starts with `./` is a file. */
  function urlOf(text: string, port = postgres.port) {
    const [, user = "test", host, query = ""] = /^(?:(.*)@)?([^?]*)(?:\?(.*))?$/.exec(text) ?? [];
    const parameters = query && `?${query.replaceAll("./", file("/"))}`;
    return `postgres://${user}@${host || "localhost"}:${port}/${database}${parameters}`;
  }

  async function restart(settings: string[]) {
    postgres.writeFile("postgresql.auto.conf", settings.join("\n"));
    await postgres.stop();
    await postgres.start();
  }
  const turnTlsOn = () => restart(["ssl = on", "ssl_ca_file = 'root.crt'"]);

  before(async () => {
    file = makeCertificates();
    postgres = await startPostgres();
    const url = await postgres.createDatabase();
    database = new URL(url).pathname.slice(1);
    await runSql(
      url,
      `CREATE USER secure SUPERUSER; CREATE USER clear; CREATE USER holder; CREATE USER scram PASSWORD 'secret';
       CREATE USER told PASSWORD 'secret'; SET password_encryption = md5; CREATE USER hashed PASSWORD 'secret'`,
    );
    for (const name of ["server.crt", "server.key", "root.crt"]) {
      postgres.writeFile(name, readFileSync(file(name), "utf8"));
    }
    postgres.writeFile("pg_hba.conf", HBA);
    await restart([]);
  });
  after(() => postgres?.stop());

  type Case = [url: string, expected: RegExp, env?: Env];

  /** Checks each case, and that psql has the same outcome unless the difference is one that the manual lists. */
  async function check(cases: Case[], { likePsql = true, port = postgres.port } = {}) {
    for (const [text, expected, more] of cases) {
      const [url, env] = [urlOf(text, port), { HOME, ...more }];
      const outcome = await connect(url, env);
      const name = `${text} ${JSON.stringify(more)}: ${outcome}`;
      assert.match(outcome, expected, name);
      if (likePsql) assert.equal(await connectWithPsql(url, env), outcome.split(":")[0], name);
    }
  }

  it("without TLS on the server, connects where psql does", () =>
    check([
      ["", /^plain$/],
      ["", /^plain$/, { PGSSLROOTCERT: file("root.crt") }],
      ["?sslmode=disable", /^plain$/],
      ["?sslmode=allow", /^plain: .*not encrypted/],
      ["?sslmode=prefer", /^plain: .*not encrypted, as sslmode=prefer allows/],
      ["nobody@", /^refused: no pg_hba.conf entry/],
      ["scram:secret@?channel_binding=require", /^refused: channel_binding=require needs/],
      ["", /^refused: .*does not support SSL/, { PGSSLMODE: "require" }],
      ...["sslmode=require", "sslmode=verify-ca", "sslmode=verify-full", "ssl=true"].map((query): Case => [
        `?${query}`,
        /^refused: .*does not support SSL/,
      ]),
    ]));

  it("without sslmode, follows a server that gains TLS and loses it", async (test) => {
    const { client, Client } = await negotiateTls(readParameters(urlOf("")), assert.fail);
    await client.end();
    test.after(turnTlsOn);
    async function tryAs(user: string) {
      const next = new Client({ user }).on("error", () => undefined);
      const outcome = next.connect().then(async () => (await next.query(IS_ENCRYPTED)).rows[0].ssl, String);
      return outcome.finally(() => next.end());
    }
    await turnTlsOn();
    assert.match(await tryAs("secure"), /no pg_hba.conf entry/);
    assert.equal(await tryAs("secure"), true);
    await restart([]);
    assert.match(await tryAs("test"), /does not support SSL/);
    assert.equal(await tryAs("test"), false);
  });

  it("encrypts when the server offers it, and verifies what psql does", () =>
    check([
      ["", /^encrypted$/],
      ["secure@", /^encrypted$/],
      ["clear@", /^plain: .*because TLS failed: .*pg_hba.conf/],
      ["scram:wrong@", /^refused: password authentication failed for user "scram"$/],
      [`?host=${postgres.socketFolder}&sslmode=verify-full`, /^plain$/],
      ["?sslmode=disable", /^plain$/],
      ["?sslmode=prefer", /^encrypted: .*cannot be verified/],
      ["secure@?sslmode=allow", /^encrypted: .*cannot be verified/],
      ["?sslmode=require", /^encrypted: .*cannot be verified.*sslmode=require allows/],
      ["?sslmode=require", /^encrypted: /, { PGSSLMODE: "verify-full" }],
      ["secure@?sslmode=disable", /^refused: no pg_hba.conf entry/],
      ["clear@?sslmode=require", /^refused: .*pg_hba.conf/],
      ...["verify-ca", "verify-full", "requier"].map((mode): Case => [`?sslmode=${mode}`, /^refused: self.signed/]),
      ["", /^refused: self.signed/, { PGSSLMODE: "verify-full" }],
      ["?sslmode=require&sslrootcert=./root.crt", /^encrypted$/],
      ["?sslmode=verify-full&sslrootcert=./root.crt", /^encrypted$/],
      ["?sslmode=require&sslrootcert=./other.crt", /^refused: self.signed/],
      ["?sslmode=verify-ca&sslrootcert=./other.crt", /^refused: self.signed/],
      ["?sslmode=prefer&sslrootcert=./other.crt", /^plain: .*because TLS failed: self.signed/],
      ["127.0.0.1?sslmode=require&sslrootcert=./root.crt", /^encrypted: .*another host name/],
      ["127.0.0.1?sslmode=verify-ca&sslrootcert=./root.crt", /^encrypted: .*another host name/],
      ["127.0.0.1?sslmode=verify-full&sslrootcert=./root.crt", /^refused: Hostname\/IP does not match/],
    ]));

  it("finds certificates through the environment and in ~/.postgresql", () => {
    const [root, other, missing] = ["root.crt", "other.crt", "missing"].map(file);
    const client = { PGSSLCERT: file("client.crt"), PGSSLKEY: file("client.key") };
    function homeWith(files: Record<string, string>) {
      const folder = join(scratchFolder(), ".postgresql");
      mkdirSync(folder);
      for (const [name, source] of Object.entries(files)) copyFileSync(file(source), join(folder, name));
      return { HOME: join(folder, "..") };
    }
    const full = homeWith({ "root.crt": "root.crt", "postgresql.crt": "client.crt", "postgresql.key": "client.key" });
    return check([
      ["?sslmode=verify-full", /^encrypted$/, { PGSSLROOTCERT: root }],
      ["?sslmode=verify-full&sslrootcert=./root.crt", /^encrypted$/, { PGSSLROOTCERT: other }],
      ["?sslmode=require", /^refused: self.signed/, { PGSSLROOTCERT: other }],
      ["127.0.0.1", /^encrypted$/, { PGSSLROOTCERT: root }],
      ["", /^plain: .*because TLS failed/, { PGSSLROOTCERT: other }],
      ["", /^plain: .*because TLS failed: EISDIR/, { PGSSLROOTCERT: HOME }],
      ["secure@", /^refused: self.signed.*; and without TLS, no pg_hba.conf entry/, { PGSSLROOTCERT: other }],
      ["?sslmode=require", /^encrypted: ignoring sslrootcert \(PGSSLROOTCERT\)/, { PGSSLROOTCERT: missing }],
      ["?sslmode=verify-ca", /^refused/, { PGSSLROOTCERT: missing }],
      ["?sslmode=disable", /^plain$/, { PGSSLROOTCERT: missing }],
      ["holder@", /^refused: .*requires a valid client certificate/],
      ["holder@", /^encrypted$/, client],
      ["holder@?sslmode=require&sslcert=./client.crt&sslkey=./client.key", /^encrypted: /],
      ["holder@?sslpassword=sesame", /^encrypted$/, { ...client, PGSSLKEY: file("locked.key") }],
      ["holder@?sslpassword=wrong", /^refused/, { ...client, PGSSLKEY: file("locked.key") }],
      ["", /^encrypted: ignoring sslcert/, { PGSSLCERT: missing, PGSSLKEY: missing }],
      ["holder@?sslmode=verify-full", /^encrypted$/, full],
      ["?sslmode=require", /^refused: self.signed/, homeWith({ "root.crt": "other.crt" })],
      [
        "?sslmode=require",
        /^refused: .*revoked/,
        homeWith({ "root.crt": "root.crt", "root.crl": "revoked/server.crl" }),
      ],
    ]);
  });

  it("refuses a revoked certificate", () => {
    const verified = "?sslmode=verify-full&sslrootcert=./root.crt";
    return check([
      [`${verified}&sslcrl=./revoked/server.crl`, /^refused: certificate revoked/],
      [verified, /^refused: certificate revoked/, { PGSSLCRL: file("revoked/server.crl") }],
      [`${verified}&sslcrldir=./revoked`, /^refused: certificate revoked/],
      [`${verified}&sslcrldir=${HOME}`, /^refused: sslcrldir .* has no revocation list/],
      [`${verified}&sslcrl=./empty.crl`, /^encrypted$/],
      [`${verified}&sslcrl=./two.crl`, /^encrypted$/],
      [`${verified}&sslcrl=./other.crl`, /^refused: unable to get certificate CRL/],
      [`${verified}&sslcrl=./missing`, /^encrypted: .*revoked certificates are accepted/],
      ["?sslmode=require&sslcrl=./revoked/server.crl", /^encrypted: revoked certificates are accepted/],
    ]);
  });

  it("under channel_binding=require, logs in only with a bound SCRAM", () =>
    check([
      ["scram:secret@?channel_binding=require", /^encrypted$/],
      ["scram:wrong@?channel_binding=require&sslmode=require", /^refused: password authentication failed/],
      ["scram:secret@?channel_binding=require&sslmode=disable", /^refused: channel_binding=require needs/],
      ["scram:secret@?channel_binding=required", /^refused: .*must be disable, prefer or require/],
      ...["test", "hashed:secret", "told:secret"].flatMap((user): Case[] => [
        [`${user}@?channel_binding=prefer`, /^encrypted$/],
        [`${user}@?channel_binding=require`, /^refused: channel_binding=require needs/],
        [`${user}@`, /^refused: channel_binding=require needs/, { PGCHANNELBINDING: "require" }],
      ]),
    ]));

  it("under channel_binding=require, does not send the password to a server that asks for it", async (test) => {
    let sent = "";
    const proxy = createServer((client) => {
      client.on("data", (chunk) => (sent += chunk)).on("error", () => undefined);
      client.pipe(connectTcp(postgres.port, "127.0.0.1").on("error", () => undefined)).pipe(client);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    test.after(() => proxy.close());
    const { port } = proxy.address() as AddressInfo;
    await check([["told:secret@127.0.0.1?sslmode=disable&channel_binding=require", /^refused/]], { port });
    assert.doesNotMatch(sent, /secret/);
    await check([["told:secret@127.0.0.1?sslmode=disable", /^plain$/]], { port });
    assert.match(sent, /secret/);
  });

  it("reaches a PgBouncer that requires TLS", async (test) => {
    const bouncer = await startPgBouncer(postgres, "session", [
      "client_tls_sslmode = require",
      `client_tls_key_file = ${file("server.key")}`,
      `client_tls_cert_file = ${file("server.crt")}`,
      "server_tls_sslmode = require",
    ]);
    test.after(bouncer.stop);
    const cases: Case[] = [
      ["", /^encrypted$/],
      ["?sslmode=allow", /^encrypted: /],
      ["?sslmode=verify-full&sslrootcert=./root.crt", /^encrypted$/],
      ["?sslmode=disable", /^refused: SSL required$/],
    ];
    await check(cases, { port: Number(new URL(bouncer.urlFor(urlOf(""))).port) });
  });

  it("differs from psql where the manual says so", () =>
    check(
      [
        ["?sslmode=allow", /^encrypted: /],
        ["?sslmode=require&uselibpqcompat=true", /^encrypted$/],
        ["?sslmode=no-verify", /^encrypted$/, { PGSSLROOTCERT: file("other.crt") }],
        ["?ssl=no-verify", /^encrypted$/],
        ["?ssl=0", /^plain$/],
        ["?ssl=false", /^plain$/],
        ["?ssl=true", /^refused: self.signed/],
        ["?sslrootcert=./other.crt", /^refused: self.signed/],
        ["?sslmode=require&sslrootcert=./missing", /^refused: ENOENT/],
        ["?sslmode=require&sslrootcert=system", /^refused: self.signed/],
        ["", /^refused: self.signed/, { PGSSLROOTCERT: "system" }],
        ["", /^encrypted: ignoring the client certificate.*no key/, { PGSSLCERT: file("client.crt") }],
      ],
      { likePsql: false },
    ));

  it("takes sslrootcert=system to mean the authorities that Node trusts", async () => {
    const env = { DATABASE_URL: urlOf("?sslrootcert=system"), NODE_EXTRA_CA_CERTS: file("root.crt") };
    const child = runPathboard(["migrate"], env);
    assert.deepEqual([await child.exited, child.stderr], [0, ""]);
  });

  it("holds for the pool and the queue, and reads a renewed revocation list", async (test) => {
    copyFileSync(file("empty.crl"), file("current.crl"));
    const url = urlOf("?sslmode=require&sslrootcert=./root.crt&sslcrl=./current.crl");
    const opened = await openPostgres({ url, connections: 1, timeoutMs: null });
    test.after(opened.close);
    assert.deepEqual(await opened.source.query(IS_ENCRYPTED), [{ ssl: true }]);
    const { pool } = (await opened.openQueue?.()) ?? assert.fail();
    assert.deepEqual((await pool.query(IS_ENCRYPTED)).rows, [{ ssl: true }]);
    copyFileSync(file("revoked/server.crl"), file("current.crl"));
    await assert.rejects(Promise.all([pool.query("SELECT 1"), pool.query("SELECT 2")]), /certificate revoked/);
  });

  it("honours ssl_min_protocol_version", async () => {
    await restart(["ssl = on", "ssl_max_protocol_version = 'TLSv1.2'"]);
    await check([
      ["?sslmode=require&ssl_min_protocol_version=TLSv1.2", /^encrypted: /],
      ["?sslmode=require&ssl_min_protocol_version=TLSv1.3", /^refused: /],
    ]);
  });
});
