import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { PostgresConnection, PostgresQueueBackend, Queue, Worker, withBackend } from "bullmq";
import type { createPostgresBackend } from "bullmq";
import { Cluster } from "ioredis";
import type { Lane } from "../core/effort.js";
import type { QueueTables } from "../store/database.js";
import { locateRedis, type RedisConnection } from "./redis.js";

/** The parts of BullMQ's Queue and Worker that are used, which are the same on both of its backends. */
export type LaneWorker = Pick<Worker, "close">;
export type LaneQueue = LaneWorker & { addJob(): Promise<unknown> };

export interface QueueBackend {
  createQueue(lane: Lane): LaneQueue;
  createWorker(lane: Lane, concurrency: number, onJob: () => Promise<void>): LaneWorker;
}

type OnError = (error: Error) => void;

// A job has no data and no result, so nothing of it is kept.
const QUEUE_OPTIONS = {
  defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  streams: { events: { maxLen: 100 } },
};
const WORKER_OPTIONS = { runRetryDelay: 1000 };
const REDIS_START_MS = 1000;
const REDIS_SILENCE_MS = 5000;

/** A start does not depend on Redis: if it has not answered within a second, the queues are opened when it does. */
export async function redisBackend(url: string, deploymentId: string, onError: OnError): Promise<QueueBackend> {
  const located = locateRedis(url, onError);
  await Promise.race([located, sleep(REDIS_START_MS, undefined, { ref: false })]);
  // The braces are a hash tag, which keeps all of a queue's keys on one node of a Redis Cluster.
  const queueName = (lane: Lane): string => `{pathboard-${deploymentId}-${lane}}`;

  function whenLocated<T>(open: (connection: RedisConnection) => T): Promise<T> {
    const opened = located.then(open);
    opened.catch(onError);
    return opened;
  }

  return {
    createQueue(lane) {
      const queue = whenLocated((found) => {
        const connection = found instanceof Cluster ? found : { ...found, socketTimeout: REDIS_SILENCE_MS };
        return new Queue(queueName(lane), { ...QUEUE_OPTIONS, connection }).on("error", onError);
      });
      return { addJob: async () => (await queue).add("solve", {}), close: async () => (await queue).close() };
    },
    createWorker(lane, concurrency, onJob) {
      const worker = whenLocated((connection) =>
        new Worker(queueName(lane), onJob, { ...WORKER_OPTIONS, connection, concurrency }).on("error", onError),
      );
      return { close: async () => (await worker).close() };
    },
  };
}

export function postgresBackend({ pool: connection, schema }: QueueTables, onError: OnError): QueueBackend {
  // BullMQ has no option for the schema when it is given a pool.
  const createBackend: typeof createPostgresBackend = (name, options) =>
    new PostgresQueueBackend(Object.assign(new PostgresConnection(connection), { schema }), name, options, true);
  const postgres = withBackend(createBackend);
  // BullMQ's notifications reach the whole database and carry only the queue's name.
  const queueName = (lane: Lane): string => `${schema.replace("bullmq", "pathboard")}-${lane}`;
  return {
    createQueue(lane) {
      const queue = new postgres.Queue(queueName(lane), { ...QUEUE_OPTIONS, connection }).on("error", onError);
      // To number a job itself, BullMQ would create a sequence, and the role may not be allowed to.
      return { addJob: () => queue.add("solve", {}, { jobId: randomUUID() }), close: () => queue.close() };
    },
    createWorker: (lane, concurrency, onJob) =>
      new postgres.Worker(queueName(lane), onJob, { ...WORKER_OPTIONS, connection, concurrency }).on("error", onError),
  };
}

/** Sends no jobs, which leaves the sweeper to find every board. */
export const NO_QUEUE: QueueBackend = {
  createQueue: () => ({ addJob: () => Promise.resolve(), close: () => Promise.resolve() }),
  createWorker: () => ({ close: () => Promise.resolve() }),
};
