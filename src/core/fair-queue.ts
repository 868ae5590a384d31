/**
 * Fair queuing. Each flow has a FIFO queue, and a free place goes to the flow with the fewest running tasks, in
 * round-robin order among equals.
 */
export class FairQueue {
  private readonly queues = new Map<string, Set<() => void>>();
  /** The flow of each running task. */
  private readonly running: string[] = [];

  constructor(
    private readonly places: number,
    private readonly placesPerFlow: number,
  ) {}

  /** Runs `task` in its turn. If `signal` aborts before that, it rejects and never runs the task. */
  async run<T>(flow: string, signal: AbortSignal | undefined, task: () => Promise<T>): Promise<T> {
    await this.waitForTurn(flow, signal);
    try {
      return await task();
    } finally {
      this.running.splice(this.running.indexOf(flow), 1);
      this.startNext();
    }
  }

  /** Whether a task of this flow would start at once. */
  hasRoomFor(flow: string): boolean {
    return this.running.length < this.places && this.countRunning(flow) < this.placesPerFlow;
  }

  private countRunning(flow: string): number {
    return this.running.filter((other) => other === flow).length;
  }

  private waitForTurn(flow: string, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const queue = this.queues.get(flow) ?? new Set();
      const onAbort = (): void => {
        if (queue.delete(start) && queue.size === 0) this.queues.delete(flow);
        reject(signal?.reason as Error);
      };
      const start = (): void => {
        signal?.removeEventListener("abort", onAbort);
        resolve();
      };
      signal?.addEventListener("abort", onAbort);
      this.queues.set(flow, queue.add(start));
      this.startNext();
    });
  }

  private startNext(): void {
    const next = this.running.length < this.places ? this.findNextQueue() : undefined;
    if (next === undefined) return;
    const [flow, queue] = next;
    const [start] = queue;
    queue.delete(start);
    // A Map keeps insertion order, so this moves the flow to the back.
    this.queues.delete(flow);
    if (queue.size > 0) this.queues.set(flow, queue);
    this.running.push(flow);
    start();
  }

  private findNextQueue(): [string, Set<() => void>] | undefined {
    let next: [string, Set<() => void>] | undefined;
    let fewest = this.placesPerFlow;
    for (const entry of this.queues) {
      const running = this.countRunning(entry[0]);
      if (running < fewest) [next, fewest] = [entry, running];
    }
    return next;
  }
}
