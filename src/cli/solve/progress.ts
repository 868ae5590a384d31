import { Worker } from "node:worker_threads";
import { isTerminal } from "./terminal.js";

/** The cells of the memory that the two threads share, and the values of the first. */
export const STATE = 0;
export const HAS_DRAWN = 1;
export const WORKING = 0;
export const DRAWING = 1;
const DONE = 2;

export const CLEAR_LINE = "\r\x1b[K";

/** Work on fewer squares than this ends before there would be anything to show. */
const LEAST_EFFORT = 250_000;

export interface Spinner {
  readonly label: string;
  readonly shared: Int32Array;
}

/** Shows on a terminal what is taking the time. A search holds this thread, so another does the drawing. */
export async function withProgress<T>(label: string, effort: number, work: () => T | Promise<T>): Promise<T> {
  if (effort < LEAST_EFFORT || !isTerminal(process.stderr)) return work();
  const shared = new Int32Array(new SharedArrayBuffer(8));
  const workerData: Spinner = { label, shared };
  // The answer matters more than the spinner, so a thread that fails is let go.
  new Worker(new URL("./spinner.js", import.meta.url), { workerData }).on("error", () => undefined).unref();
  try {
    return await work();
  } finally {
    while (Atomics.compareExchange(shared, STATE, WORKING, DONE) === DRAWING) Atomics.wait(shared, STATE, DRAWING, 5);
    Atomics.notify(shared, STATE);
    if (Atomics.load(shared, HAS_DRAWN) === 1) process.stderr.write(CLEAR_LINE);
  }
}
