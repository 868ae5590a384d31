// The thread that withProgress starts.
import { writeSync } from "node:fs";
import { Writable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { workerData } from "node:worker_threads";
import yoctoSpinner from "yocto-spinner";
import type { SpinnerData } from "./progress.js";

const STANDARD_ERROR = 2;
const DELAY_MS = 300;

const { labels, columns, hasDrawn, status } = workerData as SpinnerData;
const began = Date.now();
function text(): string {
  const [label, percent] = status;
  return `${labels[label]}… ${percent < 0 ? "" : `${percent}%, `}${((Date.now() - began) / 1000).toFixed(1)} s`;
}

// A thread's process.stderr waits for the main thread, which is busy, so this stream writes to the descriptor.
// It drops the code that hides the cursor, since nothing could show the cursor again after Ctrl-C.
const stream = Object.assign(new Writable(), {
  isTTY: true,
  columns,
  write: (output: string) => writeSync(STANDARD_ERROR, stripVTControlCharacters(output)),
  cursorTo: () => writeSync(STANDARD_ERROR, "\r"),
  clearLine: () => writeSync(STANDARD_ERROR, "\x1b[K"),
  moveCursor: () => writeSync(STANDARD_ERROR, "\x1b[A"),
});

await setTimeout(DELAY_MS);
Atomics.store(hasDrawn, 0, 1);
const spinner = yoctoSpinner({ text: text(), stream, handleSignals: false }).start();
setInterval(() => (spinner.text = text()), 100);
