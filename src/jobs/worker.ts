import { setMaxListeners } from "node:events";
import { LANES, perLane, type Lane } from "../core/effort.js";
import { claimBoards } from "../store/claims.js";
import { createRareWarning } from "../telemetry/log.js";
import type { QueueBackend } from "./backend.js";
import { settleBatch } from "./batch.js";
import type { WorkerContext, WorkerParts } from "./context.js";
import { BATCH_SIZES } from "./queue.js";

export interface BoardWorker {
  /** Looks at a lane now, if it is idle. */
  nudge(lane: Lane): void;
  /** Claims nothing more, and hands back whatever is still running after `graceMs`. */
  stop(graceMs: number): Promise<void>;
  /** It never resolves while Redis is down. */
  leaveQueue(): Promise<void>;
}

type Waker = "queue" | "sweeper" | "api";

/**
 * The PENDING row is the job. A BullMQ job wakes the worker, which claims from Postgres whatever waits in that lane.
 * The sweeper does the same on a timer, so the queue may lose, double or delay anything.
 */
export function startWorker(parts: WorkerParts, backend: QueueBackend): BoardWorker {
  const { source, log, metrics, settings } = parts;
  const giveUp = new AbortController();
  setMaxListeners(0, giveUp.signal);
  const warn = createRareWarning(log, "the worker cannot use the database, and will keep trying");
  const running = perLane(() => new Set<Promise<void>>());
  let stopping = false;
  let lastStoreErrorAt = -Infinity;

  const context: WorkerContext = {
    ...parts,
    givingUp: giveUp.signal,
    onStoreError(error) {
      lastStoreErrorAt = performance.now();
      warn(error);
    },
  };

  async function emptyLane(lane: Lane, waker: Waker): Promise<void> {
    const limit = BATCH_SIZES[lane];
    while (!stopping) {
      // Leases run out during an outage through no fault of their holders, who get time to renew them first.
      const takeLapsed = performance.now() - lastStoreErrorAt > settings.leaseMs / 2;
      const boards = await claimBoards(source, { lane, limit, leaseMs: settings.leaseMs, takeLapsed });
      if (boards.length === 0) return;
      log.debug({ boardIds: boards.map(({ id }) => id), lane, wokenBy: waker }, "claimed");
      metrics.claims.inc({ woken_by: waker }, boards.length);
      metrics.retries.inc(boards.filter(({ attempts }) => attempts > 1).length);
      await settleBatch(context, lane, boards);
      if (boards.length < limit) return;
    }
  }

  function hasFreeThread(lane: Lane): boolean {
    return running[lane].size < settings.threads;
  }

  function work(lane: Lane, waker: Waker): Promise<void> {
    const done: Promise<void> = emptyLane(lane, waker)
      .catch(context.onStoreError)
      .finally(() => running[lane].delete(done));
    running[lane].add(done);
    return done;
  }

  const workers = LANES.map((lane) =>
    backend.createWorker(lane, settings.threads, async () => {
      while (!hasFreeThread(lane)) await Promise.race(running[lane]);
      await work(lane, "queue");
    }),
  );

  function sweep(): void {
    for (const lane of LANES.filter(hasFreeThread)) void work(lane, "sweeper");
  }
  const sweeper = setInterval(sweep, settings.sweepMs);
  sweep();

  let left: Promise<unknown> | undefined;
  const leaveQueue = (): Promise<unknown> => (left ??= Promise.allSettled(workers.map((worker) => worker.close())));

  return {
    nudge(lane) {
      if (running[lane].size === 0) void work(lane, "api");
    },
    async stop(graceMs) {
      stopping = true;
      clearInterval(sweeper);
      void leaveQueue();
      const grace = setTimeout(() => giveUp.abort(), graceMs);
      await Promise.all(LANES.flatMap((lane) => [...running[lane]]));
      clearTimeout(grace);
    },
    async leaveQueue() {
      await leaveQueue();
    },
  };
}
