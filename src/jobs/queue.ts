import { setImmediate as nextTurn } from "node:timers/promises";
import { LANES, laneFor, perLane, solveEffort, type Lane } from "../core/effort.js";
import type { PackedBoard } from "../core/board/packed.js";
import type { QueueBackend } from "./backend.js";

/** How many boards a worker claims at once. The ids of a batch must fit one NOTIFY, of 8,000 bytes. */
export const BATCH_SIZES: Readonly<Record<Lane, number>> = { small: 256, medium: 4, large: 1 };

/** A woken worker goes on until its lane is empty, so more jobs than there are threads would wake nobody. */
const MOST_JOBS_AT_ONCE = 64;

export interface BoardQueue {
  /** Wakes workers for boards that are already committed. It never waits and never fails: the sweeper makes up for it. */
  enqueue(boards: readonly PackedBoard[]): void;
  close(): Promise<void>;
}

/** `onEnqueue` lets a worker in this same process start without waiting for its job to go round through the queue. */
export function createBoardQueue(
  backend: QueueBackend,
  onError: (error: unknown) => void,
  onEnqueue: (lane: Lane) => void,
): BoardQueue {
  const lanes = perLane((lane) => ({ queue: backend.createQueue(lane), unannounced: 0, sending: false }));

  /** One call at a time, so that a silent Redis gathers a count and not a heap of promises. */
  async function announce(name: Lane): Promise<void> {
    const lane = lanes[name];
    if (lane.sending) return;
    lane.sending = true;
    onEnqueue(name);
    // Lets the boards that were committed together share a job.
    await nextTurn();
    while (lane.unannounced > 0) {
      const length = Math.min(Math.ceil(lane.unannounced / BATCH_SIZES[name]), MOST_JOBS_AT_ONCE);
      lane.unannounced = 0;
      await Promise.all(Array.from({ length }, () => lane.queue.add("solve", {}).catch(onError)));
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
