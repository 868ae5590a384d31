import { parentPort } from "node:worker_threads";
import { countCachedBytes } from "./answer.js";
import { toRefusal } from "./attempt.js";
import type { ThreadReply } from "./pool.js";
import { TASKS, type TaskName } from "./tasks.js";

export interface Task {
  readonly number: number;
  readonly name: TaskName;
  readonly input: unknown;
}

/** What each thread of the pool runs. */
export default async function runTask({ number, name, input }: Task): Promise<ThreadReply> {
  // This starts the task's deadline.
  parentPort?.postMessage(number);
  try {
    return { value: await TASKS[name](input as never), cachedBytes: countCachedBytes() };
  } catch (error) {
    return { ...toRefusal(error), cachedBytes: countCachedBytes() };
  }
}
