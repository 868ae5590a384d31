import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const leftovers: (() => void)[] = [];
process.on("exit", () => leftovers.reverse().forEach((clean) => clean()));
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => process.exit(1));

/** A new folder that goes when this process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pathboard-"));
  leftovers.push(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function folderBytes(folder: string) {
  const sizeOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).reduce((sum, name) => sum + sizeOf(name), 0);
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Tries `check` until it gives something, and fails with `what` when the time is up. */
export async function eventually<T>(
  what: string,
  check: () => Promise<T> | T,
  withinMs = 30_000,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + withinMs;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`waited ${withinMs} ms in vain for ${what}`);
    await sleep(25);
  }
}

export type Child = ReturnType<typeof startProcess>;

/** Starts a program and keeps the end of its output. It does not outlive this process. */
export function startProcess(
  command: string,
  args: string[],
  options: SpawnOptions = {},
  lastSignal: NodeJS.Signals = "SIGKILL",
) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  leftovers.push(() => child.kill(lastSignal));
  const keep = (text: string) => (text.length > 4_000_000 ? text.slice(-2_000_000) : text);
  const exited = once(child, "close").then(([code, signal]) => (code ?? signal) as number | NodeJS.Signals);
  const handle = {
    pid: child.pid as number,
    stdout: "",
    stderr: "",
    /** The exit code, or the signal that ended it. */
    exited,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    signal: (signal: NodeJS.Signals) => void child.kill(signal),
    kill(signal: NodeJS.Signals = "SIGKILL") {
      child.kill(signal);
      return exited;
    },
    /** The first match in its output. Fails, showing that output, if it ends first. */
    waitFor: (pattern: RegExp) =>
      eventually(
        `${pattern} from ${command}`,
        () => {
          const match = pattern.exec(handle.stdout + handle.stderr);
          if (!match && !handle.isRunning())
            throw new Error(`${command} ended early:\n${handle.stdout}${handle.stderr}`);
          return match;
        },
        90_000,
      ),
  };
  child.stdout?.setEncoding("utf8").on("data", (text) => (handle.stdout = keep(handle.stdout + text)));
  child.stderr?.setEncoding("utf8").on("data", (text) => (handle.stderr = keep(handle.stderr + text)));
  return handle;
}
