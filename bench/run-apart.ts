import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a script in a new process, so that no measurement affects another, and returns the JSON that it prints. */
export function runApart<Result>(script: URL, args: readonly string[]): Result {
  const command = [...process.execArgv, "--expose-gc", fileURLToPath(script), ...args];
  const { status, stdout } = spawnSync(process.execPath, command, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return status === 0 ? JSON.parse(stdout) : fail(`The measurement failed: ${args.join(" ")}`);
}
