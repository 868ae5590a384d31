import { MessageChannel } from "node:worker_threads";
import { LRUCache } from "lru-cache";
import { Piscina } from "piscina";
import { LANES, perLane, type Lane } from "../core/effort.js";
import { PathboardError } from "../core/errors.js";
import { FairQueue } from "../core/fair-queue.js";
import { formatCount } from "../core/limits.js";
import { unwrap, type Attempt } from "./attempt.js";
import type { TaskInput, TaskName, TaskOutput } from "./tasks.js";
import type { Task, ThreadReply } from "./thread.js";

export interface PoolOptions {
  /** How many tasks one owner may run at once in each lane. */
  readonly threads: number;
  readonly deadlineMs: number;
}

export interface Placement {
  /** A lane's threads are shared fairly between owners. */
  readonly owner?: string;
  /** The task prefers an idle thread that has this map in its cache, even one of a larger lane. */
  readonly mapKey?: string;
  /** The time that the task is meant to take. It is added to the deadline. */
  readonly extraMs?: number;
  /** Receives what the task reports while it runs. */
  readonly onProgress?: (progress: never) => void;
}

export interface Pool {
  /** When `signal` aborts or the deadline passes, the task is rejected. If it is running, its thread is terminated. */
  run<N extends TaskName>(
    lane: Lane,
    name: N,
    input: TaskInput<N>,
    signal?: AbortSignal,
    placement?: Placement,
  ): Promise<TaskOutput<N>>;
  /** The memory of the prepared maps in all threads. */
  readonly cachedBytes: () => number;
}

export class DeadlineError extends PathboardError {
  constructor(deadlineMs: number) {
    const message = `the work passed its deadline of ${formatCount(deadlineMs)} ms (SOLVE_TIMEOUT_MS)`;
    super("LIMIT_EXCEEDED", message, { limit: "SOLVE_TIMEOUT_MS" });
  }
}

/** An idle thread exits after this time, which frees its memory. */
const IDLE_MS = 60_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const MAPS_PER_THREAD = 1000;
/** Terminating a thread loses its prepared maps. So on a thread that has some, a cancelled task gets this long to end. */
const CANCEL_GRACE_MS = 500;

/** One thread, which starts when it is first needed and again after it has exited. */
class Thread {
  isBusy = false;
  /** The size of each map when a task last used it. The thread may have dropped it since. */
  private readonly mapBytes = new LRUCache<string, number>({ max: MAPS_PER_THREAD });
  private piscina: Piscina | undefined;
  /** Terminates the thread. It is shared by tasks until it is used, because a new one is slow to create. */
  private stop = new AbortController();
  private onStarted: (() => void) | undefined;
  private lastCachedBytes = 0;

  private get isRunning(): boolean {
    return (this.piscina?.threads.length ?? 0) > 0;
  }

  get cachedBytes(): number {
    return this.isRunning ? this.lastCachedBytes : 0;
  }

  /** It is larger the more the thread has prepared that map, and 0 if it does not have it. */
  bytesOf(mapKey = ""): number {
    return this.isRunning ? (this.mapBytes.peek(mapKey) ?? 0) : 0;
  }

  async run(task: Task, deadlineMs: number, signal: AbortSignal | undefined): Promise<Attempt<unknown>> {
    signal?.throwIfAborted();
    if (this.stop.signal.aborted) this.stop = new AbortController();
    const { stop } = this;
    const timers: NodeJS.Timeout[] = [];
    const onAbort = (): void => {
      const cancel = (): void => stop.abort(signal?.reason);
      if (this.cachedBytes === 0) cancel();
      else timers.push(setTimeout(cancel, CANCEL_GRACE_MS));
    };
    const startDeadline = (): unknown =>
      timers.push(setTimeout(() => stop.abort(new DeadlineError(deadlineMs)), deadlineMs));
    if (!this.isRunning) this.mapBytes.clear();
    // The time that a new thread needs to start does not count towards the deadline.
    if (this.isRunning) startDeadline();
    else this.onStarted = startDeadline;
    signal?.addEventListener("abort", onAbort);
    this.isBusy = true;
    try {
      const options = { signal: stop.signal, transferList: task.progress && [task.progress] };
      const reply = (await (this.piscina ??= this.createPiscina()).run(task, options)) as ThreadReply;
      this.lastCachedBytes = reply.cachedBytes;
      if (task.mapKey) this.mapBytes.set(task.mapKey, reply.mapBytes);
      return reply;
    } catch (error) {
      this.mapBytes.clear();
      this.lastCachedBytes = 0;
      throw stop.signal.aborted ? stop.signal.reason : error;
    } finally {
      this.isBusy = false;
      this.onStarted = undefined;
      timers.forEach(clearTimeout);
      signal?.removeEventListener("abort", onAbort);
    }
  }

  private createPiscina(): Piscina {
    const filename = new URL("./thread.js", import.meta.url).href;
    const piscina = new Piscina({ filename, minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS, recordTiming: false });
    piscina.on("message", () => this.onStarted?.());
    // A thread that crashes rejects its task. One that crashes while idle is replaced, and needs no report.
    return piscina.on("error", () => undefined);
  }
}

/** Each lane has its own threads, so that small tasks never queue behind large ones. */
export function createPool({ threads, deadlineMs }: PoolOptions): Pool {
  // There is one thread more than an owner may use, so a second owner never waits for the first.
  const lanes = perLane(() => ({
    queue: new FairQueue(threads + 1, threads),
    threads: Array.from({ length: threads + 1 }, () => new Thread()),
  }));
  const allThreads = Object.values(lanes).flatMap((lane) => lane.threads);

  /** A task that is small may borrow a thread of a larger lane, if it need not wait for it. */
  function chooseLane(own: Lane, owner: string, mapKey: string | undefined): Lane {
    const free = LANES.slice(LANES.indexOf(own)).filter((lane) => lanes[lane].queue.hasRoomFor(owner));
    const bytesIn = (lane: Lane): number =>
      free.includes(lane) ? chooseThread(lanes[lane].threads, mapKey).bytesOf(mapKey) : 0;
    return free.reduce((best, lane) => (bytesIn(lane) > bytesIn(best) ? lane : best), own);
  }

  return {
    cachedBytes: () => allThreads.reduce((sum, thread) => sum + thread.cachedBytes, 0),

    run(lane, name, input, signal, { owner = "", mapKey, extraMs = 0, onProgress } = {}) {
      const { queue, threads } = lanes[mapKey ? chooseLane(lane, owner, mapKey) : lane];
      return queue.run(owner, signal, async () => {
        // Each task has its own channel, so that a late report cannot be taken for the next task's.
        const channel = onProgress && new MessageChannel();
        channel?.port1.on("message", (progress) => onProgress?.(progress as never));
        const task = { name, input, mapKey, progress: channel?.port2 };
        const result = await chooseThread(threads, mapKey)
          .run(task, Math.min(deadlineMs + extraMs, LONGEST_TIMER_MS), signal)
          .finally(() => channel?.port1.close());
        signal?.throwIfAborted();
        return unwrap(result) as TaskOutput<typeof name>;
      });
    },
  };
}

/** The idle thread that has prepared the map furthest, or else the first. */
function chooseThread(threads: readonly Thread[], mapKey: string | undefined): Thread {
  const idle = threads.filter(({ isBusy }) => !isBusy);
  return idle.reduce((best, thread) => (thread.bytesOf(mapKey) > best.bytesOf(mapKey) ? thread : best));
}
