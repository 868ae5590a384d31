import { setImmediate as nextTurn } from "node:timers/promises";
import type { PackedBoard } from "../core/board/packed.js";
import { laneFor, solveEffort } from "../core/effort.js";
import type { QueueBackend } from "./backend.js";
import { BATCH_SIZES, perJobLane, type JobLane } from "./lanes.js";

/** A worker continues until its lane is empty, so more jobs than there are threads would be useless. */
const MAX_JOBS_AT_ONCE = 64;

/** Wakes workers for rows that are already committed. It never waits or fails: the sweeper finds what it misses. */
export interface JobQueue {
  enqueueBoards(boards: readonly PackedBoard[]): void;
  enqueuePlan(): void;
  close(): Promise<void>;
}

/** `onEnqueue` lets a worker in this process start at once, before its job has passed through BullMQ. */
export function createJobQueue(
  backend: QueueBackend,
  onError: (error: unknown) => void,
  onEnqueue: (lane: JobLane) => void,
): JobQueue {
  const lanes = perJobLane((lane) => ({ queue: backend.createQueue(lane), unannounced: 0, sending: false }));

  /** One call at a time, so that while Redis does not answer, only a counter grows. */
  async function announce(name: JobLane): Promise<void> {
    const lane = lanes[name];
    if (lane.sending) return;
    lane.sending = true;
    onEnqueue(name);
    // Lets the rows that were committed together share a job.
    await nextTurn();
    while (lane.unannounced > 0) {
      const length = Math.min(Math.ceil(lane.unannounced / BATCH_SIZES[name]), MAX_JOBS_AT_ONCE);
      lane.unannounced = 0;
      await Promise.all(Array.from({ length }, () => lane.queue.addJob().catch(onError)));
    }
    lane.sending = false;
  }

  function enqueue(lane: JobLane): void {
    lanes[lane].unannounced++;
    void announce(lane);
  }

  return {
    enqueueBoards: (boards) => boards.forEach((board) => enqueue(laneFor(solveEffort(board)))),
    enqueuePlan: () => enqueue("plans"),
    async close() {
      await Promise.all(Object.values(lanes).map(({ queue }) => queue.close()));
    },
  };
}
