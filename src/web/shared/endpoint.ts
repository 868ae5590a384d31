import { createClient, type Client } from "graphql-ws";

export const ENDPOINT = "/graphql";

/** Connects for the first subscription and disconnects after the last. The caller must retry. */
export function createSocket(authorization: string | undefined, keepAliveMs = 0): Client {
  return createClient({
    url: location.origin.replace(/^http/, "ws") + ENDPOINT,
    connectionParams: { authorization },
    retryAttempts: 0,
    keepAlive: keepAliveMs,
  });
}
