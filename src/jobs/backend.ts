import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { PostgresConnection, PostgresQueueBackend, Queue, Worker } from "bullmq";
import type { ConnectionOptions, IQueueBackend, Job, QueueBase, createPostgresBackend } from "bullmq";
import { Cluster } from "ioredis";
import type { QueueTables } from "../store/database.js";
import type { JobLane } from "./lanes.js";
import { locateRedis, type RedisConnection } from "./redis.js";
import { RETRY_MS, retryForever, type OnError } from "./retry.js";

/** The parts of BullMQ's Queue and Worker that are used, which are the same on both of its backends. */
export type LaneWorker = Pick<Worker, "close">;
export type LaneQueue = LaneWorker & { addJob(): Promise<unknown> };

export interface QueueBackend {
  createQueue(lane: JobLane): LaneQueue;
  createWorker(lane: JobLane, concurrency: number, onJob: () => Promise<void>): LaneWorker;
}

// A job has no data and no result, so nothing of it is kept.
const QUEUE_OPTIONS = {
  defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  streams: { events: { maxLen: 100 } },
};
const WORKER_OPTIONS = { runRetryDelay: 1000 };
const REDIS_START_MS = 1000;
const REDIS_SILENCE_MS = 5000;

/** Unless an error is a refused connection, BullMQ's worker tries again at once, or after a tenth of a second. */
class BackoffWorker<B extends IQueueBackend, C = ConnectionOptions> extends Worker<
  unknown,
  void,
  string,
  B,
  number,
  C
> {
  protected override moveToActive(token: string, name?: string): Promise<Job<unknown, void, string, number>> {
    return super.moveToActive(token, name).catch(async (error: unknown) => {
      await this.delay();
      throw error;
    });
  }

  override delay(...[milliseconds = RETRY_MS, controller]: Parameters<Worker["delay"]>): Promise<void> {
    return super.delay(milliseconds, controller);
  }
}

/** A start does not depend on Redis: if it has not answered within a second, the queues are opened when it does. */
export async function redisBackend(url: string, deploymentId: string, onError: OnError): Promise<QueueBackend> {
  const located = locateRedis(url, onError);
  await Promise.race([located, sleep(REDIS_START_MS, undefined, { ref: false })]);
  // The braces are a hash tag, which keeps all of a queue's keys on one node of a Redis Cluster.
  const queueName = (lane: JobLane): string => `{pathboard-${deploymentId}-${lane}}`;

  /** A queue or worker whose start has failed repeats that error for ever, so it is replaced. */
  function open<T extends QueueBase>(create: (connection: RedisConnection) => T): Promise<T> {
    async function start(connection: RedisConnection): Promise<T> {
      const created = create(connection).on("error", onError);
      await created.waitUntilReady().catch((error: unknown) => {
        created.close().catch(onError);
        throw error;
      });
      return created;
    }
    const opened = located.then((connection) => retryForever(() => start(connection), onError));
    opened.catch(onError);
    return opened;
  }

  return {
    createQueue(lane) {
      const queue = open((found) => {
        const connection = found instanceof Cluster ? found : { ...found, socketTimeout: REDIS_SILENCE_MS };
        return new Queue(queueName(lane), { ...QUEUE_OPTIONS, connection });
      });
      return { addJob: async () => (await queue).add("solve", {}), close: async () => (await queue).close() };
    },
    createWorker(lane, concurrency, onJob) {
      const options = { ...WORKER_OPTIONS, concurrency, autorun: false };
      const worker = open((connection) => new BackoffWorker(queueName(lane), onJob, { ...options, connection }));
      worker.then((ready) => ready.run()).catch(onError);
      return { close: async () => (await worker).close() };
    },
  };
}

export function postgresBackend({ pool: connection, schema }: QueueTables, onError: OnError): QueueBackend {
  const overrides = {
    // BullMQ has no option for the schema when it is given a pool.
    schema,
    // `openQueue` has checked the schema. If BullMQ's own check found no connection, it would repeat that error for ever.
    waitUntilReady: () => Promise.resolve(),
  };
  const createBackend: typeof createPostgresBackend = (name, options) =>
    new PostgresQueueBackend(Object.assign(new PostgresConnection(connection), overrides), name, options, true);
  // BullMQ's notifications reach the whole database and carry only the queue's name.
  const queueName = (lane: JobLane): string => `${schema.replace("bullmq", "pathboard")}-${lane}`;
  return {
    createQueue(lane) {
      const queue = new Queue(queueName(lane), { ...QUEUE_OPTIONS, connection }, createBackend).on("error", onError);
      // To number a job itself, BullMQ would create a sequence, and the role may not be allowed to.
      return { addJob: () => queue.add("solve", {}, { jobId: randomUUID() }), close: () => queue.close() };
    },
    createWorker(lane, concurrency, onJob) {
      const options = { ...WORKER_OPTIONS, connection, concurrency };
      return new BackoffWorker(queueName(lane), onJob, options, createBackend).on("error", onError);
    },
  };
}

/** Sends no jobs, which leaves the sweeper to find every board and plan. */
export const NO_QUEUE: QueueBackend = {
  createQueue: () => ({ addJob: () => Promise.resolve(), close: () => Promise.resolve() }),
  createWorker: () => ({ close: () => Promise.resolve() }),
};
