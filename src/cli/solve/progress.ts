import { Worker } from "node:worker_threads";
import { isTerminal } from "./terminal.js";

export interface SpinnerData {
  readonly labels: readonly string[];
  readonly columns: number;
  /** Shared memory. The spinner sets its one element to 1 before it first writes. */
  readonly hasDrawn: Int32Array;
  /** Shared memory: the index of the current label, and how many percent of that work are done, or -1. */
  readonly status: Int32Array;
}

/** Says which of several labels applies, and what share of its work is done. */
type ShowProgress = (label: number, share: number) => void;

/** Work on fewer squares than this ends before a spinner would appear. */
const MIN_SQUARES = 250_000;

/** Shows a spinner on a terminal during `work`. A search blocks this thread, so the spinner runs in another. */
export async function withProgress<T>(
  label: string | readonly string[],
  squares: number,
  work: (show: ShowProgress) => T | Promise<T>,
): Promise<T> {
  if (squares < MIN_SQUARES || !isTerminal(process.stderr)) return work(() => undefined);
  const hasDrawn = new Int32Array(new SharedArrayBuffer(4));
  const status = new Int32Array(new SharedArrayBuffer(8)).fill(-1, 1);
  const workerData: SpinnerData = { labels: [label].flat(), columns: process.stderr.columns, hasDrawn, status };
  // yocto-spinner stands still when CI is set, so the thread gets no environment.
  const spinner = new Worker(new URL("./spinner.js", import.meta.url), { workerData, env: {} });
  // A spinner that fails must not stop the answer.
  spinner.on("error", () => undefined);
  try {
    return await work((index, share) => status.set([index, 100 * share]));
  } finally {
    await spinner.terminate();
    if (Atomics.load(hasDrawn, 0) === 1) process.stderr.write("\r\x1b[K");
  }
}
