import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync } from "node:zlib";
import { scratchFolder } from "../support/processes.js";
import { skipWithout } from "../support/programs.js";
import { commandsOf } from "../support/service.js";

const COMMITS = { "0.1": "ec73fcc", "0.2": "1a40a2d" };
const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The options for a test that builds an old release. */
export function needsHistory() {
  const isMissing = (commit: string) => spawnSync("git", ["cat-file", "-e", commit], { cwd: ROOT }).status !== 0;
  return skipWithout(...Object.values(COMMITS).flatMap((commit) => (isMissing(commit) ? `git commit ${commit}` : [])));
}

/** Compiles a release, or any commit, from the git history. Returns its `runPathboard`, `startService` and `startWorker`. */
export async function buildRelease(release: string) {
  const { default: ts } = await import("typescript");
  const folder = scratchFolder();
  const paths = ["src", "migrations", "package.json", "schema.graphql", ":!src/web", ":!*.test.ts"];
  const archive = execFileSync("git", ["archive", COMMITS[release] ?? release, ...paths], {
    cwd: ROOT,
    maxBuffer: 2 ** 26,
  });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  const compilerOptions = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext };
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".ts")) continue;
    const output = join(folder, "dist", file.replace(/ts$/, "js"));
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, ts.transpile(readFileSync(join(folder, file), "utf8"), compilerOptions));
  }
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return commandsOf(join(folder, "dist/src/cli/main.js"));
}

/** The path of a file that a release wrote. Its name ends with the format: 1 for release 0.1, and 2 for 0.2. */
export const releasedFile = (name: string) => join(ROOT, "test/releases", name);

/** A copy of the data folder that a release wrote. */
export function releasedDataFolder(format: number) {
  const folder = scratchFolder();
  const archive = brotliDecompressSync(readFileSync(releasedFile(`embedded-${format}.tar.br`)));
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  return folder;
}
