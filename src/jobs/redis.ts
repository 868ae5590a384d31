import { isIP } from "node:net";
import { unescape } from "node:querystring";
import type { RedisOptions } from "bullmq";
import { Cluster, Redis, type RedisOptions as ClientOptions } from "ioredis";
import { badInput } from "../core/errors.js";
import { parseServerUrl } from "../store/server-url.js";
import { retryForever, type OnError } from "./retry.js";

/** What BullMQ needs to connect: options, or for Redis Cluster a client. */
export type RedisConnection = Cluster | RedisOptions;

const URL_PARTS = /^redis(s?)(?:\+(cluster|sentinel))?:\/\/(?:(.*)@)?([^/?]*)\/?([^?]*)\??(.*)$/s;
const DEFAULT_PORTS = { cluster: 6379, sentinel: 26379 };

const retryStrategy = (tries: number): number => Math.min(tries * 100, 1000);
const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[(.*)\]$/, "$1");

/** ioredis sends no server name (SNI), which a proxy may need to find the server. An IP address is not allowed as one. */
const serverName = (host: string): { servername?: string } => (isIP(host) ? {} : { servername: host });

/**
 * Throws at once if the URL is malformed. Resolves when it is known what kind of server the URL names, which for a plain
 * URL is when the server first answers.
 */
export function locateRedis(url: string, onError: OnError): Promise<RedisConnection> {
  const kind = URL_PARTS.exec(url)?.[2];
  if (kind === "sentinel") return Promise.resolve(sentinelOptions(url));
  if (kind === "cluster") return Promise.resolve(createCluster(url, onError));
  const parsed = parseServerUrl(url);
  if (parsed === undefined) {
    throw badInput(
      "REDIS_URL is not a valid URL; check its port, percent-encode any / # or ? in its password, " +
        "and use redis+cluster:// or redis+sentinel:// for several hosts",
    );
  }
  const options = { retryStrategy, tls: parsed.protocol === "rediss:" ? serverName(hostOf(parsed)) : undefined };
  return readServerMode(url, options, onError).then((mode) => {
    if (mode === "sentinel") {
      throw badInput("REDIS_URL names a Sentinel; write it as redis+sentinel://host:port/master-name");
    }
    return mode === "cluster" ? createCluster(url, onError) : { ...options, url };
  });
}

async function readServerMode(url: string, options: ClientOptions, onError: OnError): Promise<string | undefined> {
  const client = new Redis(url, { ...options, maxRetriesPerRequest: null, enableReadyCheck: false });
  client.on("error", onError);
  // BullMQ needs INFO too, so there is no use in going on without it.
  const info = await retryForever(() => client.info("server"), onError);
  client.disconnect();
  return /^(?:redis|server)_mode:(\w+)/m.exec(info)?.[1];
}

interface Address {
  readonly host: string;
  readonly port: number;
}

interface ParsedUrl {
  readonly nodes: Address[];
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
    const parsed = new URL(`redis://${address}`);
    return { host: hostOf(parsed), port: Number(parsed.port || defaultPort) };
  });
  const [username, ...password] = (credentials ?? "").split(":").map((text) => unescape(text));
  const options = { username: username || undefined, password: password.join(":") || undefined };
  return { nodes, options: secure ? { ...options, tls: {} } : options, path, query: new URLSearchParams(query) };
}

/** Reads the "host:port" that ioredis passes to `natMap`, its only hook for each server that it learns of. */
function parseAddress(address: string): Address {
  const colon = address.lastIndexOf(":");
  return { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
}

function createCluster(url: string, onError: OnError): Cluster {
  const { nodes, options } = parseUrl(url, DEFAULT_PORTS.cluster);
  const withName = (node: Address): Address => ({ ...node, ...(options.tls && { tls: serverName(node.host) }) });
  return new Cluster(nodes.map(withName), {
    redisOptions: options,
    natMap: (address) => withName(parseAddress(address)),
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
    natMap(address: string) {
      const master = parseAddress(address);
      return { ...master, ...serverName(master.host) };
    },
    failoverDetector: true,
    retryStrategy,
    sentinelRetryStrategy: retryStrategy,
  };
}
