// The thread behind withProgress. It writes to the descriptor, since process.stderr would wait for the busy thread.
import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { CLEAR_LINE, DRAWING, HAS_DRAWN, type Spinner, STATE, WORKING } from "./progress.js";

const STANDARD_ERROR = 2;
const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FIRST_DELAY_MS = 300;
const FRAME_MS = 100;

const { label, shared } = workerData as Spinner;
const began = Date.now();

for (let frame = 0; ; frame++) {
  Atomics.wait(shared, STATE, WORKING, frame === 0 ? FIRST_DELAY_MS : FRAME_MS);
  if (Atomics.compareExchange(shared, STATE, WORKING, DRAWING) !== WORKING) break;
  try {
    Atomics.store(shared, HAS_DRAWN, 1);
    const seconds = ((Date.now() - began) / 1000).toFixed(1);
    writeSync(STANDARD_ERROR, `${CLEAR_LINE}${FRAMES[frame % FRAMES.length]} ${label}… ${seconds} s`);
  } finally {
    Atomics.store(shared, STATE, WORKING);
  }
}
