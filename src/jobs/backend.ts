import { Queue, Worker, createPostgresBackend, withBackend, type PgPool } from "bullmq";
import type { Lane } from "../core/effort.js";

/** The parts of BullMQ's Queue and Worker that are used, which are the same on both of its backends. */
export type LaneQueue = Pick<Queue, "close"> & { add(name: string, data: object): Promise<unknown> };
export type LaneWorker = Pick<Worker, "close">;

export interface QueueBackend {
  createQueue(lane: Lane): LaneQueue;
  createWorker(lane: Lane, concurrency: number, onJob: () => Promise<void>): LaneWorker;
}

// A job has no data and no result: it only wakes a worker. So nothing of it is kept.
const QUEUE_OPTIONS = {
  defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  streams: { events: { maxLen: 100 } },
};

function queueName(lane: Lane): string {
  return `pathboard-${lane}`;
}

export function redisBackend(url: string, onError: (error: Error) => void): QueueBackend {
  const connection = { url, retryStrategy: (tries: number) => Math.min(tries * 100, 1000) };
  return {
    createQueue: (lane) =>
      new Queue(queueName(lane), { ...QUEUE_OPTIONS, connection: { ...connection, socketTimeout: 5000 } }).on(
        "error",
        onError,
      ),
    createWorker: (lane, concurrency, onJob) =>
      new Worker(queueName(lane), onJob, { connection, concurrency, runRetryDelay: 1000 }).on("error", onError),
  };
}

export function postgresBackend(connection: PgPool, onError: (error: Error) => void): QueueBackend {
  const postgres = withBackend(createPostgresBackend);
  return {
    createQueue: (lane) => new postgres.Queue(queueName(lane), { ...QUEUE_OPTIONS, connection }).on("error", onError),
    createWorker: (lane, concurrency, onJob) =>
      new postgres.Worker(queueName(lane), onJob, { connection, concurrency, runRetryDelay: 1000 }).on(
        "error",
        onError,
      ),
  };
}
