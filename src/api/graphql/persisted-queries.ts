import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { isRecord } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { missingQuery, type Operation } from "../http/operation.js";

const CACHE_LIMITS = { max: 10_000, maxSize: 10_000_000, maxEntrySize: 100_000 };

/** Clients recognise this message and code, and send the request again with its query. */
export const PERSISTED_QUERY_NOT_FOUND = {
  errors: [{ message: "PersistedQueryNotFound", extensions: { code: "PERSISTED_QUERY_NOT_FOUND" } }],
};

/** Gives the text of an operation's query, or undefined if it sent only a hash that is not in the cache. */
export type QueryFinder = (owner: string, operation: Operation) => string | undefined;

/** Apollo's automatic persisted queries. Apollo Server's own would run a cached query without our limits. */
export function createQueryFinder(): QueryFinder {
  const queries = new LRUCache<string, string>({ ...CACHE_LIMITS, sizeCalculation: (query) => query.length });

  return (owner, { query, persistedQuery }) => {
    const hash = readHash(persistedQuery);
    if (hash === undefined) {
      if (query === undefined) throw missingQuery();
      return query;
    }
    // One key cannot find out which queries another has sent.
    const key = `${owner}/${hash}`;
    if (query === undefined) return queries.get(key);
    if (createHash("sha256").update(query).digest("hex") !== hash) {
      throw badInput("persistedQuery.sha256Hash is not the SHA-256 hash of the query");
    }
    queries.set(key, query);
    return query;
  };
}

function readHash(persisted: unknown): string | undefined {
  if (persisted === undefined || persisted === null) return undefined;
  const { version, sha256Hash } = isRecord(persisted) ? persisted : { version: undefined, sha256Hash: undefined };
  if (version !== 1 || typeof sha256Hash !== "string" || !/^[\da-f]{64}$/i.test(sha256Hash)) {
    throw badInput('persistedQuery must have "version": 1 and a "sha256Hash" of 64 hexadecimal digits');
  }
  return sha256Hash.toLowerCase();
}
