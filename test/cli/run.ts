import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));
export const MAZE = "S000\n1100\n0000\nE000\n";

export const scratch = mkdtempSync(join(tmpdir(), "pathboard-solve-"));
after(() => rmSync(scratch, { recursive: true }));

export function start(program, args, { input = "", env = {} } = {}) {
  const child = spawn(program, args, {
    cwd: scratch,
    env: { ...process.env, NO_COLOR: "", PATHBOARD_KEY: "", TERM: "xterm", ...env },
    timeout: 60_000,
  });
  // A command that refuses its flags never reads its input.
  child.stdin.on("error", () => undefined).end(input);
  return child;
}

export async function finish(child) {
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}

/** Runs the built `pathboard solve`. Arguments given as a string are split at its spaces. */
export function solve(args, options = {}) {
  return finish(start(process.execPath, [MAIN, "solve", ...(Array.isArray(args) ? args : args.split(" "))], options));
}

/** The URL of every module that a run of Node imports. */
export async function modulesLoadedBy(args, options = {}) {
  const log = join(mkdtempSync(join(scratch, "modules-")), "log");
  const asUrl = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const hooks = asUrl(`import { appendFileSync } from "node:fs";
    export function load(url, context, next) {
      appendFileSync(${JSON.stringify(log)}, url + "\\n");
      return next(url, context);
    }`);
  const setUp = asUrl(`import { register } from "node:module"; register(${JSON.stringify(hooks)});`);
  const { status, stderr } = await finish(start(process.execPath, ["--import", setUp, ...args], options));
  if (status !== 0) throw new Error(stderr);
  return readFileSync(log, "utf8").trim().split("\n");
}
