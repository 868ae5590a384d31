import { execFileSync } from "node:child_process";
import { chownSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import pg from "pg";
import { eventually, freePort, scratchFolder, startProcess, type Child } from "./processes.js";
import { findProgram, type Program } from "./programs.js";

function programPath(program: Program) {
  const path = findProgram(program);
  if (path === undefined) throw new Error(`${program} is not installed`);
  return path;
}

/** Postgres and PgBouncer refuse to run as root. */
function postgresUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export async function runSql(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client({ connectionString: url }).on("error", () => undefined);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A throw-away Postgres with its default durability, on a free port. */
export async function startPostgres() {
  const program = realpathSync(programPath("postgres"));
  const [folder, port, user] = [scratchFolder(), await freePort(), postgresUser()];
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const data = join(folder, "data");
  const initdb = ["-D", data, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"];
  execFileSync(join(dirname(program), "initdb"), initdb, { ...options, stdio: "pipe" });
  const urlOf = (database: string) => `postgres://test@127.0.0.1:${port}/${database}`;
  let server: Child;
  let databases = 0;

  async function start() {
    const flags = ["-D", data, "-p", String(port), "-h", "127.0.0.1", "-k", folder, "-c", "max_connections=200"];
    server = startProcess(program, flags, options, "SIGQUIT");
    await eventually("Postgres", () => runSql(urlOf("postgres"), "SELECT 1").catch(() => undefined), 60_000);
  }
  await start();

  return {
    port,
    start,
    socketFolder: folder,
    log: () => server.stderr,
    /** Writes a file that only the server can read into its data directory. */
    writeFile(name: string, text: string) {
      writeFileSync(join(data, name), text, { mode: 0o600 });
      if (user) chownSync(join(data, name), user.uid, user.gid);
    },
    /** An immediate shutdown: nothing is flushed, and the next start recovers from the log, as after a crash. */
    crash: () => server.kill("SIGQUIT"),
    stop: () => server.kill("SIGQUIT"),
    /** Leaves every connection open and silent. Returns the function that thaws it. */
    async freeze() {
      const backends = await runSql(
        urlOf("postgres"),
        "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()",
      );
      const signalAll = (signal: NodeJS.Signals) => {
        for (const pid of [server.pid, ...backends.map((backend) => backend.pid)]) {
          try {
            process.kill(pid, signal);
          } catch {
            // That backend has ended since it was listed.
          }
        }
      };
      signalAll("SIGSTOP");
      return () => signalAll("SIGCONT");
    },
    /** The URL of a new, empty database. */
    async createDatabase() {
      const name = `boards_${++databases}`;
      await runSql(urlOf("postgres"), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
  };
}

/** A throw-away PgBouncer in front of every database of `postgres`. `lines` are more of its settings. `urlFor` turns a direct URL into one through it. */
export async function startPgBouncer(postgres: Postgres, mode: "session" | "transaction", lines: string[] = []) {
  const [folder, port, user] = [scratchFolder(), await freePort(), postgresUser()];
  if (user) chownSync(folder, user.uid, user.gid);
  const settings = `[databases]
* = host=127.0.0.1 port=${postgres.port} user=test
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = ${mode}
${lines.join("\n")}
`;
  writeFileSync(join(folder, "pgbouncer.ini"), settings);
  const server = startProcess(programPath("pgbouncer"), ["pgbouncer.ini"], { ...user, cwd: folder });
  await server.waitFor(/process up/);
  return { urlFor: (url: string) => url.replace(`:${postgres.port}/`, `:${port}/`), stop: () => server.kill() };
}

export type Redis = Awaited<ReturnType<typeof startRedis>>;

/** A throw-away Redis that keeps nothing on disk, on a free port. `settings` are lines of its configuration file. */
export async function startRedis(settings: string[] = []) {
  const [folder, port] = [scratchFolder(), await freePort()];
  const file = join(folder, "redis.conf");
  writeFileSync(file, [`port ${port}`, "bind 127.0.0.1", `dir "${folder}"`, ...settings].join("\n"));
  const isSentinel = settings.some((line) => line.startsWith("sentinel "));
  let server: Child;
  async function start() {
    server = startProcess(programPath("redis-server"), [file, ...(isSentinel ? ["--sentinel"] : ["--save", ""])]);
    await server.waitFor(/Ready to accept connections|\+monitor/);
  }
  await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    port,
    start,
    stop: () => server.kill(),
    signal: (signal: NodeJS.Signals) => server.signal(signal),
  };
}
