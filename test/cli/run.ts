import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { solveCommand } from "../../src/cli/solve/command.js";
import { readProblem as read } from "../../src/cli/solve/problem.js";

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

/** Runs a command of the built `pathboard`. Arguments given as a string are split at its spaces. */
function run(command, args, options = {}) {
  return finish(start(process.execPath, [MAIN, command, ...(Array.isArray(args) ? args : args.split(" "))], options));
}

export const solve = run.bind(null, "solve");
export const convert = run.bind(null, "convert");
export const json = async (args, input = "") => JSON.parse((await solve([...args, "--json"], { input })).stdout);

/** The part of `solve` that reads a file and flags. It runs in this process, which is much faster. */
export function readProblem(content, args, name = "board") {
  writeFileSync(join(scratch, name), content);
  const command = solveCommand().exitOverride();
  command.parseOptions(args);
  return read(join(scratch, name), command.opts());
}

export function assertRefused({ status, stdout, stderr }, message) {
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
  assert.match(stderr, /^\P{Cc}+\n$/u);
  assert.match(stderr, message);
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
