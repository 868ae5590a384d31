import { parentPort } from "node:worker_threads";
import { measureCache } from "./answer.js";
import { toRefusal } from "./attempt.js";
import type { ThreadReply } from "./pool.js";
import { TASKS, type TaskName } from "./tasks.js";

export interface Task {
  readonly name: TaskName;
  readonly input: unknown;
  readonly mapKey: string | undefined;
}

// This tells the pool that the thread has started.
parentPort?.postMessage(null);

/** What each thread of the pool runs. */
export default async function runTask({ name, input, mapKey }: Task): Promise<ThreadReply> {
  try {
    return { value: await TASKS[name](input as never), ...measureCache(mapKey) };
  } catch (error) {
    return { ...toRefusal(error), ...measureCache(mapKey) };
  }
}
