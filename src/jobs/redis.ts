import { unescape } from "node:querystring";
import type { RedisOptions } from "bullmq";
import { Cluster, Redis } from "ioredis";
import { badInput } from "../core/errors.js";

/** What BullMQ needs to connect: options, or for Redis Cluster a client. */
export type RedisConnection = Cluster | RedisOptions;

const URL_PARTS = /^redis(s?)(?:\+(cluster|sentinel))?:\/\/(?:(.*)@)?([^/?]*)\/?([^?]*)\??(.*)$/s;
const DEFAULT_PORTS = { cluster: 6379, sentinel: 26379 };

const retryStrategy = (tries: number): number => Math.min(tries * 100, 1000);

/**
 * Throws at once if the URL is malformed. Resolves when it is known what kind of server the URL names, which for a plain
 * URL is when the server first answers.
 */
export function locateRedis(url: string, onError: (error: Error) => void): Promise<RedisConnection> {
  const kind = URL_PARTS.exec(url)?.[2];
  if (kind === "sentinel") return Promise.resolve(sentinelOptions(url));
  if (kind === "cluster") return Promise.resolve(createCluster(url, onError));
  if (!URL.canParse(url.replace("@/", "@localhost/"))) {
    throw badInput(
      "REDIS_URL is not a valid URL; check its port, percent-encode any / # or ? in its password, " +
        "and use redis+cluster:// or redis+sentinel:// for several hosts",
    );
  }
  return readServerMode(url, onError).then((mode) => {
    if (mode === "sentinel") {
      throw badInput("REDIS_URL names a Sentinel; write it as redis+sentinel://host:port/master-name");
    }
    return mode === "cluster" ? createCluster(url, onError) : { url, retryStrategy };
  });
}

async function readServerMode(url: string, onError: (error: Error) => void): Promise<string | undefined> {
  const client = new Redis(url, { retryStrategy, maxRetriesPerRequest: null, enableReadyCheck: false });
  // If the server refuses INFO, BullMQ reports the same refusal later.
  const info = await client
    .on("error", onError)
    .info("server")
    .catch(() => "");
  client.disconnect();
  return /^(?:redis|server)_mode:(\w+)/m.exec(info)?.[1];
}

interface ParsedUrl {
  readonly nodes: { host: string; port: number }[];
  readonly options: { username?: string; password?: string; tls?: object };
  readonly path: string;
  readonly query: URLSearchParams;
}

/** The errors do not repeat the URL, which may contain a password. */
function parseUrl(url: string, defaultPort: number): ParsedUrl {
  const [, secure, , credentials, hosts, path, query] = URL_PARTS.exec(url) ?? [];
  const nodes = hosts.split(",").map((address) => {
    if (address === "" || !URL.canParse(`redis://${address}`)) {
      throw badInput("REDIS_URL must list its hosts as host:port,host:port");
    }
    const { hostname, port } = new URL(`redis://${address}`);
    return { host: hostname.replace(/^\[(.*)\]$/, "$1"), port: port ? Number(port) : defaultPort };
  });
  const [username, ...password] = (credentials ?? "").split(":").map((text) => unescape(text));
  const options = { username: username || undefined, password: password.join(":") || undefined };
  return { nodes, options: secure ? { ...options, tls: {} } : options, path, query: new URLSearchParams(query) };
}

function createCluster(url: string, onError: (error: Error) => void): Cluster {
  const { nodes, options } = parseUrl(url, DEFAULT_PORTS.cluster);
  return new Cluster(nodes, {
    redisOptions: options,
    clusterRetryStrategy: retryStrategy,
    // The default of one second is too short for a process that is busy starting.
    slotsRefreshTimeout: 5000,
    // Keeps the host's name, which its TLS certificate is checked against.
    dnsLookup: (host, done) => done(null, host),
  }).on("error", onError);
}

function sentinelOptions(url: string): RedisOptions {
  const { nodes, options, path, query } = parseUrl(url, DEFAULT_PORTS.sentinel);
  const [, name, db] = /^([^/]+)(?:\/(\d*))?$/.exec(path) ?? [];
  if (name === undefined) {
    throw badInput("REDIS_URL must end with the master's name, as in redis+sentinel://host:26379/mymaster");
  }
  return {
    ...options,
    sentinels: nodes,
    name: unescape(name),
    db: Number(db ?? 0),
    sentinelUsername: query.get("sentinelUsername") ?? undefined,
    sentinelPassword: query.get("sentinelPassword") ?? undefined,
    sentinelTLS: options.tls,
    enableTLSForSentinelMode: options.tls !== undefined,
    failoverDetector: true,
    retryStrategy,
    sentinelRetryStrategy: retryStrategy,
  };
}
