import { createHash, timingSafeEqual } from "node:crypto";
import { PathboardError } from "../core/errors.js";
import { limitExceeded } from "../core/limits.js";
import type { ApiKey } from "./settings.js";

/** Owns the boards that are made while keys are off. */
const DEFAULT_OWNER = "default";

export interface Keyring {
  /** The name that an Authorization header stands for. Throws UNAUTHENTICATED. */
  identify(authorization: string | undefined): string;
  /** Counts a request against the name's rate limit, with a token bucket. Throws LIMIT_EXCEEDED. */
  countRequest(name: string): void;
}

/** A constant-time comparison needs values of equal length, so digests are compared. */
function digest(secret: string): Buffer {
  return createHash("sha256").update(secret).digest();
}

export function createKeyring(keys: readonly ApiKey[], requestsPerSecond: number): Keyring {
  if (keys.length === 0) return { identify: () => DEFAULT_OWNER, countRequest: () => undefined };
  const digests = keys.map(({ name, secret }) => ({ name, digest: digest(secret) }));
  const buckets = new Map<string, { requests: number; filledAt: number }>();

  return {
    identify(authorization) {
      const secret = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
      if (secret === undefined) {
        throw new PathboardError("UNAUTHENTICATED", "this service needs a key: send Authorization: Bearer <secret>");
      }
      const given = digest(secret);
      // Every key is compared, so the time does not tell which one matched.
      const key = digests.filter((known) => timingSafeEqual(known.digest, given)).at(0);
      if (key === undefined) throw new PathboardError("UNAUTHENTICATED", "this service does not know that key");
      return key.name;
    },

    countRequest(name) {
      const now = performance.now();
      const bucket = buckets.get(name) ?? { requests: requestsPerSecond, filledAt: now };
      const requests = Math.min(
        requestsPerSecond,
        bucket.requests + ((now - bucket.filledAt) / 1000) * requestsPerSecond,
      );
      if (requests < 1) {
        const found = "this key has sent too many requests in one second";
        throw limitExceeded(found, requestsPerSecond, "MAX_REQUESTS_PER_SECOND", "try again shortly");
      }
      buckets.set(name, { requests: requests - 1, filledAt: now });
    },
  };
}
