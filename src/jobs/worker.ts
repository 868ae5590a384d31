// Decides when to claim boards, and whose. docs/reliability.md explains the queue.
import { setMaxListeners } from "node:events";
import { LANES, perLane, type Lane } from "../core/effort.js";
import { claimBoards, isFullClaim, lastOwnerServed } from "../store/claims.js";
import { createThrottledWarning } from "../telemetry/log.js";
import type { QueueBackend } from "./backend.js";
import { BATCH_SIZES } from "./queue.js";
import { settleBatch, type WorkerContext, type WorkerParts } from "./solve.js";

export interface BoardWorker {
  /** Claims from a lane now, if the lane is idle. */
  wake(lane: Lane): void;
  /** Claims nothing more, and releases the boards that are still being solved after `graceMs`. */
  stop(graceMs: number): Promise<void>;
  /** It never resolves while Redis is down. */
  leaveQueue(): Promise<void>;
}

type WokenBy = "queue" | "sweeper" | "api";

/** A loop that claims and solves one batch after another. It uses one thread. */
interface Slot {
  /** The owner of its latest batch. */
  owner?: string;
}

export function startWorker(parts: WorkerParts, backend: QueueBackend): BoardWorker {
  const { source, log, metrics, settings } = parts;
  const { threads, leaseMs } = settings;
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);
  const warn = createThrottledWarning(log, "the worker cannot use the database, and will keep trying");
  const slots = perLane(() => new Map<Slot, Promise<void>>());
  const lastOwner = perLane(() => "");
  let stopping = false;
  let lastStoreErrorAt = -Infinity;

  const context: WorkerContext = {
    ...parts,
    shutdown: shutdown.signal,
    onStoreError(error) {
      lastStoreErrorAt = performance.now();
      warn(error);
    },
  };

  /** The owner who has all the threads that one owner may have, not counting `slot`. */
  function findOwnerAtLimit(lane: Lane, slot: Slot): string | undefined {
    const owners = [...slots[lane].keys()].filter((other) => other !== slot).map(({ owner }) => owner);
    return owners.length >= threads && new Set(owners).size === 1 ? owners[0] : undefined;
  }

  async function drainLane(lane: Lane, slot: Slot, wokenBy: WokenBy): Promise<void> {
    const limit = BATCH_SIZES[lane];
    while (!stopping) {
      // Leases also expire during a database outage, so afterwards their holders get time to renew them.
      const takeExpired = performance.now() - lastStoreErrorAt > leaseMs / 2;
      const ownerAtLimit = findOwnerAtLimit(lane, slot);
      const [afterOwner, skipOwner] = [ownerAtLimit ?? lastOwner[lane], ownerAtLimit !== undefined];
      const boards = await claimBoards(source, { lane, limit, leaseMs, takeExpired, afterOwner, skipOwner });
      if (boards.length === 0) return;
      const owner = lastOwnerServed(boards, afterOwner);
      slot.owner = lastOwner[lane] = owner;
      log.debug({ boardIds: boards.map(({ id }) => id), lane, wokenBy }, "claimed");
      metrics.claims.inc({ woken_by: wokenBy }, boards.length);
      metrics.retries.inc(boards.filter(({ attempts }) => attempts > 1).length);
      await settleBatch(context, { lane, owner, boards });
      if (!isFullClaim(boards, limit)) return;
    }
  }

  function startSlot(lane: Lane, wokenBy: WokenBy): Promise<void> {
    const slot = {};
    const done = drainLane(lane, slot, wokenBy)
      .catch(context.onStoreError)
      .finally(() => slots[lane].delete(slot));
    slots[lane].set(slot, done);
    return done;
  }

  const workers = LANES.map((lane) =>
    backend.createWorker(lane, threads, async () => {
      while (slots[lane].size >= threads) await Promise.race(slots[lane].values());
      await startSlot(lane, "queue");
    }),
  );

  /** The sweeper may start one slot more than `threads`, so that a second owner does not wait for a long solve. */
  function sweep(): void {
    for (const lane of LANES) {
      const hasUnknownOwner = [...slots[lane].keys()].some(({ owner }) => owner === undefined);
      if (slots[lane].size < threads + (hasUnknownOwner ? 0 : 1)) void startSlot(lane, "sweeper");
    }
  }
  const sweeper = setInterval(sweep, settings.sweepMs);
  sweep();

  let left: Promise<unknown> | undefined;
  const leaveQueue = (): Promise<unknown> => (left ??= Promise.allSettled(workers.map((worker) => worker.close())));

  return {
    wake(lane) {
      if (slots[lane].size === 0) void startSlot(lane, "api");
    },
    async stop(graceMs) {
      stopping = true;
      clearInterval(sweeper);
      void leaveQueue();
      const grace = setTimeout(() => shutdown.abort(), graceMs);
      await Promise.all(LANES.flatMap((lane) => [...slots[lane].values()]));
      clearTimeout(grace);
    },
    async leaveQueue() {
      await leaveQueue();
    },
  };
}
