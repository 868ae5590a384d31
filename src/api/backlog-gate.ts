import type { DataSource } from "typeorm";
import { formatCount, limitExceeded } from "../core/limits.js";
import { measureBacklog } from "../store/backlog.js";

/** Runs `store`, which makes `count` more boards PENDING, unless the backlog has no room for them. */
export type BacklogGate = <T>(count: number, store: () => Promise<T>) => Promise<T>;

/**
 * Counting rows for each request would cost more than the request. So the gate adds what it has let in to its last
 * count, and counts again when that is old or would refuse. Other processes' boards are seen at the next count.
 */
export function createBacklogGate(source: DataSource, limit: number): BacklogGate {
  let counted = 0;
  let storedSince = 0;
  let storing = 0;
  let countedAt = -Infinity;
  let countMs = 0;
  let counting: Promise<void> | undefined;

  async function count(): Promise<void> {
    const [startedAt, storedBefore] = [performance.now(), storedSince];
    counted = (await measureBacklog(source)).boards;
    storedSince -= storedBefore;
    countedAt = performance.now();
    countMs = countedAt - startedAt;
  }

  function recount(): Promise<void> {
    return (counting ??= count().finally(() => (counting = undefined)));
  }

  return async (more, store) => {
    const estimate = (): number => counted + storedSince + storing + more;
    const age = performance.now() - countedAt;
    // A long backlog is slow to count, so it is counted less often.
    const isOld = age > Math.max(1000, 20 * countMs);
    const isWorthChecking = isOld || counted < 10_000 || age > 5 * countMs;
    if (countedAt < 0 || (estimate() > limit && isWorthChecking)) await recount();
    // If this fails, so does `store`, which tells the client.
    else if (isOld) recount().catch(() => undefined);

    if (estimate() > limit) {
      const found = `${formatCount(estimate())} boards would be waiting for a worker`;
      throw limitExceeded(found, limit, "MAX_BACKLOG", "try again later");
    }
    storing += more;
    try {
      const stored = await store();
      storedSince += more;
      return stored;
    } finally {
      storing -= more;
    }
  };
}
