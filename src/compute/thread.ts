import { parentPort } from "node:worker_threads";
import { countCachedBytes } from "./answer.js";
import { toRefusal } from "./attempt.js";
import type { ThreadReply } from "./pool.js";
import { TASKS, type TaskName } from "./tasks.js";

export interface Task {
  readonly name: TaskName;
  readonly input: unknown;
}

// This tells the pool that the thread has started.
parentPort?.postMessage(null);

/** What each thread of the pool runs. */
export default async function runTask({ name, input }: Task): Promise<ThreadReply> {
  try {
    return { value: await TASKS[name](input as never), cachedBytes: countCachedBytes() };
  } catch (error) {
    return { ...toRefusal(error), cachedBytes: countCachedBytes() };
  }
}
