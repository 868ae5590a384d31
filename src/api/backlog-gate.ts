import { formatCount, limitExceeded } from "../core/limits.js";

/** Runs `store`, which makes `count` more rows PENDING, unless that would take the backlog past its limit. */
export type BacklogGate = <T>(count: number, store: () => Promise<T>) => Promise<T>;

const RECOUNT_MS = 1000;
/** A backlog this short is fast to count, so it is counted again before every refusal. */
const SHORT_BACKLOG = 10_000;

/**
 * Counting rows for each request would cost more than the request. So the gate estimates: it adds the rows that it
 * has admitted to its last count. It counts again when that count is old, or before it refuses. Rows from other
 * processes are included at the next count.
 */
export function createBacklogGate(countPending: () => Promise<number>, limit: number, rows = "boards"): BacklogGate {
  let counted = 0;
  let storedSinceCount = 0;
  let storing = 0;
  let countedAt = -Infinity;
  let countMs = 0;
  let counting: Promise<void> | undefined;

  async function count(): Promise<void> {
    const [startedAt, storedBefore] = [performance.now(), storedSinceCount];
    counted = await countPending();
    storedSinceCount -= storedBefore;
    countedAt = performance.now();
    countMs = countedAt - startedAt;
  }

  function recount(): Promise<void> {
    return (counting ??= count().finally(() => (counting = undefined)));
  }

  return async (added, store) => {
    const estimate = (): number => counted + storedSinceCount + storing + added;
    const age = performance.now() - countedAt;
    // A long backlog is slow to count, so it is counted less often.
    const isOld = age > Math.max(RECOUNT_MS, 20 * countMs);
    const mayRecount = isOld || counted < SHORT_BACKLOG || age > 5 * countMs;
    if (countedAt < 0 || (estimate() > limit && mayRecount)) await recount();
    // If this count fails, `store` fails too, and that error reaches the client.
    else if (isOld) recount().catch(() => undefined);

    if (estimate() > limit) {
      const found = `${formatCount(estimate())} ${rows} would be waiting for a worker`;
      throw limitExceeded(found, limit, "MAX_BACKLOG", "try again later");
    }
    storing += added;
    try {
      const stored = await store();
      storedSinceCount += added;
      return stored;
    } finally {
      storing -= added;
    }
  };
}
