import { Piscina } from "piscina";
import { perLane, type Lane } from "../core/effort.js";
import { PathboardError } from "../core/errors.js";
import { formatCount } from "../core/limits.js";
import { unwrap, type Attempt } from "./attempt.js";
import type { TaskInput, TaskName, TaskOutput } from "./tasks.js";
import type { Task } from "./thread.js";

export interface PoolOptions {
  /** In each lane. */
  readonly threads: number;
  readonly deadlineMs: number;
}

export interface Pool {
  /** When `signal` aborts or the deadline passes, the task is dropped, and its thread with it. */
  run<N extends TaskName>(lane: Lane, name: N, input: TaskInput<N>, signal?: AbortSignal): Promise<TaskOutput<N>>;
}

/** An idle thread ends after this, which gives back its memory. */
const IDLE_MS = 60_000;

/** Threads for each lane, so that small tasks never queue behind large ones. They start when first needed. */
export function createPool({ threads, deadlineMs }: PoolOptions): Pool {
  /** A deadline runs from when a thread begins the task, so a task is not blamed for a queue or a slow start. */
  const awaitingStart = new Map<number, () => void>();
  let tasks = 0;
  const lanes = perLane(() => {
    const filename = new URL("./thread.js", import.meta.url).href;
    const piscina = new Piscina({
      filename,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: IDLE_MS,
      recordTiming: false,
    });
    piscina.on("message", (number: number) => awaitingStart.get(number)?.());
    // A thread that dies fails its task. One that dies idle is replaced, and concerns nobody.
    return piscina.on("error", () => undefined);
  });

  return {
    async run<N extends TaskName>(lane: Lane, name: N, input: TaskInput<N>, signal?: AbortSignal) {
      signal?.throwIfAborted();
      const stop = new AbortController();
      const drop = (): void => stop.abort(signal?.reason);
      const task: Task = { number: tasks++, name, input };
      let timer: NodeJS.Timeout | undefined;
      awaitingStart.set(
        task.number,
        () => (timer = setTimeout(() => stop.abort(pastDeadline(deadlineMs)), deadlineMs)),
      );
      signal?.addEventListener("abort", drop);
      try {
        return unwrap((await lanes[lane].run(task, { signal: stop.signal })) as Attempt<TaskOutput<N>>);
      } catch (error) {
        throw stop.signal.aborted ? stop.signal.reason : error;
      } finally {
        awaitingStart.delete(task.number);
        clearTimeout(timer);
        signal?.removeEventListener("abort", drop);
      }
    },
  };
}

function pastDeadline(deadlineMs: number): PathboardError {
  const message = `the work passed its deadline of ${formatCount(deadlineMs)} ms (SOLVE_TIMEOUT_MS)`;
  return new PathboardError("LIMIT_EXCEEDED", message);
}
