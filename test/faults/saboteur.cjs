// Loaded into a service by NODE_OPTIONS. It strikes in the middle of a solve, as the thread unpacks a board of one of
// these areas, which no outside signal could time.
const { syncBuiltinESMExports } = require("node:module");
const { isMainThread } = require("node:worker_threads");
const zlib = require("node:zlib");

const SIDES = { slow: 53, endless: 57, endlessAndLarge: 1031, killsThread: 59, killsProcess: 61 };
const SLOW_MS = 1500;

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

if (!isMainThread) {
  const { inflateRawSync } = zlib;
  zlib.inflateRawSync = (bytes, options) => {
    const side = Math.sqrt(options?.maxOutputLength ?? 0);
    if (side === SIDES.slow) block(SLOW_MS);
    if (side === SIDES.endless || side === SIDES.endlessAndLarge) block(Infinity);
    if (side === SIDES.killsThread) process.exit(1);
    if (side === SIDES.killsProcess) process.kill(process.pid, "SIGKILL");
    return inflateRawSync(bytes, options);
  };
  syncBuiltinESMExports();
}

module.exports = { SIDES };
