import { setImmediate as nextTurn } from "node:timers/promises";
import { LANES, laneFor, perLane, solveEffort, type Lane } from "../core/effort.js";
import type { PackedBoard } from "../core/board/packed.js";
import type { QueueBackend } from "./backend.js";

/** How many boards a worker claims at once. One notification has room for the ids of 256. */
export const BATCH_SIZES: Readonly<Record<Lane, number>> = { small: 256, medium: 4, large: 1 };

/** A worker continues until its lane is empty, so more jobs than there are threads would be useless. */
const MAX_JOBS_AT_ONCE = 64;

export interface BoardQueue {
  /** Wakes workers for boards that are already committed. It never waits or fails: the sweeper finds what it misses. */
  enqueue(boards: readonly PackedBoard[]): void;
  close(): Promise<void>;
}

/** `onEnqueue` lets a worker in this process start at once, before its job has passed through BullMQ. */
export function createBoardQueue(
  backend: QueueBackend,
  onError: (error: unknown) => void,
  onEnqueue: (lane: Lane) => void,
): BoardQueue {
  const lanes = perLane((lane) => ({ queue: backend.createQueue(lane), unannounced: 0, sending: false }));

  /** One call at a time, so that while Redis does not answer, only a counter grows. */
  async function announce(name: Lane): Promise<void> {
    const lane = lanes[name];
    if (lane.sending) return;
    lane.sending = true;
    onEnqueue(name);
    // Lets the boards that were committed together share a job.
    await nextTurn();
    while (lane.unannounced > 0) {
      const length = Math.min(Math.ceil(lane.unannounced / BATCH_SIZES[name]), MAX_JOBS_AT_ONCE);
      lane.unannounced = 0;
      await Promise.all(Array.from({ length }, () => lane.queue.addJob().catch(onError)));
    }
    lane.sending = false;
  }

  return {
    enqueue(boards) {
      for (const board of boards) {
        const lane = laneFor(solveEffort(board));
        lanes[lane].unannounced++;
        void announce(lane);
      }
    },
    async close() {
      await Promise.all(LANES.map((lane) => lanes[lane].queue.close()));
    },
  };
}
