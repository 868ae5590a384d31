import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a command line and gives its output. It rejects, with that output, unless the exit code is 0. */
export async function shell(line: string, cwd: string, env: object = {}) {
  // The test runner's variable would make a Node program report to it.
  const options = { cwd, env: { ...process.env, NODE_TEST_CONTEXT: undefined, ...env } };
  return (await promisify(execFile)("sh", ["-c", line], options)).stdout;
}
