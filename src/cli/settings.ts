import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { cleanEnv, makeExactValidator, type CleanedEnv, type ValidatorSpec } from "envalid";
import type { ApiKey, ApiSettings, Limits } from "../api/settings.js";
import { badInput } from "../core/errors.js";
import { DEFAULT_BOARD_LIMITS, formatCount } from "../core/limits.js";
import { DEFAULT_PLAN_LIMITS } from "../core/plans/limits.js";
import type { WorkerSettings } from "../jobs/context.js";
import { parseServerUrl } from "../store/server-url.js";
import { LOG_FORMATS, LOG_LEVELS, type LogOptions } from "../telemetry/log.js";

type Environment = Readonly<Record<string, string | undefined>>;

export interface StorageSettings {
  readonly dataDir: string;
  readonly databaseUrl: string | undefined;
  readonly redisUrl: string | undefined;
  readonly connections: number;
  readonly timeoutMs: number;
}

export interface Settings {
  readonly storage: StorageSettings;
  readonly api: ApiSettings;
  readonly worker: WorkerSettings;
  readonly log: LogOptions;
  readonly solveTimeoutMs: number;
  readonly metricsPort: number | undefined;
}

/** The largest value of a timer, and of an integer in Postgres. */
const MAX_INTEGER = 2 ** 31 - 1;
const PORT_RANGE = { min: 0, max: 65_535 };
const REDIS_SCHEMES = ["redis", "rediss", "redis+cluster", "rediss+cluster", "redis+sentinel", "rediss+sentinel"];

/** Throws BAD_USER_INPUT, naming the setting. docs/settings.md lists them all. */
export function readSettings(environment: Environment): Settings {
  const env = readEnvironment(environment, {
    HOST: setting(String, "127.0.0.1"),
    PORT: integer(undefined, PORT_RANGE),
    METRICS_PORT: integer(undefined, PORT_RANGE),
    API_KEYS: list(parseKeys),
    CORS_ORIGINS: list((entries) => entries.map(parseOrigin)),
    ALLOWED_HOSTS: list((hosts) => hosts.map((host) => host.toLowerCase().replace(/:\d+$/, ""))),
    LOG_LEVEL: choice(LOG_LEVELS, "info"),
    LOG_FORMAT: choice(LOG_FORMATS, process.stdout.isTTY ? "pretty" : "json"),
    THREADS: integer(Math.min(4, Math.max(1, availableParallelism() - 1)), { max: 256 }),
    PLAN_THREADS: integer(undefined, { max: 256 }),
    PLAN_TURN_MS: integer(10_000, { min: 100 }),
    SOLVE_TIMEOUT_MS: integer(60_000),
    MAX_ATTEMPTS: integer(5),
    LEASE_MS: integer(6000, { min: 100 }),
    SWEEP_MS: integer(1000, { min: 10 }),
    MAP_CACHE_BYTES: integer(256_000_000, { min: 0, max: 2 ** 40 }),
    ADMISSION_TIMEOUT_MS: integer(60_000),
    STALL_TIMEOUT_MS: integer(15_000, { min: 100 }),
  });
  const limits = readLimits(environment);
  return {
    storage: readStorage(environment),
    api: {
      host: env.HOST,
      // LISTEN_PORT is read only when it is used.
      port: env.PORT ?? readEnvironment(environment, { LISTEN_PORT: integer(8080, PORT_RANGE) }).LISTEN_PORT,
      keys: env.API_KEYS,
      corsOrigins: env.CORS_ORIGINS,
      allowedHosts: env.ALLOWED_HOSTS,
      mapCacheBytes: env.MAP_CACHE_BYTES,
      admissionTimeoutMs: env.ADMISSION_TIMEOUT_MS,
      stallTimeoutMs: env.STALL_TIMEOUT_MS,
      limits,
    },
    worker: {
      threads: env.THREADS,
      planThreads: env.PLAN_THREADS ?? env.THREADS,
      planTurnMs: env.PLAN_TURN_MS,
      planMegabytes: limits.plan.megabytes,
      maxAttempts: env.MAX_ATTEMPTS,
      leaseMs: env.LEASE_MS,
      sweepMs: env.SWEEP_MS,
    },
    log: { level: env.LOG_LEVEL, format: env.LOG_FORMAT },
    solveTimeoutMs: env.SOLVE_TIMEOUT_MS,
    metricsPort: env.METRICS_PORT,
  };
}

