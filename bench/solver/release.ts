// The compiled library of this checkout, and that of the last release, which is built from the git history.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type * as Library from "../../src/index.js";

export const RELEASE = "1a40a2d";

const root = fileURLToPath(new URL("../..", import.meta.url));
const releaseFolder = join(root, "bench/node_modules/.cache", RELEASE);

/** The path of a compiled file of this checkout, such as "index.js". */
export function compiled(file: string): string {
  return join(resolve(process.env.PATHBOARD_DIST ?? join(root, "dist")), "src", file);
}

export function load<Module = typeof Library>(file = "index.js"): Promise<Module> {
  return import(pathToFileURL(compiled(file)).href);
}

export function loadRelease(): Promise<typeof Library> {
  return import(pathToFileURL(join(releaseFolder, "dist/src/index.js")).href);
}

export function buildRelease(): void {
  if (existsSync(releaseFolder)) return;
  const folder = `${releaseFolder}.partial`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const files = ["package.json", "tsconfig.json", "src/index.ts", "src/core", "src/formats"];
  const input = execFileSync("git", ["archive", RELEASE, ...files], { cwd: root, maxBuffer: 2 ** 26 });
  execFileSync("tar", ["-x"], { cwd: folder, input });
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "-p", folder, "--noCheck", "--declaration", "false"], { stdio: "inherit" });
  renameSync(folder, releaseFolder);
}
