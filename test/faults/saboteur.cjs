// Loaded into a service by NODE_OPTIONS. It causes a fault in the middle of a solve, when the thread unpacks a square
// board with one of these sides. A signal from outside could not be timed so exactly.
const { writeSync } = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { isMainThread } = require("node:worker_threads");
const zlib = require("node:zlib");

const SIDES = {
  slow: 53,
  endless: 57,
  endlessAndMedium: 133,
  endlessAndLarge: 1031,
  killsThread: 59,
  killsProcess: 61,
};
const SLOW_MS = 1500;

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

if (!isMainThread) {
  const { inflateRawSync } = zlib;
  zlib.inflateRawSync = (bytes, options) => {
    const side = Math.sqrt(options?.maxOutputLength ?? 0);
    if (side === SIDES.slow) block(SLOW_MS);
    if (side === SIDES.endlessAndMedium) writeSync(2, "endlessAndMedium\n");
    if ([SIDES.endless, SIDES.endlessAndMedium, SIDES.endlessAndLarge].includes(side)) block(Infinity);
    if (side === SIDES.killsThread) process.exit(1);
    if (side === SIDES.killsProcess) process.kill(process.pid, "SIGKILL");
    return inflateRawSync(bytes, options);
  };
  syncBuiltinESMExports();
}

module.exports = { SIDES };
