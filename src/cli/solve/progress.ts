import { Worker } from "node:worker_threads";
import { isTerminal } from "./terminal.js";

export interface SpinnerData {
  readonly label: string;
  readonly columns: number;
  /** Shared memory. The spinner sets its one element to 1 before it first writes. */
  readonly hasDrawn: Int32Array;
}

/** Work on fewer squares than this ends before a spinner would appear. */
const MIN_SQUARES = 250_000;

/** Shows a spinner on a terminal during `work`. A search blocks this thread, so the spinner runs in another. */
export async function withProgress<T>(label: string, squares: number, work: () => T | Promise<T>): Promise<T> {
  if (squares < MIN_SQUARES || !isTerminal(process.stderr)) return work();
  const hasDrawn = new Int32Array(new SharedArrayBuffer(4));
  const workerData: SpinnerData = { label, columns: process.stderr.columns, hasDrawn };
  // yocto-spinner stands still when CI is set, so the thread gets no environment.
  const spinner = new Worker(new URL("./spinner.js", import.meta.url), { workerData, env: {} });
  // A spinner that fails must not stop the answer.
  spinner.on("error", () => undefined);
  try {
    return await work();
  } finally {
    await spinner.terminate();
    if (Atomics.load(hasDrawn, 0) === 1) process.stderr.write("\r\x1b[K");
  }
}
