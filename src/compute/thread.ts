import { parentPort } from "node:worker_threads";
import { type Attempt, toRefusal } from "./attempt.js";
import { TASKS, type TaskName } from "./tasks.js";

export interface Task {
  readonly number: number;
  readonly name: TaskName;
  readonly input: unknown;
}

/** What each thread of the pool runs. */
export default async function runTask({ number, name, input }: Task): Promise<Attempt<unknown>> {
  // This starts the task's deadline.
  parentPort?.postMessage(number);
  try {
    return { value: await TASKS[name](input as never) };
  } catch (error) {
    return toRefusal(error);
  }
}
