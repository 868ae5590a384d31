import { parentPort } from "node:worker_threads";
import { attempt, type Attempt } from "./attempt.js";
import { TASKS, type TaskName } from "./tasks.js";

export interface Task {
  readonly number: number;
  readonly name: TaskName;
  readonly input: unknown;
}

/** What each thread of the pool runs. */
export default function runTask({ number, name, input }: Task): Attempt<unknown> {
  // This starts the task's deadline.
  parentPort?.postMessage(number);
  return attempt(() => TASKS[name](input as never));
}
