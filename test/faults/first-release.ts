import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect } from "../support/client.js";
import { scratchFolder, startProcess } from "../support/processes.js";
import type { Env } from "../support/service.js";

const COMMIT = "ec73fcc";
const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const NEEDS_HISTORY = {
  skip: spawnSync("git", ["cat-file", "-e", COMMIT], { cwd: ROOT }).status !== 0 && `needs the git commit ${COMMIT}`,
};

/** Compiles the service of release 0.1 from the git history, and returns the function that starts it. */
export async function buildFirstRelease() {
  const { default: ts } = await import("typescript");
  const folder = scratchFolder();
  const paths = ["src", "migrations", "package.json", "schema.graphql", ":!src/web", ":!*.test.ts"];
  const archive = execFileSync("git", ["archive", COMMIT, ...paths], { cwd: ROOT, maxBuffer: 2 ** 26 });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  const compilerOptions = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext };
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".ts")) continue;
    const output = join(folder, "dist", file.replace(/ts$/, "js"));
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, ts.transpile(readFileSync(join(folder, file), "utf8"), compilerOptions));
  }
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));

  return async (role: "serve" | "api", env: Env) => {
    const child = startProcess(process.execPath, [join(folder, "dist/src/cli/main.js"), role], {
      env: { PORT: "0", ...env },
    });
    const [, url] = await child.waitFor(/Pathboard is at (\S+)\/ /);
    return { ...connect(url), child, stop: () => child.kill("SIGTERM") };
  };
}
