import { parentPort, type MessagePort } from "node:worker_threads";
import { measureCache } from "./answer.js";
import { toRefusal, type Attempt } from "./attempt.js";
import { TASKS, type TaskName } from "./tasks.js";

export interface Task {
  readonly name: TaskName;
  readonly input: unknown;
  readonly mapKey: string | undefined;
  readonly progress: MessagePort | undefined;
}

/** What a thread returns for a task: its result, and the size of its map cache and of the task's map afterwards. */
export type ThreadReply = Attempt<unknown> & { readonly cachedBytes: number; readonly mapBytes: number };

// This tells the pool that the thread has started.
parentPort?.postMessage(null);

/** What each thread of the pool runs. */
export default async function runTask({ name, input, mapKey, progress }: Task): Promise<ThreadReply> {
  const report = (value: unknown): void => progress?.postMessage(value);
  try {
    return { value: await TASKS[name](input as never, report), ...measureCache(mapKey) };
  } catch (error) {
    return { ...toRefusal(error), ...measureCache(mapKey) };
  }
}