/** Warnings about the settings of ksp that have no effect here. */
export function findIgnoredSettings(environment: Environment): string[] {
  const names = Object.keys(environment).filter((name) => /^MYSQL_\w+$/.test(name) && environment[name]);
  if (names.length === 0) return [];
  const advice = "Pathboard does not use MySQL; it keeps boards in Postgres (DATABASE_URL) or in a folder (DATA_DIR)";
  return [`ignoring ${names.sort().join(", ")}: ${advice}`];
}

export function readStorage(environment: Environment): StorageSettings {
  const env = readEnvironment(environment, {
    DATA_DIR: setting(String, "pathboard-data"),
    DATABASE_URL: setting(parseDatabaseUrl, undefined),
    // It can list several hosts, so the queue parses the rest of it.
    REDIS_URL: setting((text) => checkScheme(text, REDIS_SCHEMES), undefined),
    DATABASE_CONNECTIONS: integer(10),
    DATABASE_TIMEOUT_MS: integer(5000),
  });
  if (env.REDIS_URL !== undefined && env.DATABASE_URL === undefined) {
    throw badInput("REDIS_URL is set without DATABASE_URL; set both, or neither for the embedded database");
  }
  return {
    dataDir: resolve(env.DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    redisUrl: env.REDIS_URL,
    connections: env.DATABASE_CONNECTIONS,
    timeoutMs: env.DATABASE_TIMEOUT_MS,
  };
}

function readLimits(environment: Environment): Limits {
  const env = readEnvironment(environment, {
    // The searches number the squares in 32 bits.
    MAX_SQUARES: integer(DEFAULT_BOARD_LIMITS.squares, { max: 2 ** 28 }),
    MAX_LIST_ENTRIES: integer(DEFAULT_BOARD_LIMITS.listEntries),
    MAX_KNIGHT_SIZE: integer(DEFAULT_BOARD_LIMITS.knightSize, { max: 10_000_000 }),
    MAX_PLAN_AGENTS: integer(DEFAULT_PLAN_LIMITS.agents),
    MAX_PLAN_MS: integer(DEFAULT_PLAN_LIMITS.timeMs),
    MAX_PLAN_MEMORY_MB: integer(DEFAULT_PLAN_LIMITS.megabytes),
    MAX_REQUEST_SQUARES: integer(2 ** 28, { max: 2 ** 50 }),
    MAX_ANSWER_POINTS: integer(100_000),
    MAX_ANSWER_FIELDS: integer(1_000_000),
    // A request and its response must each fit in one string.
    MAX_ANSWER_CHARACTERS: integer(40_000_000, { max: 400_000_000 }),
    MAX_REQUEST_BYTES: integer(40_000_000, { max: 500_000_000 }),
    MAX_BYTES_IN_FLIGHT: integer(300_000_000, { max: 2 ** 40 }),
    MAX_REQUEST_VALUES: integer(750_000),
    MAX_QUERY_TOKENS: integer(100_000),
    MAX_QUERY_FIELDS: integer(1000),
    MAX_DEPTH: integer(20),
    MAX_ALIASES: integer(100),
    MAX_BATCH: integer(1000),
    MAX_BOARDS: integer(10_000),
    MAX_WAITERS: integer(10_000),
    MAX_SUBSCRIPTIONS: integer(10_000),
    MAX_REQUESTS_PER_SECOND: integer(5000),
    MAX_BACKLOG: integer(1_000_000),
  });
  return {
    board: { squares: env.MAX_SQUARES, listEntries: env.MAX_LIST_ENTRIES, knightSize: env.MAX_KNIGHT_SIZE },
    plan: { agents: env.MAX_PLAN_AGENTS, timeMs: env.MAX_PLAN_MS, megabytes: env.MAX_PLAN_MEMORY_MB },
    budget: {
      squares: env.MAX_REQUEST_SQUARES,
      points: env.MAX_ANSWER_POINTS,
      fields: env.MAX_ANSWER_FIELDS,
      characters: env.MAX_ANSWER_CHARACTERS,
    },
    requestBytes: env.MAX_REQUEST_BYTES,
    bytesInFlight: env.MAX_BYTES_IN_FLIGHT,
    requestValues: env.MAX_REQUEST_VALUES,
    queryTokens: env.MAX_QUERY_TOKENS,
    queryFields: env.MAX_QUERY_FIELDS,
    depth: env.MAX_DEPTH,
    aliases: env.MAX_ALIASES,
    batch: env.MAX_BATCH,
    boards: env.MAX_BOARDS,
    waiters: env.MAX_WAITERS,
    subscriptions: env.MAX_SUBSCRIPTIONS,
    requestsPerSecond: env.MAX_REQUESTS_PER_SECOND,
    backlog: env.MAX_BACKLOG,
  };
}

/** Throws BAD_USER_INPUT for the first bad setting. An empty one counts as unset, since Compose passes those as empty. */
function readEnvironment<S>(env: Environment, specs: S): CleanedEnv<S> {
  const given = Object.keys(specs as object).map((name) => [name, env[name]?.trim() || undefined]);
  return cleanEnv(Object.fromEntries(given), specs, {
    reporter({ errors }) {
      for (const [name, error] of Object.entries(errors)) throw badInput(`${name} ${(error as Error).message}`);
    },
  });
}

/** `parse` throws an error whose message continues a sentence that begins with the setting's name. */
function setting<T, const D>(parse: (text: string) => T, fallback: D): ValidatorSpec<T | D> {
  return makeExactValidator<T | D>(parse)({ default: fallback as NonNullable<D> });
}

function integer<D extends number | undefined>(
  fallback: D,
  { min = 1, max = MAX_INTEGER } = {},
): ValidatorSpec<number | D> {
  return setting((text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new Error(`is ${JSON.stringify(text)}, and must be a whole number from ${min} to ${formatCount(max)}`);
  }, fallback);
}

function choice<T extends string>(choices: readonly T[], fallback: T): ValidatorSpec<T> {
  return setting((text) => {
    const chosen = choices.find((known) => known === text.toLowerCase());
    if (chosen === undefined) throw new Error(`is ${JSON.stringify(text)}, and must be one of ${choices.join(", ")}`);
    return chosen;
  }, fallback);
}

/** A list with commas between its entries. */
function list<T>(parse: (entries: string[]) => T[]): ValidatorSpec<readonly T[]> {
  return setting((text) => parse(text.split(/\s*,\s*/).filter((entry) => entry !== "")), []);
}

/** An error names an entry by its position, never by its text, which may be a secret. */
function parseKeys(entries: readonly string[]): ApiKey[] {
  if (entries.length === 0) throw new Error("has no entry of the form name:secret");
  const secrets = new Set<string>();
  return entries.map((entry, index) => {
    const [, name, secret] = /^([\w.@-]{1,64}):([!-~]+)$/.exec(entry) ?? [];
    if (secret === undefined) {
      const form = "a name of letters, digits and . _ @ -, and a secret of ASCII without spaces";
      throw new Error(`entry ${index + 1} must be name:secret, with ${form}`);
    }
    if (secrets.has(secret)) throw new Error(`entry ${index + 1} repeats the secret of an earlier entry`);
    secrets.add(secret);
    return { name, secret };
  });
}

/** The errors about a URL do not repeat it, because it may contain a password. */
function checkScheme(url: string, schemes: readonly string[]): string {
  const prefixes = schemes.map((scheme) => `${scheme}://`);
  if (prefixes.some((prefix) => url.startsWith(prefix))) return url;
  throw new Error(`must be a URL that starts with ${prefixes.join(" or ")}`);
}

function parseDatabaseUrl(url: string): string {
  checkScheme(url, ["postgres", "postgresql"]);
  if (parseServerUrl(url) !== undefined) return url;
  throw new Error("is not a valid URL; check its port, and percent-encode any / # or ? in its password");
}

function parseOrigin(entry: string): string {
  const origin = URL.canParse(entry) ? new URL(entry) : undefined;
  if (origin === undefined || origin.host === "" || origin.pathname.length > 1 || entry.includes("*")) {
    throw new Error(`has ${JSON.stringify(entry)}, and each entry must be an origin, such as https://example.com`);
  }
  return `${origin.protocol}//${origin.host}`;
}
