import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { ApiKey, ApiSettings, Limits } from "../api/settings.js";
import { badInput } from "../core/errors.js";
import { DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import type { WorkerSettings } from "../jobs/context.js";
import { LOG_FORMATS, LOG_LEVELS, type LogOptions } from "../telemetry/log.js";
import { readChoice, readInteger, readList, readText, readUrl, type Environment } from "./environment.js";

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

const LAST_PORT = 65_535;

/** Throws BAD_USER_INPUT, naming the setting. docs/settings.md lists them all. */
export function readSettings(env: Environment): Settings {
  return {
    storage: readStorage(env),
    api: {
      host: readText(env, "HOST") ?? "127.0.0.1",
      port: readInteger(env, "PORT", 0, LAST_PORT) ?? readInteger(env, "LISTEN_PORT", 0, LAST_PORT) ?? 8080,
      keys: readKeys(env),
      corsOrigins: readList(env, "CORS_ORIGINS").map(toOrigin),
      allowedHosts: readList(env, "ALLOWED_HOSTS").map((host) => host.toLowerCase().replace(/:\d+$/, "")),
      limits: readLimits(env),
    },
    worker: {
      threads: readInteger(env, "THREADS", 1, 256) ?? Math.min(4, Math.max(1, availableParallelism() - 1)),
      maxAttempts: readInteger(env, "MAX_ATTEMPTS") ?? 5,
      leaseMs: readInteger(env, "LEASE_MS", 100) ?? 6000,
      sweepMs: readInteger(env, "SWEEP_MS", 10) ?? 1000,
    },
    log: {
      level: readChoice(env, "LOG_LEVEL", LOG_LEVELS) ?? "info",
      format: readChoice(env, "LOG_FORMAT", LOG_FORMATS) ?? (process.stdout.isTTY ? "pretty" : "json"),
    },
    solveTimeoutMs: readInteger(env, "SOLVE_TIMEOUT_MS") ?? 60_000,
    metricsPort: readInteger(env, "METRICS_PORT", 0, LAST_PORT),
  };
}

export function readStorage(env: Environment): StorageSettings {
  const databaseUrl = readUrl(env, "DATABASE_URL", ["postgres", "postgresql"]);
  const redisUrl = readUrl(env, "REDIS_URL", ["redis", "rediss"]);
  if (redisUrl !== undefined && databaseUrl === undefined) {
    throw badInput("REDIS_URL is set without DATABASE_URL; set both, or neither for the embedded database");
  }
  return {
    dataDir: resolve(readText(env, "DATA_DIR") ?? "pathboard-data"),
    databaseUrl,
    redisUrl,
    connections: readInteger(env, "DATABASE_CONNECTIONS") ?? 10,
    timeoutMs: readInteger(env, "DATABASE_TIMEOUT_MS") ?? 5000,
  };
}

function readLimits(env: Environment): Limits {
  const limit = (name: string, fallback: number, most?: number): number => readInteger(env, name, 1, most) ?? fallback;
  // The searches number the squares in 32 bits, and a request must fit one string.
  const squares = limit("MAX_SQUARES", DEFAULT_BOARD_LIMITS.squares, 2 ** 28);
  return {
    board: {
      squares,
      listEntries: limit("MAX_LIST_ENTRIES", DEFAULT_BOARD_LIMITS.listEntries),
      knightSize: limit("MAX_KNIGHT_SIZE", DEFAULT_BOARD_LIMITS.knightSize, 10_000_000),
    },
    budget: {
      squares: limit("MAX_REQUEST_SQUARES", 2 ** 28, 2 ** 50),
      points: limit("MAX_ANSWER_POINTS", 100_000),
      fields: limit("MAX_ANSWER_FIELDS", 1_000_000),
      characters: limit("MAX_ANSWER_CHARACTERS", 40_000_000, 400_000_000),
    },
    requestBytes: limit("MAX_REQUEST_BYTES", 40_000_000, 500_000_000),
    requestValues: limit("MAX_REQUEST_VALUES", 750_000),
    queryTokens: limit("MAX_QUERY_TOKENS", 100_000),
    queryFields: limit("MAX_QUERY_FIELDS", 1000),
    depth: limit("MAX_DEPTH", 20),
    aliases: limit("MAX_ALIASES", 100),
    batch: limit("MAX_BATCH", 1000),
    boards: limit("MAX_BOARDS", 10_000),
    waiters: limit("MAX_WAITERS", 10_000),
    subscriptions: limit("MAX_SUBSCRIPTIONS", 10_000),
    requestsPerSecond: limit("MAX_REQUESTS_PER_SECOND", 5000),
    backlog: limit("MAX_BACKLOG", 1_000_000),
  };
}

/** An error names an entry by its place, never by its text, which may be a secret. */
function readKeys(env: Environment): ApiKey[] {
  const entries = readList(env, "API_KEYS");
  if (entries.length === 0 && readText(env, "API_KEYS") !== undefined) throw badInput("API_KEYS holds no name:secret");
  const secrets = new Set<string>();
  return entries.map((entry, index) => {
    const [, name, secret] = /^([\w.@-]{1,64}):([!-~]+)$/.exec(entry) ?? [];
    if (secret === undefined) {
      const form = "a name of letters, digits and . _ @ -, and a secret of ASCII without spaces";
      throw badInput(`entry ${index + 1} of API_KEYS must be name:secret, with ${form}`);
    }
    if (secrets.has(secret)) throw badInput(`entry ${index + 1} of API_KEYS repeats the secret of an earlier one`);
    secrets.add(secret);
    return { name, secret };
  });
}

function toOrigin(entry: string): string {
  const url = URL.canParse(entry) ? new URL(entry) : undefined;
  if (url === undefined || url.host === "" || url.pathname.length > 1 || entry.includes("*")) {
    throw badInput(`CORS_ORIGINS has ${JSON.stringify(entry)}, and takes origins by name, like https://example.com`);
  }
  return `${url.protocol}//${url.host}`;
}
